#include <anychess/engine/repertoire.hpp>
#include <anychess/evaluation/evaluation.hpp>
#include <anychess/search/alpha_beta.hpp>
#include <anychess/search/max_n.hpp>
#include <anychess/testing/random_games.hpp>
#include <anychess/variants/four.hpp>
#include <anychess/variants/knight.hpp>

#include <builtin_variants.hpp>
#include <future>
#include <set>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;
using namespace std::chrono_literals;

namespace {

AnyEngine make_engine(unsigned threads = 1) {
  return AnyEngine(get_builtin_repertoire(), {.hash_megabytes = 1, .threads = threads});
}

std::string search_best_move(const AnyGame& game, const Limits& limits) {
  return game.to_uci(require_value(make_engine().search(game, limits)).move().value());
}

void check_lines(const AnyGame& game, const Analysis& analysis, std::size_t count) {
  std::set<Move> first_moves;
  for (const Line& line : analysis.lines) {
    first_moves.insert(line.moves.at(0));
    AnyGame copy = game;
    for (const Move move : line.moves) require_value(copy.play(move));
  }
  CHECK(first_moves.size() == count);
}

}  // namespace

TEMPLATE_TEST_CASE("The full-width searches give the scores of the generic searches", "[long]",
                   KnightChess, FourPlayer) {
  AnyEngine engine = make_engine();
  Random random(1);
  for (unsigned i = 0; i < 12; ++i) {
    const auto position = testing::random_playout<TestType>(30, random).end();
    if (!position.has_legal_move()) continue;
    INFO(to_fen(position));
    const AnyGame game{Game(position)};
    const unsigned depth = position.count_legal_moves() < 15 ? 3 : 2;
    const auto search_score = [&](Method method) {
      return require_value(engine.search(game, {.depth = depth, .method = method}))
          .lines.at(0)
          .score;
    };
    CHECK(search_score(Method::full_width) == alpha_beta(position, {depth}).score);
    CHECK(search_score(Method::max_n) == max_n(position, {depth}).score);
  }
}

TEST_CASE("A search respects its node limit, and is deterministic") {
  const AnyGame game = make_game("knight");
  AnyEngine engine = make_engine();
  const Analysis first = require_value(engine.search(game, {.nodes = 3000}));
  require_value(engine.search(make_game("chess"), {.nodes = 500}));
  require_value(engine.search(game, {.nodes = 500}));
  engine.clear();
  const Analysis second = require_value(engine.search(game, {.nodes = 3000}));
  CHECK(first.nodes == 3000);
  CHECK(first.lines.at(0).moves == second.lines.at(0).moves);
  CHECK(first.lines.at(0).score == second.lines.at(0).score);
}

TEST_CASE("A search returns distinct legal lines at any limit") {
  const AnyGame game =
      make_game("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq");
  AnyEngine engine = make_engine(2);
  for (const std::uint64_t nodes : {0U, 1U, 60U, 700U, 5000U})
    check_lines(game, require_value(engine.search(game, {.nodes = nodes, .lines = 3})), 3);
  check_lines(game, require_value(engine.search(game, {.time = 0s})), 1);
  check_lines(game, require_value(engine.search(game, {.clock = TimeLeft{}})), 1);
  const Analysis all = require_value(engine.search(game, {.depth = 1, .lines = 100}));
  check_lines(game, all, 48);
  CHECK(std::is_sorted(all.lines.rbegin(), all.lines.rend(),
                       [](const Line& a, const Line& b) { return a.score < b.score; }));
  CHECK(search_best_move(game, {.depth = 2, .only = {require_value(game.read_uci("a2a3"))}}) ==
        "a2a3");
}

TEST_CASE("A game that is over has no line, and an unknown variant is rejected") {
  AnyGame game = make_game("chess");
  CHECK(get_error_code(AnyEngine(Repertoire()).search(game, {.depth = 1})) == "variant");
  CHECK_FALSE(require_value(make_engine().search(make_game("chess", "", "f2f3 e7e5 g2g4 d8h4"), {}))
                  .move());
  require_value(game.resign(white));
  CHECK_FALSE(require_value(make_engine().search(game, {})).move());
}

TEST_CASE("A background search reports its progress and can be stopped") {
  AnyGame game = make_game("knight");
  AnyEngine engine = make_engine(2);
  std::promise<void> depth_reached;
  unsigned finish_count = 0;
  const auto on_progress = [&](const Analysis& analysis) {
    if (analysis.depth == 3) depth_reached.set_value();
  };
  REQUIRE(engine.start(game, {}, {on_progress, [&](const Analysis&) { ++finish_count; }}));
  require_value(game.play("e3e4"));
  depth_reached.get_future().wait();
  CHECK(engine.is_searching());
  engine.stop();
  const Analysis analysis = engine.wait();
  CHECK_FALSE(engine.is_searching());
  CHECK(finish_count == 1);
  CHECK(analysis.depth >= 3);
  check_lines(make_game("knight"), analysis, 1);
  // The engine's destructor must stop this search.
  REQUIRE(engine.start(game, {}));
}

TEST_CASE("The engine applies the end rules") {
  const Limits limits{.depth = 4};
  // Black is a queen down, and so takes the threefold repetition.
  CHECK(search_best_move(
            make_game("chess", "6nk/8/8/8/8/8/8/KQ4N1 w", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1"),
            limits) == "f6g8");
  // Checkmate takes precedence over the fifty-move rule.
  CHECK(search_best_move(make_game("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80"), limits) == "a1a8");
  CHECK(search_best_move(make_game("chess", "8/k1P5/8/1K6/8/8/8/8 w"), limits) != "c7c8q");
  CHECK(search_best_move(make_game("kingofthehill", "7k/q7/8/8/8/5K2/8/R7 w"), limits) == "f3e4");
  CHECK(require_value(make_engine().search(make_game("antichess", "r7/8/8/8/8/8/8/1R6 w"), limits))
            .lines.at(0)
            .plies_to_win() == 2);
}

TEST_CASE("With four players, the search finds a win by elimination") {
  // Red mates the last opponent in `elimination`, and captures a king in `teams`.
  const AnyGame elimination =
      make_game("four",
                "R-0,0,1,1-0,0,0,0-0,0,0,0-0,0,0,0-0-14/14/14/bK,13/7,rR,6/2,rK,11/"
                "14/14/14/14/14/14/14/8,rR,5");
  CHECK(elimination.as<FourPlayer>()->position().king_of(yellow) == no_square);
  const AnyGame teams = make_game("four-teams",
                                  "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/14/14/14/"
                                  "bK,4,rR,7,gK/14/14/14/14/14/14/3,rK,10");
  for (const Method method : {Method::selective, Method::full_width, Method::max_n})
    for (const AnyGame& game : {elimination, teams})
      CHECK(require_value(make_engine().search(game, {.depth = 2, .method = method}))
                .lines.at(0)
                .plies_to_win() == 1);
}
