// The rays of one movement from every square, as flat arrays. Only this table converts vectors to
// squares: every other table is filled from it. Walking its rays works on any board.
#pragma once

#include <anychess/board/grid.hpp>
#include <anychess/detail/rules/bent_paths.hpp>
#include <anychess/detail/rules/leap_steps.hpp>
#include <anychess/pieces/movement.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct RaySquare {
  std::uint16_t square;
  /// The number of squares that follow on this ray.
  std::uint16_t remaining_count : 15;
  /// Whether a move may end here. A piece on the square blocks the ray in either case.
  std::uint16_t is_destination : 1;
};

class RayTable {
 public:
  RayTable() = default;

  ANYCHESS_COLD RayTable(const Grid& board, const Movement& movement, Orientation facing) {
    std::vector<StepSequence> sequences;
    std::vector<BentPath> paths;
    if (movement.is_bent())
      for_each_board_path(board, movement, facing,
                          [&](const BentPath& path) { paths.push_back(path); });
    else
      movement.directions.for_each(board, [&](const Vector& relative) {
        const Vector leap = rotate_vector(relative, facing);
        if (board.get_max_step_count(leap) == 0) return;
        StepSequence& sequence = sequences.emplace_back();
        for_each_step(leap, movement.blocking_rule,
                      [&](const Vector& step, bool) { sequence.push_back(step); });
      });
    const auto is_allowed = [&](const Region& region, Square square) {
      return board.contains(square) &&
             (region == everywhere || board.is_in_region(square, region, facing));
    };
    std::vector<bool> destinations(board.size());
    for (Square square = 0; square < board.size(); ++square)
      destinations[square] = is_allowed(movement.destination_region, square);

    offsets_.push_back(0);
    for (Square from = 0; from < board.size(); ++from) {
      if (is_allowed(movement.origin_region, from)) {
        const Vector point = board.point(from);
        for (const StepSequence& sequence : sequences)
          add_ray(board, movement, sequence, destinations, from, point);
        for (const BentPath& path : paths) add_path(board, path, destinations, from);
      }
      offsets_.push_back(static_cast<std::uint32_t>(squares_.size()));
    }
  }

  Square get_square_count() const { return static_cast<Square>(offsets_.size() - 1); }

  /// The rays from `square`, concatenated. Each is ordered from the nearest square.
  std::span<const RaySquare> get_rays_from(Square square) const {
    return {squares_.data() + offsets_[square], squares_.data() + offsets_[square + 1]};
  }

  /// Visits each square that a piece on `square` attacks, whether it is empty or occupied.
  template <BlockingRule Rule, class Squares, class Visit>
  ANYCHESS_INLINE void walk(Square square, const Squares& occupied, Visit visit) const {
    const std::span<const RaySquare> ray_squares = get_rays_from(square);
    for (const RaySquare *ray_square = ray_squares.data(), *end = ray_square + ray_squares.size();
         ray_square != end;) {
      const RaySquare* const ray_end = ray_square + ray_square->remaining_count + 1;
      if constexpr (Rule == BlockingRule::hop || Rule == BlockingRule::hop_just_over)
        for (bool is_hurdle = false; ray_square != ray_end && !is_hurdle; ++ray_square)
          is_hurdle = occupied.contains(ray_square->square);
      for (; ray_square != ray_end; ++ray_square) {
        if (ray_square->is_destination) visit(Square{ray_square->square});
        if (Rule == BlockingRule::hop_just_over || occupied.contains(ray_square->square)) break;
      }
      ray_square = ray_end;
    }
  }

  /// Calls `visit(destination, between)` for each destination from `square`, where `between` is the
  /// preceding part of its ray.
  template <class Visit>
  void for_each_destination(Square square, Visit visit) const {
    const std::span<const RaySquare> ray_squares = get_rays_from(square);
    const RaySquare* ray = ray_squares.data();
    for (const RaySquare& ray_square : ray_squares) {
      if (ray_square.is_destination)
        visit(Square{ray_square.square}, std::span<const RaySquare>(ray, &ray_square));
      if (ray_square.remaining_count == 0) ray = &ray_square + 1;
    }
  }

 private:
  using StepSequence = std::vector<Vector>;

  /// A ray ends at an edge, at a missing square, or before a square that it has already visited.
  ANYCHESS_COLD void add_ray(const Grid& board, const Movement& movement,
                             const StepSequence& sequence, const std::vector<bool>& destinations,
                             Square from, Vector point) {
    const std::size_t first = squares_.size();
    const auto is_visited = [&](Square square) {
      // A ray of equal steps returns to its origin before it repeats any other square.
      return square == from || (sequence.size() > 1 && has_square_since(first, square));
    };
    for (std::size_t leap_count = 0, step = 0; leap_count < movement.max_step_count;) {
      point = board.step(point, sequence[step]);
      const Square square = board.square_at(point);
      if (square == no_square || (board.wraps() && is_visited(square))) break;
      if (++step == sequence.size()) step = 0, ++leap_count;
      const bool is_destination =
          step == 0 && destinations[square] && (!movement.is_hopper() || leap_count != 1);
      squares_.push_back({static_cast<std::uint16_t>(square), 0, is_destination});
    }
    finish_ray(first);
  }

  ANYCHESS_COLD void add_path(const Grid& board, const BentPath& path,
                              const std::vector<bool>& destinations, Square from) {
    const std::size_t first = squares_.size();
    walk_path(board, path, from, [&](Square square, bool is_last_leg) {
      if (has_square_since(first, square)) return false;
      const bool is_destination = is_last_leg && destinations[square];
      squares_.push_back({static_cast<std::uint16_t>(square), 0, is_destination});
      return true;
    });
    finish_ray(first);
  }

  bool has_square_since(std::size_t first, Square square) const {
    return std::ranges::any_of(
        std::span(squares_).subspan(first),
        [square](const RaySquare& ray_square) { return ray_square.square == square; });
  }

  void finish_ray(std::size_t first) {
    while (squares_.size() > first && !squares_.back().is_destination) squares_.pop_back();
    for (std::size_t i = first; i < squares_.size(); ++i)
      squares_[i].remaining_count = (squares_.size() - 1 - i) & 0x7fff;
  }

  std::vector<RaySquare> squares_;
  std::vector<std::uint32_t> offsets_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
