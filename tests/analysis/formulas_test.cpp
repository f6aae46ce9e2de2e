#include <anychess/analysis/closed_forms.hpp>
#include <anychess/analysis/named_pieces.hpp>
#include <anychess/pieces/betza.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/reference_search.hpp"

using namespace anychess;

TEST_CASE("The closed forms give every value that was found by search") {
  unsigned mean_count = 0;
  for (const StringList& row : read_table("metrics/metrics.tsv")) {
    INFO(row[0] << " in " << row[1]);
    const ClosedForms forms = require_value(
        closed_forms(*find_named_piece(row[0]), static_cast<unsigned>(std::stoul(row[1]))));
    CHECK(StringList{to_string(forms.least_power), to_string(forms.greatest_power),
                     to_string(forms.mean_power),
                     to_string(forms.components)} == StringList(&row[3], &row[7]));
    if (forms.diameter) CHECK(std::to_string(*forms.diameter) == row[7]);
    else CHECK((row[7] == "inf" || row[0] == "knight" || row[0] == "queen-n"));
    if (!forms.mean_distance) continue;
    CHECK(to_string(*forms.mean_distance) == row[8]);
    ++mean_count;
  }
  // Three pieces in six dimensions, the other queens in two, and the N-bishop in one.
  CHECK(mean_count == 23);
}

TEST_CASE("A value is exact if it fits 64 bits, then approximate, then rejected") {
  // Expected values are from Python's `int` and `fractions`.
  CHECK(to_string(require_value(closed_forms(king, 39)).greatest_power) == "4052555153018976266");
  CHECK(to_string(require_value(closed_forms(king, 40)).greatest_power) == "~1.215766546e+19");
  CHECK(to_string(require_value(closed_forms(king, 100)).mean_distance.value()) == "~6.95814739");
  CHECK(to_string(require_value(closed_forms(knight, 1000)).mean_power) == "2622375");
  CHECK(get_error_code(closed_forms(king, 647)) == "range");
  CHECK(get_error_code(closed_forms(rook, 0)) == "range");
  CHECK(get_error_code(closed_forms(pawn, 3)) == "piece");
}

TEST_CASE("Distances and moves by formula match a search", "[long]") {
  for (const Grid& board : {hypercube(3, 8), hypercube(4, 8), hypercube(5, 8), hypercube(3, 15)}) {
    const Square size = board.dimensions() == 5 ? 32768 : board.size();
    for (const Square from : {0U, size / 3}) {
      const auto compute_distances = [&](const PieceType& piece) {
        return require_value(distance_map(piece, board, from));
      };
      const SquareValues king_distances = compute_distances(king),
                         rook_distances = compute_distances(rook);
      const SquareValues queen_2_distances = compute_distances(queen_2),
                         queen_n_distances = compute_distances(queen_n);
      unsigned mismatch_count = 0;
      for (Square to = 0; to < size; ++to) {
        const Point displacement = subtract_points(get_point(board, to), get_point(board, from));
        const DistanceBounds bounds = queen_n_distance_bounds(displacement);
        mismatch_count += king_distance(displacement) != king_distances[to] ||
                          rook_distance(displacement) != rook_distances[to] ||
                          *queen_2_distance(displacement) != queen_2_distances[to] ||
                          (board.extent(0) == 8 && (queen_n_distances[to] < bounds.min_distance ||
                                                    queen_n_distances[to] > bounds.max_distance));
      }
      CHECK(mismatch_count == 0);
    }
  }
}

TEST_CASE("is_move accepts exactly the displacements that a piece can make") {
  const Grid board = hypercube(3, 7);
  const Square from = board.square_at({{2, 3, 1}});
  std::vector<MoveSet> sets{betza("fNN"), betza("mW2cF"), ride(exactly(-1, 1)),
                            leap(gaps(1, 1, 2))};
  for (const NamedPiece& named : named_pieces) sets.push_back(named.type.moves);
  for (const MoveSet& moves : sets) {
    std::set<Square> destinations;
    for (Square to = 0; to < board.size(); ++to)
      if (is_move(moves, subtract_points(get_point(board, to), get_point(board, from))))
        destinations.insert(to);
    CHECK(destinations == ReferenceSearch({.moves = moves}, board).get_destinations(from));
  }
}

TEST_CASE("is_move and queen_2_distance work in 100 dimensions") {
  Point displacement(100, -3);
  CHECK(is_move(bishop_n.moves, displacement));
  CHECK(require_value(queen_2_distance(displacement)) == 50);
  displacement[99] = 0;
  CHECK(!is_move(queen_n.moves, displacement));
  CHECK(is_move(bishop_s.moves, displacement));
  displacement.assign(100, 0);
  displacement[40] = 2, displacement[90] = -1;
  CHECK(is_move(knight.moves, displacement));
  displacement[7] = 1;
  CHECK(!is_move(queen_2.moves + knight.moves, displacement));
  CHECK(require_value(queen_2_distance(displacement)) == 2);
  CHECK(!is_move(king.moves, Point(100, INT32_MIN)));
}
