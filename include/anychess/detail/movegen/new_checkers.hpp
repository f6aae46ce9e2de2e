// Distinguishes the checks that a move gives from those that persist through it.
#pragma once

#include <anychess/board/grid.hpp>
#include <anychess/rules/piece.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The pieces that check `player` in `after`, and did not from the same square in `before`.
template <class Position>
auto find_new_checkers(const Position& before, const Position& after, Player player) {
  auto checkers = after.checkers(player);
  if (checkers.empty()) return checkers;
  for (const Square square : checkers& before.checkers(player))
    if (before.piece_on(square) == after.piece_on(square)) checkers.erase(square);
  return checkers;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
