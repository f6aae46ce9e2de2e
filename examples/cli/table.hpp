// Prints rows of text as a table.
#pragma once

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

namespace cli {

using Rows = std::vector<std::vector<std::string>>;

inline void print_separated(const Rows& rows, char separator) {
  for (const auto& row : rows)
    for (std::size_t column = 0; column < row.size(); ++column)
      std::cout << row[column] << (column + 1 < row.size() ? separator : '\n');
}

/// The first column is left-aligned, and the others are right-aligned.
inline void print_aligned(const Rows& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows)
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - row[column].size(), ' ');
      std::cout << (column == 0 ? row[column] + padding : "  " + padding + row[column]);
    }
    std::cout << '\n';
  }
}

}  // namespace cli
