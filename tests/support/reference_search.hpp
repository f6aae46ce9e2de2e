// A breadth-first search for one piece's distances, with no bitboards and no symmetry reduction.
#pragma once

#include <anychess/analysis/routes.hpp>

#include <algorithm>
#include <set>
#include <vector>

class ReferenceSearch {
 public:
  ReferenceSearch(const anychess::PieceType& piece, const anychess::Grid& board,
                  anychess::Orientation orientation = anychess::north)
      : board_(board), orientation_(orientation), moves_(board.size()) {
    for (anychess::Square from = 0; from < board.size(); ++from) {
      if (!board.contains(from) || !board.is_in_region(from, piece.zone, orientation)) continue;
      squares_.push_back(from);
      for (const anychess::Movement& movement : piece.moves)
        if (movement.moves && !movement.is_hopper() &&
            board.is_in_region(from, movement.origin_region, orientation))
          movement.directions.for_each(
              board.dimensions(), [&](const anychess::Vector& relative_step) {
                add_ray(from, rotate_vector(relative_step, orientation), movement.to(piece.zone));
              });
    }
  }

  const std::vector<anychess::Square>& get_squares() const { return squares_; }
  const std::set<anychess::Square>& get_destinations(anychess::Square square) const {
    return moves_[square];
  }

  anychess::SquareValues compute_distances(anychess::Square start) const {
    anychess::SquareValues distances(board_.size());
    distances[start] = 0;
    std::vector<anychess::Square> queue{start};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const anychess::Square next : moves_[queue[i]]) {
        if (distances[next]) continue;
        distances[next] = *distances[queue[i]] + 1;
        queue.push_back(next);
      }
    }
    return distances;
  }

 private:
  void add_ray(anychess::Square from, const anychess::Vector& step,
               const anychess::Movement& movement) {
    anychess::Vector point = board_.point(from);
    for (unsigned steps = 0; steps < movement.max_step_count; ++steps) {
      point = board_.step(point, step);
      const anychess::Square to = board_.square_at(point);
      if (to == anychess::no_square || to == from) return;
      if (board_.is_in_region(to, movement.destination_region, orientation_))
        moves_[from].insert(to);
    }
  }

  anychess::Grid board_;
  anychess::Orientation orientation_;
  std::vector<anychess::Square> squares_;
  std::vector<std::set<anychess::Square>> moves_;
};

inline anychess::Point get_point(const anychess::Grid& board, anychess::Square square) {
  const anychess::Vector coordinates = board.point(square);
  return {coordinates.components.begin(), coordinates.components.begin() + board.dimensions()};
}

inline anychess::Point subtract_points(anychess::Point to, const anychess::Point& from) {
  for (std::size_t axis = 0; axis < to.size(); ++axis) to[axis] -= from[axis];
  return to;
}
