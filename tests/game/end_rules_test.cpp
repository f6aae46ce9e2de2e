#include <anychess/engine/engine.hpp>
#include <anychess/variants/gardner.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

bool is_timeout_drawn(AnyGame game, Player player) {
  (void)game.time_out(player);
  return game.outcome().drawn();
}

std::string repeat_moves(std::string_view moves, unsigned count) {
  std::string text;
  while (count-- > 0) text.append(moves).append(" ");
  return text;
}

constexpr Rules no_repeats_rules{.board = gardner_rules.board,
                                 .pieces = gardner_rules.pieces,
                                 .start = gardner_rules.start,
                                 .end_rules = {.move_count = 0,
                                               .automatic_move_count = 6,
                                               .repetition_count = 2,
                                               .repetition_result = RepetitionResult::mover_loses}};

struct OnlyWhiteWins {
  void on(event::Material auto e) const { e.cannot_win(black); }
};

struct NoRepeats : Variant<no_repeats_rules, OnlyWhiteWins> {};

}  // namespace

TEST_CASE("Dead draws and timeouts are those of each variant's home site") {
  for (const StringList& row : read_table("endings/material.tsv")) {
    INFO(row[0] << ' ' << row[1]);
    const AnyGame game = make_game(row[0], row[1]);
    CHECK((game.outcome().status == Status::insufficient_material) == (row[2] == "1"));
    CHECK(is_timeout_drawn(game, black) == (row[3] == "1"));
    CHECK(is_timeout_drawn(game, white) == (row[4] == "1"));
  }
}

TEST_CASE("A perpetual check or chase loses in xiangqi") {
  for (const StringList& row : read_table("endings/xiangqi.tsv")) {
    INFO(row[0] << ' ' << row[1]);
    const AnyGame game = make_game("xiangqi", row[0], row[1]);
    CHECK(game.payoff(white) == std::stoi(row[2]));
    CHECK(game.outcome().reason.starts_with("perpetual ch") == (row[2] != "0"));
  }
}

TEST_CASE("Each variant has its own move-count rule") {
  const auto get_status = [](std::string_view variant, const std::string& fen, unsigned clock) {
    return make_game(variant, fen + " w - - " + std::to_string(clock) + " 200").outcome().status;
  };
  CHECK(get_status("crazyhouse", "4k3/8/8/8/8/8/8/R3K3", 300) == Status::ongoing);
  CHECK(get_status("shatranj", "4k3/q7/8/8/8/8/8/R3K3", 139) == Status::ongoing);
  CHECK(get_status("shatranj", "4k3/q7/8/8/8/8/8/R3K3", 140) == Status::claim_fifty);
  CHECK(get_status("shatranj", "4k3/q7/8/8/8/8/8/R3K3", 300) == Status::claim_fifty);
  CHECK(get_status("atomic", "4k3/8/8/8/8/8/8/Q3K3", 100) == Status::claim_fifty);
}

TEST_CASE("Xiangqi counts only ten checks towards its move-count rule") {
  // Red checks twelve times, from five files. Fairy-Stockfish allows the claim at ply 104.
  const std::string checks =
      "a9a10 e10e9 a10a9 e9e8 a9a8 e8e9 a8a9 e9e10 a9b9 i2i3 b9b10 e10e9 b10b9 e9e8 b9b8 e8e9 b8b9 "
      "e9e10 "
      "b9c9 i3i4 c9c10 e10e9 c10c9 e9e8 c9c8 e8e9 c8c9 e9e10";
  const auto get_status = [&](unsigned clock) {
    return make_game("xiangqi",
                     "4k4/R8/9/9/9/9/9/9/8r/3K5 w - - " + std::to_string(clock - 28) + " 60",
                     checks)
        .outcome()
        .status;
  };
  CHECK(get_status(103) == Status::ongoing);
  CHECK(get_status(104) == Status::claim_fifty);
}

TEST_CASE("A variant's own end rules hold in its games and its search") {
  auto game = require_value(Game<NoRepeats>::from_fen("k4/5/5/5/3RK w"));
  CHECK(is_timeout_drawn(AnyGame(game), white));
  CHECK_FALSE(is_timeout_drawn(AnyGame(game), black));
  for (const char* const move : {"Ke2", "Kb5", "Ke1"}) require_value(game.play(move));
  const Move repeating = require_value(game.read_san("Ka5"));
  Engine<NoRepeats> engine({.hash_megabytes = 1});
  CHECK(engine.search(game, {.depth = 1, .only = {repeating}}).lines.at(0).plies_to_win() == -1);
  require_value(game.play(repeating));
  CHECK(game.outcome() == Outcome{Status::variant_win, PlayerSet::of(white)});
  CHECK(std::string(game.outcome().reason) == "repetition");

  game = require_value(Game<NoRepeats>::from_fen("k4/5/5/5/3RK w - - 11 9"));
  CHECK(game.outcome().status == Status::ongoing);
  CHECK(engine.search(game, {.depth = 3}).lines.at(0).score == 0);
  require_value(game.play("Ke2"));
  CHECK(game.outcome().status == Status::seventyfive);
}

TEST_CASE("The search follows the built-in variants' end rules", "[long]") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 1});
  const auto get_score = [&](const AnyGame& game, unsigned depth) {
    return require_value(engine.search(game, {.depth = depth})).lines.at(0).score;
  };
  const std::string lost = "4k4/R8/9/9/9/9/9/7r1/8r/3K5 w";
  CHECK(get_score(make_game("xiangqi", lost), 12) < -max_evaluation);
  CHECK(get_score(make_game("xiangqi", lost,
                            repeat_moves("a9a10 e10e9 a10a9 e9e10", 1) + "a9a10 e10e9 a10a9"),
                  1) == win_score - 1);
  CHECK(get_score(make_game("crazyhouse", "6k1/5ppp/8/8/8/8/5PPP/6K1[NNB] w - - 120 95"), 2) > 300);
  CHECK(get_score(make_game("shatranj", "4k3/q7/8/8/8/8/8/RR2K3 w - - 110 95"), 2) > 300);
  CHECK(get_score(make_game("atomic", "8/2k5/8/8/8/5R2/8/6K1 w"), 4) == 0);
}

TEST_CASE("An outcome gives its reason") {
  for (const StringList& row : std::vector<StringList>{
           {"chess", "", "", ""},
           {"chess", "", "f3 e5 g4 Qh4", "checkmate"},
           {"chess", "", repeat_moves("Nf3 Nf6 Ng1 Ng8", 2), "threefold repetition"},
           {"3check", "4k3/8/8/8/8/8/8/K6R w - - 1+3 0 1", "Re1", "third check"},
           {"atomic", "3nk3/8/8/8/8/8/8/3RK2r w", "Rxd8", "king exploded"},
           {"shatranj", "4k3/q7/8/8/8/8/8/R3K3 w - - 140 99", "", "move-count rule"}})
    CHECK(std::string(make_game(row[0], row[1], row[2]).outcome().reason) == row[3]);
}

TEST_CASE("A Game accepts out-of-range squares, players and step counts") {
  Game<Gardner> game;
  require_value(game.play("b3"));
  CHECK_FALSE(game.piece_on(Gardner::square("z9")));
  CHECK(game.attackers_of(no_square).empty());
  CHECK(game.checkers(7).empty());
  CHECK(game.position_after(100) == game.position());
  CHECK(get_error_code(game.perform({static_cast<Action>(9)})) == "range");
  require_value(game.resign(black));
  CHECK(game.payoff(2) == 0);
}
