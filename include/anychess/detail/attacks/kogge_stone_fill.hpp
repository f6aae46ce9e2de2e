// The AVX-512 kernel for the attacks of many pieces at once, on boards of up to 64 squares. Each
// vector lane handles one direction, and rotates the set of the pieces that have it. Riders use a
// branch-free Kogge-Stone fill.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/attacks/group_tables.hpp>
#include <anychess/detail/rules/movement_groups.hpp>
#include <anychess/detail/simd/dispatch.hpp>
#include <anychess/detail/simd/wide_lanes.hpp>
#include <anychess/detail/utility/static_for.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct FillDirection {
  unsigned group_index = 0;
  /// Relative to the owner.
  Vector step{};
};

/// The directions that share one vector register.
struct DirectionBatch : StaticVector<FillDirection, 8> {
  /// 0 for leaps.
  unsigned doubling_count = 0;

  constexpr unsigned get_lane_mask(unsigned group_index) const {
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < size(); ++lane)
      lanes |= unsigned{(*this)[lane].group_index == group_index} << lane;
    return lanes;
  }
};

struct FillPlan {
  StaticVector<DirectionBatch, 8> batches;
  bool is_usable = false;
};

template <Capacity C>
constexpr FillPlan compute_fill_plan(const Rules& rules, const CompiledRules<C>& compiled,
                                     GroupUse use) {
  const MovementGroups& groups = compiled.groups;
  FillPlan plan;
  if (min_kernel_set != KernelSet::avx512 || rules.board.size() > 64 || rules.board.wraps() ||
      rules.players.size() > 2)
    return plan;
  plan.is_usable = true;
  for (const bool is_leap : {true, false}) {
    DirectionBatch batch;
    for (unsigned group_index = 0; group_index < groups.size(); ++group_index) {
      const Movement& movement = groups[group_index].movement;
      if (get_used_kinds(compiled, groups[group_index], use) == 0 ||
          groups[group_index].is_leap() != is_leap)
        continue;
      if (!is_leap &&
          (movement.blocking_rule != BlockingRule::normal || movement.is_bent() ||
           movement.origin_region != everywhere || movement.destination_region != everywhere))
        return {};
      movement.directions.for_each(rules.board, [&](const Vector& step) {
        if (batch.size() == DirectionBatch::capacity)
          plan.batches.push_back(std::exchange(batch, {}));
        batch.push_back({group_index, step});
        for (unsigned player = 0; player < 2 && !is_leap; ++player) {
          const unsigned step_count = std::max(
              rules.board.get_max_step_count(rotate_vector(step, rules.players[player].facing)),
              1U);
          batch.doubling_count =
              std::max(batch.doubling_count, static_cast<unsigned>(std::bit_width(step_count - 1)));
          plan.is_usable = plan.is_usable && movement.max_step_count >= step_count;
        }
      });
    }
    if (!batch.empty()) plan.batches.push_back(batch);
  }
  plan.is_usable = plan.is_usable && !plan.batches.has_overflowed();
  return plan;
}

/// The fill is unrolled, so it is not used for dynamic rules.
template <class R, GroupUse Use>
inline constexpr FillPlan fill_plan = [] {
  if constexpr (R::is_static) return compute_fill_plan(R::definition, R::compiled, Use);
  else return FillPlan();
}();

/// The callbacks take a group index as a constant, and return a square set for that group.
template <class R, GroupUse Use>
class KoggeStoneFill {
 public:
  using Squares = typename R::Squares;
  static constexpr bool is_usable = fill_plan<R, Use>.is_usable;

