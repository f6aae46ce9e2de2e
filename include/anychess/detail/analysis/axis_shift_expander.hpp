// Expands a set of squares by one move, on a board with no missing square and no wrapped axis.
//
// Nothing blocks a move there, so it can be applied one axis at a time. Vectors with a common
// suffix then share their work: a king in N dimensions takes about 4N shifts of the set, not 3^N.
#pragma once

#include <anychess/detail/analysis/bitmap_layout.hpp>
#include <anychess/detail/analysis/piece_graph.hpp>
#include <anychess/detail/analysis/vector_graph.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class AxisShiftExpander {
 public:
  explicit AxisShiftExpander(const PieceGraph& piece)
      : layout_(piece.get_board()), board_(piece.get_board()) {
    for (const MovementVectors& movement_vectors : piece.get_movements()) {
      unsigned step_count = 0;
      for (const Vector& vector : movement_vectors.vectors)
        step_count = std::max(step_count, board_.get_max_step_count(vector));
      if (!movement_vectors.movement.is_unlimited())
        step_count = std::min(step_count, movement_vectors.movement.max_step_count);
      movement_graphs_.push_back({VectorGraph(movement_vectors.vectors, board_.dimensions()),
                                  static_cast<int>(step_count)});
      width_ = std::max(width_, movement_graphs_.back().graph.get_width());
    }
  }

  /// Required before `expand`. It is slow on a large board, so check the cost first.
  void map_regions(const PieceGraph& piece) {
    for (std::size_t i = 0; i < movement_graphs_.size(); ++i) {
      movement_graphs_[i].origin_region =
          to_bitmap(piece, piece.get_movements()[i].movement.origin_region);
      movement_graphs_[i].destination_region =
          to_bitmap(piece, piece.get_movements()[i].movement.destination_region);
    }
  }

  /// The number of words that `expand` stores, and approximately how many it processes.
  std::size_t get_stored_word_count() const { return 2 * width_ * layout_.get_word_count(); }
  double get_processed_word_count() const {
    double pass_count = 0;
    for (const MovementGraph& movement_graph : movement_graphs_)
      for (const auto& layer : movement_graph.graph.get_layers())
        pass_count += static_cast<double>(layer.size()) * movement_graph.max_step_count;
    return pass_count * static_cast<double>(layout_.get_word_count());
  }

  /// Adds to `to` the successors of the squares in `from`, or their predecessors if `is_backward`.
  void expand(const Bitmap& from, bool is_backward, Bitmap& to) {
    for (const MovementGraph& movement_graph : movement_graphs_) {
      for (int multiplier = 1; multiplier <= movement_graph.max_step_count; ++multiplier) {
        before_.resize(width_);
        after_.resize(width_);
        before_[0] = from;
        intersect(is_backward ? movement_graph.destination_region : movement_graph.origin_region,
                  before_[0]);
        for (unsigned axis = 0; axis < board_.dimensions(); ++axis)
          propagate(movement_graph.graph.get_layers()[axis], axis,
                    is_backward ? -multiplier : multiplier);
        if (before_[0].empty()) continue;
        intersect(is_backward ? movement_graph.origin_region : movement_graph.destination_region,
                  before_[0]);
        layout_.add_shifted(before_[0], 0, 0, to);
      }
    }
  }

 private:
  struct MovementGraph {
    VectorGraph graph;
    int max_step_count;
    /// Empty for the whole board.
    Bitmap origin_region{};
    Bitmap destination_region{};
  };

  Bitmap to_bitmap(const PieceGraph& piece, const Region& region) const {
    if (region == everywhere) return {};
    Bitmap squares(layout_.get_word_count());
    for (Square square = 0; square < board_.volume(); ++square)
      if (piece.is_in_region(region, square)) layout_.insert(squares, square);
    return squares;
  }

  static void intersect(const Bitmap& mask, Bitmap& squares) {
    for (std::size_t word = 0; word < mask.size(); ++word) squares[word] &= mask[word];
  }

  /// Propagates each node's squares along its edges. An unreached node has an empty bitmap.
  void propagate(const std::vector<VectorGraph::Edge>& layer, unsigned axis, int multiplier) {
    for (Bitmap& squares : after_) squares.clear();
    for (const auto& [from, step, to] : layer) {
      const std::int64_t distance = std::int64_t{step} * multiplier;
      if (before_[from].empty() || std::abs(distance) >= board_.extents()[axis]) continue;
      after_[to].resize(layout_.get_word_count());
      layout_.add_shifted(before_[from], axis, static_cast<int>(distance), after_[to]);
    }
    std::swap(before_, after_);
  }

  BitmapLayout layout_;
  Grid board_;
  std::vector<MovementGraph> movement_graphs_;
  std::size_t width_ = 1;
  std::vector<Bitmap> before_;
  std::vector<Bitmap> after_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
