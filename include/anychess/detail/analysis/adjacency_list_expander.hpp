// Expands a set of squares by one move, using adjacency lists. It is for masked and wrapped boards,
// and bent movements.
#pragma once

#include <anychess/detail/analysis/bitmap_layout.hpp>
#include <anychess/detail/analysis/piece_graph.hpp>
#include <anychess/detail/attacks/ray_table.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class AdjacencyListExpander {
 public:
  /// An upper bound on the number of steps that the constructor takes.
  static double estimate_step_count(const PieceGraph& piece) {
    const Grid& board = piece.get_board();
    double step_count = 0;
    for (const MovementVectors& movement_vectors : piece.get_movements()) {
      if (movement_vectors.movement.is_bent())
        step_count += estimate_path_steps(board, movement_vectors.movement);
      for (const Vector& vector : movement_vectors.vectors) {
        unsigned cycle_length = 1;
        int max_component = 1;
        for (unsigned axis = 0; axis < board.dimensions(); ++axis) {
          if (vector[axis] != 0) cycle_length = std::lcm(cycle_length, board.extent(axis));
          if (movement_vectors.movement.blocking_rule == BlockingRule::lame)
            max_component = std::max(max_component, vector.get_abs_component(axis));
        }
        step_count += 1.0 * max_component *
                      std::min({cycle_length, board.get_max_step_count(vector),
                                movement_vectors.movement.max_step_count});
      }
    }
    return step_count * board.size();
  }

  explicit AdjacencyListExpander(const PieceGraph& piece) : layout_(piece.get_board()) {
    const Grid& board = piece.get_board();
    for (auto& lists : neighbours_) lists.resize(board.size());
    for (const MovementVectors& movement_vectors : piece.get_movements()) {
      const RayTable rays(board, movement_vectors.movement, piece.get_facing());
      for (Square from = 0; from < board.size(); ++from) {
        for (const RaySquare& ray_square : rays.get_rays_from(from)) {
          if (!ray_square.is_destination) continue;
          neighbours_[0][from].push_back(
              static_cast<std::uint32_t>(layout_.get_bit_index(ray_square.square)));
          neighbours_[1][ray_square.square].push_back(
              static_cast<std::uint32_t>(layout_.get_bit_index(from)));
          ++edge_count_;
        }
      }
    }
  }

  double get_edge_count() const { return edge_count_; }

  /// Adds to `to` the successors of the squares in `from`, or their predecessors if `is_backward`.
  void expand(const Bitmap& from, bool is_backward, Bitmap& to) const {
    layout_.for_each(from, [&](Square square) {
      for (const std::uint32_t bit : neighbours_[is_backward ? 1 : 0][square])
        to[bit / 64] |= std::uint64_t{1} << bit % 64;
    });
  }

 private:
  BitmapLayout layout_;
  /// The bit indices of each square's successors, and of its predecessors.
  std::array<std::vector<std::vector<std::uint32_t>>, 2> neighbours_;
  double edge_count_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
