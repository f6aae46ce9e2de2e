// The move graph of one piece on an otherwise empty board.
#pragma once

#include <anychess/board/grid.hpp>
#include <anychess/core/result.hpp>
#include <anychess/detail/rules/bent_paths.hpp>
#include <anychess/pieces/piece_type.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The largest board for analysis: eight axes of eight squares.
inline constexpr std::uint64_t max_measured_squares = std::uint64_t{1} << 24;
/// The maximum number of directions of an analysed piece.
inline constexpr std::uint64_t max_measured_directions = std::uint64_t{1} << 20;

namespace detail {

/// Captures, hops and first moves require other pieces or a history.
constexpr bool is_standalone_move(const Movement& movement) {
  return movement.moves && !movement.is_hopper() && !movement.first_move &&
         movement.max_step_count > 0;
}

inline bool is_vector_less(const Vector& a, const Vector& b) { return a.components < b.components; }

/// A movement and its vectors, in board coordinates and sorted.
struct MovementVectors {
  Movement movement;
  std::vector<Vector> vectors;
  /// Whether every leg has every sign and permutation of its vectors.
  bool is_symmetric = false;

  /// Whether the set is invariant under `transform`, which may only permute or negate axes.
  template <class Transform>
  bool is_invariant_under(Transform transform) const {
    if (is_symmetric || movement.is_bent()) return is_symmetric;
    return std::ranges::all_of(vectors, [&](const Vector& vector) {
      return std::binary_search(vectors.begin(), vectors.end(), transform(vector), is_vector_less);
    });
  }
};

class PieceGraph {
 public:
  static Result<PieceGraph> create(const PieceType& piece, const Grid& board, Orientation facing) {
    if (const auto result = validate_board(board); !result) return result.error();
    PieceGraph graph(board, piece.zone, facing);
    bool has_overflowed =
        piece.moves.has_betza_error || piece.moves.has_overflowed() || piece.zone.has_overflowed();
    std::uint64_t directions = 0;
    for (const Movement& piece_movement : piece.moves) {
      if (!is_standalone_move(piece_movement)) continue;
      const Movement movement = piece_movement.from(piece.zone).to(piece.zone);
      has_overflowed |=
          movement.origin_region.has_overflowed() || movement.destination_region.has_overflowed();
      movement.directions.for_each_shape(board, [&](const Vector& shape) {
        directions += movement.directions.count_vectors(shape, board);
      });
      if (movement.is_bent() && (board.size() == 0 || movement.legs.has_overflowed() ||
                                 estimate_path_steps(board, movement) > max_measured_directions))
        return Error{Cause::length, 0,
                     "A movement of several legs needs at most 4,096 squares, three legs and "
                     "1,048,576 paths."};
      if (directions > max_measured_directions)
        return Error{Cause::length, 0, "The piece has at least ", directions,
                     " directions; the limit is 1,048,576."};
      graph.add(movement);
    }
    if (has_overflowed)
      return Error{Cause::piece, 0,
                   "The piece has an invalid Betza string, or more than 16 movements or ranges."};
    return graph;
  }

  const Grid& get_board() const { return board_; }
  Orientation get_facing() const { return facing_; }
  const Region& get_zone() const { return zone_; }
  const std::vector<MovementVectors>& get_movements() const { return movements_; }

  /// Whether the board has no missing square and no wrapped axis, and every move is straight.
  bool is_board_a_box() const {
    return board_.is_unmasked() && !board_.wraps() &&
           std::ranges::none_of(
               movements_, [](const MovementVectors& entry) { return entry.movement.is_bent(); });
  }

  bool is_in_region(const Region& region, Square square) const {
    return region == everywhere || board_.is_in_region(square, region, facing_);
  }
  bool can_stand_on(Square square) const {
    return (board_.is_unmasked() || board_.contains(square)) && is_in_region(zone_, square);
  }

  /// Whether every move has an inverse move.
  bool is_reversible() const {
    return std::ranges::all_of(movements_, [this](const MovementVectors& entry) {
      return !entry.movement.is_bent() &&
             entry.movement.origin_region == entry.movement.destination_region &&
             (entry.movement.blocking_rule == BlockingRule::normal || is_board_a_box()) &&
             entry.is_invariant_under([](const Vector& vector) { return -vector; });
    });
  }

 private:
  PieceGraph(const Grid& board, const Region& zone, Orientation facing)
      : board_(board), zone_(zone), facing_(facing) {}

  static Result<> validate_board(const Grid& board) {
    if (board.dimensions() > max_axes)
      return Error{Cause::length, 0, "The board has ", board.dimensions(),
                   " axes; the limit for a search is 12."};
    if (board.dimensions() == 0 || board.volume() == 0)
      return Error{Cause::board, 0, "The board has no squares."};
    if (board.volume() > max_measured_squares)
      return Error{Cause::length, 0, "The board has at least ", board.volume(),
                   " squares; the limit for a search is 16,777,216."};
    if (board.size() == 0 && (!board.is_unmasked() || board.wraps()))
      return Error{Cause::length, 0,
                   "A masked or wrapped board has at most 4,096 squares, and wraps only along its "
                   "own axes."};
    return {};
  }

  void add(const Movement& movement) {
    const auto is_symmetric = [this](const Directions& directions) {
      return directions.is_symmetric(board_);
    };
    MovementVectors entry{movement,
                          {},
                          is_symmetric(movement.directions) &&
                              std::ranges::all_of(movement.legs, is_symmetric, &Leg::directions)};
    movement.directions.for_each(board_, [&](const Vector& relative) {
      const Vector vector = rotate_vector(relative, facing_);
      if (board_.get_max_step_count(vector) != 0) entry.vectors.push_back(vector);
    });
    std::ranges::sort(entry.vectors, is_vector_less);
    if (!entry.vectors.empty()) movements_.push_back(std::move(entry));
  }

  Grid board_;
  Region zone_;
  Orientation facing_;
  std::vector<MovementVectors> movements_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
