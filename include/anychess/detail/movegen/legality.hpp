// The copy-make legality test, for the moves that check and pin masks do not cover.
#pragma once

#include <anychess/detail/movegen/attack_query.hpp>
#include <anychess/detail/movegen/en_passant.hpp>
#include <anychess/detail/movegen/hook_checks.hpp>
#include <anychess/detail/movegen/move_applier.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Whether the pieces that are pseudo-royal before `move` survive it unattacked. Only a promotion
/// to a kind that is not a promoted form can lift a check, by adding a piece.
template <class V>
ANYCHESS_NOINLINE bool keeps_pseudo_royals_safe(const Setup<V>& before, Move move,
                                                const Setup<V>& after) {
  using Squares = typename V::Squares;
  if (move.type() == MoveType::castling || move.is_special()) return true;
  Squares royals = PseudoRoyalPieces<V>(before, before.turn).royals;
  if (move.type() != MoveType::drop && royals.contains(move.from()))
    royals = (royals - Squares::of(move.from())) | Squares::of(move.to());
  if ((royals - after.board.pieces_of(before.turn)).any()) return false;
  if (move.promotes() && !has_kind(before.rules().promoted_kinds, move.promotion())) return true;
  for (const Square square : royals)
    if (find_enemy_attackers(after, before.turn, square, after.board.occupied()).any())
      return false;
  return true;
}

/// Whether the game ends because a move of `mover` has removed an enemy king.
template <class V>
ANYCHESS_INLINE inline bool is_winning_capture(const Position<V>& before,
                                               const Position<V>& after) {
  const auto count_enemy_kings = [mover = before.turn()](const auto& board) {
    return (board.kings() & board.enemies_of(mover)).size();
  };
  return does_king_capture_win<V>(before.rules()) &&
         count_enemy_kings(after.board()) < count_enemy_kings(before.board());
}

/// Whether the transfer of `move` is unblocked, and a king on its level is safe before that.
template <class V>
ANYCHESS_NOINLINE bool can_transfer(const Position<V>& position, Move move) {
  if (!is_transfer_unblocked(position.setup(), move)) return false;
  const Square king_square = position.king_of(position.turn());
  if (move.type() == MoveType::drop || move.is_special() || king_square == no_square ||
      !are_on_same_level(position.rules(), king_square, move.from()))
    return true;
  Position<V> after = position;
  MoveApplier<V>(after).apply_without_transfer(position.setup(),
                                               get_piece_move(position.setup(), move));
  return is_winning_capture(position, after) ||
         get_checkers(after.setup(), position.turn()).empty();
}

/// Requires a pseudo-legal move. Legality is tested before any elimination.
template <class V>
ANYCHESS_NOINLINE ANYCHESS_FLATTEN bool is_legal_by_copy_make(const Position<V>& position,
                                                              Move move) {
  if constexpr (may_have_transfers<V>)
    if (position.rules().transfer_axis != 0) {
      if (!can_transfer(position, move)) return false;
      // A gated piece cannot make its move legal.
      move = get_piece_move(position.setup(), move);
    }
  const Player mover = position.turn();
  const bool has_king = position.king_of(mover) != no_square;
  const bool has_pseudo_royals = position.rules().pseudo_royal_kinds != 0;
  if (!has_attack_hooks<V> && !has_king && !has_pseudo_royals) return true;
  Position<V> after = position;
  [[maybe_unused]] const MoveRecord record = MoveApplier<V>(after).apply(position.setup(), move);
  if constexpr (has_attack_hooks<V>)
    if (is_vetoed_king_capture(position, move, after)) return false;
  if (has_king && after.king_of(mover) == no_square) return false;
  if (is_winning_capture(position, after)) return true;
  if constexpr (may_have_amended_moves<V>)
    if (has_pseudo_royals &&
        !keeps_pseudo_royals_safe(position.setup(), record.move, after.setup()))
      return false;
  return get_checkers(after.setup(), mover).empty();
}

/// The legal castling move with the rook on `rook_square`, which must have the right, or the null
/// move.
template <class V>
ANYCHESS_NOINLINE Move find_castling_move(const Position<V>& position, Square rook_square) {
  const Setup<V>& state = position.setup();
  const CastlingSquares castling_squares =
      get_castling_squares(state, get_castling_king(state, state.turn), rook_square);
  const Move move(castling_squares.king_from, rook_square, MoveType::castling);
  if (!is_castling_path_empty(state, castling_squares)) return {};
  if (position.rules().castles_without_royal) {
    const bool is_royal = PseudoRoyalPieces<V>(state, state.turn).royals.contains(move.from());
    return (!is_royal || is_castling_path_safe(state, castling_squares)) &&
                   is_legal_by_copy_make(position, move)
               ? move
               : Move{};
  }
  if constexpr (has_attack_hooks<V>)
    return is_king_path_unchecked(state, castling_squares) && is_legal_by_copy_make(position, move)
               ? move
               : Move{};
  else
    return is_castling_path_safe(state, castling_squares) &&
                   ((position.rules().pseudo_royal_kinds == 0 &&
                     position.rules().transfer_axis == 0) ||
                    is_legal_by_copy_make(position, move))
               ? move
               : Move{};
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
