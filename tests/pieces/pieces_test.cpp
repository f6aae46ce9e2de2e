#include <anychess/detail/testing/reference_board.hpp>
#include <anychess/pieces/betza.hpp>
#include <anychess/pieces/orthodox.hpp>
#include <map>
#include <set>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

using Steps = std::set<std::pair<int, int>>;

Steps get_steps(std::string_view notation) {
  Steps steps;
  for (const Movement& movement : betza(notation))
    movement.directions.for_each(
        2, [&](const Vector& vector) { steps.emplace(vector[0], vector[1]); });
  return steps;
}

}  // namespace

TEST_CASE("The named pieces have their published power in one to three dimensions") {
  const std::map<std::string, PieceType> pieces{
      {"king", king},         {"knight", knight},     {"rook", rook},
      {"bishop-2", bishop_2}, {"bishop-n", bishop_n}, {"bishop-s", bishop_s},
      {"queen-2", queen_2},   {"queen-n", queen_n},   {"queen-s", queen_s}};
  for (const StringList& row : read_table("metrics/metrics.tsv")) {
    const auto dimensions = static_cast<unsigned>(std::stoul(row[1]));
    if (dimensions > 3) continue;
    const Rules rules{.board = hypercube(dimensions, 8), .pieces = {pieces.at(row[0])}};
    std::set<std::size_t> powers;
    for (Square from = 0; from < rules.board.size(); ++from) {
      detail::ReferenceBoard board{&rules, std::vector<Piece>(rules.board.size()),
                                   std::vector<bool>(rules.board.size())};
      board.put(from, Piece(white, 0));
      std::set<Square> destinations;
      for (const auto& destination : board.get_destinations(from))
        destinations.insert(destination.to);
      powers.insert(destinations.size());
    }
    INFO(row[0] << " in " << row[1]);
    CHECK(*powers.begin() == std::stoul(row[3]));
    CHECK(*powers.rbegin() == std::stoul(row[4]));
  }
}

TEST_CASE("Betza strings give the same movements as the builders") {
  CHECK(betza("Q") == queen.moves);
  CHECK(betza("WW") == rook.moves);
  CHECK(betza("N0") == MoveSet(ride(gaps(1, 2))));
  CHECK(betza("CC") == MoveSet(ride(gaps(1, 3))));
  CHECK(betza("LJ") == leap(gaps(1, 3)) + leap(gaps(2, 3)));
  CHECK(betza("fmWfceFifmnD")[2].allows_en_passant);
  CHECK(betza("R4nN") == ride(axes(1)).range(4) + leap(gaps(1, 2)).lame());
  CHECK(betza("mRcpR") == ride(axes(1)).move_only() + ride(axes(1)).hop().capture_only());
  CHECK(betza("gB") == MoveSet(ride(axes(2)).hop_just_over()));
  CHECK(betza("imcD") == MoveSet(leap(gaps(2)).first_move_only()));
}

TEST_CASE("Betza directions are XBoard's") {
  CHECK(get_steps("fW") == Steps{{0, 1}});
  CHECK(get_steps("fsW") == Steps{{0, 1}, {-1, 0}, {1, 0}});
  CHECK(get_steps("vR") == Steps{{0, 1}, {0, -1}});
  CHECK(get_steps("fF") == Steps{{-1, 1}, {1, 1}});
  CHECK(get_steps("flbrF") == Steps{{-1, 1}, {1, -1}});
  CHECK(get_steps("frK") == Steps{{1, 1}});
  CHECK(get_steps("hrN") == Steps{{1, 2}, {2, -1}, {-1, -2}, {-2, 1}});
  CHECK(get_steps("fN") == Steps{{-1, 2}, {1, 2}});
  CHECK(get_steps("ffN") == get_steps("fN"));
  CHECK(get_steps("fsN") == Steps{{-2, 1}, {2, 1}});
  CHECK(get_steps("fhN") == Steps{{-1, 2}, {1, 2}, {-2, 1}, {2, 1}});
  CHECK(get_steps("frN") == Steps{{2, 1}});
  CHECK(get_steps("rfN") == Steps{{1, 2}});
  CHECK(get_steps("lvN") == Steps{{-1, 2}, {-1, -2}});
  CHECK(get_steps("sN") == Steps{{-2, 1}, {2, 1}, {-2, -1}, {2, -1}});
}

TEST_CASE("A Betza string is read as XBoard reads it, or is rejected") {
  std::size_t accepted_count = 0;
  for (const StringList& row : read_table("betza.tsv")) {
    const MoveSet moves = betza(row[0]);
    if (moves.has_betza_error) continue;
    std::uint64_t mask = 0;
    for (const auto& [right, forward] : get_steps(row[0]))
      for (int step = 1; step <= static_cast<int>(moves[0].max_step_count) &&
                         step * std::max(std::abs(right), std::abs(forward)) <= 3;
           ++step)
        mask |= std::uint64_t{1} << ((3 + step * forward) * 7 + 3 + step * right);
    INFO(row[0]);
    CHECK(mask == std::stoull(row[1], nullptr, 16));
    ++accepted_count;
  }
  CHECK(accepted_count > 1000);
}

TEST_CASE("A pawn whose new moves retreat may stand on rank 1") {
  CHECK(pawn.moving(betza("mWfcF")).zone == everywhere);
  CHECK(pawn.confined_to(ranks(2, -1)).moving(betza("mWfcF")).zone == ranks(2, -1));
}

TEST_CASE("Betza strings with anything unsupported are rejected") {
  for (const char* notation :
       {"U", "O2", "eF", "aK", "fK", "nC", "mmW", "npR", "Wf", "W F", "R99999", "qR"}) {
    INFO(notation);
    CHECK(betza(notation).has_betza_error);
  }
}
