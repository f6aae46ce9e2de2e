// Splits a leap into the steps that can be blocked.
#pragma once

#include <anychess/pieces/movement.hpp>

#include <algorithm>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The next unit step of a lame leap, along the longest axes of the `remaining` displacement.
constexpr Vector get_lame_step(const Vector& remaining) {
  int max_component = 0;
  for (unsigned axis = 0; axis < max_axes; ++axis)
    max_component = std::max(max_component, remaining.get_abs_component(axis));
  Vector step;
  for (unsigned axis = 0; axis < max_axes; ++axis)
    if (remaining.get_abs_component(axis) == max_component)
      step[axis] = remaining[axis] / max_component;
  return step;
}

/// Calls `visit(step, is_last)` for each step of one leap.
template <class Visit>
constexpr void for_each_step(const Vector& leap, BlockingRule blocking_rule, Visit visit) {
  for (Vector remaining = leap; remaining != Vector{};) {
    const Vector step = blocking_rule == BlockingRule::lame ? get_lame_step(remaining) : remaining;
    remaining = remaining + -step;
    visit(step, remaining == Vector{});
  }
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
