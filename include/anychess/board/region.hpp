// Regions of a board, described independently of its size.
#pragma once

#include <anychess/board/square.hpp>
#include <anychess/board/vector.hpp>
#include <anychess/core/static_vector.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// An arbitrary set of squares for each `Orientation`, as bits. They are indexed as the squares of
/// a grid with that orientation's relative coordinates.
using SquareMasks = std::array<std::array<std::uint64_t, max_squares / 64>, 8>;

/// A set of squares relative to a player: rank 1 is the nearest and file 1 the leftmost. Negative
/// numbers count from the far edge. Combine regions with `&` and `|`.
class Region {
 public:
  /// A region is a union of boxes. A box is the intersection of consecutive ranges, up to one with
  /// `ends_box`.
  struct AxisRange {
    std::uint8_t axis = 0;
    bool ends_box = false;
    std::int16_t first = 0;
    std::int16_t last = 0;
    /// If not null, the range has only these squares.
    const SquareMasks* masks = nullptr;

    /// Whether it uses the number 0, or is empty on a board with these `extents`.
    constexpr bool is_invalid(const Vector& extents) const {
      if (axis >= max_axes || first == 0 || last == 0) return true;
      return to_index(first, extents) > to_index(last, extents) ||
             to_index(first, extents) >= extents[axis] || to_index(last, extents) < 0;
    }
    /// Converts a one-based or negative `number` to a zero-based coordinate.
    constexpr int to_index(int number, const Vector& extents) const {
      return number < 0 ? extents[axis] + number : number - 1;
    }
    constexpr bool operator==(const AxisRange&) const = default;
  };
  using AxisRanges = StaticVector<AxisRange, 16>;

  /// The empty region.
  constexpr Region() = default;
  /// The squares from `first` to `last` along one axis.
  constexpr Region(unsigned axis, int first, int last)
      : ranges_{{static_cast<std::uint8_t>(std::min(axis, 255U)), true, clamp_number(first),
                 clamp_number(last)}} {}

  /// The squares of `masks`, which must outlive the region and its copies.
  constexpr explicit Region(const SquareMasks* masks) : ranges_{{0, true, 1, -1, masks}} {}

  /// Whether the region contains the zero-based `point` on a board with these `extents`.
  constexpr bool contains(const Vector& point, const Vector& extents,
                          Orientation facing = north) const {
    bool is_inside = true;
    for (const AxisRange& range : ranges_) {
      is_inside = is_inside && range.axis < max_axes &&
                  point[range.axis] >= range.to_index(range.first, extents) &&
                  point[range.axis] <= range.to_index(range.last, extents) &&
                  (range.masks == nullptr ||
                   is_in_mask((*range.masks)[std::to_underlying(facing)], point, extents));
      if (!range.ends_box) continue;
      if (is_inside) return true;
      is_inside = true;
    }
    return false;
  }

  /// Whether membership depends on the coordinate along `axis`.
  constexpr bool depends_on(unsigned axis) const {
    for (const AxisRange& range : ranges_)
      if (range.masks != nullptr || (range.axis == axis && (range.first != 1 || range.last != -1)))
        return true;
    return false;
  }

  constexpr const AxisRanges& get_ranges() const { return ranges_; }
  constexpr bool has_overflowed() const { return ranges_.has_overflowed(); }
  constexpr bool operator==(const Region&) const = default;

  friend constexpr Region operator|(Region united, const Region& other) {
    united.ranges_.append(other.ranges_);
    return united;
  }

  friend constexpr Region operator&(const Region& left, const Region& right) {
    if (left.has_overflowed() || right == Region(0, 1, -1)) return left;
    if (right.has_overflowed() || left == Region(0, 1, -1)) return right;
    Region intersection;
    for (unsigned left_index = 0; left_index < left.ranges_.size();
         left_index += left.get_box(left_index).size()) {
      for (unsigned right_index = 0; right_index < right.ranges_.size();
           right_index += right.get_box(right_index).size()) {
        for (AxisRange range : left.get_box(left_index)) {
          range.ends_box = false;
          intersection.ranges_.push_back(range);
        }
        intersection.ranges_.append(right.get_box(right_index));
      }
    }
    return intersection;
  }

  /// The index of `point` in a `SquareMasks`.
  static constexpr std::size_t get_mask_index(const Vector& point, const Vector& extents) {
    std::size_t index = 0;
    for (unsigned axis = max_axes; axis-- > 0;)
      index =
          index * static_cast<std::size_t>(extents[axis]) + static_cast<std::size_t>(point[axis]);
    return index;
  }

 private:
  static constexpr std::int16_t clamp_number(int number) {
    return static_cast<std::int16_t>(std::clamp(number, -INT16_MAX, INT16_MAX));
  }

  static constexpr bool is_in_mask(const SquareMasks::value_type& mask, const Vector& point,
                                   const Vector& extents) {
    const std::size_t index = get_mask_index(point, extents);
    return index < max_squares && (mask[index / 64] >> index % 64 & 1) != 0;
  }
  /// The ranges of the box that starts at index `first`.
  constexpr AxisRanges get_box(unsigned first) const {
    AxisRanges box;
    do box.push_back(ranges_[first]);
    while (!ranges_[first++].ends_box);
    return box;
  }

  AxisRanges ranges_;
};

constexpr Region files(int first, int last) { return {0, first, last}; }
constexpr Region ranks(int first, int last) { return {1, first, last}; }
constexpr Region levels(int first, int last) { return {2, first, last}; }
constexpr Region file(int number) { return files(number, number); }
constexpr Region rank(int number) { return ranks(number, number); }
constexpr Region level(int number) { return levels(number, number); }

inline constexpr Region everywhere = files(1, -1);
inline constexpr Region nowhere;
inline constexpr Region last_rank = rank(-1);

}  // namespace ANYCHESS_ISA
}  // namespace anychess
