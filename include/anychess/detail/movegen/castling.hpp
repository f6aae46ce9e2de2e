// Castling rights and castling legality.
#pragma once

#include <anychess/detail/movegen/attack_query.hpp>
#include <anychess/detail/rules/castling_geometry.hpp>
#include <anychess/position/setup.hpp>
#include <anychess/rules/move.hpp>

#include <algorithm>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class R>
constexpr bool is_rook_of(const R& rules, Player player, Piece piece) {
  return piece && piece.owner() == player && rules.pieces[piece.kind()].role == Role::castling;
}

template <class R>
constexpr bool is_castling_king_of(const R& rules, Player player, Piece piece) {
  return piece && piece.owner() == player && has_kind(rules.castling_king_kinds, piece.kind());
}

/// The first castling king on a square from which it may castle, or `no_square`.
template <class V>
constexpr Square find_default_castling_king(const Setup<V>& setup, Player player) {
  const auto& rules = setup.rules();
  const BackRank& back_rank = rules.back_ranks[player];
  for (unsigned index = 0; index < back_rank.square_count; ++index)
    if (const Square square = back_rank.get_square(index);
        is_castling_king_of(rules, player, setup.board.piece_on(square)) &&
        can_castle_from(rules, player, square, setup.has_shuffled_castling()))
      return square;
  return no_square;
}

/// The square of the piece with which `player` castles, or `no_square`.
template <class V>
ANYCHESS_INLINE constexpr Square get_castling_king(const Setup<V>& setup, Player player) {
  const auto& rules = setup.rules();
  if constexpr (V::capacity.has_castling_kings) {
    if (rules.castles_without_royal) {
      const Square stored = setup.castling_kings[player];
      return stored < rules.square_count &&
                     is_castling_king_of(rules, player, setup.board.piece_on(stored))
                 ? stored
                 : find_default_castling_king(setup, player);
    }
  }
  return setup.board.king_of(player);
}

/// The squares of a castling move by the player to move.
template <class V>
ANYCHESS_INLINE constexpr CastlingSquares get_castling_squares(const Setup<V>& state,
                                                               Square king_square,
                                                               Square rook_square) {
  return get_castling_squares(state.rules(), state.turn, king_square, rook_square,
                              state.has_shuffled_castling());
}

/// Whether the king of `player` and a rook on `rook_square` can hold a castling right.
template <class V>
constexpr bool can_hold_right(const Setup<V>& setup, Player player, Wing wing, Square rook_square) {
  const auto& rules = setup.rules();
  const BackRank& back_rank = rules.back_ranks[player];
  const bool is_shuffled = setup.has_shuffled_castling();
  const Square king_square = get_castling_king(setup, player);
  if (rook_square == no_square || !can_castle_from(rules, player, king_square, is_shuffled) ||
      !back_rank.contains(rook_square))
    return false;
  if (!is_rook_of(rules, player, setup.board.piece_on(rook_square)) ||
      get_wing(king_square, rook_square) != wing)
    return false;
  if (!is_shuffled && rook_square != back_rank.rook_start_squares[wing]) return false;
  const CastlingSquares castling_squares =
      get_castling_squares(rules, player, king_square, rook_square, is_shuffled);
  if (castling_squares.king_to == no_square) return false;
  if (rules.board.is_unmasked()) return true;
  const auto [low, high] =
      std::minmax({king_square, rook_square, castling_squares.king_to, castling_squares.rook_to});
  for (Square square = low; square <= high; square += back_rank.stride)
    if (!rules.board.contains(square)) return false;
  return true;
}

/// The outermost rook on `wing` of the back rank that has a king on its inner side, or `no_square`.
template <class V>
constexpr Square find_outermost_rook(const Setup<V>& setup, Player player, Wing wing) {
  const auto& rules = setup.rules();
  const BackRank& back_rank = rules.back_ranks[player];
  Square rook_square = no_square;
  for (unsigned distance_from_edge = 0; distance_from_edge < back_rank.square_count;
       ++distance_from_edge) {
    const Square square = back_rank.get_square(
        wing == lower_wing ? distance_from_edge : back_rank.square_count - 1 - distance_from_edge);
    const Piece piece = setup.board.piece_on(square);
    if (rook_square == no_square) {
      if (is_rook_of(rules, player, piece)) rook_square = square;
    } else if (is_castling_king_of(rules, player, piece)) {
      return rook_square;
    }
  }
  return no_square;
}

/// The wings for short and for long castling.
template <class V>
constexpr std::array<Wing, 2> get_short_and_long_wings(const Setup<V>& setup, Player player) {
  const auto& rules = setup.rules();
  if (uses_fen4(rules) || rules.castling.is_short_by_distance) {
    const BackRank& back_rank = rules.back_ranks[player];
    const Square king_square = setup.has_shuffled_castling() ? back_rank.king_start_square
                                                             : get_castling_king(setup, player);
    const auto& rook_squares = back_rank.rook_start_squares;
    if (rook_squares[lower_wing] < king_square &&
        king_square - rook_squares[lower_wing] < rook_squares[upper_wing] - king_square)
      return {lower_wing, upper_wing};
  }
  return {upper_wing, lower_wing};
}

/// Whether the paths of the king and the rook contain no other piece, and no wall.
template <class V>
bool is_castling_path_empty(const Setup<V>& state, const CastlingSquares& castling_squares) {
  const auto is_empty = [&](Square from, Square to) {
    for (Square square = std::min(from, to); square <= std::max(from, to);
         square += state.rules().back_ranks[state.turn].stride)
      if (state.board.occupied().contains(square) && square != castling_squares.king_from &&
          square != castling_squares.rook_from)
        return false;
    return true;
  };
  return is_empty(castling_squares.king_from, castling_squares.king_to) &&
         is_empty(castling_squares.rook_from, castling_squares.rook_to);
}

/// Whether the king's origin, intermediate squares and destination are all unattacked.
template <class V>
ANYCHESS_NOINLINE ANYCHESS_FLATTEN bool is_castling_path_safe(
    const Setup<V>& state, const CastlingSquares& castling_squares) {
  using Squares = typename V::Squares;
  const auto attack_query = AttackQuery<V>::from_defender(state, state.turn);
  const Squares immune_squares = get_check_immune_squares(state, state.turn);
  const unsigned stride = state.rules().back_ranks[state.turn].stride;
  Squares occupied = state.board.occupied() - Squares::of(castling_squares.king_from);
  for (Square square = castling_squares.king_from;;
       square = square < castling_squares.king_to ? square + stride : square - stride) {
    if (square == castling_squares.king_to)
      occupied = (occupied - Squares::of(castling_squares.rook_from)) |
                 Squares::of(castling_squares.rook_to);
    if (!immune_squares.contains(square) && attack_query.get_attackers(square, occupied).any())
      return false;
    if (square == castling_squares.king_to) break;
  }
  // A king that does not move was tested only with the rook on its destination.
  return castling_squares.king_from != castling_squares.king_to ||
         find_enemy_attackers(state, state.turn, castling_squares.king_from, state.board.occupied())
             .empty() ||
         immune_squares.contains(castling_squares.king_from);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
