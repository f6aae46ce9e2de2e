// Leaps that all of a player's pieces of one kind make at once, by a shift of their bitboard.
#pragma once

#include <anychess/detail/rules/leap_steps.hpp>
#include <anychess/detail/rules/movement_groups.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// One direction of a leap.
struct SetwiseShift {
  unsigned group_index = 0;
  Vector leap{};
  /// The change in square index for the leap, and for each intermediate square that must be empty.
  int offset = 0;
  StaticVector<int, 4> intermediate_offsets{};
};

using SetwiseShifts = StaticVector<SetwiseShift, 8>;

/// `leap`, and its equivalent displacements when it crosses wrapped edges.
constexpr auto get_wrapped_offsets(const Grid& board, const Vector& leap) {
  StaticVector<Vector, SetwiseShifts::capacity + 1> displacements{leap};
  for (unsigned axis = 0; axis < board.dimensions(); ++axis) {
    if (!board.wraps(axis) || leap[axis] == 0) continue;
    for (Vector displacement : decltype(displacements)(displacements)) {
      displacement[axis] += leap[axis] > 0 ? -board.extents()[axis] : board.extents()[axis];
      displacements.push_back(displacement);
    }
  }
  return displacements;
}

constexpr SetwiseShifts compute_setwise_shifts(const Rules& rules, const MovementGroups& groups,
                                               Kind kind, Player player) {
  SetwiseShifts shifts;
  for (unsigned group_index = 0; group_index < groups.size(); ++group_index) {
    const Movement& movement = groups[group_index].movement;
    if (!has_kind(groups[group_index].kinds, kind) || (!movement.moves && !movement.captures))
      continue;
    movement.directions.for_each(rules.board, [&](const Vector& relative) {
      for (const Vector& displacement : get_wrapped_offsets(
               rules.board, rotate_vector(relative, rules.players[player].facing))) {
        SetwiseShift shift{group_index, displacement};
        for_each_step(shift.leap, movement.blocking_rule, [&](const Vector& step, bool is_last) {
          shift.offset += rules.board.offset(step);
          if (!is_last) shift.intermediate_offsets.push_back(shift.offset);
        });
        shifts.push_back(shift);
      }
    });
  }
  return shifts;
}

constexpr bool can_shift_setwise(const Rules& rules, const MovementGroups& groups, Kind kind) {
  for (const MovementGroup& group : groups)
    if (has_kind(group.kinds, kind) &&
        (group.movement.max_step_count > 1 || group.direction_count > 24))
      return false;
  for (Player player = 0; player < (rules.board.wraps() ? rules.players.size() : 1); ++player) {
    const SetwiseShifts shifts = compute_setwise_shifts(rules, groups, kind, player);
    if (shifts.has_overflowed()) return false;
    // Across a wrapped edge, the intermediate squares of a lame leap are not at constant offsets.
    for (const SetwiseShift& shift : shifts)
      if (shift.intermediate_offsets.has_overflowed() ||
          (!shift.intermediate_offsets.empty() &&
           get_wrapped_offsets(rules.board, shift.leap).size() > 1))
        return false;
  }
  return true;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
