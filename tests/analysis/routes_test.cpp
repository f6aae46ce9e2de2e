#include <anychess/analysis/bishop_route.hpp>
#include <anychess/analysis/metrics.hpp>
#include <anychess/core/random.hpp>

#include "support/catch.hpp"
#include "support/reference_search.hpp"

using namespace anychess;

namespace {

/// By definition, each move changes two or more axes by equal amounts and stays on the board.
bool is_bishop_s_route(const std::vector<Point>& route, const Point& from, const Point& to) {
  for (std::size_t move = 1; move < route.size(); ++move) {
    std::multiset<int> sizes;
    for (const int change : subtract_points(route[move], route[move - 1]))
      if (change != 0) sizes.insert(std::abs(change));
    const auto [min_value, max_value] = std::ranges::minmax(route[move]);
    if (sizes.size() < 2 || *sizes.begin() != *sizes.rbegin() || min_value < 0 || max_value > 7)
      return false;
  }
  return route.size() <= 4 && route.front() == from && route.back() == to;
}

/// Visits one pair of squares from each class under axis permutation and reflection.
template <class Visit>
void for_each_pair_class(unsigned axis_count, int min_value, Point& from, Point& to, Visit& visit) {
  if (axis_count == 0) return visit();
  for (int pair = min_value; pair < 32; ++pair) {
    from[axis_count - 1] = pair / 8;
    to[axis_count - 1] = pair % 8;
    for_each_pair_class(axis_count - 1, pair, from, to, visit);
  }
}

}  // namespace

TEST_CASE("Three S-bishop moves join any two squares in three and four dimensions", "[long]") {
  for (const auto& [dimensions, class_count] : {std::pair(3U, 5984U), {4U, 52360U}}) {
    Point from(dimensions);
    Point to(dimensions);
    unsigned valid_count = 0;
    auto count_valid_route = [&] {
      valid_count += is_bishop_s_route(require_value(bishop_s_route(from, to)), from, to);
    };
    for_each_pair_class(dimensions, 0, from, to, count_valid_route);
    CHECK(valid_count == class_count);
  }
}

TEST_CASE("The S-bishop's route is a shortest one") {
  const Grid board = hypercube(4, 8);
  Random random(1);
  const auto from = static_cast<Square>(random.next_below(board.size()));
  const SquareValues distances = require_value(distance_map(bishop_s, board, from));
  for (Square to = from % 41; to < board.size(); to += 41)
    CHECK(require_value(bishop_s_route(get_point(board, from), get_point(board, to))).size() - 1 ==
          distances[to]);
}

TEST_CASE("The S-bishop has routes in up to a thousand dimensions") {
  Random random(2);
  for (unsigned trial = 0; trial < 60; ++trial) {
    Point from(trial == 0 ? 1000 : 4 + random.next_below(trial % 2 == 0 ? 10 : 997));
    for (int& coordinate : from) coordinate = static_cast<int>(random.next_below(8));
    // Few differing axes are the hard case, since the route must also use axes that are equal.
    Point to = from;
    for (std::size_t remaining = trial % 3 == 0 ? to.size() : 1 + trial % 4; remaining > 0;
         --remaining)
      to[random.next_below(to.size())] = static_cast<int>(random.next_below(8));
    INFO(point_name(from) << " to " << point_name(to));
    CHECK(is_bishop_s_route(require_value(bishop_s_route(from, to)), from, to));
  }
}

TEST_CASE("A route's endpoints must be on the board") {
  CHECK(bishop_s_route({0, 0, 0, 8}, {0, 0, 0, 0}).error().offset == 0);
  CHECK(bishop_s_route({0, 0, 0, 0}, {0, 0, 0}).error().offset == 1);
  CHECK(shortest_route(rook, grid(8, 8).without_corners(1), {1, 1}, {7, 7}).error().offset == 1);
  CHECK(get_error_code(shortest_route(rook, grid(8, 8), {-1, 0}, {0, 0})) == "range");
}

TEST_CASE("Points parse with brackets, spaces and a byte order mark") {
  for (const char* const text : {"0,12,3",
                                 " (0, 12,\xC2\xA0"
                                 "3)\r\n",
                                 "\xEF\xBB\xBF[0 ,12 ,3]"})
    CHECK(require_value(parse_point(text)) == Point{0, 12, 3});
  for (const char* const text : {"", "1,", "1 2", "-1", "1.5", "(1,2", "1,2)", "4294967296"})
    CHECK(get_error_code(parse_point(text)) == "syntax");
}
