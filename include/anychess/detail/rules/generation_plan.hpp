// Selects the generation strategy for each piece kind. All three strategies give
// the same moves; the first two are faster and cover most pieces.
#pragma once

#include <anychess/detail/rules/duplicates.hpp>
#include <anychess/detail/rules/movement_groups.hpp>
#include <anychess/detail/rules/setwise_shifts.hpp>

#include <array>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Kings are in none of the sets: they are generated separately, since only they must avoid
/// attacks.
struct GenerationPlan {
  /// All pieces of a kind make each leap at once, by a shift of their bitboard. Used for pawns.
  KindSet setwise_kinds = 0;
  /// Each movement group lists the moves of the pieces that have it.
  KindSet per_group_kinds = 0;
  /// The targets of all of a piece's groups are merged first, which removes duplicates. Works for
  /// any piece.
  KindSet slow_path_kinds = 0;
};

constexpr GenerationPlan compute_generation_plan(const Rules& rules, const MovementGroups& groups) {
  GenerationPlan plan;
  for (Kind kind = 0; kind < rules.pieces.size(); ++kind) {
    const PieceType& piece = rules.pieces[kind];
    if (piece.role == Role::royal) continue;
    const bool has_only_normal_moves = piece.role != Role::pawn && !piece.promotes();
    const bool needs_slow_path = may_generate_duplicates(rules, groups, kind) ||
                                 std::ranges::any_of(piece.moves, &Movement::avoids_peers);
    KindSet& strategy_kinds = needs_slow_path                          ? plan.slow_path_kinds
                              : has_only_normal_moves                  ? plan.per_group_kinds
                              : can_shift_setwise(rules, groups, kind) ? plan.setwise_kinds
                                                                       : plan.slow_path_kinds;
    strategy_kinds |= KindSet{1} << kind;
  }
  return plan;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
