// Metrics of random pieces on random boards. The CLI tests compare all of tests/data/metrics.
#include <anychess/analysis/metrics.hpp>
#include <anychess/core/random.hpp>
#include <anychess/pieces/betza.hpp>
#include <anychess/pieces/orthodox.hpp>
#include <anychess/variants/gryphon.hpp>

#include "support/catch.hpp"
#include "support/reference_search.hpp"

using namespace anychess;

namespace {

int generate_in_range(Random& random, int min_value, int max_value) {
  return min_value +
         static_cast<int>(random.next_below(static_cast<std::size_t>(max_value - min_value) + 1));
}

Grid generate_board(Random& random) {
  Grid board = random.choose_element(
      std::vector{grid(9), grid(70), grid(5, 5), grid(6, 4), grid(9, 9), grid(66, 2), grid(1, 7),
                  grid(3, 3, 3), grid(4, 3, 4), grid(5, 5, 3), hypercube(4, 3), hypercube(7, 2)});
  if (random.next_below(4) == 0) board = board.wrapping(0);
  if (random.next_below(6) == 0) board = board.wrapping(board.dimensions() - 1);
  if (random.next_below(5) == 0 && board.extent(1) > 2) board = board.without_corners(1);
  if (random.next_below(8) == 0) board = board.without(file(2) & rank(1));
  return board;
}

PieceType generate_piece(Random& random) {
  PieceType piece;
  for (int remaining = generate_in_range(random, 1, 3); remaining > 0; --remaining) {
    Directions directions = random.choose_element(
        std::vector{axes(1), axes(2), axes(all_axes), axes(2, all_axes), gaps(1, 2),
                    gaps(generate_in_range(random, 2, 3)), gaps(65),
                    exactly(generate_in_range(random, -2, 2), generate_in_range(random, -1, 1),
                            generate_in_range(random, 0, 1))});
    if (random.next_below(4) == 0)
      directions = directions.towards(random.choose_element(
          std::vector{headings::forward, headings::left, headings::sideways}));
    Movement movement =
        leap(directions).range(random.choose_element(std::vector{1U, 2U, max_squares}));
    if (random.next_below(10) == 0) movement = movement.from(ranks(1, 2));
    if (random.next_below(10) == 0) movement = movement.to(files(2, -1));
    if (random.next_below(10) == 0) movement = movement.capture_only();
    piece.moves.push_back(movement);
  }
  return random.next_below(8) == 0 ? piece.confined_to(files(1, 3)) : piece;
}

Metrics compute_reference_metrics(const ReferenceSearch& search) {
  std::map<Square, SquareValues> distances;
  for (const Square from : search.get_squares()) distances[from] = search.compute_distances(from);
  Metrics metrics{.squares = distances.size(), .least_power = distances.size()};
  std::int64_t moves = 0;
  std::int64_t total = 0;
  for (const Square from : search.get_squares()) {
    const std::uint64_t power = search.get_destinations(from).size();
    metrics.least_power = std::min(metrics.least_power, power);
    metrics.greatest_power = std::max(metrics.greatest_power, power);
    moves += static_cast<std::int64_t>(power);
    bool is_component_root = true;
    for (const Square to : search.get_squares()) {
      const auto distance = distances[from][to];
      if (!distance) {
        ++metrics.unreachable_pairs;
        continue;
      }
      metrics.pairs_at.resize(std::max<std::size_t>(metrics.pairs_at.size(), *distance + 1));
      ++metrics.pairs_at[*distance];
      total += *distance;
      if (to < from && distances[to][from]) is_component_root = false;
    }
    if (is_component_root) ++metrics.components;
  }
  const auto count = static_cast<std::int64_t>(metrics.squares);
  metrics.mean_power = {moves, count};
  if (metrics.unreachable_pairs > 0) return metrics;
  metrics.diameter = metrics.pairs_at.size() - 1;
  metrics.mean_distance = Fraction(total, count * count);
  return metrics;
}

}  // namespace

