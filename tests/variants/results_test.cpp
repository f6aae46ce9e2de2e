// Game results, which perft does not cover.
#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

std::string format_result(std::string_view variant, std::string_view fen,
                          std::string_view moves = "") {
  const Outcome outcome = make_game(variant, fen, moves).outcome();
  const char* const winner = outcome.winners.contains(white)   ? " white"
                             : outcome.winners.contains(black) ? " black"
                                                               : "";
  return std::string(to_string(outcome.status)) + winner;
}

}  // namespace

TEST_CASE("Antichess is won by having no pieces or no move") {
  CHECK(format_result("antichess", "8/8/8/8/8/8/r7/R7 w", "a1a2") == "variant-win black");
  CHECK(format_result("antichess", "8/8/8/8/8/p7/P7/8 w") == "stalemate white");
}

TEST_CASE("Stalemate loses in xiangqi and shatranj") {
  CHECK(format_result("xiangqi", "3k5/R8/9/9/9/9/9/9/9/4K4 b") == "stalemate white");
  CHECK(format_result("shatranj", "k7/1R6/1K6/8/8/7p/7P/8 b") == "stalemate white");
}

TEST_CASE("A bared king loses unless it bares the other at once") {
  CHECK(format_result("shatranj", "k7/n7/8/8/8/8/8/RN2K3 w", "a1a7") == "variant-win white");
  CHECK(format_result("shatranj", "k7/n7/8/8/8/8/8/R3K3 w", "a1a7") == "ongoing");
  CHECK(format_result("shatranj", "k7/n7/8/8/8/8/8/R3K3 w", "a1a7 a8b8") == "variant-win white");
  CHECK(format_result("shatranj", "k7/n7/8/8/8/8/8/R3K3 w", "a1a7 a8a7") ==
        "insufficient-material");
}

TEST_CASE("A king in the centre, or a third check, wins") {
  CHECK(format_result("kingofthehill", "8/8/4k3/8/8/8/8/K7 b", "e6d5") == "variant-win black");
  CHECK(format_result("3check", "4k3/8/8/8/8/8/8/K6R w - - 2+3 0 1", "h1e1") == "ongoing");
  CHECK(format_result("3check", "4k3/8/8/8/8/8/8/K6R w - - 1+3 0 1", "h1e1") ==
        "variant-win white");
}

TEST_CASE("Black may draw the race with one last move") {
  const std::string fen = "8/k5K1/8/8/8/8/8/8 w";
  CHECK(format_result("racingkings", fen, "g7g8") == "ongoing");
  CHECK(format_result("racingkings", fen, "g7g8 a7a8") == "variant-draw");
  CHECK(format_result("racingkings", fen, "g7g8 a7a6") == "variant-win white");
  CHECK(format_result("racingkings", fen, "g7g6 a7a8") == "variant-win black");
  CHECK(format_result("racingkings", "8/6K1/k7/8/8/8/8/8 w", "g7g8") == "variant-win white");
}

TEST_CASE("The horde loses with its last piece, and wins by mate") {
  CHECK(format_result("horde", "k7/P7/8/8/8/8/8/8 b", "a8a7") == "variant-win black");
  CHECK(format_result("horde", "k7/7R/8/8/8/8/8/6R1 w", "g1g8") == "checkmate white");
}

TEST_CASE("An exploded king loses, even if the other was in check") {
  const std::string fen = "3nk3/8/8/8/8/8/8/3RK2r w";
  CHECK(format_result("atomic", fen, "d1d8") == "king-captured white");
  CHECK(format_result("atomic", make_game("atomic", fen, "d1d8").fen()) == "king-captured white");
}

TEST_CASE("A promoted piece enters the pocket as a pawn") {
  CHECK(make_game("crazyhouse", "1r5k/P7/8/8/8/8/8/7K w", "a7a8q b8a8").fen() ==
        "r6k/8/8/8/8/8/8/7K[p] w - - 0 2");
  CHECK(make_game("crazyhouse", "7k/8/8/8/8/8/8/R~3K3 w Q", "e1c1").fen() ==
        "7k/8/8/8/8/8/8/2KR~4[] b - - 1 1");
}

TEST_CASE("Rays wrap around the cylinder, but do not return to their origin") {
  const AnyGame game = make_game("cylinder", "4k3/8/8/p7/7P/8/1R6/4K3 b", "a5a4");
  CHECK(format_legal_moves(game, "b2") ==
        "b2a2 b2b1 b2b3 b2b4 b2b5 b2b6 b2b7 b2b8 b2c2 b2d2 b2e2 b2f2 b2g2 b2h2");
  CHECK(format_legal_moves(make_game("cylinder", "4k3/8/8/8/p7/8/7P/4K3 w", "h2h4"), "a4") ==
        "a4a3 a4h3");
}
