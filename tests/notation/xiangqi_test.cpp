#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/records.hpp"

using namespace anychess;

namespace {

StringList replay_xiangqi(const std::string& text) { return replay_games(text, {"xiangqi"}); }

StringList get_expected_replay(std::string_view moves) {
  const AnyGame game = make_game("xiangqi", "", moves);
  return {std::to_string(game.history().size()) + ' ' + game.fen()};
}

}  // namespace

TEST_CASE("Xiangqi's SAN and WXF are Fairy-Stockfish's") {
  for (const StringList& row : read_table("notation/xiangqi.tsv")) {
    INFO(row[0] << ' ' << row[3]);
    const AnyGame game = make_game("xiangqi", row[0]);
    const Move move = require_value(game.read_uci(row[1]));
    CHECK(game.to_san(move) == row[2]);
    CHECK(replay_xiangqi("[FEN \"" + row[0] + "\"] 1. " + row[3] + " *") ==
          StringList{"1 " + make_game("xiangqi", row[0], row[1]).fen()});
  }
}

TEST_CASE("Chinese moves name pieces on one file by their order") {
  const AnyGame game = make_game("xiangqi", "3k5/9/2P1P4/2P1P4/4P4/R8/9/9/R8/5K3 w");
  for (const StringList& row : std::vector<StringList>{{"前车平八", "a5b5"},
                                                       {"後俥進一", "a2a3"},
                                                       {"+R.8", "a5b5"},
                                                       {"r-+1", "a2a3"},
                                                       {"中五平四", "e7f7"},
                                                       {"前七平八", "c8b8"},
                                                       {"四兵平八", "c8b8"},
                                                       {"帥四進一", "f1f2"}})
    CHECK(game.to_uci(require_value(game.read_san(row[0]))) == row[1]);
  CHECK(get_error_code(game.read_san("车九平八")) == "ambiguous");
  CHECK(get_error_code(game.read_san("R1+1")) == "illegal");
}

TEST_CASE("The rank numbering of a xiangqi game is inferred from its legal moves") {
  const StringList expected = get_expected_replay("h3e3 h10g8 h1g3");
  for (const char* const text :
       {"1. h2e2 h9g7 2. h0g2", "1. H2-E2 H9-G7 2. H0-G2", "1. Che2 Hg7 2. Hg2",
        "1. h3e3 h10g8 2. h1g3", "1. Che3 Ng8 2. Hg3", "1. C2.5 h8+7 2. N2+3",
        "1. 炮二平五 馬8進7 2. 傌二進三", "[Format \"ICCS\"] 1. H3-E3 H10-G8 2. H1-G3"}) {
    INFO(text);
    CHECK(replay_xiangqi(text) == expected);
  }
  CHECK(replay_xiangqi("1. Ra2 *") == StringList{"0 error:ambiguous"});
  CHECK(replay_xiangqi("[Format \"ICCS\"] 1. Ra2 *") == get_expected_replay("a1a3"));
  CHECK(replay_games(rewrite_games("[Game \"Chinese Chess\"][Format \"WXF\"] 1. R9+1 *")) ==
        get_expected_replay("a1a2"));
  CHECK(replay_xiangqi("1. h2e2 h9g7 2. h0h5") == StringList{"2 error:illegal"});
}
