// SFEN and USI moves.
#include <anychess/notation/usi.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

TEST_CASE("SFEN is read and written") {
  CHECK(to_sfen(make_game("shogi")) ==
        "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1");
  const std::string sfen =
      "8l/1l+R2P3/p2pBG1pp/kps1p4/Nn1P2G2/P1P1P2PP/1PS6/1KSG3+r1/LN2+p3L w Sbgn3p 124";
  const AnyGame game = make_game("shogi", sfen);
  CHECK(game.turn() == black);
  CHECK(game.count_in_pocket({black, game.rules().kind_of('P')}) == 3);
  CHECK(to_sfen(game) == sfen);
}

TEST_CASE("USI moves are read and written") {
  AnyGame game = make_game("shogi");
  for (const std::string& usi : split("7g7f 3c3d 8h2b+ 3a2b B*5e", " ")) {
    const Move move = require_value(game.read_uci(usi));
    CHECK(to_usi(game, move) == usi);
    require_value(game.play(move));
  }
  CHECK(game.key() == make_game("shogi", "", "c3c4 g7g6 b2h8+ g9h8 B@e5").key());
  CHECK(get_error_code(game.read_uci("0a1b")) != "none");
}

TEST_CASE("A plus sign after two squares is a promotion where one is legal, and else a check") {
  const AnyGame game = make_game("shogi", "", "c3c4 g7g6");
  const auto read_as_san = [&](std::string_view text) {
    return game.to_san(require_value(game.read_move(text)));
  };
  for (const char* const text : {"b2h8+", " b2h8+ ", "b2h8++", "b2h8+!?", "8h2b+"})
    CHECK(read_as_san(text) == "Bxh8=H");
  for (const char* const text : {"b2h8", "Bxh8+", "Bb2h8+"}) CHECK(read_as_san(text) == "Bxh8");
  CHECK(read_as_san("b2c3+") == "Bc3");
}

TEST_CASE("Shogi has the published counts", "[long]") {
  CHECK(make_game("shogi").perft(5) == 19'861'490);
  CHECK(make_game("shogi", "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1").perft(3) ==
        53'393'368);
}
