#include <anychess/notation/fen.hpp>
#include <anychess/notation/san.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

std::string parse_to_uci(const AnyGame& game, std::string_view san,
                         Reading reading = Reading::forgiving) {
  const auto move = game.read_san(san, reading);
  return move ? game.to_uci(*move) : "error:" + get_error_code(move);
}

std::string convert_to_san(const AnyGame& game, std::string_view uci) {
  return game.to_san(require_value(game.read_uci(uci)));
}

inline constexpr Rules wide_rules{
    .board = grid(30, 3), .pieces = {king, rook}, .start = "k29/30/R28K w"};

}  // namespace

TEST_CASE("Common SAN variations are parsed") {
  for (const StringList& row : read_table("inputs/san.tsv")) {
    INFO(row[0]);
    CHECK(parse_to_uci(make_game(row[1], row[2]), row[3]) == row[4]);
  }
  const AnyGame game = make_game("chess", "r3k3/1P6/8/3pP3/8/8/8/R3K1NR w KQq d6");
  for (const StringList& row : std::vector<StringList>{{"O\u2013O\u2013O", "e1c1"},
                                                       {"OOO", "e1c1"},
                                                       {"e1c1", "e1c1"},
                                                       {"Kc1", "error:illegal"},
                                                       {"g1f3", "g1f3"},
                                                       {"Rg1f3", "error:illegal"},
                                                       {"N1f3", "g1f3"},
                                                       {"\ufeff\u265e\ufe0ff3\u00a0", "g1f3"},
                                                       {"e\u00d7d6ep", "e5d6"},
                                                       {"e:d6", "e5d6"},
                                                       {"exd6+ e.p.", "e5d6"},
                                                       {"d6", "error:illegal"},
                                                       {"bxa8/\u2655", "b7a8q"},
                                                       {"b8b", "b7b8b"},
                                                       {"b8=X", "error:syntax"},
                                                       {"Nf3=Q", "error:illegal"},
                                                       {"N f3", "error:syntax"},
                                                       {"Nxxf3", "error:syntax"},
                                                       {"N1gf3", "error:syntax"},
                                                       {"Nf0", "error:syntax"},
                                                       {"Nf3\xe9", "error:syntax"},
                                                       {"nf3", "error:syntax"},
                                                       {"", "error:syntax"},
                                                       {"O-O-O-O", "error:syntax"},
                                                       {"O-O-", "error:syntax"},
                                                       {"N@f3", "error:illegal"},
                                                       {std::string(70000, 'e'), "error:length"}}) {
    INFO(row[0].substr(0, 20));
    CHECK(parse_to_uci(game, row[0]) == row[1]);
  }
}

TEST_CASE("SAN is written as other programs write it, and only that is strict") {
  for (const std::string variant : {"chess", "knight", "capablanca"}) {
    for (const StringList& row : read_table("notation/" + variant + ".tsv", false)) {
      INFO(row[0]);
      const AnyGame game = make_game(variant, row[0]);
      CHECK(convert_to_san(game, row[1]) == row[2]);
      CHECK(parse_to_uci(game, row[2], Reading::strict) == row[1]);
      CHECK(parse_to_uci(game, row[2] + '!', Reading::strict) == "error:syntax");
    }
  }
  for (const StringList& row : read_table("inputs/uci.tsv"))
    if (!row[4].starts_with("error:"))
      CHECK(convert_to_san(make_game(row[1], row[2]), row[3]) == row[4]);
}

TEST_CASE("SAN has forms for other boards and rules") {
  const AnyGame crazyhouse = make_game("crazyhouse", "4k3/8/8/8/8/8/8/4K3[PN] w");
  CHECK(convert_to_san(crazyhouse, "N@f6") == "N@f6+");
  CHECK(parse_to_uci(crazyhouse, "@e4") == "P@e4");

  const AnyGame xiangqi = make_game("xiangqi", "", "h3e3");
  CHECK(convert_to_san(xiangqi, "h10g8") == "Hg8");
  CHECK(parse_to_uci(xiangqi, "Hg8") == "h10g8");
  CHECK(parse_to_uci(xiangqi, "Ce8") == "error:ambiguous");

  // Two pawns of the a-file reach this square, one along the ranks and one along the levels.
  const AnyGame raumschach =
      make_game("raumschach", "", "a2:2a3:2 a4:4a3:4 a2:1a2:2 b4:4b3:4 a2:2a2:3 c4:4c3:4");
  CHECK(convert_to_san(raumschach, "a3:2a3:3") == "a3:2a3:3");
  CHECK(parse_to_uci(raumschach, "aa3:3") == "error:ambiguous");
  CHECK(convert_to_san(raumschach, "b2:2b3:2") == "b3:2");

  CHECK(convert_to_san(make_game("berolina"), "d2e3") == "de3");
  CHECK(make_game("chess").to_lan(require_value(make_game("chess").read_uci("g1f3"))) == "Ng1-f3");
  const AnyGame teams = make_game("four-teams", "", "h2h3 b7c7 g13g12 m8l8");
  CHECK(convert_to_san(teams, "g1m7") == "Qg1xm7+");
  CHECK(parse_to_uci(teams, "Qg1xQm7") == "error:illegal");
}

TEST_CASE("On a wide board, x is a file as well as a capture") {
  using Wide = Variant<wide_rules>;
  const auto position = require_value(read_fen<Wide>("1k28/R22r6/23R5K w"));
  for (const StringList& row : std::vector<StringList>{{"a2x2", "Ra2xx2"},
                                                       {"x1x2", "Rx1xx2"},
                                                       {"x1w1", "Rw1"},
                                                       {"x1ab1", "Rab1"},
                                                       {"ad1ac1", "Kac1"}}) {
    const Move move = require_value(read_uci(position, row[0]));
    CHECK(require_value(read_san(position, row[1])) == move);
    CHECK(to_san(position, move).starts_with(row[1]));
  }
}