  ANYCHESS_COLD void fill(const GroupTables<R>& tables) {
    const auto connects = [&](unsigned index, Player player, Square from, Square to) {
      bool result = false;
      static_switch<R::groups.size()>(index, [&](auto group_index) {
        result = tables.template get_group<Use, group_index>()
                     .get_table(player)
                     .get_pseudo_attacks(from)
                     .contains(to);
      });
      return result;
    };
    for (unsigned player = 0; player < 2; ++player) {
      for (unsigned batch_index = 0; batch_index < batch_count; ++batch_index) {
        for (unsigned lane = 0; lane < fill_plan<R, Use>.batches[batch_index].size(); ++lane) {
          const FillDirection& direction = fill_plan<R, Use>.batches[batch_index][lane];
          const Vector step = rotate_vector(direction.step, R::players[player].facing);
          Steps& steps = steps_[player][batch_index];
          steps.rotations[lane] = static_cast<unsigned>(R::board.offset(step));
          for (Square from = 0; from < R::board.size(); ++from)
            if (const Square to = R::board.square_at(R::board.point(from) + step);
                to != no_square && connects(direction.group_index, player, from, to))
              steps.destinations[lane] |= std::uint64_t{1} << to;
        }
      }
    }
  }

  /// The union of the attacks of the pieces that `get_pieces` returns.
  template <class GetPieces>
  ANYCHESS_INLINE Squares get_attacks(unsigned player, const Squares& occupied,
                                      GetPieces get_pieces) const {
    Lanes<8> attacks{};
    static_for<batch_count>([&](auto batch_index) ANYCHESS_INLINE {
      attacks |= this->template fill_attacks<batch_index>(player, occupied, get_pieces);
    });
    return std::bit_cast<Squares>(reduce_lanes(bit_or, attacks));
  }

  /// The number of moves from `get_pieces` to `get_targets`.
  template <class GetPieces, class GetTargets>
  ANYCHESS_INLINE std::size_t count_moves(unsigned player, const Squares& occupied,
                                          GetPieces get_pieces, GetTargets get_targets) const {
    Lanes<8> counts{};
    static_for<batch_count>([&](auto batch_index) ANYCHESS_INLINE {
      counts +=
          count_lane_bits(this->template fill_attacks<batch_index>(player, occupied, get_pieces) &
                          broadcast_by_lane<batch_index>(get_targets));
    });
    return static_cast<std::size_t>(reduce_lanes([](auto a, auto b) { return a + b; }, counts));
  }

 private:
  static constexpr unsigned batch_count = is_usable ? fill_plan<R, Use>.batches.size() : 0;

  struct alignas(64) Steps {
    Words<8> rotations{};
    /// The possible destinations of one step.
    Words<8> destinations{};
  };

  template <unsigned BatchIndex, class GetSet>
  ANYCHESS_INLINE static Lanes<8> broadcast_by_lane(GetSet get_set) {
    Lanes<8> sets{};
    static_for<R::groups.size()>([&](auto group_index) ANYCHESS_INLINE {
      constexpr unsigned lane_mask =
          fill_plan<R, Use>.batches[BatchIndex].get_lane_mask(group_index);
      if constexpr (lane_mask != 0)
        sets =
            broadcast_to_lanes<lane_mask>(sets, std::bit_cast<std::uint64_t>(get_set(group_index)));
    });
    return sets;
  }

  template <unsigned BatchIndex, class GetPieces>
  ANYCHESS_INLINE Lanes<8> fill_attacks(unsigned player, const Squares& occupied,
                                        GetPieces get_pieces) const {
    const auto step = std::bit_cast<Lanes<8>>(steps_[player][BatchIndex].rotations);
    const auto destinations = std::bit_cast<Lanes<8>>(steps_[player][BatchIndex].destinations);
    Lanes<8> pieces = broadcast_by_lane<BatchIndex>(get_pieces);
    Lanes<8> propagators = destinations & ~std::bit_cast<std::uint64_t>(occupied);
    Lanes<8> stride = step;
    static_for<fill_plan<R, Use>.batches[BatchIndex].doubling_count>([&](auto) ANYCHESS_INLINE {
      pieces |= propagators & rotate_lanes(pieces, stride);
      propagators &= rotate_lanes(propagators, stride);
      stride += stride;
    });
    return rotate_lanes(pieces, step) & destinations;
  }

  std::array<std::array<Steps, batch_count>, 2> steps_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
