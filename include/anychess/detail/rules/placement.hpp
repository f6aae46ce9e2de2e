// Parses the piece placement field of FEN and FEN4, at compile time or at run time.
//
// Rows run from the highest to the lowest, with `/` between ranks, `//` between levels and so on.
// With two players a piece is a letter whose case gives its owner, and a missing square is `*`.
// With more, a piece is its owner's letter followed by its own, a missing square is `x`, and commas
// and spaces are optional separators. Missing squares may also be counted as empty squares. A `+`
// precedes the letter of a promoted form. A wall is `*` with two players, and `X` with more. On
// hexagons, a row has only the cells that have its rank number.
//
// The field may instead be a list of pieces and squares in parentheses: see `PieceListParser`.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/core/result.hpp>
#include <anychess/detail/rules/piece_list.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/detail/utility/function_ref.hpp>
#include <anychess/rules/rules.hpp>

#include <span>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The number of slashes after the row that starts at the square `row`.
constexpr unsigned get_separator_length(const Grid& board, Square row) {
  unsigned slash_count = 0;
  for (; row != 0 && row % board.extent(slash_count) == 0; ++slash_count)
    row /= board.extent(slash_count);
  return slash_count;
}

/// The one-based rank of `square`.
constexpr unsigned get_rank_number(const Grid& board, Square square) {
  return square / board.extent(0) % board.extent(1) + 1;
}

/// The number of files at each end that lack the row which starts at the index `row`.
constexpr unsigned get_row_margin(const Grid& board, Square row) {
  return static_cast<unsigned>(board.get_rank_offset(static_cast<int>(row / board.extent(0))));
}

/// The square at `index` in a table of files and ranks. They are equal except on hexagons.
ANYCHESS_INLINE constexpr Square get_row_square(const Grid& board, Square index) {
  return index + board.extent(0) * static_cast<unsigned>(board.get_rank_offset(
                                       static_cast<int>(index % board.extent(0))));
}

struct IgnoreWall {
  constexpr void operator()(Square /*square*/) const {}
};

template <class Put, class PutWall>
constexpr Result<> parse_row(const Rules& rules, Cursor& text, Square full_row, Put& put,
                             LetterAliases aliases, PutWall& put_wall) {
  const Square row = full_row + get_row_margin(rules.board, full_row);
  const Square end = full_row + rules.board.extent(0) - (row - full_row);
  const auto is_on_board = [&](Square index) {
    return rules.board.contains(get_row_square(rules.board, index));
  };
  const auto make_board_error = [&](const auto&... parts) {
    return text.make_error(Cause::board, "FEN rank ", get_rank_number(rules.board, row), parts...);
  };
  for (Square square = row;;) {
    while (uses_fen4(rules) && (text.accept(',') || text.accept(' '))) {}
    const char next = text.peek();
    const bool is_missing_symbol = next == get_missing_square_symbol(rules);
    if (square == end) {
      if (is_letter(next) || is_digit(next) || is_missing_symbol) break;
      return {};
    }
    if (text.is_at_field_end() || next == '/')
      return make_board_error(" has ", square - row, " squares; expected ", end - row, '.');
    if (next == '0') return make_board_error(" has a count of empty squares that starts with 0.");
    if (is_digit(next)) {
      const auto run_length = text.take_number(end - square);
      if (!run_length) break;
      square += *run_length;
    } else if (rules.walls != Walls::none && next == get_wall_symbol(rules) &&
               is_on_board(square)) {
      put_wall(get_row_square(rules.board, square++));
      text.take();
    } else if (is_missing_symbol) {
      if (is_on_board(square++))
        return make_board_error(" marks file ", square - row,
                                " as missing, but that square exists.");
      text.take();
    } else {
      if (!is_on_board(square))
        return make_board_error(" has a piece on file ", square - row + 1,
                                ", which is a missing square.");
      PieceToken token{text.offset()};
      token.is_grey = rules.has_grey_pieces() && text.accept('d');
      const auto piece = parse_piece(rules, text, aliases);
      if (!piece) return piece.error();
      token.has_moved = text.accept('^');
      token.is_marked = text.accept('~');
      put(get_row_square(rules.board, square++), *piece, token);
    }
  }
  if (uses_fen4(rules) && row == 0 && is_upper(text.peek()))
    return {};  // Trailing text, which the caller handles.
  return make_board_error(" has more than ", end - row, " squares.");
}

template <class Put, class PutWall>
ANYCHESS_NOINLINE constexpr Result<> parse_board(const Rules& rules, Cursor& text, Put put,
                                                 LetterAliases aliases, PutWall put_wall) {
  if (text.accept('(')) return PieceListParser<Put>(rules, text, put, aliases).parse();
  const Grid& board = rules.board;
  for (Square row = board.size(); row != 0;) {
    row -= board.extent(0);
    if (const auto result = parse_row(rules, text, row, put, aliases, put_wall); !result)
      return result;

    if (row == 0) break;

    // A line break may occur on either side of a slash.
    Cursor lookahead = text;
    unsigned slash_count = 0;
    for (lookahead.skip_spaces(); lookahead.accept('/'); lookahead.skip_spaces()) ++slash_count;
    if (slash_count == get_separator_length(board, row)) text = lookahead;
    else if (slash_count != 0)
      return text.make_error(Cause::board, "FEN rank ", get_rank_number(board, row),
                             " is followed by ", slash_count, " slashes; expected ",
                             get_separator_length(board, row), '.');
    else if (text.is_at_field_end())
      return text.make_error(Cause::board, "FEN has ", (board.size() - row) / board.extent(0),
                             " ranks; expected ", board.size() / board.extent(0), '.');
    else return make_unknown_piece_error(rules, text);
  }
  return {};
}

/// Calls `put(square, piece, token)` for each piece and `put_wall(square)` for each wall, and stops
/// after the last square.
template <class Put, class PutWall = IgnoreWall>
constexpr Result<> parse_placement(const Rules& rules, Cursor& text, Put put,
                                   LetterAliases aliases = {}, PutWall put_wall = {}) {
  if consteval {
    return parse_board(rules, text, put, aliases, put_wall);
  }
  return parse_board(rules, text, FunctionRef<Square, Piece, const PieceToken&>(put), aliases,
                     FunctionRef<Square>(put_wall));
}

ANYCHESS_INLINE constexpr Result<> check_no_more_ranks(const Grid& board, Cursor text) {
  text.skip_spaces();
  if (text.peek() == '/')
    return text.make_error(Cause::board, "FEN has more than ", board.size() / board.extent(0),
                           " ranks.");
  return {};
}

/// `Rules::start` from its placement field on.
constexpr std::string_view get_start_board(const Rules& rules) {
  return rules.start.substr(uses_fen4(rules) ? rules.start.rfind('-') + 1 : 0);
}

/// Calls `put` for each piece of the variant's start position.
template <class Put>
constexpr Result<> parse_start_placement(const Rules& rules, Put put) {
  Cursor text(get_start_board(rules));
  text.skip_spaces();
  if (const auto result = parse_placement(rules, text, put); !result) return result;
  return check_no_more_ranks(rules.board, text);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
