// Queries about one piece on an empty board, for validation and for building tables.
#pragma once

#include <anychess/detail/rules/bent_paths.hpp>
#include <anychess/rules/rules.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Whether `predicate(square, player)` holds for some square of the board and some player.
template <class Predicate>
constexpr bool has_square(const Rules& rules, Predicate predicate) {
  for (Square square = 0; square < rules.board.size(); ++square)
    for (Player player = 0; rules.board.contains(square) && player < rules.players.size(); ++player)
      if (predicate(square, player)) return true;
  return false;
}

constexpr bool can_stand_on(const Rules& rules, const PieceType& piece, Square square,
                            Player owner) {
  return rules.is_in_region(square, piece.zone, owner) &&
         (piece.may_occupy_promotion_zone ||
          !rules.is_in_region(square, piece.promotion_zone, owner));
}

/// Whether `square` is in the mandatory or the optional promotion zone.
constexpr bool can_promote_on(const Rules& rules, const PieceType& piece, Square square,
                              Player owner) {
  return rules.is_in_region(square, piece.promotion_zone, owner) ||
         (piece.optional_promotion_zone != nowhere &&
          rules.is_in_region(square, piece.optional_promotion_zone, owner));
}

/// Whether `movement` reaches a square from `from` for which `predicate(to)` holds. Its regions are
/// ignored.
template <class Predicate>
constexpr bool has_destination(const Rules& rules, const Movement& movement, Square from,
                               Player owner, Predicate predicate) {
  bool is_found = false;
  if (movement.is_bent()) {
    for_each_board_path(rules.board, movement, rules.players[owner].facing,
                        [&](const BentPath& path) {
                          walk_path(rules.board, path, from, [&](Square to, bool is_last_leg) {
                            return !(is_found = is_found || (is_last_leg && predicate(to)));
                          });
                        });
    return is_found;
  }
  movement.directions.for_each(rules.board, [&](const Vector& relative) {
    Vector point = rules.board.point(from);
    for (unsigned step = 1; !is_found && step <= movement.max_step_count; ++step) {
      point = rules.board.step(point, rotate_vector(relative, rules.players[owner].facing));
      const Square to = rules.board.square_at(point);
      if (to == no_square || to == from) break;
      is_found = (step > 1 || !movement.is_hopper()) && predicate(to);
    }
  });
  return is_found;
}

/// Whether one of `movements` has a quiet move from `from`, if their regions are ignored.
constexpr bool has_mobility(const Rules& rules, const MoveSet& movements, Square from,
                            Player owner) {
  return std::ranges::any_of(movements, [&](const Movement& movement) {
    return movement.moves &&
           has_destination(rules, movement, from, owner, [](Square) { return true; });
  });
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
