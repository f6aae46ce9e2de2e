// Move tests and distances from a displacement alone, in any number of dimensions.
#pragma once

#include <anychess/detail/analysis/piece_graph.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <span>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The change in each coordinate. Its size is the number of axes.
using Displacement = std::span<const int>;

namespace detail {

/// The absolute values of the non-zero components, in descending order.
inline std::vector<std::int64_t> get_sorted_gaps(Displacement displacement) {
  std::vector<std::int64_t> gaps;
  for (const int change : displacement)
    if (change != 0) gaps.push_back(std::abs(std::int64_t{change}));
  std::ranges::sort(gaps, std::greater());
  return gaps;
}

/// Only the first `max_axes` axes are used. No leg is longer than twice `max_gap`, or than
/// `max_squares`.
inline bool has_path_to(const Movement& movement, Displacement displacement, std::int64_t max_gap) {
  Vector target;
  for (unsigned axis = 0; axis < displacement.size(); ++axis)
    if (axis < max_axes) target[axis] = displacement[axis];
    else if (displacement[axis] != 0) return false;
  const auto get_limit = [&](const Vector&) {
    return static_cast<unsigned>(std::min<std::int64_t>(2 * max_gap, max_squares));
  };
  bool is_found = false;
  for_each_path(static_cast<unsigned>(std::min<std::size_t>(displacement.size(), max_axes)),
                movement, get_limit, [&](const BentPath& path) {
                  Vector point;
                  for (const PathLeg& leg : path)
                    for (unsigned index = 0; index < leg.count; ++index)
                      is_found |= (point = point + leg.step) == target && &leg + 1 == path.end();
                });
  return is_found;
}

inline bool allows_displacement(const Movement& movement, Displacement displacement,
                                const std::vector<std::int64_t>& gaps) {
  if (movement.is_bent()) return has_path_to(movement, displacement, gaps[0]);
  const Directions& directions = movement.directions;
  for (unsigned axis = 0; directions.axis_mask != ~0U && axis < displacement.size(); ++axis)
    if (displacement[axis] != 0 && (axis >= max_axes || (directions.axis_mask >> axis & 1) == 0))
      return false;
  const std::size_t axis_count =
      directions.axis_mask == ~0U
          ? displacement.size()
          : directions.count_axes(static_cast<unsigned>(displacement.size()));
  std::vector<std::int64_t> shape = get_sorted_gaps(directions.vector.components);
  if (directions.form == Directions::Form::axes) {
    const std::size_t min_axis_count =
        directions.min_axis_count == all_axes ? axis_count : directions.min_axis_count;
    if (gaps.size() >= min_axis_count && gaps.size() <= directions.max_axis_count)
      shape.assign(gaps.size(), 1);
  }
  if (shape.size() != gaps.size()) return false;
  const std::int64_t step_count = gaps[0] / shape[0];
  for (std::size_t i = 0; i < gaps.size(); ++i)
    if (gaps[i] != step_count * shape[i]) return false;
  Vector step;
  for (unsigned axis = 0; axis < std::min<std::size_t>(max_axes, displacement.size()); ++axis)
    step[axis] = static_cast<int>(displacement[axis] / step_count);
  return (movement.is_unlimited() || step_count <= movement.max_step_count) &&
         (directions.form != Directions::Form::exact || step == directions.vector) &&
         (directions.headings & get_heading(step)) != 0;
}

/// For each subset of the gaps, the maximum number of disjoint groups that each split into two
/// equal sums.
inline std::vector<unsigned> count_balanced_groups(std::span<const std::int64_t> gaps) {
  const std::size_t subset_count = std::size_t{1} << gaps.size();
  std::vector<std::int64_t> sums(subset_count);
  std::vector<bool> is_balanced(subset_count);
  std::vector<unsigned> groups(subset_count);
  for (std::size_t set = 1; set < subset_count; ++set) {
    sums[set] = sums[set & (set - 1)] + gaps[static_cast<unsigned>(std::countr_zero(set))];
    for (std::size_t part = set; part != 0 && !is_balanced[set]; part = (part - 1) & set)
      is_balanced[set] = 2 * sums[part] == sums[set];
    for (std::size_t part = set; part != 0; part = (part - 1) & set)
      if (is_balanced[part]) groups[set] = std::max(groups[set], groups[set ^ part] + 1);
  }
  return groups;
}

}  // namespace detail

/// Whether a lone piece that faces north can make `displacement` in one move. Regions are ignored.
inline bool is_move(const MoveSet& moves, Displacement displacement) {
  const std::vector<std::int64_t> gaps = detail::get_sorted_gaps(displacement);
  return !gaps.empty() && std::ranges::any_of(moves, [&](const Movement& movement) {
    return detail::is_standalone_move(movement) &&
           detail::allows_displacement(movement, displacement, gaps);
  });
}

/// The largest gap.
inline unsigned king_distance(Displacement displacement) {
  const std::vector<std::int64_t> gaps = detail::get_sorted_gaps(displacement);
  return gaps.empty() ? 0 : static_cast<unsigned>(gaps[0]);
}

/// The number of axes that change.
inline unsigned rook_distance(Displacement displacement) {
  return static_cast<unsigned>(detail::get_sorted_gaps(displacement).size());
}

/// The rook's distance, minus one for each group of gaps that splits into two equal sums. That is
/// exponential in general, but never too slow on a board whose sides are at most 15.
inline Result<unsigned> queen_2_distance(Displacement displacement) {
  // Two equal gaps form a group, and that choice is always optimal.
  std::vector<std::int64_t> unpaired;
  unsigned pair_count = 0;
  for (const std::int64_t gap : detail::get_sorted_gaps(displacement)) {
    if (unpaired.empty() || unpaired.back() != gap) {
      unpaired.push_back(gap);
    } else {
      unpaired.pop_back();
      ++pair_count;
    }
  }
  if (unpaired.size() > 14)
    return Error{Cause::length, 0, unpaired.size(),
                 " gap sizes occur an odd number of times; the limit is 14."};
  return pair_count + static_cast<unsigned>(unpaired.size()) -
         detail::count_balanced_groups(unpaired).back();
}

struct DistanceBounds {
  unsigned min_distance;
  unsigned max_distance;
};

/// On a board of side 8. Only a rook move changes the number of odd gaps, other than by exchanging
/// it with the number of even ones.
inline DistanceBounds queen_n_distance_bounds(Displacement displacement) {
  std::size_t odd_count = 0;
  for (const int change : displacement) odd_count += change % 2 != 0 ? 1 : 0;
  const auto min_distance =
      static_cast<unsigned>(std::min(odd_count, displacement.size() - odd_count));
  return {min_distance, min_distance + 4};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
