#include <anychess/core/words.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

TEST_CASE("UCI moves are read, written and played as other programs do") {
  for (const std::string variant : {"chess", "knight", "capablanca"}) {
    for (const StringList& row : read_table("notation/" + variant + ".tsv", false)) {
      INFO(row[0] << ' ' << row[1]);
      AnyGame game = make_game(variant, row[0]);
      CHECK(game.to_uci(require_value(game.read_uci(row[1]))) == row[1]);
      require_value(game.play(row[1]));
      CHECK(game.fen() == row[3]);
    }
  }
}

TEST_CASE("Invalid UCI moves are rejected with a cause") {
  for (const StringList& row : read_table("inputs/uci.tsv")) {
    INFO(row[0]);
    CHECK(get_error_code(make_game(row[1], row[2]).read_uci(row[3])) ==
          (row[4].starts_with("error:") ? row[4].substr(6) : "none"));
  }
  const AnyGame game = make_game("chess");
  for (const char* text : {"", "e2e9", "e2e4x", "e2e4 e7e5", "e2:1e4:1"})
    CHECK(get_error_code(game.read_uci(text)) == "syntax");
  CHECK(get_error_code(game.read_uci("N@e4")) == "illegal");
  CHECK(game.to_uci(require_value(game.read_uci(" E2E4\r\n"))) == "e2e4");
}

TEST_CASE("Castling is the king's step in chess, and goes to the rook in Chess960") {
  const std::string fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
  for (const char* text : {"e1g1", "e1h1"}) {
    CHECK(make_game("chess", fen).to_uci(require_value(make_game("chess", fen).read_uci(text))) ==
          "e1g1");
    CHECK(make_game("chess960", fen)
              .to_uci(require_value(make_game("chess960", fen).read_uci(text))) == "e1h1");
  }
}

TEST_CASE("Any whitespace separates a list of moves") {
  CHECK(split_words(" e2e4\xC2\xA0"
                    "e7e5\r\n\tg1f3 ") == std::vector<std::string_view>{"e2e4", "e7e5", "g1f3"});
}
