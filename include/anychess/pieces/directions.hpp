// Sets of displacement vectors, described independently of the number of dimensions.
#pragma once

#include <anychess/board/grid.hpp>
#include <anychess/board/vector.hpp>
#include <anychess/detail/utility/function_ref.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// As an argument of `axes`: the number of axes of the board.
inline constexpr unsigned all_axes = ~0U;

/// A set of headings in the file-rank plane. Bits 0 to 15 run clockwise from forward: even bits are
/// the eight queen directions, and odd bits the sectors between them. Bit 16 is a displacement
/// along the other axes only.
using Headings = std::uint32_t;

namespace headings {
inline constexpr Headings any = 0x1ffff;
inline constexpr Headings forward = 0xe00f;
inline constexpr Headings backward = 0x0fe0;
inline constexpr Headings right = 0x00fe;
inline constexpr Headings left = 0xfe00;
inline constexpr Headings sideways = any & ~forward & ~backward;
}  // namespace headings

namespace detail {

/// The heading of `vector`, as a single bit.
constexpr Headings get_heading(const Vector& vector) {
  const int file_distance = vector.get_abs_component(0);
  const int rank_distance = vector.get_abs_component(1);
  if (file_distance == 0 && rank_distance == 0) return Headings{1} << 16;
  const int sector = file_distance == 0               ? 0
                     : file_distance < rank_distance  ? 1
                     : file_distance == rank_distance ? 2
                     : rank_distance > 0              ? 3
                                                      : 4;
  const int clockwise_sector = vector[1] < 0 ? 8 - sector : sector;
  return Headings{1} << (vector[0] < 0 ? 16 - clockwise_sector : clockwise_sector);
}

}  // namespace detail

/// The geometry in which directions become vectors: a board, or only a number of axes.
struct Space {
  constexpr Space(unsigned axis_count) : dimensions(axis_count) {}
  constexpr Space(const Grid& board)
      : dimensions(board.dimensions()), is_hexagonal(board.is_hexagonal()) {}

  constexpr Headings get_heading(const Vector& vector) const {
    return detail::get_heading(is_hexagonal ? Vector{{vector[0], 2 * vector[1] - vector[0]}}
                                            : vector);
  }

  /// A fixed multiple of the Euclidean inner product.
  constexpr std::int64_t compute_inner_product(const Vector& a, const Vector& b) const {
    std::int64_t sum = is_hexagonal ? -std::int64_t{a[0]} * b[1] - std::int64_t{a[1]} * b[0] : 0;
    for (unsigned axis = 0; axis < max_axes; ++axis) sum += 2 * std::int64_t{a[axis]} * b[axis];
    return sum;
  }

  unsigned dimensions;
  bool is_hexagonal = false;
};

/// On hexagons, the shape (m, n) is m - n orthogonal steps and then n diagonal ones outwards, as it
/// is on squares.
///
/// Created by `axes`, `gaps` or `exactly`. Vectors are relative to the piece's owner.
struct Directions {
  enum class Form : std::uint8_t { axes, gaps, exact };

  Form form = Form::axes;
  Vector vector{};
  unsigned min_axis_count = 0;
  unsigned max_axis_count = 0;
  Headings headings = headings::any;
  /// One bit for each axis that the vectors may use.
  unsigned axis_mask = ~0U;

  constexpr bool operator==(const Directions&) const = default;

  constexpr Directions towards(Headings mask) const {
    Directions filtered = *this;
    filtered.headings &= mask;
    return filtered;
  }
  constexpr Directions forward() const { return towards(headings::forward); }
  constexpr Directions backward() const { return towards(headings::backward); }
  /// The directions with a rank component of zero.
  constexpr Directions sideways() const { return towards(headings::sideways); }

  /// The vectors that use only these zero-based axes. `all_axes` then means all of them.
  template <std::integral... Axis>
  constexpr Directions along(Axis... axis) const {
    Directions limited = *this;
    limited.axis_mask &= (0U | ... | (1U << std::min(static_cast<unsigned>(axis), 31U)));
    return limited;
  }

  /// Whether the set is the same for every player, and contains the negation of each vector.
  constexpr bool is_isotropic() const {
    return form != Form::exact && headings == headings::any &&
           (axis_mask & 1) == (axis_mask >> 1 & 1);
  }

  /// Whether the set has every sign and permutation of its vectors.
  constexpr bool is_symmetric(Space space) const {
    return is_isotropic() && !space.is_hexagonal && count_axes(space) == space.dimensions;
  }

  /// The number of axes of `space` that the vectors may use.
  constexpr unsigned count_axes(Space space) const {
    return static_cast<unsigned>(
        std::popcount(axis_mask & ((1U << std::min(space.dimensions, 31U)) - 1)));
  }

  /// The headings that its vectors can have.
  constexpr Headings get_headings(Space space) const {
    return form == Form::exact ? headings & space.get_heading(vector) : headings;
  }

