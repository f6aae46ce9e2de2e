// Squares as lists of coordinates, on any number of axes.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/detail/utility/cursor.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Zero-based.
using Point = std::vector<int>;

/// Parses coordinates such as "0,0,3" or "(0, 0, 3)".
inline Result<Point> parse_point(std::string_view text) {
  if (text.size() > max_text_length) return detail::text_length_error;
  detail::Cursor cursor(text);
  cursor.skip_spaces();
  const char closing = cursor.accept('(') ? ')' : cursor.accept('[') ? ']' : '\0';
  Point point;
  do {
    cursor.skip_spaces();
    const auto coordinate = cursor.take_number(INT32_MAX);
    if (!coordinate)
      return cursor.make_error(Cause::syntax, "Coordinate ", point.size() + 1, " of ",
                               detail::quote(text), " is not a non-negative integer.");
    point.push_back(static_cast<int>(*coordinate));
    cursor.skip_spaces();
  } while (cursor.accept(','));
  const bool is_closed = closing == '\0' || cursor.accept(closing);
  cursor.skip_spaces();
  if (!is_closed || !cursor.is_at_end())
    return cursor.make_error(Cause::syntax, "Invalid square ", detail::quote(text),
                             "; expected comma-separated coordinates, such as 0,0,3.");
  return point;
}

inline std::string point_name(const Point& point) {
  std::string name;
  for (const int coordinate : point)
    name.append(name.empty() ? "" : ",").append(std::to_string(coordinate));
  return name;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
