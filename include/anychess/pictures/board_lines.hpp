// The lines of a board whose pieces stand on intersections, as in xiangqi and janggi.
#pragma once

#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <ranges>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A straight line between the centres of two squares.
struct Segment {
  Square from = no_square;
  Square to = no_square;
};

namespace detail {

inline std::vector<Square> list_zone_squares(const Rules& rules, const PieceType& piece,
                                             Player player) {
  std::vector<Square> squares;
  for (Square square = 0; square < rules.board.size(); ++square)
    if (rules.is_in_region(square, piece.zone, player)) squares.push_back(square);
  return squares;
}

/// The two diagonals of each zone of three by three squares to which a king is confined.
inline std::vector<Segment> list_palace_diagonals(const Rules& rules) {
  const unsigned width = rules.board.extent(0);
  std::vector<Segment> diagonals;
  for (const PieceType& piece : rules.pieces) {
    for (Player player = 0; piece.role == Role::royal && player < rules.players.size(); ++player) {
      const std::vector<Square> zone = list_zone_squares(rules, piece, player);
      if (piece.zone != everywhere && zone.size() == 9 && zone[0] % width + 2 == zone[2] % width &&
          zone[6] == zone[0] + 2 * width && zone[8] == zone[6] + 2)
        diagonals.insert(diagonals.end(), {{zone[0], zone[8]}, {zone[2], zone[6]}});
    }
  }
  return diagonals;
}

/// Whether a piece is confined to the first player's half of the board.
inline bool has_river(const Rules& rules) {
  const auto half = std::views::iota(Square{0}, rules.board.size() / 2);
  return rules.board.extent(1) % 2 == 0 &&
         std::ranges::any_of(rules.pieces, [&](const PieceType& piece) {
           return std::ranges::equal(list_zone_squares(rules, piece, 0), half);
         });
}

}  // namespace detail

/// Empty unless a king is confined to a palace on a flat, rectangular board. Otherwise the ranks,
/// the palaces' diagonals and the files, of which a river interrupts the inner ones.
inline std::vector<Segment> list_board_lines(const Rules& rules) {
  const Grid& board = rules.board;
  if (board.dimensions() != 2 || !board.is_unmasked()) return {};
  std::vector<Segment> lines = detail::list_palace_diagonals(rules);
  if (lines.empty()) return lines;
  const unsigned width = board.extent(0);
  for (Square first = 0; first < board.size(); first += width)
    lines.push_back({first, first + width - 1});
  const bool has_river = detail::has_river(rules);
  for (Square file = 0; file < width; ++file) {
    const Square last = board.size() - width + file;
    const Square far_bank = board.size() / 2 + file;
    if (has_river && file != 0 && file + 1 != width)
      lines.insert(lines.end(), {{file, far_bank - width}, {far_bank, last}});
    else lines.push_back({file, last});
  }
  return lines;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
