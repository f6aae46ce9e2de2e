// The shape of a board: its axes, their extents and its missing squares.
#pragma once

#include <anychess/board/region.hpp>
#include <anychess/board/square.hpp>
#include <anychess/board/vector.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

class Grid {
 public:
  constexpr Grid(const Vector& extents, unsigned dimensions) : dimensions_(dimensions) {
    for (unsigned axis = 0; axis < max_axes; ++axis) {
      extents_[axis] = axis < dimensions ? extents[axis] : 1;
      strides_[axis] = static_cast<int>(volume_);
      volume_ = static_cast<unsigned>(
          std::clamp<std::int64_t>(std::int64_t{extents_[axis]} * volume_, 0, INT32_MAX));
    }
    size_ = volume_ <= max_squares ? volume_ : 0;
  }

  constexpr unsigned dimensions() const { return dimensions_; }
  constexpr const Vector& extents() const { return extents_; }
  constexpr unsigned extent(unsigned axis) const { return static_cast<unsigned>(extents_[axis]); }
  /// The number of squares including missing ones, or 0 if the grid is invalid or too large for a
  /// game.
  constexpr unsigned size() const { return size_; }
  /// The number of squares of a grid of any size, saturated at 2^31 - 1.
  constexpr unsigned volume() const { return volume_; }

  /// Whether the square is on the board.
  constexpr bool contains(Square square) const {
    return square < size_ && (missing_[square / 64] >> square % 64 & 1) == 0;
  }

  /// Whether it comes from `hexagon`.
  constexpr bool is_hexagonal() const { return is_hexagonal_; }

  /// The second coordinate of the first rank on the zero-based `file`. It is 0 except on hexagons.
  constexpr int get_rank_offset(int file) const {
    return is_hexagonal_ ? std::max(file - extents_[0] / 2, 0) : 0;
  }

  /// The number of ranks on the zero-based `file`.
  constexpr int get_file_length(int file) const {
    return extents_[1] - get_rank_offset(file) - get_rank_offset(extents_[0] - 1 - file);
  }

  /// Whether no square is missing.
  constexpr bool is_unmasked() const { return is_unmasked_; }

  /// Whether `without` received an empty region, an invalid range or too many ranges.
  constexpr bool has_invalid_mask() const { return has_invalid_mask_; }

  /// The zero-based coordinates of `square`.
  constexpr Vector point(Square square) const {
    Vector point;
    for (unsigned axis = 0; axis < dimensions_; square /= extent(axis++))
      point[axis] = static_cast<int>(square % extent(axis));
    return point;
  }

  /// Whether `point` is within the extents. It may be a missing square.
  constexpr bool is_in_bounds(const Vector& point) const {
    for (unsigned axis = 0; axis < max_axes; ++axis)
      if (point[axis] < 0 || point[axis] >= extents_[axis]) return false;
    return true;
  }

  /// The square at these coordinates, or `no_square` if the board has none there.
  constexpr Square square_at(const Vector& point) const {
    if (!is_in_bounds(point)) return no_square;
    const auto square = static_cast<Square>(offset(point));
    return contains(square) ? square : no_square;
  }

  /// `point + displacement`, reduced modulo the extent on wrapped axes. It may be out of bounds.
  constexpr Vector step(Vector point, const Vector& displacement) const {
    point = point + displacement;
    for (unsigned axis = 0; wrapped_axes_ != 0 && axis < dimensions_; ++axis)
      if (wraps(axis))
        point[axis] = (point[axis] % extents_[axis] + extents_[axis]) % extents_[axis];
    return point;
  }

  constexpr bool wraps() const { return wrapped_axes_ != 0; }
  constexpr bool wraps(unsigned axis) const { return (wrapped_axes_ >> axis & 1) != 0; }

  /// The change in square index for a displacement that crosses no edge.
  constexpr int offset(const Vector& displacement) const {
    int sum = 0;
    for (unsigned axis = 0; axis < dimensions_; ++axis) sum += displacement[axis] * strides_[axis];
    return sum;
  }

  /// The maximum number of consecutive steps by a non-zero `displacement`.
  constexpr unsigned get_max_step_count(const Vector& displacement) const {
    unsigned step_count = volume_ - 1;
    for (unsigned axis = 0; axis < max_axes; ++axis) {
      if (displacement[axis] == 0 || wraps(axis)) continue;
      const auto axis_step_count =
          static_cast<unsigned>((extents_[axis] - 1) / displacement.get_abs_component(axis));
      if (axis_step_count < step_count) step_count = axis_step_count;
    }
    return step_count;
  }

  /// The zero-based file, rank and further coordinates of `square`, as a player with the
  /// orientation `facing` counts them.
  constexpr Vector to_relative_coordinates(Orientation facing, Square square) const {
    Vector relative = point(square);
    if (is_hexagonal_) {
      if (contains(square)) relative = rotate_hex_point(relative, 6 - count_hex_turns(facing));
      relative[1] -= get_rank_offset(relative[0]);
      return relative;
    }
    relative = reflect_axes(relative, facing);
    if (is_sideways(facing)) std::swap(relative[0], relative[1]);
    return relative;
  }

