#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

std::string format_players(const Eliminations& eliminated) {
  std::string letters;
  for (const Player player : eliminated)
    letters.append(letters.empty() ? "" : ",").push_back("RBYG"[player]);
  return letters.empty() ? "-" : letters;
}

/// A FEN4 with no castling rights, from its fourteen ranks.
std::string make_fen(std::string_view turn, std::string_view board) {
  return std::string(turn) + "-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-" + std::string(board);
}

}  // namespace

TEST_CASE("Four-player moves give the expected eliminations, and undo exactly", "[perft]") {
  for (const StringList& row : read_table("four/transitions.tsv")) {
    INFO(row[0]);
    AnyGame game = make_game("four", row[1]);
    const Key key = game.key();
    CHECK(format_players(require_value(game.play(row[2]))) == row[4]);
    CHECK(game.fen() == row[3]);
    CHECK(game.key() == make_game("four", row[3]).key());
    CHECK(format_players(require_value(game.undo()).eliminated) == row[4]);
    CHECK(game.fen() == row[1]);
    CHECK(game.key() == key);
  }
}

TEST_CASE("A player may resign in turn or out of it") {
  AnyGame game = make_game("four");
  const std::string start = game.fen();
  CHECK(format_players(require_value(game.resign(1))) == "B");
  CHECK(game.turn() == 0);
  CHECK(game.fen().find("bP") == std::string::npos);
  CHECK(get_error_code(game.resign(1)) == "illegal");
  CHECK(get_error_code(game.resign(4)) == "illegal");
  require_value(game.resign(0));
  CHECK(game.turn() == 2);
  require_value(game.resign(2));
  CHECK(game.outcome() == Outcome{Status::last_standing, PlayerSet::of(3)});
  CHECK(game.legal_moves().empty());
  CHECK(get_error_code(game.resign(3)) == "illegal");
  for (int step = 0; step < 3; ++step) require_value(game.undo());
  CHECK(game.fen() == start);
}

TEST_CASE("A resignation that causes a checkmate eliminates both players in one step") {
  // Blue's knight blocks Yellow's rook from Red's king.
  AnyGame game = make_game(
      "four",
      make_fen("R", "3,yK,10/14/14/14/14/14/bK,12,gK/14/14/14/14/14/10,yR,3/3,rK,3,bN,2,yR,3"));
  CHECK(format_players(require_value(game.resign(1))) == "B,R");
  CHECK(game.turn() == 2);
  require_value(game.undo());
  CHECK(game.eliminated().empty());
}

TEST_CASE("In Teams, taking a king or resigning decides the game for both partners") {
  constexpr PlayerSet red_and_yellow = PlayerSet::of(0) | PlayerSet::of(2);
  AnyGame game =
      make_game("four-teams",
                make_fen("R", "3,yK,10/14/14/14/14/14/bK,4,rR,7,gK/14/14/14/14/14/14/3,rK,6,bR,3"));
  REQUIRE(game.in_check());
  CHECK(format_players(require_value(game.play("f8a8"))) == "B");
  CHECK(game.outcome() == Outcome{Status::king_captured, red_and_yellow});
  CHECK(game.piece_on(find_square(game.rules().board, "k1")));
  CHECK(game.legal_moves().empty());
  require_value(game.undo());
  require_value(game.resign(3));
  CHECK(game.outcome() == Outcome{Status::resignation, red_and_yellow});
}

TEST_CASE("Four players repeat a position in whole rounds") {
  constexpr std::string_view knight_cycle = "e1f3 a5c6 e14f12 n5l6 f3e1 c6a5 f12e14 l6n5 ";
  const std::string twice = std::string(knight_cycle) + std::string(knight_cycle);
  CHECK(make_game("four", "", knight_cycle).outcome().status == Status::ongoing);
  CHECK(make_game("four", "", twice).outcome().status == Status::claim_threefold);
}

TEST_CASE("Fifty moves are fifty plies for each active player") {
  const auto get_status = [](std::string_view clock) {
    const std::string fen = "R-0,1,0,0-0,0,0,0-0,0,0,0-0,0,0,0-" + std::string(clock) +
                            "-3,yK,10/14/14/14/14/14/13,gK/14/14/14/14/14/14/3,rK,1,rR,8";
    return make_game("four", fen).outcome().status;
  };
  CHECK(get_status("149") == Status::ongoing);
  CHECK(get_status("150") == Status::claim_fifty);
  CHECK(get_status("225") == Status::seventyfive);
}