  /// Visits each shape: the absolute components of a vector, in descending order.
  template <class Visit>
  constexpr void for_each_shape(Space space, Visit visit) const {
    const unsigned dimensions = count_axes(space);
    if (form == Form::axes) {
      const unsigned min_count = min_axis_count == all_axes ? dimensions : min_axis_count;
      Vector ones;
      for (unsigned axis_count = 1; axis_count <= std::min(max_axis_count, dimensions);
           ++axis_count) {
        ones[axis_count - 1] = 1;
        if (axis_count >= min_count) visit(ones);
      }
      return;
    }
    if (form == Form::exact && space.is_hexagonal && vector == Vector{{vector[0], vector[1]}})
      return visit_hex_shape(visit);
    Vector shape;
    for (unsigned axis = 0; axis < max_axes; ++axis) {
      shape[axis] = vector.get_abs_component(axis);
      for (unsigned i = axis; i > 0 && shape[i] > shape[i - 1]; --i)
        std::swap(shape[i], shape[i - 1]);
    }
    if (shape[0] != 0 && (dimensions == max_axes || shape[dimensions] == 0)) visit(shape);
  }

  /// The number of vectors with `shape`, ignoring `headings`.
  constexpr std::uint64_t count_vectors(const Vector& shape, Space space) const {
    if (space.is_hexagonal && form != Form::exact)
      return shape[1] == 0 || shape[1] == shape[0] ? 6 : 12;
    const unsigned dimensions = count_axes(space);
    std::uint64_t vector_count = 1;
    for (unsigned axis = 0, run_length = 0; form != Form::exact && axis < dimensions; ++axis) {
      run_length = axis > 0 && shape[axis] == shape[axis - 1] ? run_length + 1 : 1;
      vector_count = vector_count * (axis + 1) / run_length * (shape[axis] != 0 ? 2 : 1);
    }
    return vector_count;
  }

  /// Visits each vector once.
  template <class Visit>
  constexpr void for_each(Space space, Visit visit) const {
    if consteval {
      visit_vectors(space, visit);
    } else {
      visit_vectors(space, detail::FunctionRef<const Vector&>(visit));
    }
  }

  constexpr bool is_on_axes(const Vector& candidate) const {
    for (unsigned axis = 0; axis < max_axes; ++axis)
      if (candidate[axis] != 0 && (axis_mask >> axis & 1) == 0) return false;
    return true;
  }

 private:
  template <class Visit>
  ANYCHESS_NOINLINE constexpr void visit_vectors(Space space, Visit visit) const {
    const auto visit_if_allowed = [&](const Vector& candidate) {
      if (headings == headings::any || (headings & space.get_heading(candidate)) != 0)
        visit(candidate);
    };
    const unsigned dimensions = count_axes(space);
    for_each_shape(space, [&](Vector shape) {
      if (form == Form::exact) {
        if (is_on_axes(vector)) visit_if_allowed(vector);
      } else if (space.is_hexagonal) {
        // The last six are the mirror images of the first.
        const std::array<Vector, 2> images{
            {{{shape[1], shape[0] + shape[1]}}, {{-shape[1], shape[0]}}}};
        for (unsigned index = 0; index < count_vectors(shape, space); ++index)
          visit_if_allowed(rotate_hex_vector(images[index / 6], index % 6));
      } else {
        int* const first = shape.components.data();
        do visit_if_allowed(axis_mask == ~0U ? shape : spread_over_axes(shape));
        while (advance_signs(shape, dimensions) ||
               std::prev_permutation(first, first + dimensions));
      }
    });
  }

  /// Moves the leading components of `packed` to the axes of `axis_mask`.
  constexpr Vector spread_over_axes(const Vector& packed) const {
    Vector spread;
    for (unsigned axis = 0, index = 0; axis < max_axes; ++axis)
      if ((axis_mask >> axis & 1) != 0) spread[axis] = packed[index++];
    return spread;
  }

  template <class Visit>
  constexpr void visit_hex_shape(Visit visit) const {
    std::array gaps{vector.get_abs_component(0), vector.get_abs_component(1),
                    std::max(vector[0] - vector[1], vector[1] - vector[0])};
    // The largest is the sum of the other two.
    const int smallest = std::ranges::min(gaps);
    if (const int middle = std::ranges::max(gaps) - smallest; middle != 0)
      visit(Vector{{middle, smallest}});
  }

  /// Advances to the next sign combination. After the last, restores all signs and returns false.
  static constexpr bool advance_signs(Vector& signs, unsigned dimensions) {
    for (unsigned axis = 0; axis < dimensions; ++axis) {
      signs[axis] = -signs[axis];
      if (signs[axis] < 0) return true;
    }
    return false;
  }
};

/// One step along each of `min_count` to `max_count` axes at once, in every sign and permutation.
constexpr Directions axes(unsigned min_count, unsigned max_count) {
  return {.min_axis_count = min_count, .max_axis_count = max_count};
}

/// One step along exactly `count` axes: 1 for a rook and 2 for a bishop.
constexpr Directions axes(unsigned count) { return axes(count, count); }

/// Every sign and permutation of `distances`: `gaps(1, 2)` is a knight's leap.
template <std::integral... Gap>
constexpr Directions gaps(Gap... distances) {
  return {.form = Directions::Form::gaps, .vector = {{static_cast<int>(distances)...}}};
}

/// A single vector: files to the right, ranks forward, levels up and so on.
template <std::integral... Component>
constexpr Directions exactly(Component... components) {
  return {.form = Directions::Form::exact, .vector = {{static_cast<int>(components)...}}};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
