// Square names: a file letter, a rank number, and `:k` for each further axis, as in `e4:2:7`. The
// files after z are aa, ab and so on. Hexagons have no file j.
#pragma once

#include <anychess/board/grid.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/detail/utility/text_buffer.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline constexpr unsigned skipped_hex_letter = 'j' - 'a';

/// The zero-based index of the letter of `file`.
ANYCHESS_INLINE constexpr unsigned get_letter_index(const Grid& board, unsigned file) {
  return file + (board.is_hexagonal() && file >= skipped_hex_letter ? 1 : 0);
}

/// The zero-based rank of `square`, as its name has it.
ANYCHESS_INLINE constexpr unsigned get_rank(const Grid& board, Square square) {
  return square / board.extent(0) % board.extent(1) -
         static_cast<unsigned>(board.get_rank_offset(static_cast<int>(square % board.extent(0))));
}

/// Parses the letters of a file, in either case. The result may be off the board.
constexpr std::optional<unsigned> parse_file(const Grid& board, Cursor& text) {
  unsigned number = 0;
  while (is_letter(text.peek()) && number <= board.extent(0))
    number = number * 26 + static_cast<unsigned>(to_lower(text.take()) - 'a' + 1);
  if (number == 0 || (board.is_hexagonal() && number - 1 == skipped_hex_letter))
    return std::nullopt;
  return number - (board.is_hexagonal() && number > skipped_hex_letter ? 2 : 1);
}

/// Parses a square name in either case. On failure, consumes nothing and returns `no_square`.
constexpr Square parse_square(const Grid& board, Cursor& text) {
  Cursor lookahead = text;
  const std::optional<unsigned> file = parse_file(board, lookahead);
  if (!file) return no_square;
  Vector point{{static_cast<int>(*file)}};
  for (unsigned axis = 1; axis == 1 || axis < board.dimensions(); ++axis) {
    if (axis > 1 && !lookahead.accept(':')) return no_square;
    point[axis] = static_cast<int>(lookahead.take_number(max_squares).value_or(0)) - 1;
  }
  point[1] += board.get_rank_offset(point[0]);
  const Square square = board.square_at(point);
  if (square != no_square) text = lookahead;
  return square;
}

inline constexpr std::size_t max_square_name_length = 4 * max_axes;

template <class Text>
ANYCHESS_INLINE inline void append_file(Text& text, unsigned file) {
  if (file >= 26 * 27) text.push_back(static_cast<char>('a' + (file - 26 * 27) / (26 * 26)));
  if (file >= 26) text.push_back(static_cast<char>('a' + (file / 26 - 1) % 26));
  text.push_back(static_cast<char>('a' + file % 26));
}

template <class Text>
ANYCHESS_INLINE inline void append_square(Text& text, const Grid& board, Square square) {
  append_file(text, get_letter_index(board, square % board.extent(0)));
  if (board.is_hexagonal()) return text.append_number(get_rank(board, square) + 1);
  for (unsigned axis = 1; axis == 1 || axis < board.dimensions(); ++axis) {
    square /= board.extent(axis - 1);
    if (axis > 1) text.push_back(':');
    text.append_number(square % board.extent(axis) + 1);
  }
}

/// The name of `square`, without allocating.
inline TextBuffer<max_square_name_length + 1> format_square(const Grid& board, Square square) {
  TextBuffer<max_square_name_length + 1> name;
  append_square(name, board, square);
  return name;
}

}  // namespace detail

/// The square named `name`, or `no_square`.
constexpr Square find_square(const Grid& board, std::string_view name) {
  detail::Cursor text(name);
  const Square square = detail::parse_square(board, text);
  return text.is_at_end() ? square : no_square;
}

/// The letters of the zero-based `file`.
inline std::string format_file(unsigned file) {
  detail::TextBuffer<8> name;
  detail::append_file(name, file);
  return name.str();
}

/// As `board` names it.
inline std::string format_file(const Grid& board, unsigned file) {
  return format_file(detail::get_letter_index(board, file));
}

/// The extents, such as "8x9", or "hex-6".
inline std::string format_board_size(const Grid& board) {
  if (board.is_hexagonal()) return "hex-" + std::to_string(board.extent(0) / 2 + 1);
  std::string name;
  for (unsigned axis = 0; axis < std::min(board.dimensions(), max_axes); ++axis)
    name.append(axis == 0 ? "" : "x").append(std::to_string(board.extent(axis)));
  return name;
}

inline std::string square_name(const Grid& board, Square square) {
  return detail::format_square(board, square).str();
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
