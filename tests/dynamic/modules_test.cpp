// The rule modules on other boards, with more players, and in combination.
#include "support/ini.hpp"

using namespace anychess;

namespace {

constexpr auto module_boards = std::to_array<std::string_view>(
    {"boardSize = 6x6\nwrapAxes = 1\nstartFen = rnqknr/pppppp/6/6/PPPPPP/RNQKNR w\n",
     "boardSize = 4x5x2\nstartFen = rnkb/pppp/4/4/4//4/4/4/PPPP/RNKB w\n",
     "boardSize = 7x7\nplayers = r:north b:east y:south\neliminatePlayers = true\n"
     "startFen = R-0,0,0-0,0,0-0,0,0-0,0,0-0-2,yR,yK,yN,2/2,yP,yP,yP,2/bN,bP,5/bK,bP,5/bR,bP,5/"
     "2,rP,rP,rP,2/2,rN,rK,rR,2\n",
     "boardSize = 7x7\nplayers = r:north b:east y:south g:west\nteams = ry bg\n"
     "startFen = R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-x,1,yR,yK,yN,1,x/2,yP,yP,yP,2/bN,bP,3,gP,gR/"
     "bK,bP,3,gP,gK/bR,bP,3,gP,gN/2,rP,rP,rP,2/x,1,rN,rK,rR,1,x\n"});

constexpr auto module_keys = std::to_array<std::string_view>(
    {"pieceDrops = true\ncapturesToHand = true\n", "mustCapture = true\n", "checkCounting = true\n",
     "flagPiece = n\nflagRegion = relative *4\n", "checking = false\n",
     "extinctionValue = loss\nextinctionPieceTypes = n\n",
     "commoner = k\nblastOnCapture = true\nextinctionValue = loss\nextinctionPieceTypes = k\n"
     "extinctionPseudoRoyal = true\n",
     "pieceDrops = true\ncapturesToHand = true\nmustCapture = true\ncheckCounting = true\n"
     "flagRegion = relative *5\n"});

constexpr auto family_keys = std::to_array<std::string_view>(
    {"pass = true\nmaterialCounting = unweighted\n", "wallingRule = duck\n",
     "wallingRule = arrow\n", "petrifyOnCaptureTypes = nr\nmutuallyImmuneTypes = p\n",
     "gold = g\npromotedPieceType = n:g r:q\npromotionRegion = relative *4 *5\npieceDrops = true\n"
     "capturesToHand = true\ndropNoDoubled = p\nmustDrop = true\n",
     "promotedPieceType = n:b\npieceDemotion = true\nmandatoryPiecePromotion = true\n"
     "promotionLimit = q:1\n",
     "extinctionValue = loss\nextinctionPieceTypes = n\nextinctionPseudoRoyal = true\n",
     "commoner = k\nextinctionValue = loss\nextinctionPieceTypes = kr\nextinctionPseudoRoyal = "
     "true\n"
     "dupleCheck = true\n",
     "makpongRule = true\nconnectN = 4\n"});

void check_laws_on_each_board(std::span<const std::string_view> key_lists) {
  for (const std::string_view board : module_boards) {
    for (const std::string_view keys : key_lists) {
      const std::string text = std::string("[test:raazuvaa]\n").append(board).append(keys);
      INFO(text);
      CHECK(require_value(get_builtin_variants().law_checker.check(require_value(load_text(text)),
                                                                   {.games = 2, .plies = 24})));
    }
  }
}

}  // namespace

TEST_CASE("The laws hold for each module on each kind of board") {
  check_laws_on_each_board(module_keys);
}

TEST_CASE("The laws hold for passes, walls, promotion and royalty on each kind of board",
          "[long]") {
  check_laws_on_each_board(family_keys);
}

TEST_CASE("A goal region ends a game of four players for a team") {
  const std::string text =
      std::string("[test:raazuvaa]\n").append(module_boards[3]).append(module_keys[3]);
  CHECK(!play_text(text, "", "c1b3").outcome().over());
  const Outcome outcome = play_text(text, "", "d2d3 a5c4 e7f5 g3e4").outcome();
  CHECK(!outcome.over());
  const Outcome won = play_text(text, "", "d2d3 a5c4 e7f5 g3e4 c2c3 c4d6").outcome();
  CHECK(won.status == Status::variant_win);
  CHECK(won.winners == (PlayerSet::of(1) | PlayerSet::of(3)));
}

TEST_CASE("Flying generals do not change the moves of a piece that rides on the same lines") {
  // From Fairy-Stockfish.
  CHECK(
      play_text("[test:chess]\nflyingGeneral = true", "3k4/8/8/8/8/8/8/R3K3 w - - 0 1").perft(2) ==
      37);
}

TEST_CASE("An explosion in three dimensions reaches the next level") {
  const std::string text =
      std::string("[test:raazuvaa]\n").append(module_boards[1]).append(module_keys[6]);
  AnyGame game = play_text(text, "3k/4/4/bp2/4//4/n3/n3/4/R2K w - - 0 1");
  for (const Move move : game.legal_moves())
    if (game.is_capture(move)) {
      require_value(game.play(move));
      break;
    }
  CHECK(game.fen() == "3k/4/4/1p2/4//4/4/4/4/3K b - - 0 1");
}
