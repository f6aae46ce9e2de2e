// The squares of `Rules::transfer_axis`. A `Move` has the destination before the transfer.
#pragma once

#include <anychess/detail/movegen/attack_query.hpp>
#include <anychess/detail/movegen/castling.hpp>
#include <anychess/detail/movegen/compound_moves.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The square `step_count` coordinates further along the transfer axis, cyclically. Without
/// transfers it is `square`.
template <class R>
ANYCHESS_INLINE constexpr Square get_transfer_square(const R& rules, Square square,
                                                     int step_count = 1) {
  if (rules.transfer_axis == 0) return square;
  Vector step;
  step[rules.transfer_axis] = 1;
  const auto stride = static_cast<unsigned>(rules.board.offset(step));
  const unsigned extent = rules.board.extent(rules.transfer_axis);
  const unsigned coordinate = square / stride % extent;
  return square +
         stride * ((coordinate + extent + static_cast<unsigned>(step_count)) % extent - coordinate);
}

/// Whether two squares have the same coordinate on the transfer axis.
template <class R>
bool are_on_same_level(const R& rules, Square first, Square second) {
  const Square stride = get_transfer_square(rules, 0);
  const unsigned extent = rules.board.extent(rules.transfer_axis);
  return first / stride % extent == second / stride % extent;
}

/// Calls `visit(square)` for each square from which a piece transfers after `move`, which has no
/// gated piece.
template <class V, class Visit>
void for_each_transfer(const Setup<V>& state, Move move, Visit visit) {
  if (move.type() == MoveType::castling) {
    const CastlingSquares squares = get_castling_squares(state, move.from(), move.to());
    visit(squares.king_to);
    visit(squares.rook_to);
  } else if (move.type() != MoveType::drop && !move.is_special() && !move.is_pass()) {
    visit(move.to());
  }
}

/// Whether the squares to which `move` transfers are empty.
template <class V>
ANYCHESS_NOINLINE bool is_transfer_unblocked(const Setup<V>& state, Move move) {
  bool is_unblocked = true;
  for_each_transfer(state, get_piece_move(state, move), [&](Square square) {
    is_unblocked =
        is_unblocked && !state.board.piece_on(get_transfer_square(state.rules(), square));
  });
  return is_unblocked;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
