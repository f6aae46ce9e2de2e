#include <anychess/game/clock.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;
using namespace std::chrono_literals;

TEST_CASE("A clock charges the running player, and adds the increment after a move") {
  Duration now = 100s;
  Clock clock(3, {60s, 2s}, [&] { return now; });
  now += 5s;
  CHECK(get_error_code(clock.press(1)) == "illegal");
  REQUIRE(clock.start(0));
  now += 10s;
  CHECK(clock.remaining(0) == 50s);
  REQUIRE(clock.press(2));
  now += 59s;
  CHECK(clock.remaining(0) == 52s);
  CHECK(clock.remaining(1) == 60s);
  CHECK_FALSE(clock.flagged());

  clock.pause();
  now += 1h;
  CHECK(clock.remaining(2) == 1s);
  CHECK(get_error_code(clock.start(3)) == "range");
  REQUIRE(clock.start(2));
  now += 3s;
  CHECK(clock.flagged() == 2U);
  CHECK(get_error_code(clock.press(0)) == "illegal");
  CHECK(clock.remaining(2) == 0s);
  CHECK(clock.running() == 2U);
}

TEST_CASE("Running out of time loses, unless the opponent could never mate") {
  std::vector<StringList> rows = read_table("inputs/timeout.tsv");
  // Expected values are from python-chess.
  rows.push_back({"bishop against rook", "chess", "8/1r6/3k4/8/8/3B4/4K3/8 b", "b", "draw"});
  rows.push_back(
      {"like bishops against queen", "chess", "8/q7/3k4/8/8/3B1B2/4K3/8 b", "b", "draw"});
  rows.push_back(
      {"bishop against like bishop and rook", "chess", "r7/1b6/3k4/8/8/3B4/4K3/8 b", "b", "draw"});
  rows.push_back(
      {"bishop against unlike bishop", "chess", "8/b7/3k4/8/8/3B4/4K3/8 b", "b", "loss"});
  rows.push_back({"bishop against pawn", "chess", "8/p7/3k4/8/8/3B4/4K3/8 b", "b", "loss"});
  rows.push_back({"knight against two queens", "chess", "q7/q7/3k4/8/8/2N5/4K3/8 b", "b", "draw"});
  rows.push_back({"knight against bishop", "chess", "8/b7/3k4/8/8/2N5/4K3/8 b", "b", "loss"});
  rows.push_back({"rook against queen", "chess", "8/q7/3k4/8/8/2R5/4K3/8 b", "b", "loss"});
  rows.push_back({"pawn", "chess", "8/8/3k4/8/8/2P5/4K3/8 b", "b", "loss"});
  for (const StringList& row : rows) {
    INFO(row[0]);
    AnyGame game = make_game(row[1], row[2]);
    const Player flagged = row[3] == "w" ? white : black;
    require_value(game.time_out(flagged));
    CHECK(game.outcome() ==
          Outcome{Status::timeout, row[4] == "draw" ? PlayerSet() : PlayerSet::of(flagged ^ 1)});
    CHECK(game.legal_moves().empty());
    CHECK(require_value(game.undo()).action == Action::time_out);
    CHECK_FALSE(game.outcome().over());
  }
}

TEST_CASE("With four players a timeout eliminates, or loses for the team") {
  AnyGame game = make_game("four");
  CHECK(require_value(game.time_out(1)) == Eliminations{1});
  CHECK(get_error_code(game.time_out(1)) == "illegal");
  CHECK_FALSE(game.outcome().over());

  game = make_game("four-teams");
  require_value(game.time_out(1));
  CHECK(game.outcome() == Outcome{Status::timeout, PlayerSet::of(0) | PlayerSet::of(2)});
}
