// PGN as tournament software, servers and forums write it.
#include <builtin_variants.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/records.hpp"

using namespace anychess;

namespace {

const std::string italian = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 ";
const std::string after_italian =
    "6 rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";

PgnGame read_first_game(const std::string& text) {
  PgnReader reader = PgnReader::of(text);
  return require_value(Pgn(get_builtin_catalogue()).read(*reader.next()));
}

}  // namespace

TEST_CASE("A result ends its game, and is written again") {
  for (const StringList& row : std::vector<StringList>{{"0-0", "0-0"},
                                                       {"0\u20130", "0-0"},
                                                       {"0:0", "0-0"},
                                                       {"1/2-0", "1/2-0"},
                                                       {"0-1/2", "0-1/2"},
                                                       {"\u00bd-0", "1/2-0"},
                                                       {"0-0.5", "0-1/2"},
                                                       {"1 - 0", "1-0"},
                                                       {"1-1", "1-1"},
                                                       {"\u00bd-\u00bd", "1/2-1/2"},
                                                       {"+:-", "1-0"},
                                                       {"--+", "0-1"},
                                                       {"-:-", "0-0"}}) {
    INFO(row[0]);
    const std::string game =
        "[Result \"" + row[0] + "\"]\n\n" + italian + row[0] + " {forfeit}\n\n";
    CHECK(replay_games(game + game) == StringList{after_italian, after_italian});
    const std::string written = rewrite_games(game);
    CHECK(written.ends_with(' ' + row[1] + "\n\n"));
    CHECK(replay_games(written) == StringList{after_italian});
  }
  CHECK(read_first_game(rewrite_games("[Result \"+:-\"] *")).tag("Result") == "+:-");
  CHECK(replay_games("[Result \"0-0\"]" + italian + "4. 0-0 0-0 0-0")
            .at(0)
            .starts_with("8 rnbq1rk1/"));
  CHECK(replay_games("[Result \"*\"]" + italian + "4. 0-0").at(0).starts_with("7 "));
}

TEST_CASE("Forum markup around games is skipped") {
  for (const StringList& row : std::vector<StringList>{{"[pgn]", "[/pgn]"},
                                                       {"[PGN height=400]\n", "\n[/PGN]"},
                                                       {"[code]", "[/code]"},
                                                       {"<pgn>", "</pgn>"},
                                                       {"```pgn\n", "\n```"}}) {
    INFO(row[0]);
    const std::string tagged = row[0] + "[Event \"a\"]\n" + italian + "1-0" + row[1] + '\n';
    const std::string untagged = row[0] + italian + row[1] + '\n';
    CHECK(replay_games(std::string(tagged).append(untagged).append(untagged)) ==
          StringList(3, after_italian));
  }
}

TEST_CASE("A tag that lacks a quote or its bracket keeps its value") {
  for (const std::string tag :
       {"[Event \"a, b]", "[Event a, b\"]", "[Event a, b]", "[Event \"a, b\""}) {
    INFO(tag);
    for (const std::string& text : {(tag + "\r\n[Site \"c\"]\r\n").append(italian),
                                    ("[Site \"c\"]\n" + tag).append("\n\n").append(italian)}) {
      CHECK(replay_games((text + "*\n\n").append(text)) == StringList(2, after_italian));
      CHECK(read_first_game(text).tag("Site") == "c");
      CHECK(read_first_game(text).tag("Event") == "a, b");
    }
  }
  CHECK(read_first_game("[Event \"a] [Site \"c\"] *").tag("Site") == "c");
  CHECK(read_first_game(rewrite_games("[Event \"a] [B \"]\n*")).tag("Event") == "a] [B ");
}

TEST_CASE("A variant's aliases work wherever its name does") {
  for (const StringList& row : std::vector<StringList>{{"wild/fr", "chess960"},
                                                       {"Wild/1", "wildcastle"},
                                                       {"wild/8a", "chess"},
                                                       {"Odds Chess", "chess"},
                                                       {"Chinese Chess", "xiangqi"},
                                                       {"Give away chess", "giveaway"},
                                                       {"Three check chess", "3check"},
                                                       {"KOTH960", "kingofthehill960"},
                                                       {"Capablanca960", "caparandom"}}) {
    INFO(row[0]);
    CHECK(require_value(get_builtin_catalogue().find(row[0])).name() == row[1]);
    CHECK(read_first_game("[Variant \"" + row[0] + "\"] *").variant == row[1]);
  }
  CHECK(get_error_code(get_builtin_catalogue().find("xiangqi960")) == "variant");
  CHECK(read_first_game("[Game \"3\"] *").variant == "chess");
}

TEST_CASE("The writer rejects exactly the games that the reader would") {
  Pgn pgn(get_builtin_catalogue());
  PgnGame game = read_first_game("1. e4 {a} (1. d4) *");
  constexpr std::size_t other_token_count = 7 + 5;
  game.main_line.moves[0].glyphs.assign(max_game_tokens - other_token_count, 1);
  CHECK(replay_games(require_value(pgn.write(game))).at(0).starts_with("1 rnbq"));
  game.main_line.moves[0].glyphs.push_back(1);
  CHECK(get_error_code(pgn.write(game)) == "length");
}

TEST_CASE("A compressed file is one error") {
  std::istringstream file(std::string("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10) +
                          std::string(300'000, '\xa7'));
  PgnReader reader(file);
  CHECK(reader.next()->lexer_error);
  CHECK(reader.next() == nullptr);
}
