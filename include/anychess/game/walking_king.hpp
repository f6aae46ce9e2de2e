// Seeded moves for a walking king.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/core/result.hpp>
#include <anychess/rules/move.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A uniformly random legal move of a `Game` or `AnyGame`. It depends only on `seed`, the position
/// and the number of steps, so it is the same after an undo or a reload, and on every platform.
template <class G>
Result<Move> choose_walking_move(const G& game, std::uint64_t seed) {
  const auto moves = game.legal_moves();
  if (!game.get_walking_players().contains(game.turn()) || moves.empty())
    return Error{Cause::illegal, 0, "No walking king is to move."};
  return Random(Random(seed + game.history().size()).next() ^ game.key())
      .choose_order_independent(moves);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
