// Partitions the squares into orbits under the symmetries of a piece and a board, so that one
// square represents each.
#pragma once

#include <anychess/detail/analysis/piece_graph.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Detects which axes can be mirrored, rotated if they wrap, and exchanged. Requires a piece that
/// faces north.
class Orbits {
 public:
  explicit Orbits(const PieceGraph& piece) : board_(piece.get_board()) {
    for (unsigned axis = 0; axis < board_.dimensions(); ++axis) {
      Axis& info = axes_[axis] = {board_.extent(axis), axis, 1};
      if (is_constrained(piece, axis)) continue;
      if (can_rotate(axis)) info.coordinate_count = 1;
      else if (can_mirror(piece, axis)) info.coordinate_count = (info.coordinate_count + 1) / 2;
      for (unsigned other = axis; other-- > 0 && info.previous_axis == axis;)
        if (!is_constrained(piece, other) && can_exchange(piece, axis, other))
          info = {info.coordinate_count, other, axes_[other].rank + 1};
    }
  }

  double count_orbits() const {
    double orbits = 1;
    for (unsigned axis = 0; axis < board_.dimensions(); ++axis)
      orbits = orbits * (axes_[axis].coordinate_count + axes_[axis].rank - 1) / axes_[axis].rank;
    return orbits;
  }

  /// Calls `visit(point, size)` with one point of each orbit.
  template <class Visit>
  void for_each(Visit visit) const {
    Vector point;
    Vector repeats;
    const auto choose = [&, this](this const auto& self, unsigned axis,
                                  std::uint64_t size) -> void {
      if (axis == board_.dimensions()) return visit(std::as_const(point), size);
      const Axis& info = axes_[axis];
      // Along exchangeable axes, coordinates are non-decreasing.
      const unsigned min_coordinate =
          info.previous_axis == axis ? 0 : static_cast<unsigned>(point[info.previous_axis]);
      for (unsigned coordinate = min_coordinate; coordinate < info.coordinate_count; ++coordinate) {
        point[axis] = static_cast<int>(coordinate);
        repeats[axis] = info.previous_axis != axis && coordinate == min_coordinate
                            ? repeats[info.previous_axis] + 1
                            : 1;
        self(axis + 1, size * count_images(axis, coordinate) * info.rank /
                           static_cast<unsigned>(repeats[axis]));
      }
    };
    choose(0, 1);
  }

 private:
  struct Axis {
    /// The number of distinct coordinates after mirroring or rotation.
    unsigned coordinate_count;
    /// The previous axis with which it can be exchanged, or itself.
    unsigned previous_axis;
    /// Its one-based index among the exchangeable axes.
    unsigned rank;
  };

  unsigned count_images(unsigned axis, unsigned coordinate) const {
    const unsigned extent = board_.extent(axis);
    if (axes_[axis].coordinate_count == 1) return extent;
    return axes_[axis].coordinate_count == extent || 2 * coordinate + 1 == extent ? 1 : 2;
  }

  static bool is_constrained(const PieceGraph& piece, unsigned axis) {
    return piece.get_zone().depends_on(axis) ||
           std::ranges::any_of(
               piece.get_movements(), [axis](const MovementVectors& movement_vectors) {
                 return movement_vectors.movement.origin_region.depends_on(axis) ||
                        movement_vectors.movement.destination_region.depends_on(axis);
               });
  }

  template <class Transform>
  bool preserves_board(Transform transform) const {
    for (Square square = 0; !board_.is_unmasked() && square < board_.size(); ++square)
      if (board_.contains(square) && board_.square_at(transform(board_.point(square))) == no_square)
        return false;
    return true;
  }

  template <class Transform>
  static bool preserves_moves(const PieceGraph& piece, Transform transform) {
    return std::ranges::all_of(piece.get_movements(), [&](const MovementVectors& movement_vectors) {
      return movement_vectors.is_invariant_under(transform);
    });
  }

  bool can_rotate(unsigned axis) const {
    Vector step;
    step[axis] = 1;
    return board_.wraps(axis) &&
           preserves_board([&](const Vector& point) { return board_.step(point, step); });
  }

  bool can_mirror(const PieceGraph& piece, unsigned axis) const {
    const auto mirror = [axis](int sum) {
      return [axis, sum](Vector vector) {
        vector[axis] = sum - vector[axis];
        return vector;
      };
    };
    return preserves_board(mirror(board_.extents()[axis] - 1)) && preserves_moves(piece, mirror(0));
  }

  bool can_exchange(const PieceGraph& piece, unsigned a, unsigned b) const {
    const auto exchange = [a, b](Vector vector) {
      std::swap(vector[a], vector[b]);
      return vector;
    };
    return board_.extent(a) == board_.extent(b) && board_.wraps(a) == board_.wraps(b) &&
           preserves_board(exchange) && preserves_moves(piece, exchange);
  }

  Grid board_;
  std::array<Axis, max_axes> axes_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
