// The checks that hooks add or veto, through `Attack` handlers and added moves that would capture a
// king.
#pragma once

#include <anychess/detail/movegen/attack_query.hpp>
#include <anychess/detail/movegen/move_applier.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Whether the `Apply` handler of the special `move` removes the king of `victim`.
template <class V>
bool removes_king(const Position<V>& position, Move move, Player victim) {
  Position<V> after = position;
  MoveApplier<V>(after).apply_special(move);
  return after.king_of(victim) == no_square;
}

/// Collects the origins of the added moves that would capture the king of `victim`.
template <class V>
struct KingCaptureSink {
  const Position<V>& position;
  Player victim;
  typename V::Squares& checkers;

  void drop(Kind /*kind*/, const typename V::Squares& /*squares*/) {}

  void add(Move move) {
    if (!checkers.contains(move.from()) && is_valid_hook_move(position, move) &&
        removes_king(position, move, victim))
      checkers.insert(move.from());
  }
};

/// Adjusts `checkers`, the pieces that attack the king of `player` by their own movements.
template <class V>
ANYCHESS_NOINLINE typename V::Squares apply_attack_hooks(const Setup<V>& state, Player player,
                                                         typename V::Squares checkers) {
  const auto& rules = state.rules();
  Setup<V> probe = state;
  probe.probe.is_active = true;
  if constexpr (has_handler<V, EventType::apply>) {
    for (const Player enemy :
         PlayerSet::make_all(rules.player_count) - rules.teams[player] - state.eliminated) {
      probe.turn = enemy;
      const Position<V> position = MoveApplier<V>::from_setup_unchecked(probe);
      KingCaptureSink<V> sink{position, player, checkers};
      generate_hook_moves(position, sink);
    }
  }
  if constexpr (has_handler<V, EventType::attack>) {
    probe.turn = state.turn;
    const Position<V> position = MoveApplier<V>::from_setup_unchecked(probe);
    state.hooks.dispatch_event(AttackEvent<V>(position, player, checkers));
  }
  return checkers;
}

/// Whether `move` captures a king that its piece does not check. `after` is the position after it.
template <class V>
bool is_vetoed_king_capture(const Position<V>& position, Move move, const Position<V>& after) {
  const auto& rules = position.rules();
  for (const Player enemy :
       PlayerSet::make_all(rules.player_count) - rules.teams[position.turn()]) {
    if (position.king_of(enemy) == no_square || after.king_of(enemy) != no_square) continue;
    const bool is_direct = move.is_special() ? removes_king(position, move, enemy)
                                             : move.to() == position.king_of(enemy);
    if (is_direct && !get_checkers(position.setup(), enemy).contains(move.from())) return true;
  }
  return false;
}

/// Whether the king is in check on none of the squares of its castling path.
template <class V>
bool is_king_path_unchecked(const Setup<V>& state, const CastlingSquares& castling_squares) {
  const unsigned stride = state.rules().back_ranks[state.turn].stride;
  Square square = castling_squares.king_from;
  do {
    Setup<V> moved = state;
    (void)moved.board.put(castling_squares.king_from, {});
    (void)moved.board.put(square, state.board.piece_on(castling_squares.king_from));
    if (get_checkers(moved, state.turn).any()) return false;
    if (square != castling_squares.king_to)
      square = square < castling_squares.king_to ? square + stride : square - stride;
  } while (square != castling_squares.king_to);
  return true;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