TEST_CASE("Metrics, maps and routes of any piece on any board match the reference search") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Grid board = generate_board(random);
    const PieceType piece = generate_piece(random);
    REQUIRE(require_value(metrics_of(piece, board)) ==
            compute_reference_metrics(ReferenceSearch(piece, board)));

    const Orientation orientation = random.choose_element(std::vector{north, east, south, west});
    const ReferenceSearch search(piece, board, orientation);
    if (search.get_squares().empty()) continue;
    const Square from = random.choose_element(search.get_squares());
    const Square to = random.choose_element(search.get_squares());
    const SquareValues distances = search.compute_distances(from);
    REQUIRE(require_value(distance_map(piece, board, from, orientation)) == distances);
    REQUIRE(require_value(power_map(piece, board, orientation))[to] ==
            search.get_destinations(to).size());

    const auto route =
        shortest_route(piece, board, get_point(board, from), get_point(board, to), orientation);
    REQUIRE(get_error_code(route) == (distances[to] ? "none" : "illegal"));
    if (!route) continue;
    REQUIRE(route->size() == *distances[to] + 1);
    Square current = from;
    for (std::size_t move = 1; move < route->size(); ++move) {
      const auto& next = search.get_destinations(current);
      const auto found = std::ranges::find_if(
          next, [&](Square square) { return get_point(board, square) == (*route)[move]; });
      REQUIRE(found != next.end());
      current = *found;
    }
    REQUIRE(current == to);
  }
}

TEST_CASE("Metrics on hexagons match a search over Glinski's vectors") {
  const auto check_piece = [](const PieceType& piece, unsigned range,
                              std::initializer_list<std::array<int, 2>> vectors) {
    PieceType listed;
    for (const auto& [x, y] : vectors)
      listed.moves.append(leap(exactly(x, y)).range(range) + leap(exactly(-x, -y)).range(range));
    constexpr Grid board = hexagon(6);
    const ReferenceSearch search(listed, board);
    CHECK(require_value(metrics_of(piece, board)) == compute_reference_metrics(search));
    const Square from = find_square(board, "a1");
    const Square to = find_square(board, "l6");
    const SquareValues distances = search.compute_distances(from);
    CHECK(require_value(distance_map(piece, board, from)) == distances);
    const auto route = shortest_route(piece, board, get_point(board, from), get_point(board, to));
    CHECK((route ? route->size() : 0) == (distances[to] ? *distances[to] + 1 : 0));
  };
  check_piece(rook, max_squares, {{0, 1}, {1, 0}, {1, 1}});
  check_piece(bishop, max_squares, {{1, 2}, {2, 1}, {1, -1}});
  check_piece(king, 1, {{0, 1}, {1, 0}, {1, 1}, {1, 2}, {2, 1}, {1, -1}});
  check_piece(knight, 1, {{1, 3}, {2, 3}, {3, 2}, {3, 1}, {2, -1}, {1, -2}});
}

TEST_CASE("Metrics of bent riders match a search over the same leaps") {
  PieceType gryphon_leaps;
  PieceType manticore_leaps;
  for (int length = 1; length < 10; ++length) {
    gryphon_leaps.moves.push_back(leap(gaps(1, length)));
    manticore_leaps.moves.push_back(leap(length == 1 ? gaps(1) : gaps(length - 1, length)));
  }
  for (const Grid& board : {grid(10, 10), grid(7, 4)}) {
    CHECK(require_value(metrics_of(gryphon, board)) ==
          compute_reference_metrics(ReferenceSearch(gryphon_leaps, board)));
    CHECK(require_value(metrics_of(manticore, board)) ==
          compute_reference_metrics(ReferenceSearch(manticore_leaps, board)));
    CHECK(require_value(distance_map(manticore, board, 0)) ==
          ReferenceSearch(manticore_leaps, board).compute_distances(0));
  }
}

TEST_CASE("A masked square blocks a lame leap in one direction only") {
  // The leg from a1 to b3 is a2, which is masked. The leg from b3 to a1 is b2.
  const Grid board = grid(2, 3).without(file(1) & rank(2));
  const Metrics metrics = require_value(metrics_of(betza("nN"), board));
  CHECK(metrics.pairs_at == std::vector<std::uint64_t>{5, 2});
  CHECK(metrics.components == 5);
}

TEST_CASE("Oversized and invalid inputs are rejected") {
  CHECK(get_error_code(can_measure(queen_s, hypercube(7, 8))) == "none");
  for (const Grid& board : {hypercube(8, 8), hypercube(9, 8), hypercube(13, 2),
                            hypercube(12, 1 << 30), grid(4000, 4000), hypercube(5, 8).wrapping(0),
                            hypercube(5, 8).without_corners(1), grid(8, 8).wrapping(2)})
    CHECK(get_error_code(metrics_of(queen_s, board)) == "length");
  CHECK(get_error_code(metrics_of(leap(gaps(1, 2, 3, 4, 5, 6)), hypercube(12, 2))) == "length");
  CHECK(get_error_code(metrics_of(rook, grid(8, 0))) == "board");
  CHECK(get_error_code(metrics_of(rook, grid(8, 8).without(everywhere))) == "board");
  CHECK(get_error_code(metrics_of(betza("W?"), grid(8, 8))) == "piece");
  CHECK(get_error_code(distance_map(rook, grid(8, 8), 64)) == "range");
}
