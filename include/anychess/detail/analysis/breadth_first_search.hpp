// Breadth-first search over the moves of a lone piece, one frontier at a time.
#pragma once

#include <anychess/detail/analysis/adjacency_list_expander.hpp>
#include <anychess/detail/analysis/axis_shift_expander.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline constexpr Error work_limit_error{
    Cause::length, 0,
    "The search exceeds the limit of 5e10 word operations: the board or the piece is too large."};

class BreadthFirstSearch {
 public:
  /// Fails immediately if `search_count` searches are likely to exceed the work limit.
  static Result<BreadthFirstSearch> create(const PieceGraph& piece, double search_count) {
    constexpr double max_stored_word_count = 1 << 25;
    constexpr double max_listed_step_count = 1 << 24;
    BreadthFirstSearch search(piece);
    search.frontier_cost_ = 4.0 * static_cast<double>(search.layout_.get_word_count()) + 100;
    if (piece.is_board_a_box()) {
      const AxisShiftExpander& expander = search.shift_expander_.emplace(piece);
      if (static_cast<double>(expander.get_stored_word_count()) > max_stored_word_count)
        return work_limit_error;
      search.frontier_cost_ += expander.get_processed_word_count();
    } else {
      if (AdjacencyListExpander::estimate_step_count(piece) > max_listed_step_count)
        return work_limit_error;
      search.work_ = search_count * 4 * search.list_expander_.emplace(piece).get_edge_count();
    }
    if (search.work_ + search_count * estimate_depth(piece) * search.frontier_cost_ > max_work)
      return work_limit_error;
    if (search.shift_expander_) search.shift_expander_->map_regions(piece);
    return search;
  }

  const BitmapLayout& get_layout() const { return layout_; }
  /// The squares that the last search reached.
  const Bitmap& get_reached() const { return reached_; }
  /// Whether the work is twice the limit. Every search then stops early.
  bool is_over_budget() const { return work_ > 2 * max_work; }

  /// Calls `visit(distance, frontier, size)` with the squares at distance 1, 2, 3... from `start`,
  /// or to it if `is_backward`. It continues while `visit` returns true and the frontier is not
  /// empty.
  template <class Visit>
  void run(Square start, bool is_backward, Visit visit) {
    frontier_.assign(layout_.get_word_count(), 0);
    layout_.insert(frontier_, start);
    reached_ = frontier_;
    for (unsigned distance = 1; !is_over_budget(); ++distance) {
      work_ += frontier_cost_;
      next_.assign(layout_.get_word_count(), 0);
      if (shift_expander_) shift_expander_->expand(frontier_, is_backward, next_);
      else if (list_expander_) list_expander_->expand(frontier_, is_backward, next_);
      std::uint64_t size = 0;
      for (std::size_t word = 0; word < frontier_.size(); ++word) {
        frontier_[word] = next_[word] & ~reached_[word];
        reached_[word] |= frontier_[word];
        if (frontier_[word] != 0) size += static_cast<unsigned>(std::popcount(frontier_[word]));
      }
      if (size == 0 || !visit(distance, std::as_const(frontier_), size)) return;
    }
  }

 private:
  /// In processed words. One core processes a few billion per second.
  static constexpr double max_work = 5e10;

  explicit BreadthFirstSearch(const PieceGraph& piece) : layout_(piece.get_board()) {}

  /// The number of the piece's longest moves from corner to corner, plus two.
  static double estimate_depth(const PieceGraph& piece) {
    const Grid& board = piece.get_board();
    double diagonal_length = 0;
    for (unsigned axis = 0; axis < board.dimensions(); ++axis)
      diagonal_length += board.extent(axis) - 1;
    double max_length = piece.get_movements().empty() ? diagonal_length + 1 : 1;
    for (const MovementVectors& movement_vectors : piece.get_movements()) {
      for (const Vector& vector : movement_vectors.vectors) {
        double length = 0;
        for (unsigned axis = 0; axis < board.dimensions(); ++axis)
          length += std::min<double>(
              1.0 * vector.get_abs_component(axis) * movement_vectors.movement.max_step_count,
              board.extent(axis) - 1);
        max_length = std::max(max_length, length);
      }
    }
    return diagonal_length / max_length + 2;
  }

  BitmapLayout layout_;
  std::optional<AxisShiftExpander> shift_expander_;
  std::optional<AdjacencyListExpander> list_expander_;
  double frontier_cost_ = 0;
  double work_ = 0;
  Bitmap frontier_;
  Bitmap next_;
  Bitmap reached_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
