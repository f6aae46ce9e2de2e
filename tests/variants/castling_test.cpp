// Castling with the king or rooks on other squares than in the variant's start position.
#include <anychess/records/saved_game.hpp>
#include <anychess/variants/chess.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/records.hpp"

using namespace anychess;

namespace {

std::string make_pgn(const std::string& variant, const std::string& fen, const std::string& moves) {
  return "[Variant \"" + variant + "\"]\n[FEN \"" + fen + "\"]\n\n" + moves + " *";
}

}  // namespace

TEST_CASE("Shuffled starts give Fairy-Stockfish's counts") {
  for (const StringList& row : read_table("perft/shuffled.tsv")) {
    INFO(row[0] << ' ' << row[1]);
    const AnyGame game = make_game(row[0] + "960", row[1]);
    CHECK(game.perft(static_cast<unsigned>(std::stoul(row[2]))) == std::stoull(row[3]));
    CHECK(replay_games(make_pgn(row[0], row[1], "")) == StringList{"0 " + game.fen()});
  }
}

TEST_CASE("A shuffled game keeps its castling when it is saved or written") {
  const AnyGame game =
      make_game("Atomic 960", "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq", "O-O");
  CHECK(game.variant_name() == "atomic960");
  CHECK(game.to_uci(require_value(game.read_san("O-O-O"))) == "f8b8");
  CHECK(require_value(load_game(require_value(save_game(game)), get_builtin_catalogue()))
            .game.fen() == game.fen());
  Pgn pgn(get_builtin_catalogue());
  const std::string text = require_value(pgn.write(require_value(pgn.record(game))));
  CHECK(text.find("[Variant \"Atomic960\"]") != std::string::npos);
  CHECK(replay_games(text) == StringList{"1 1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 b kq - 1 1"});

  const auto typed =
      require_value(Game<Chess>::from_fen("4k3/8/8/8/8/8/8/1R3K2 w Q", CastlingMode::detect));
  CHECK(require_value(load_game<Chess>(require_value(save_game(typed)))).game.position() ==
        typed.position());
}

TEST_CASE("A replay keeps a right whose king and rook are on the back rank, or rejects the game") {
  const std::string fen = "4k3/8/8/8/8/8/8/1R3K2 w Q - 0 1";
  const std::string text = "[FEN \"" + fen + "\"] 1. O-O-O *";
  CHECK(replay_games(text) == StringList{"1 4k3/8/8/8/8/8/8/2KR4 b - - 1 1"});
  PgnReader reader = PgnReader::of(text);
  const PgnText& game = *reader.next();
  CHECK(require_value(Pgn(get_builtin_catalogue()).read(game)).variant == "chess960");
  CHECK(Pgn::of<Chess>().replay(game));
  CHECK(make_game("chess", fen).fen() == "4k3/8/8/8/8/8/8/1R3K2 w - - 0 1");
  CHECK(replay_games("[Variant \"Teams\"][StartFen4 \"R-0,0,0,0-1,0,0,0-0,0,0,0-0,0,0,0-0-"
                     "3,yK,10/14/14/14/14/14/bK,12,gK/14/14/14/14/14/14/4,rK,5,rR,3\"]") ==
        StringList{"0 error:fen"});
}

TEST_CASE("A king on the e-file castles as in Embassy chess, unless the start is shuffled") {
  const std::string fen = "r3k4r/10/10/10/10/10/10/R3K4R w KQkq - 0 1";
  CHECK(make_game("capablanca", fen, "O-O O-O-O")
            .fen()
            .starts_with("1kr6r/10/10/10/10/10/10/R5RK2 w - "));
  CHECK(make_game("caparandom", fen, "O-O O-O-O")
            .fen()
            .starts_with("2kr5r/10/10/10/10/10/10/R6RK1 w - "));
}

TEST_CASE("In FICS's wild/0, O-O is with the nearer rook") {
  CHECK(replay_games(
            make_pgn("wild/0", "r2k3r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1", "O-O O-O")) ==
        StringList{"2 1kr4r/pppppppp/8/8/8/8/PPPPPPPP/R4RK1 w - - 2 2"});
}

TEST_CASE("In giveaway, FEN names the king that castles if it is not the first") {
  const AnyGame game = make_game("giveaway960", "k7/8/8/8/8/8/1K6/4K2R w K", "b2b1 a8a7");
  REQUIRE(game.fen() == "8/k7/8/8/8/8/8/1K2K2R w EK - 2 2");
  CHECK(make_game("giveaway960", game.fen(), "O-O").fen() == "8/k7/8/8/8/8/8/1K3RK1 b - - 3 2");
}

TEST_CASE("A promoted rook keeps its mark when it castles from a shuffled start") {
  CHECK(make_game("crazyhouse960", "7k/8/8/8/8/8/8/R~5K1 w A", "O-O-O").fen() ==
        "7k/8/8/8/8/8/8/2KR~4[] b - - 1 1");
}
