#include <anychess/game/divide.hpp>
#include <anychess/variants/chess960.hpp>

#include <builtin_variants.hpp>
#include <numeric>
#include <unordered_set>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

TEST_CASE("Game status matches other implementations") {
  for (const StringList& row : read_table("inputs/status.tsv")) {
    INFO(row[0]);
    CHECK(std::string(to_string(make_game(row[1], row[2], row[3]).outcome().status)) == row[4]);
  }
}

TEST_CASE("A claim or a resignation ends the game until it is undone") {
  AnyGame game = make_game("chess", "", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
  CHECK(get_error_code(game.claim_draw()) == "illegal");
  require_value(game.play("f6g8"));
  REQUIRE(game.claim_draw());
  CHECK(game.outcome().status == Status::threefold);
  CHECK(game.repetitions() == 3);
  CHECK(game.legal_moves().empty());
  CHECK(get_error_code(game.play("e2e4")) == "illegal");
  CHECK(require_value(game.undo()).action == Action::claim_draw);

  require_value(game.resign(black));
  CHECK(game.outcome() == Outcome{Status::resignation, PlayerSet::of(white)});
  CHECK(get_error_code(game.resign(white)) == "illegal");
  require_value(game.undo());
  CHECK(game.outcome().status == Status::claim_threefold);
  CHECK(game.history().size() == 8);
}

TEST_CASE("Repetitions are counted in a long game and after undo") {
  AnyGame game = make_game("knight");
  CHECK(get_error_code(game.undo()) == "illegal");
  for (unsigned round = 1; round <= 300; ++round) {
    for (const char* move : {"a1a2", "a9a8", "a2b2", "a8b8", "b2a2", "b8a8", "a2a1", "a8a9"})
      require_value(game.play(move));
    REQUIRE(game.repetitions() == round);
  }
  for (unsigned round = 299; round >= 1; --round) {
    for (int ply = 0; ply < 8; ++ply) require_value(game.undo());
    REQUIRE(game.repetitions() == round);
  }
}

TEST_CASE("Whether material is sufficient depends on the board and the pieces") {
  const auto is_dead_draw = [](std::string_view variant, std::string_view fen) {
    return make_game(variant, fen).outcome().status == Status::insufficient_material;
  };
  CHECK(is_dead_draw("knight", "k7/8/8/8/8/8/8/8/KN6 w"));
  CHECK(is_dead_draw("capablanca", "k9/10/10/10/10/10/10/KB8 w"));
  CHECK_FALSE(is_dead_draw("capablanca", "k9/10/10/10/10/10/10/KA8 w"));
  CHECK(is_dead_draw("raumschach", "k4/5/5/5/5//5/5/5/5/5//5/5/5/5/5//5/5/5/5/5//5/5/5/5/KU3 w"));
  CHECK_FALSE(
      is_dead_draw("raumschach", "k4/5/5/5/5//5/5/5/5/5//5/5/5/5/5//5/5/5/5/5//5/5/5/5/KQ3 w"));
  CHECK(is_dead_draw(
      "four",
      "R-0,1,0,1-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/14/14/14/14/14/14/14/14/14/14/3,rK,10"));
  // Stalemate eliminates a player, and a king and a knight can stalemate.
  CHECK_FALSE(is_dead_draw(
      "four",
      "R-0,1,0,1-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/14/14/14/14/14/14/14/14/14/14/3,rK,rN,9"));
  CHECK_FALSE(is_dead_draw("kingofthehill", "k7/8/8/8/8/8/8/K7 w"));
}

TEST_CASE("An AnyGame is a value, and accepts out-of-range squares, players and moves") {
  AnyGame game = make_game("chess", "", "e2e4 f7f6 d1h5");
  const AnyGame copy = game;
  require_value(game.undo());
  CHECK(copy.checkers(black) == std::vector<Square>{39});
  CHECK(copy.attackers_of(46) == std::vector<Square>{39, 55});
  CHECK(copy.rules().pieces[copy.piece_on(39).kind()].letter == 'Q');
  CHECK_FALSE(game.in_check());
  CHECK_FALSE(game.piece_on(no_square));
  CHECK(game.checkers(9).empty());
  CHECK(game.attackers_of(64).empty());
  CHECK(game.to_uci(Move::drop(200, 3)).empty());
}

TEST_CASE("A catalogue finds variants by name") {
  Catalogue catalogue = get_builtin_catalogue();
  CHECK(get_error_code(catalogue.find("draughts")) == "variant");
  CHECK(get_error_code(catalogue.add(require_value(catalogue.find("chess")))) == "illegal");
  CHECK(require_value(catalogue.find("xiangqi")).rules().board.size() == 90);
}

TEST_CASE("Threads and a hash table leave a count unchanged", "[perft]") {
  const auto count_nodes = [](std::string_view variant, unsigned depth,
                              const DivideOptions& options) {
    const auto counts = divide(make_game(variant), depth, options);
    return std::accumulate(
        counts.begin(), counts.end(), std::uint64_t{0},
        [](std::uint64_t sum, RootMoveCount count) { return sum + count.paths; });
  };
  std::size_t completed_count = 0;
  CHECK(count_nodes("chess", 1, {}) == 20);
  CHECK(count_nodes("chess", 5, {.threads = 3, .progress = [&](std::size_t completed, std::size_t) {
                                   completed_count = completed;
                                 }}) == 4'865'609);
  CHECK(completed_count == 400);
  CHECK(count_nodes("gardner", 6, {.threads = 2, .hash_megabytes = 1}) == 572'874);
  CHECK(count_nodes("four", 4, {.hash_megabytes = 1}) == 155'226);
}

TEST_CASE("Sets of players can be listed, and moves and positions can be keys") {
  std::vector<Player> listed;
  for (const Player player : PlayerSet::of(3) | PlayerSet::of(1)) listed.push_back(player);
  CHECK(listed == std::vector<Player>{1, 3});

  Game<Chess> game;
  std::unordered_set<Position<Chess>> positions;
  std::unordered_set<Move> moves;
  for (const char* const san : {"Nf3", "Nf6", "Ng1", "Ng8", "Nf3"}) {
    moves.insert(require_value(game.read_san(san)));
    positions.insert(game.position());
    positions.insert(game.position());
    require_value(game.play(san));
  }
  CHECK(moves.size() == 4);
  CHECK(positions.size() == 5);
  CHECK(game.to_san(game.history().back().move).empty());
  CHECK(to_string(game.play("Ke2").error()) ==
        "Move 'Ke2' is not legal in this position. (illegal, at 0)");
}

TEST_CASE("A seed gives a variant the same start at run time") {
  const AnyGame game =
      require_value(require_value(get_builtin_catalogue().find("chess960")).random_start(5));
  CHECK(game.fen() == Chess960::start_fen(Random(5).next_below(960)));
  CHECK(game.variant_name() == "chess960");
}

TEST_CASE("An AnyGame reports captures, counters and payoffs") {
  AnyGame game = make_game("chess", "", "e2e4 a7a6 e4e5 d7d5");
  CHECK(game.is_capture(require_value(game.read_uci("e5d6"))));
  CHECK(!game.is_capture(require_value(game.read_uci("e5e6"))));
  CHECK(!game.is_capture(Move(0, 63)));
  require_value(game.play("Nf3"));
  CHECK(std::pair(game.halfmove_clock(), game.move_number()) == std::pair(1U, 3U));
  CHECK(game.payoff(white) == 0);
  require_value(game.resign(black));
  CHECK(std::array{game.payoff(white), game.payoff(black), game.payoff(2)} == std::array{1, -1, 0});

  AnyGame four = make_game("four");
  require_value(four.resign(2));
  CHECK(std::array{four.payoff(0), four.payoff(2)} == std::array{0, -1});
}
