// Distances between squares.
#pragma once

#include <anychess/detail/rules/static_rules.hpp>
#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The king's distance on an empty board.
template <class R>
class Distances {
 public:
  ANYCHESS_COLD explicit Distances(const R& rules) : rules_(rules) {
    for (Square square = 0; square < rules.square_count; ++square)
      for (unsigned axis = 0; axis < rules.board.dimensions(); ++axis)
        points_.push_back(static_cast<std::int16_t>(rules.board.point(square)[axis]));
    for (Square first = 0; has_table && first < rules.square_count; ++first)
      for (Square second = 0; second < rules.square_count; ++second)
        distances_.push_back(static_cast<std::uint8_t>(compute_distance(first, second)));
  }

  ANYCHESS_INLINE int get_distance(Square first, Square second) const {
    return has_table ? distances_[first * rules_.square_count + second]
                     : compute_distance(first, second);
  }

  /// The sum over the axes of the distance to the nearer edge.
  int compute_corner_distance(Square square) const {
    const unsigned axis_count = rules_.board.dimensions();
    int sum = 0;
    for (unsigned axis = 0; axis < axis_count; ++axis) {
      const int coordinate = points_[square * axis_count + axis];
      if (!rules_.board.wraps(axis))
        sum += std::min(coordinate, rules_.board.extents()[axis] - 1 - coordinate);
    }
    return sum;
  }

 private:
  static constexpr bool has_table = R::capacity.square_count <= 256;

  int compute_distance(Square first, Square second) const {
    const unsigned axis_count = rules_.board.dimensions();
    if (rules_.board.is_hexagonal()) {
      const int x = points_[2 * first] - points_[2 * second];
      const int y = points_[2 * first + 1] - points_[2 * second + 1];
      return (std::max({std::abs(x + y), std::abs(2 * x - y), std::abs(2 * y - x)}) + 2) / 3;
    }
    int max_distance = 0;
    for (unsigned axis = 0; axis < axis_count; ++axis) {
      const int axis_distance =
          std::abs(points_[first * axis_count + axis] - points_[second * axis_count + axis]);
      max_distance = std::max(
          max_distance, rules_.board.wraps(axis)
                            ? std::min(axis_distance, rules_.board.extents()[axis] - axis_distance)
                            : axis_distance);
    }
    return max_distance;
  }

  const R& rules_;
  /// The coordinates of each square in turn.
  std::vector<std::int16_t> points_;
  std::vector<std::uint8_t> distances_;
};

template <class R>
const Distances<R>& get_distances(const R& rules) {
  return get_table<Distances<R>>(rules);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
