// Detects pieces whose movement groups may generate the same move twice.
#pragma once

#include <anychess/detail/rules/movement_groups.hpp>

#include <numeric>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// False only if no pair of squares is connected by both movements.
constexpr bool may_coincide(const Rules& rules, const Movement& a, const Movement& b) {
  if (a.is_bent() || b.is_bent()) return true;
  if ((a.directions.get_headings(rules.board) & b.directions.get_headings(rules.board)) == 0)
    return false;
  bool are_parallel = false;
  a.directions.for_each_shape(rules.board, [&](const Vector& first) {
    b.directions.for_each_shape(rules.board, [&](const Vector& second) {
      const int common_distance = std::lcm(first[0], second[0]);
      bool coincide = static_cast<unsigned>(common_distance / first[0]) <= a.max_step_count &&
                      static_cast<unsigned>(common_distance / second[0]) <= b.max_step_count;
      for (unsigned axis = 1; axis < max_axes; ++axis)
        coincide = coincide && first[axis] * second[0] == second[axis] * first[0];
      are_parallel = are_parallel || coincide;
    });
  });
  if (!are_parallel || rules.board.size() > 128) return are_parallel;
  for (Player player = 0; player < rules.players.size(); ++player)
    for (Square square = 0; square < rules.board.size(); ++square)
      if (rules.is_in_region(square, a.origin_region, player) &&
          rules.is_in_region(square, b.origin_region, player))
        return true;
  return false;
}

/// Whether wrapping may let it reach one square by two vectors.
constexpr bool may_wrap_around(const Grid& board, const Movement& movement) {
  bool is_long = false;
  for (unsigned axis = 0; axis < board.dimensions(); ++axis)
    if (board.wraps(axis))
      movement.directions.for_each_shape(board, [&](const Vector& shape) {
        is_long = is_long || movement.max_step_count > 1 || 2 * shape[0] >= board.extents()[axis];
      });
  return is_long;
}

constexpr bool may_generate_duplicates(const Rules& rules, const MovementGroups& groups,
                                       Kind kind) {
  // An en passant capture ends on an empty square, as a quiet move does.
  const bool has_en_passant_capture =
      rules.pieces[kind].role == Role::pawn && rules.has_en_passant();
  for (const MovementGroup* a = groups.begin(); a != groups.end(); ++a) {
    if (has_kind(a->kinds, kind) &&
        (a->movement.is_bent() || may_wrap_around(rules.board, a->movement)))
      return true;
    for (const MovementGroup* b = groups.begin(); b != a; ++b) {
      const Movement &first = a->movement, &second = b->movement;
      const bool has_same_modality = has_en_passant_capture || (first.moves && second.moves) ||
                                     (first.captures && second.captures);
      if (has_kind(a->kinds & b->kinds, kind) && has_same_modality &&
          may_coincide(rules, first, second))
        return true;
    }
  }
  return false;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
