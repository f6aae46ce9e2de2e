// Splits text, such as a move list, on whitespace.
#pragma once

#include <anychess/detail/utility/cursor.hpp>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

inline std::string_view trim_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace detail

/// Returns views into `line`. Any Unicode whitespace is a separator.
inline std::vector<std::string_view> split_words(std::string_view line) {
  std::vector<std::string_view> words;
  detail::Cursor text(line);
  for (text.skip_spaces(); !text.is_at_end(); text.skip_spaces()) {
    const std::size_t start = text.offset();
    while (!text.is_at_field_end()) text.take();
    words.push_back(line.substr(start, text.offset() - start));
  }
  return words;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
