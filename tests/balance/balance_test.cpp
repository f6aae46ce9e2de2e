#include <anychess/balance/journal.hpp>
#include <anychess/balance/report.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"

using namespace anychess;

namespace {

bool is_near(double value, double expected) { return std::abs(value - expected) < 1e-5; }

/// Six wins, one draw and three losses for White, of 10 to 100 plies.
std::vector<StudiedGame> make_ten_games() {
  std::vector<StudiedGame> games;
  games.reserve(10);
  for (std::uint64_t i = 0; i < 10; ++i)
    games.push_back({i, 0, 10 * (i + 1), 300 * (i + 1), i == 6 ? Status::fifty : Status::checkmate,
                     i < 6    ? "WL"
                     : i == 6 ? "DD"
                              : "LW"});
  return games;
}

}  // namespace

TEST_CASE("A report has the standard confidence intervals") {
  // Expected values are from Python's `statistics` module.
  const BalanceReport report = report_balance(
      require_value(get_builtin_catalogue().find("chess")).rules(), make_ten_games());
  CHECK(report.seats[0].wins.games == 6);
  CHECK(is_near(report.seats[0].wins.rate.low, 0.311604));
  CHECK(is_near(report.seats[0].wins.rate.high, 0.832890));
  CHECK(is_near(report.seats[0].score.value, 0.65));
  CHECK(is_near(report.seats[0].score.low, 1 - report.seats[1].score.high));
  CHECK(report.endings.at(Status::fifty).rate.low == 0);
  CHECK(is_near(report.mean_length.low, 36.234773));
  CHECK(is_near(report.branching_factor.high, 30));
  CHECK(report.max_length == 100);
}

TEST_CASE("A draw scores 1 / team_count") {
  const std::vector<StudiedGame> games{{0, 0, 1, 1, Status::fifty, "DDDD"}};
  CHECK(report_balance(require_value(get_builtin_catalogue().find("four")).rules(), games)
            .seats[3]
            .score.value == 0.25);
  CHECK(report_balance(require_value(get_builtin_catalogue().find("four-teams")).rules(), games)
            .seats[3]
            .score.value == 0.5);
}

TEST_CASE("A study's game depends only on its number") {
  const AnyVariant variant = require_value(get_builtin_catalogue().find("knight"));
  const auto play = [&](const std::vector<std::uint64_t>& numbers, unsigned threads) {
    std::map<std::uint64_t, StudiedGame> games;
    const auto store_game = [&](const StudiedGame& game) {
      return games.emplace(game.number, game).second;
    };
    REQUIRE(play_study(variant, get_builtin_repertoire(), {.nodes = 50, .max_move_count = 8},
                       numbers, store_game, threads));
    return games;
  };
  const auto games = play({0, 1, 2, 3}, 1);
  CHECK(games == play({3, 2, 1, 0}, 2));
  CHECK(games.at(0).choices != games.at(1).choices);
  CHECK(games.at(0).plies == 16);
  CHECK(get_error_code(play_study(variant, Repertoire(), {}, {}, {})) == "variant");
}

TEST_CASE("A journal truncated at any byte keeps exactly its complete lines") {
  const AnyVariant variant = require_value(get_builtin_catalogue().find("chess"));
  const std::vector<StudiedGame> games = make_ten_games();
  std::string text = journal_heading(variant, {});
  for (const StudiedGame& game : games) text += journal_line(game);
  for (std::size_t length = 0; length <= text.size(); ++length) {
    const std::string prefix = text.substr(0, length);
    const Journal journal = require_value(read_journal(prefix, variant, {}));
    const auto lines = std::ranges::count(prefix, '\n');
    REQUIRE(std::ssize(journal.games) == std::max<std::ptrdiff_t>(lines - 2, 0));
    REQUIRE(journal.length == (lines < 2 ? 0 : prefix.rfind('\n') + 1));
    for (const auto& [number, game] : journal.games) REQUIRE(game == games[number]);
  }

  const auto read_with_suffix = [&](const char* suffix) {
    return read_journal(text + suffix, variant, {});
  };
  CHECK(require_value(read_with_suffix("\r\n0,0,10,300,checkmate,WL \r\n")).games.size() == 10);
  CHECK(get_error_code(read_with_suffix("0,0,10,300,checkmate,LW\n")) == "ambiguous");
  for (const char* const line :
       {"10,1,1,1,fifty,DD\n", "10,0,1,1,draw,DD\n", "10,0,1,1,fifty,D\n", "x\n"})
    CHECK(read_with_suffix(line).error().offset == text.size());
  CHECK(get_error_code(read_journal(text, variant, {.seed = 2})) == "variant");
  CHECK(get_error_code(read_journal("my notes", variant, {})) == "variant");
}
