#include "support/records.hpp"

using namespace anychess;

namespace {

/// The move tokens of the first game in `file`, with their check marks.
StringList get_move_tokens(std::string_view file) {
  PgnReader reader = PgnReader::of(file);
  const PgnText& text = *reader.next();
  StringList moves;
  for (const PgnText::Token& token : text.tokens)
    if (token.type == PgnText::Type::move)
      moves.push_back(text.get_word_at(Error(Cause::syntax, text.get_offset(token.text), "")));
  for (std::string& move : moves) move.erase(std::min(move.find(')'), move.size()));
  return moves;
}

std::string replay_first_game(const std::string& text) { return replay_games(text).at(0); }

}  // namespace

TEST_CASE("PGN4's start comes from its name, or else from the date") {
  const std::string teams = "[Variant \"Teams\"]\n";
  const std::string default_start = "0 " + make_game("four-teams").fen();
  CHECK(replay_first_game(teams) == default_start);
  CHECK(replay_first_game(teams + "[StartFen4 \"4PC\"][Date \"2019.01.01\"]") == default_start);
  CHECK(replay_first_game(teams + "[Date \"Sat Jan 01 2022 00:00:00\"]") == default_start);
  CHECK(replay_first_game(teams + "[Date \"Fri Dec 31 2021 00:00:00\"]") ==
        replay_first_game(teams + "[StartFen4 \"4PCo\"]"));
  CHECK(replay_first_game(teams + "[StartFen4 \"4PCo\"]").find("/bK,bP,10,gP,gQ/bQ,bP,10,gP,gK/") !=
        std::string::npos);
  CHECK(replay_first_game("[Variant \"Elimination\"][Date \"2019.01.01\"]") ==
        "0 " + make_game("four").fen());
}

TEST_CASE("Games under other rules are rejected") {
  CHECK(replay_first_game("[Variant \"Solo\"]\n1. h2-h3") == "0 error:variant");
  CHECK(replay_first_game("[Variant \"Teams\"][RuleVariants \"EnPassant KotH\"]\n1. h2-h3") ==
        "0 error:variant");
  CHECK(replay_first_game("[StartFen4 \"4PC\"]\n1. h2-h3") == "0 error:variant");
  CHECK(replay_first_game("[Variant \"Teams\"]\n1. h2-h3 .. R .. g13-g12") == "1 error:illegal");
  CHECK(replay_first_game("[Variant \"Teams\"]\n1. h2-h3 .. #") == "1 error:illegal");
}

TEST_CASE("PGN4 has resignations and timeouts among its moves") {
  AnyGame game = make_game("four", "", "h2h3");
  require_value(game.resign(1));
  require_value(game.play("g13g12"));
  require_value(game.time_out(0));
  for (const char* const move : {"m7l7", "g12g11"}) require_value(game.play(move));
  Pgn pgn(get_builtin_catalogue());
  const std::string text = require_value(pgn.write(require_value(pgn.record(game))));
  CHECK(text.ends_with("\n\n1. h2-h3 .. R .. g13-g12 .. rT .. m7-l7\n2. g12-g11\n\n"));
  CHECK(replay_games(text) == StringList{"4 " + game.fen()});
}

TEST_CASE("Games saved by chess.com are read, and written as it writes them", "[external]") {
  const std::string directory = get_external_data_path("four/real/");
  const StringList lines = split(read_file(directory + "expected.tsv"), "\n");
  for (std::size_t i = 1; i + 1 < lines.size(); ++i) {
    const StringList row = split(lines[i], "\t");
    INFO(row[0]);
    const std::string text = read_file(directory + row[0]);
    if (row[1] == "classic") {
      CHECK(replay_games(text, {"four-teams", "4PCo"}) == StringList{row[2] + " error:illegal"});
      const std::string legal =
          "[Variant \"Teams\"][StartFen4 \"4PCo\"]" + text.substr(0, text.rfind("32."));
      CHECK(replay_games(legal) == StringList{row[2] + ' ' + row[4]});
      CHECK(get_move_tokens(rewrite_games(legal)) == get_move_tokens(legal));
    } else {
      CHECK(replay_games(text) == StringList{row[2] + ' ' + row[4]});
      CHECK(get_move_tokens(rewrite_games(text)) == get_move_tokens(text));
    }
  }
  const std::string free_for_all = read_file(directory + "ffa-classic-movetext.pgn4");
  CHECK(replay_games(free_for_all) == StringList{"0 error:variant"});
  CHECK(replay_games(free_for_all, {"four-teams", "4PCo"}) == StringList{"23 error:illegal"});
  CHECK(replay_games(read_file(directory + "teams-fairy-clocks.pgn4")) ==
        StringList{"0 error:fen"});
}
