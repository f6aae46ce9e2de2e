// Selects the kernel for a movement group's attack table.
#pragma once

#include <anychess/detail/attacks/kindergarten_table.hpp>
#include <anychess/detail/rules/movement_groups.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The properties of a movement group for which an `AttackTable` is specialised. The table is
/// correct for any group whose own properties are at most as general.
struct AttackKernel {
  BlockingRule blocking_rule = BlockingRule::normal;
  bool is_leap = false;
  bool is_reversible = false;
  /// Whether several paths may connect two squares, as on a wrapped board or for a bent movement.
  bool wraps = false;
  unsigned max_target_count = 0;
  /// The dimensions of its line table. `line_count` is 0 if it has none.
  unsigned line_count = 0;
  unsigned index_bits = 0;

  /// Whether a table with this kernel can hold a group whose exact kernel is `exact`.
  constexpr bool covers(const AttackKernel& exact) const {
    const bool is_lame = exact.blocking_rule == BlockingRule::lame;
    // Only the kernel for wrapped boards assumes nothing about the length of a ray.
    if (blocking_rule != (is_lame && wraps ? BlockingRule::normal : exact.blocking_rule))
      return false;
    return (!is_leap || exact.is_leap) && (!is_reversible || exact.is_reversible) &&
           (wraps || is_leap || !exact.wraps) && exact.max_target_count <= max_target_count &&
           (line_count == 0 || (exact.line_count != 0 && exact.line_count <= line_count &&
                                exact.index_bits <= index_bits));
  }
};

constexpr AttackKernel get_exact_kernel(const Rules& rules, const MovementGroup& group) {
  const LineSet lines = compute_line_set(rules, group);
  return {.blocking_rule = group.movement.blocking_rule,
          .is_leap = group.is_leap(),
          .is_reversible = group.is_reversible(),
          .wraps = rules.board.wraps() || group.movement.is_bent(),
          .max_target_count = group.max_target_count,
          .line_count = lines.is_usable ? lines.directions.size() : 0,
          .index_bits = lines.is_usable ? lines.index_bits : 0};
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
