// Double and triple steps, and en passant captures.
#pragma once

#include <anychess/detail/movegen/attack_query.hpp>
#include <anychess/position/setup.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Calls `visit(from, passed_squares)` for each double or triple step by which `piece` can reach
/// `to`.
template <class R, class Visit>
ANYCHESS_NOINLINE void for_each_double_step(const R& rules, Piece piece, Square to, Visit visit) {
  get_tables(rules).template for_each_group<GroupUse::double_steps>([&](const auto& group) {
    if (!has_kind(group.kinds, piece.kind())) return;
    const auto& table = group.get_table(piece.owner());
    for (const Square from : table.get_origins(to)) {
      table.get_rays().for_each_destination(
          from, [&](Square destination, std::span<const RaySquare> passed) {
            if (destination == to) visit(from, passed);
          });
    }
  });
}

/// The first square that a step passes. If a wrapped board has two paths, it is the lower one.
template <class R>
ANYCHESS_INLINE inline Square get_passed_square(const R& rules, [[maybe_unused]] Piece piece,
                                                Square from, Square to) {
  if (rules.board.wraps() || rules.has_triple_steps) {
    Square result = no_square;
    for_each_double_step(rules, piece, to, [&](Square origin, std::span<const RaySquare> passed) {
      if (origin == from) result = std::min<Square>(result, passed.front().square);
    });
    return result;
  } else {
    return (from + to) / 2;
  }
}

/// If `step` is a triple step, the rest of it: the square between its target and its pawn.
template <class R>
ANYCHESS_INLINE inline EnPassant get_remaining_step(const R& rules, EnPassant step) {
  if (!rules.has_triple_steps || !step) return {};
  const Vector distance = rules.board.point(step.pawn) + -rules.board.point(step.target);
  if (distance == get_lame_step(distance)) return {};
  return {(step.target + step.pawn) / 2, step.pawn};
}

/// Whether `step` can have been the last move of `player`.
template <class V>
bool is_valid_en_passant(const Setup<V>& state, Player player, EnPassant step) {
  const auto& rules = state.rules();
  const auto& board = state.board;
  if (!rules.board.contains(step.target) || !rules.board.contains(step.pawn)) return false;
  if (!board.pieces_of(player).contains(step.pawn) || board.pieces_of(player).contains(step.target))
    return false;
  // With more than two players, other pieces may have moved onto the squares since.
  const bool is_last_move = rules.player_count == 2;
  if (is_last_move && (player == state.turn || board.piece_on(step.target))) return false;
  bool result = false;
  for_each_double_step(rules, board.piece_on(step.pawn), step.pawn,
                       [&](Square from, std::span<const RaySquare> passed) {
                         bool has_target = false;
                         bool is_blocked = bool{board.piece_on(from)};
                         for (const RaySquare& ray_square : passed) {
                           has_target = has_target || ray_square.square == step.target;
                           is_blocked = is_blocked || board.piece_on(ray_square.square);
                         }
                         result = result || (has_target && !(is_last_move && is_blocked));
                       });
  return result;
}

/// The pawns of `player` that pseudo-attack `square` by a movement that captures en passant.
template <class V>
ANYCHESS_INLINE inline typename V::Squares get_pawn_attackers(const Setup<V>& state, Player player,
                                                              Square square) {
  typename V::Squares result;
  get_tables(state.rules())
      .template for_each_group<GroupUse::en_passant_captures>(
          [&](const auto& group) ANYCHESS_INLINE {
            result |= get_group_pieces(state, group, group.get_table(player).get_origins(square));
          });
  return result & state.board.pieces_of(player);
}

/// With a `TurnSchedule`, the double step by which the piece on `square` can have arrived, if an
/// enemy pawn attacks the square that it passed and that is empty.
template <class V>
ANYCHESS_NOINLINE EnPassant find_capturable_step(const Setup<V>& state, Square square) {
  const Piece piece = state.board.piece_on(square);
  EnPassant step;
  if (piece)
    for_each_double_step(state.rules(), piece, square,
                         [&](Square /*from*/, std::span<const RaySquare> passed) {
                           const Square target = passed.front().square;
                           if (!state.board.occupied().contains(target) &&
                               get_pawn_attackers(state, piece.owner() ^ 1, target).any())
                             step = {target, square};
                         });
  return step;
}

/// Visits the steps of those of `Setup::double_stepped_pawns` that are on `squares`.
template <class V, class Visit>
ANYCHESS_INLINE inline void for_each_scheduled_step(
    [[maybe_unused]] const Setup<V>& state, [[maybe_unused]] const typename V::Squares& squares,
    [[maybe_unused]] Visit visit) {
  if constexpr (V::capacity.has_turn_schedule)
    if (state.rules().uses_turn_schedule) [[unlikely]]
      for (const Square square : state.double_stepped_pawns& squares)
        visit(find_capturable_step(state, square));
}

/// Removes the pawns that cannot be captured en passant from `Setup::double_stepped_pawns`.
template <class V>
void clear_uncapturable_steps(Setup<V>& state) {
  for (const Square square : typename V::Squares(state.double_stepped_pawns))
    if (!find_capturable_step(state, square)) state.double_stepped_pawns.erase(square);
}

/// Visits the double steps of the enemies of the player to move, once for each passed square.
template <class V, class Visit>
ANYCHESS_INLINE inline void for_each_enemy_double_step([[maybe_unused]] const Setup<V>& state,
                                                       [[maybe_unused]] Visit visit) {
  const auto& rules = state.rules();
  [[maybe_unused]] const auto visit_squares = [&](EnPassant step) ANYCHESS_INLINE {
    do visit(step);
    while (rules.has_triple_steps && (step = get_remaining_step(rules, step)));
  };
  for_each_scheduled_step(state, state.board.enemies_of(state.turn), visit);
  if constexpr (V::capacity.has_en_passant && V::capacity.player_count == 2) {
    if (const EnPassant step = state.en_passant[state.turn ^ 1]) visit_squares(step);
  } else if constexpr (V::capacity.has_en_passant) {
    for (Player player = 0; player < rules.player_count; ++player)
      if (state.en_passant[player] && !rules.teams[state.turn].contains(player))
        visit_squares(state.en_passant[player]);
  }
}

/// The pawns that the player to move would capture en passant on `target`.
template <class V>
ANYCHESS_INLINE inline typename V::Squares get_en_passant_victims(const Setup<V>& state,
                                                                  Square target) {
  typename V::Squares victims;
  for_each_enemy_double_step(state, [&](EnPassant step) ANYCHESS_INLINE {
    if (step.target == target) victims.insert(step.pawn);
  });
  return victims;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
