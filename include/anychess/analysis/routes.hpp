// Shortest routes, distance maps and power maps of a lone piece.
#pragma once

#include <anychess/analysis/point.hpp>
#include <anychess/detail/analysis/breadth_first_search.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// An optional value for each square.
using SquareValues = std::vector<std::optional<unsigned>>;

namespace detail {

inline Error make_invalid_square_error(std::size_t offset) {
  return {Cause::range, offset, offset == 0 ? "The origin" : "The destination",
          " is off the board or outside the piece's zone."};
}

inline Error make_axis_count_error(std::size_t offset, std::size_t axis_count,
                                   std::size_t expected_count) {
  return {Cause::range,   offset, "The square has ", axis_count, " coordinates; expected ",
          expected_count, '.'};
}

/// Returns `function(graph, search)`, unless `search_count` searches exceed the work limit.
template <class Function>
auto run_with_search(const PieceType& piece, const Grid& board, Orientation facing,
                     double search_count, Function function)
    -> std::invoke_result_t<Function, const PieceGraph&, BreadthFirstSearch&> {
  const auto graph = PieceGraph::create(piece, board, facing);
  if (!graph) return graph.error();
  auto search = BreadthFirstSearch::create(*graph, search_count);
  if (!search) return search.error();
  auto result = function(*graph, *search);
  if (search->is_over_budget()) return work_limit_error;
  return result;
}

/// `error_offset` is the offset of any error.
inline Result<Square> to_square(const PieceGraph& piece, const Point& point,
                                std::size_t error_offset) {
  const Grid& board = piece.get_board();
  if (point.size() != board.dimensions())
    return make_axis_count_error(error_offset, point.size(), board.dimensions());
  Vector coordinates;
  std::copy(point.begin(), point.end(), coordinates.components.begin());
  if (!board.is_in_bounds(coordinates)) return make_invalid_square_error(error_offset);
  const auto square = static_cast<Square>(board.offset(coordinates));
  return piece.can_stand_on(square) ? Result<Square>(square)
                                    : make_invalid_square_error(error_offset);
}

inline Result<std::vector<Point>> find_route(const PieceGraph& piece, BreadthFirstSearch& search,
                                             Square from, Square to) {
  const auto to_point = [&](Square square) {
    const Vector coordinates = piece.get_board().point(square);
    return Point(coordinates.components.data(),
                 coordinates.components.data() + piece.get_board().dimensions());
  };
  const BitmapLayout& layout = search.get_layout();
  // The distance to `to` plus one, or 0 for a square with no route.
  std::vector<std::uint32_t> distances(piece.get_board().volume());
  distances[to] = 1;
  search.run(to, true, [&](unsigned distance, const Bitmap& frontier, std::uint64_t) {
    layout.for_each(frontier, [&](Square square) { distances[square] = distance + 1; });
    return distances[from] == 0;
  });
  if (distances[from] == 0)
    return Error{
        Cause::illegal,           0,  "There is no route from ", point_name(to_point(from)), " to ",
        point_name(to_point(to)), '.'};

  std::vector<Point> route{to_point(from)};
  for (Square current = from; current != to && !search.is_over_budget();
       route.push_back(to_point(current))) {
    const std::uint32_t next_distance = distances[current] - 1;
    search.run(current, false, [&](unsigned, const Bitmap& frontier, std::uint64_t) {
      layout.for_each(frontier, [&](Square square) {
        current = distances[square] == next_distance ? square : current;
      });
      return false;
    });
  }
  return route;
}

}  // namespace detail

/// The points of a shortest route, including both ends. If an end is invalid, the error's offset is
/// 0 for `from` and 1 for `to`.
inline Result<std::vector<Point>> shortest_route(const PieceType& piece, const Grid& board,
                                                 const Point& from, const Point& to,
                                                 Orientation facing = north) {
  using namespace detail;
  return run_with_search(piece, board, facing, 2,
                         [&](const PieceGraph& graph, BreadthFirstSearch& search) {
                           const Result<Square> start = to_square(graph, from, 0);
                           const Result<Square> end = start ? to_square(graph, to, 1) : start;
                           return end ? find_route(graph, search, *start, *end) : end.error();
                         });
}

/// The distance in moves from `from` to each reachable square.
inline Result<SquareValues> distance_map(const PieceType& piece, const Grid& board, Square from,
                                         Orientation facing = north) {
  using namespace detail;
  return run_with_search(
      piece, board, facing, 1,
      [&](const PieceGraph& graph, BreadthFirstSearch& search) -> Result<SquareValues> {
        if (from >= board.volume() || !graph.can_stand_on(from))
          return make_invalid_square_error(0);
        SquareValues distances(board.volume());
        distances[from] = 0;
        search.run(from, false, [&](unsigned distance, const Bitmap& frontier, std::uint64_t) {
          search.get_layout().for_each(frontier,
                                       [&](Square square) { distances[square] = distance; });
          return true;
        });
        return distances;
      });
}

/// The number of moves from each square that the piece may occupy.
inline Result<SquareValues> power_map(const PieceType& piece, const Grid& board,
                                      Orientation facing = north) {
  using namespace detail;
  return run_with_search(
      piece, board, facing, 1,
      [&](const PieceGraph& graph, BreadthFirstSearch& search) -> Result<SquareValues> {
        if (board.size() == 0)
          return Error{Cause::length, 0, "The board has ", board.volume(),
                       " squares; the limit for a power map is 4,096."};
        SquareValues powers(board.size());
        for (Square square = 0; square < board.size(); ++square) {
          if (!graph.can_stand_on(square)) continue;
          powers[square] = 0;
          search.run(square, false, [&](unsigned, const Bitmap&, std::uint64_t size) {
            powers[square] = static_cast<unsigned>(size);
            return false;
          });
        }
        return powers;
      });
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
