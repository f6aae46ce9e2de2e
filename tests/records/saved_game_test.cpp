#include <anychess/testing/saving_law.hpp>
#include <anychess/variants/gardner.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;
using namespace std::chrono_literals;

namespace {

std::string read_fixture(const std::string& name) {
  return read_file(get_data_path("saved/" + name + ".json"));
}

}  // namespace

TEST_CASE("Version 1 files load whole, and save as version 2") {
  Duration now = 1h;
  const std::string text = read_fixture("v1-chess");
  auto [chess, clock] =
      require_value(load_game("\ufeff" + text, get_builtin_catalogue(), [&] { return now; }));
  CHECK(require_value(save_game(chess, clock)) == read_fixture("v2-chess"));
  now += 1500ms;
  CHECK(clock.value().remaining(white) == 290s);
  CHECK(clock->remaining(black) == 40s);
  CHECK(chess.outcome().status == Status::threefold);
  CHECK(require_value(chess.undo()).action == Action::claim_draw);
  CHECK(chess.repetitions() == 3);

  const auto four = require_value(load_game(read_fixture("v1-four"), get_builtin_catalogue()));
  CHECK(require_value(save_game(four.game, four.clock)) == read_fixture("v2-four"));
  CHECK(four.game.history()[0].eliminated == Eliminations{1});
  CHECK(four.game.history()[1] == Step{Action::resign, 3, Move{}, {3}});
  CHECK(four.game.outcome().winners == PlayerSet::of(0));
}

TEST_CASE("Games that release 1.0.0 saved keep their steps and results, also when saved again") {
  for (const StringList& row : read_table("saved/release-1.0/saved-games.tsv")) {
    INFO(row[0]);
    auto saved = require_value(load_game(read_file(get_data_path("saved/release-1.0/" + row[0])),
                                         get_builtin_catalogue()));
    saved = require_value(
        load_game(require_value(save_game(saved.game, saved.clock)), get_builtin_catalogue()));
    CHECK(saved.game.history().size() == std::stoul(row[1]));
    CHECK(saved.clock.has_value() == (row[2] == "clock"));
    CHECK(saved.game.fen() == row[3]);
    const StringList payoffs = row[4].empty() ? StringList() : split(row[4], ",");
    for (Player player = 0; player < payoffs.size(); ++player) {
      CHECK(saved.game.outcome().over());
      CHECK(saved.game.payoff(player) == std::stoi(payoffs[player]));
    }
  }
}

TEST_CASE("A version 1 game keeps an ending that the present rules do not give") {
  const auto load = [](std::string_view variant, const std::string& fen, const StringList& steps,
                       std::string_view status) {
    const nlohmann::json json{{"format", "anychess-game"},
                              {"version", 1},
                              {"variant", variant},
                              {"start", fen},
                              {"steps", steps},
                              {"position", fen},
                              {"status", status},
                              {"clock", nullptr}};
    const auto first = load_game(json.dump(), get_builtin_catalogue());
    return first ? load_game(require_value(save_game(first->game)), get_builtin_catalogue())
                 : first.error();
  };
  const std::string rook_ending = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1";
  CHECK(
      require_value(load("atomic", rook_ending, {"resign w"}, "resignation")).game.payoff(black) ==
      1);
  CHECK(
      require_value(load("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 3+3 0 1", {"time-out w"}, "timeout"))
          .game.payoff(black) == 1);
  CHECK(
      require_value(load("chess", rook_ending, {"time-out w"}, "timeout")).game.outcome().drawn());
  AnyGame game =
      require_value(load("crazyhouse", "4k3/8/8/8/8/8/8/R3K3[] w - - 150 99", {}, "seventyfive"))
          .game;
  CHECK(game.outcome().status == Status::seventyfive);
  require_value(game.play("Ra2"));
  CHECK(game.outcome().status == Status::ongoing);
  CHECK(get_error_code(load("chess", rook_ending, {}, "seventyfive")) == "illegal");
  CHECK(get_error_code(load("chess", rook_ending, {}, "checkmate")) == "illegal");
}

TEST_CASE("A version 2 game keeps a drawn timeout") {
  AnyGame game = make_game("atomic", "4k3/8/8/8/8/8/8/Q3K3 w");
  require_value(game.time_out(white));
  CHECK(require_value(load_game(require_value(save_game(game)), get_builtin_catalogue()))
            .game.outcome()
            .drawn());
}

TEST_CASE("A game of any variant loads as it was saved") {
  Random random(1);
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    AnyGame game = require_value(variant.start(random.next_below(variant.start_count())));
    while (game.history().size() < 24 && !game.outcome().over())
      require_value(game.play(random.choose_order_independent(game.legal_moves())));
    (void)game.perform({random.next_below(2) == 0 ? Action::resign : Action::time_out, 1});
    const auto violation = testing::saving_breach(game, get_builtin_catalogue());
    INFO((violation ? violation->detail : ""));
    CHECK_FALSE(violation);
  }
  Game<Gardner> typed;
  require_value(typed.play("b3"));
  CHECK_FALSE(testing::saving_breach(typed));
  CHECK(get_error_code(save_game(typed, Clock(3, {1min}))) == "range");
  CHECK(get_error_code(save_game(typed, Clock(2, {Duration::max()}))) == "range");
  CHECK(get_error_code(load_game<Gardner>(read_fixture("v1-chess"))) == "variant");
}

TEST_CASE("A corrupt, illegal or newer file is rejected with its cause") {
  const std::string text = read_fixture("v1-chess");
  for (const StringList& row :
       std::vector<StringList>{{"\"version\":1", "\"version\":3", "version"},
                               {"\"version\":1", "\"version\":2", "syntax"},
                               {"threefold", "fifty", "illegal"},
                               {"threefold", "ongoing", "illegal"},
                               {"\"version\":1", "\"version\":1.5", "syntax"},
                               {"anychess-game", "other", "syntax"},
                               {"\"chess\"", "\"draughts\"", "variant"},
                               {"pppppppp/8", "ppppppp/8", "fen"},
                               {"f3g1", "f3f5", "illegal"},
                               {"\"g1f3\"", "7", "syntax"},
                               {",\"claim-draw w\"", "", "illegal"},
                               {"claim-draw w", "resign q", "illegal"},
                               {"8 5", "8 6", "illegal"},
                               {"\"steps\"", "\"moves\"", "syntax"},
                               {"40000000", "-1", "syntax"},
                               {",40000000", "", "syntax"},
                               {"\"running\":0", "\"running\":2", "syntax"},
                               {"}}", "}", "syntax"},
                               {"[", std::string(2000, '['), "length"},
                               {"[", '[' + std::string(max_saved_bytes, ' '), "length"}}) {
    INFO(row[0]);
    CHECK(get_error_code(
              load_game(std::string(text).replace(text.find(row[0]), row[0].size(), row[1]),
                        get_builtin_catalogue())) == row[2]);
  }
  CHECK(load_game(text.substr(0, 50), get_builtin_catalogue()).error().offset == 50);
}
