// Lists the paths of a movement that has several legs.
#pragma once

#include <anychess/pieces/movement.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// `count` equal steps.
struct PathLeg {
  Vector step;
  unsigned count = 0;
};

/// Every leg but the last is taken in full. A move may end after any step of the last.
using BentPath = StaticVector<PathLeg, 3>;

/// Visits the vectors of `leg` that may follow `previous`.
template <class Visit>
ANYCHESS_COLD constexpr void for_each_turn(Space space, const Leg& leg, const Vector& previous,
                                           Visit visit) {
  // The signed square of the cosine, as a fraction, apart from a constant factor.
  const auto get_cosine = [&](const Vector& vector) {
    const std::int64_t product = space.compute_inner_product(previous, vector);
    return static_cast<double>(product) * static_cast<double>(std::max(product, -product)) /
           static_cast<double>(space.compute_inner_product(vector, vector));
  };
  double expected_cosine = 0;
  if (leg.turn == Turn::outward) {
    expected_cosine = std::numeric_limits<double>::lowest();
    leg.directions.for_each(space, [&](const Vector& vector) {
      expected_cosine = std::max(expected_cosine, get_cosine(vector));
    });
  }
  leg.directions.for_each(space, [&](const Vector& vector) {
    if (leg.turn == Turn::any || get_cosine(vector) == expected_cosine) visit(vector);
  });
}

template <class GetLimit, class Visit>
ANYCHESS_COLD constexpr void extend_path(Space space, const Movement& movement, BentPath path,
                                         GetLimit& get_limit, Visit& visit) {
  PathLeg& last = path[path.size() - 1];
  const unsigned max_count = last.count = std::min(last.count, get_limit(last.step));
  if (max_count != 0 && path.size() > movement.legs.size()) return visit(std::as_const(path));
  for (last.count = 1; last.count <= max_count; ++last.count) {
    const Leg& leg = movement.legs[path.size() - 1];
    for_each_turn(space, leg, last.step, [&](const Vector& step) {
      BentPath longer = path;
      longer.push_back({step, leg.max_step_count});
      extend_path(space, movement, longer, get_limit, visit);
    });
  }
}

/// Visits each path, relative to the owner. No leg has more than `get_limit(step)` steps.
template <class GetLimit, class Visit>
constexpr void for_each_path(Space space, const Movement& movement, GetLimit get_limit,
                             Visit visit) {
  movement.directions.for_each(space, [&](const Vector& step) {
    extend_path(space, movement, BentPath{PathLeg{step, movement.max_step_count}}, get_limit,
                visit);
  });
}

/// The paths that fit on `board` for a player with the orientation `facing`, in board coordinates.
template <class Visit>
constexpr void for_each_board_path(const Grid& board, const Movement& movement, Orientation facing,
                                   Visit visit) {
  const auto get_limit = [&](const Vector& step) {
    return std::min(board.get_max_step_count(rotate_vector(step, facing)),
                    static_cast<unsigned>(std::ranges::max(board.extents().components)));
  };
  for_each_path(board, movement, get_limit, [&](BentPath path) {
    for (PathLeg& leg : path) leg.step = rotate_vector(leg.step, facing);
    visit(std::as_const(path));
  });
}

/// Calls `visit(square, is_last_leg)` for each step from `from`, while that returns true and the
/// path is on the board.
template <class Visit>
constexpr void walk_path(const Grid& board, const BentPath& path, Square from, Visit visit) {
  Vector point = board.point(from);
  for (const PathLeg& leg : path) {
    for (unsigned index = 0; index < leg.count; ++index) {
      point = board.step(point, leg.step);
      if (const Square square = board.square_at(point);
          square == no_square || square == from || !visit(square, &leg + 1 == path.end()))
        return;
    }
  }
}

/// An upper bound on the number of steps on all paths from one square, and on the work to list
/// them.
constexpr double estimate_path_steps(const Grid& board, const Movement& movement) {
  const auto max_extent = static_cast<unsigned>(std::ranges::max(board.extents().components));
  const auto count_steps = [&](const Directions& directions, unsigned max_step_count) {
    double count = 0;
    directions.for_each_shape(board, [&](const Vector& shape) {
      count += static_cast<double>(directions.count_vectors(shape, board));
    });
    return count * std::min(max_step_count, max_extent);
  };
  double count = count_steps(movement.directions, movement.max_step_count);
  for (const Leg& leg : movement.legs) count *= count_steps(leg.directions, leg.max_step_count);
  return count;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
