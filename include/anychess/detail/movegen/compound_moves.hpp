// Recovers the move of a piece from one that also places a gated piece or a wall.
#pragma once

#include <anychess/detail/movegen/castling.hpp>
#include <anychess/detail/movegen/en_passant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Requires a pseudo-legal compound move, which has no room for the type of its piece's move.
template <class V>
ANYCHESS_NOINLINE Move get_base_move(const Setup<V>& state, Move move) {
  const Square from = move.from();
  const Square to = move.to();
  if (from == to && !move.promotes()) return Move::pass(from);
  if (from != to && state.board.pieces_of(state.turn).contains(to))
    return from == get_castling_king(state, state.turn) ? Move(from, to, MoveType::castling)
                                                        : Move(to, from, MoveType::castling);
  MoveType type = MoveType::normal;
  if (has_kind(state.rules().pawn_kinds, state.board.piece_on(from).kind())) {
    get_tables(state.rules())
        .template for_each_group<GroupUse::double_steps>([&](const auto& group) {
          if (!move.promotes() && !state.board.piece_on(to) &&
              get_group_pieces(state, group, V::Squares::of(from)).any() &&
              group.get_table(state.turn)
                  .get_attacks_among(from, state.board.occupied(), V::Squares::of(to))
                  .any())
            type = MoveType::double_step;
        });
    if (get_en_passant_victims(state, to).any() &&
        get_pawn_attackers(state, state.turn, to).contains(from))
      type = MoveType::en_passant;
  }
  return move.promotes() ? Move(from, to, type).promoting_to(move.promotion())
                         : Move(from, to, type);
}

/// The move of the piece, for any pseudo-legal move.
template <class V>
ANYCHESS_INLINE inline Move get_piece_move([[maybe_unused]] const Setup<V>& state, Move move) {
  if constexpr (has_handler<V, EventType::amend>)
    if (move.is_compound()) return get_base_move(state, move);
  return move;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
