// Hexagons, bent riders, turn schedules, transfers and points, with each other and with modules.
#include <anychess/core/random.hpp>

#include "support/ini.hpp"

using namespace anychess;

namespace {

constexpr std::string_view three_player_hexagon =
    "boardSize = hex-5\nplayers = r:north b:south-east y:south-west\neliminatePlayers = true\n"
    "startFen = R-0,0,0-0,0,0-0,0,0-0,0,0-0-(rotated rKe1 rNd1 rRf1 rBe2 rPd2 rPf2)\n";
constexpr std::string_view scored_keys =
    "eliminatedPieces = walking\npiecePoints = p:1 n:3 b:5 r:5 q:9\n";

void check_text_laws(const AnyVariant& variant, std::uint64_t seed, std::size_t game_count) {
  CHECK(require_value(get_builtin_variants().law_checker.check(
      variant, {.seed = seed, .games = game_count, .plies = 40})));
}

void check_text_laws(std::string_view keys) {
  INFO(keys);
  check_text_laws(require_value(load_text(std::string("[test:raazuvaa]\n").append(keys))), 1, 4);
}

}  // namespace

TEST_CASE("The laws hold for hexagons with three players") {
  check_text_laws(three_player_hexagon);
  check_text_laws(std::string(three_player_hexagon).append(scored_keys));
}

TEST_CASE("The laws hold for bent riders in three dimensions") {
  check_text_laws(
      "boardSize = 4x5x3\ncustomPiece1 = g:{2}>{1}0\ncustomPiece2 = m:{1}^{1}0\n"
      "startFen = (mirrored Ka1:1 Gb1:1 Mc1:2 Rd1:1 P*2:1) w\n");
}

TEST_CASE("The laws hold for double moves with drops") {
  check_text_laws("turnMoves = 2\npieceDrops = true\ncapturesToHand = true\n");
}

TEST_CASE("A promoted piece keeps its mark when it captures a king") {
  const std::string text =
      std::string("[test:raazuvaa]\npieceDrops = true\ncapturesToHand = true\n")
          .append(three_player_hexagon);
  const AnyGame game =
      play_text(text, "R-0,0,0-0,0,0-0,0,0-0,0,0-0-yK/3/5/7/9/9/9/4,bK,4/rK,3,rR~,4", "e1e2");
  CHECK(game.eliminated() == PlayerSet::of(1));
  CHECK(game.fen().contains("rR~"));
}

TEST_CASE("The laws hold for random mixtures of rules", "[long]") {
  constexpr auto boards = std::to_array<std::string_view>(
      {"boardSize = 6x6\nstartFen = (mirrored Ra1 Nb1 Qc1 Kd1 Be1 Rf1 P*2) w\n",
       "boardSize = 6x6\nwrapAxes = 1\nstartFen = (rotated Ra1 Nb1 Kd1 Be1 P*2) w\n",
       "boardSize = hex-4\nstartFen = (mirrored Kd1 Nc1 Re1 Bd2 Pc2 Pe2) w\n",
       "boardSize = 4x6x2\nstartFen = (mirrored Ra1:1 Nb1:1 Kc1:1 Bd1:2 P*2:*) w\n",
       "boardSize = 5x6x2\npieceAxes = 1 2\ntransferAxis = 3\nenPassantRegion = -\n"
       "startFen = (mirrored Ra1:1 Nb1:1 Kc1:1 Bd1:1 P*2:1) w\n",
       three_player_hexagon,
       "boardSize = 7x7\nplayers = r:north b:east y:south g:west\neliminatePlayers = true\n"
       "startFen = R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-(rotated rKd1 rNc1 rRe1 rPd2 rPe2)\n"});
  constexpr auto rules = std::to_array<std::string_view>(
      {"customPiece1 = n:{2}>{1}0{2}\n", "customPiece2 = b:{1}>{2}0\n",
       "customPiece3 = r:{1}2~{1}\n", "turnMoves = 1 2 2\n",
       "turnMoves = 1\nturnMovesIncrement = 1\n", "pieceDrops = true\ncapturesToHand = true\n",
       "mustCapture = true\n", "checkCounting = true\n", "checking = false\n",
       "flagPiece = k\nflagRegion = relative *4\n",
       "extinctionValue = loss\nextinctionPieceTypes = n\nextinctionPseudoRoyal = true\n",
       "blastOnCapture = true\n", "wallingRule = past\n", "pass = true\n",
       "petrifyOnCaptureTypes = r\n", "mutuallyImmuneTypes = p\n", scored_keys});
  const char* const setting = std::getenv("ANYCHESS_MIXTURE_COUNT");
  const std::uint64_t mixture_count = setting != nullptr ? std::stoul(setting) : 60;
  std::uint64_t loaded_count = 0;
  for (std::uint64_t seed = 0; seed < mixture_count; ++seed) {
    Random random(seed);
    std::string text = std::string("[test:raazuvaa]\n").append(boards[seed % boards.size()]);
    for (const std::string_view keys : rules)
      if (random.next_below(6) == 0) text += keys;
    INFO(text);
    // The loader rejects combinations that have no meaning.
    const Result<AnyVariant> variant = load_text(text);
    if (!variant) continue;
    ++loaded_count;
    check_text_laws(*variant, seed, 2);
  }
  CHECK(loaded_count > mixture_count / 2);
}