  /// The inverse of `to_relative_coordinates`. It is `no_square` if the board has no square there.
  constexpr Square find_relative_square(Orientation facing, Vector relative) const {
    if (is_hexagonal_) {
      relative[1] += get_rank_offset(relative[0]);
      return square_at(rotate_hex_point(relative, count_hex_turns(facing)));
    }
    if (is_sideways(facing)) std::swap(relative[0], relative[1]);
    return square_at(reflect_axes(relative, facing));
  }

  constexpr Vector get_relative_extents(Orientation facing) const {
    Vector relative = extents_;
    if (is_sideways(facing)) std::swap(relative[0], relative[1]);
    return relative;
  }

  /// Whether `region`, relative to the orientation `facing`, contains `square`.
  constexpr bool is_in_region(Square square, const Region& region, Orientation facing) const {
    const Vector relative = to_relative_coordinates(facing, square);
    Vector relative_extents = get_relative_extents(facing);
    if (is_hexagonal_) relative_extents[1] = get_file_length(relative[0]);
    return region.contains(relative, relative_extents, facing);
  }

  /// Removes the squares of `region`. Missing squares block riders but not leapers.
  constexpr Grid without(const Region& region) const {
    Grid masked = *this;
    // A grid that is too large to store a mask must not be reported as unmasked.
    if (size_ == 0) masked.is_unmasked_ = false;
    bool is_empty = region != nowhere;
    for (Square square = 0; square < size_; ++square) {
      if (!is_in_region(square, region, north)) continue;
      is_empty = false;
      masked.missing_[square / 64] |= std::uint64_t{1} << square % 64;
      masked.is_unmasked_ = false;
    }
    masked.has_invalid_mask_ |= is_empty || region.has_overflowed();
    for (const Region::AxisRange& range : region.get_ranges())
      masked.has_invalid_mask_ |= range.is_invalid(extents_);
    return masked;
  }

  /// Removes a `side` by `side` square at each corner.
  constexpr Grid without_corners(int side) const {
    return without((files(1, side) | files(-side, -1)) & (ranks(1, side) | ranks(-side, -1)));
  }

  /// Joins the two edges of `axis`: `wrapping(0)` is a cylinder on which the first and last files
  /// are adjacent, and `wrapping(0).wrapping(1)` is a torus.
  constexpr Grid wrapping(unsigned axis) const {
    Grid wrapped = *this;
    wrapped.wrapped_axes_ |= 1U << axis % max_axes;
    if (axis >= dimensions_) wrapped.size_ = 0;
    return wrapped;
  }

 private:
  friend constexpr Grid hexagon(unsigned side);

  /// Reverses the axes along which `facing` counts backwards.
  constexpr Vector reflect_axes(Vector point, Orientation facing) const {
    for (unsigned axis = 0; axis < dimensions_; ++axis)
      if (facing == south || (facing == east && axis == 1) || (facing == west && axis == 0))
        point[axis] = extents_[axis] - 1 - point[axis];
    return point;
  }

  constexpr Vector rotate_hex_point(const Vector& point, unsigned turn_count) const {
    const Vector centre{{extents_[0] / 2, extents_[1] / 2}};
    return centre + rotate_hex_vector(point + -centre, turn_count);
  }

  Vector extents_;
  Vector strides_;
  unsigned dimensions_;
  unsigned volume_ = 1;
  unsigned size_ = 0;
  unsigned wrapped_axes_ = 0;
  bool is_unmasked_ = true;
  bool is_hexagonal_ = false;
  bool has_invalid_mask_ = false;
  std::array<std::uint64_t, max_squares / 64> missing_{};
};

/// The colour of `square`, from 0 for the darkest: one of two, or on hexagons one of three.
constexpr unsigned get_shade(const Grid& board, Square square) {
  int sum = 0;
  for (const int coordinate : board.point(square).components) sum += coordinate;
  return static_cast<unsigned>(sum % (board.is_hexagonal() ? 3 : 2));
}

/// As on a chessboard, the first square is dark.
constexpr bool is_dark(const Grid& board, Square square) { return get_shade(board, square) == 0; }

/// A grid with the given numbers of files, ranks, levels and further axes.
template <std::integral... Extent>
constexpr Grid grid(Extent... extents) {
  return {Vector{{static_cast<int>(extents)...}}, sizeof...(Extent)};
}

inline constexpr unsigned max_hexagon_side = 11;

/// A hexagon of hexagonal cells, with 2 to `max_hexagon_side` of them on each side. Its files are
/// vertical, and each counts its ranks from its own first cell. Coordinates and exact vectors are
/// axial: see `rotate_hex_vector`.
constexpr Grid hexagon(unsigned side) {
  const unsigned extent = side >= 2 && side <= max_hexagon_side ? 2 * side - 1 : 0;
  Grid board = grid(extent, extent);
  board.is_hexagonal_ = true;
  board.is_unmasked_ = false;
  for (Square square = 0; square < board.size(); ++square)
    if (square % extent >= square / extent + side || square / extent >= square % extent + side)
      board.missing_[square / 64] |= std::uint64_t{1} << square % 64;
  return board;
}

/// A grid with the extent `side` on every axis. `analysis/` also accepts one that is too large for
/// a game.
constexpr Grid hypercube(unsigned dimensions, unsigned side) {
  Vector extents;
  extents.components.fill(static_cast<int>(side));
  return {extents, dimensions};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
