#include <anychess/records/pgn.hpp>
#include <anychess/variants/chess.hpp>

#include <builtin_variants.hpp>
#include <fstream>
#include <map>
#include <sstream>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/records.hpp"

using namespace anychess;

namespace {

PgnGame read_tree(std::string_view text) {
  PgnReader reader = PgnReader::of(text);
  return require_value(Pgn(get_builtin_catalogue()).read(*reader.next()));
}

const std::string after_e4 = "1 rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
const std::string valid_game = "\n[Event \"next\"]\n1. e4 {fine} *\n";

std::string repeat_text(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

}  // namespace

TEST_CASE("Each PGN file gives its games, with any line ends") {
  std::map<std::string, StringList> expected;
  for (const StringList& row : read_table("inputs/pgn.tsv"))
    expected[row[0]].push_back(row[2] + ' ' + row[3]);
  for (const auto& [name, games] : expected) {
    INFO(name);
    std::string text = read_file(get_data_path("inputs/pgn/" + name));
    CHECK(replay_games(text) == games);
    std::ranges::replace(text, '\n', '\r');
    CHECK(replay_games(text) == games);
  }
  for (const StringList& row : read_table("inputs/tags.tsv"))
    CHECK(read_tree(read_file(get_data_path("inputs/pgn/" + row[0]))).tag(row[2]) == row[3]);
}

TEST_CASE("A game reads the same wherever the reader's buffer ends") {
  const std::string game = "[A \"b\\\"\"] [Event \"x\"]\r\n1. e4 {c} (1. d4 $1) e5 1/2-1/2 {d}\r\n";
  const StringList expected = replay_games(game + valid_game);
  REQUIRE(expected.size() == 2);
  for (std::size_t shift = 0; shift < game.size() + 20; shift += 3)
    CHECK(replay_games(std::string((128 << 10) - shift, ' ').append(game).append(valid_game)) ==
          expected);
}

TEST_CASE("Irregular PGN gives the same game") {
  for (const char* const text :
       {"1 e4", "1.e4!? +/- 1\u20130", "1.\u00a0e4\u00b1 \u00bd-\u00bd\x1a",
        "{intro} [Event \"a\"] 1. e2-e4 N *",
        "[White \"Tom \"Rook\" Brook\"]\n[Dir \"C:\\\"]\n1. e4",
        "[ Variant  \u201cstandard\u201d ]\ne4 * {the end}\n\n", "1. e4 (1. d4 1-0) () # *"}) {
    INFO(text);
    CHECK(replay_games(text) == StringList{after_e4});
  }
  CHECK(replay_games("[FEN \"4k3/P7/8/8/8/8/8/4K3 w\"] 1. a8(Q)+ (1. a8=N)") ==
        StringList{"1 Q3k3/8/8/8/8/8/8/4K3 b - - 0 1"});
  CHECK(replay_games("[Event \"a\"]\n[FEN \"4k3/8/8/8/8/8/8/4K3 w\"]\n" + valid_game).back() ==
        after_e4);
  CHECK(replay_games(" \n{only a comment}").empty());
}

TEST_CASE("An invalid game is reported at its line, and the next is still read") {
  const auto check = [](const std::string& invalid_game, const std::string& expected,
                        std::size_t line) {
    INFO(invalid_game.substr(0, 60));
    const std::string text = valid_game + invalid_game + valid_game;
    CHECK(replay_games(text) == StringList{after_e4, expected, after_e4});
    PgnReader reader = PgnReader::of(text);
    reader.next();
    const PgnText& second = *reader.next();
    CHECK(second.line_of(Pgn(get_builtin_catalogue()).replay(second).error.value()) == 3 + line);
  };
  check("1. e4 e5\r\n2. Ke3 *", "2 error:illegal", 2);
  check("1. e4 (1. d4\rd4) e5 *", "1 error:illegal", 2);
  check("1. Nf3 a6 2. d3 a5\n\n3. Nd2 *", "4 error:ambiguous", 3);
  check("1. e4 f5 2. Qh5+ -- *", "3 error:illegal", 1);
  check("1. e4\n{open", "1 error:syntax", 2);
  check("1. e4\n(1. d4 *", "1 error:syntax", 2);
  check("1. e4 ) e5 *", "1 error:syntax", 1);
  check("(1. d4) 1. e4 *", "0 error:syntax", 1);
  check("1. e4 $256 *", "1 error:syntax", 1);
  check("[Site \"a\"]\n[White \"open\n1. e4 *", "0 error:syntax", 2);
  check("[Site \"a\"]\n[Variant \"Draughts\"]\n*", "0 error:variant", 2);
  check("1. h2-h3 .. b8-c8", "0 error:variant", 1);
  check("1. e4 " + repeat_text("(1. e4 ", 251) + repeat_text(")", 251), "1 error:length", 1);
  check("1. e4 " + repeat_text("$1", max_game_tokens), "1 error:length", 1);
  check("1. e4 {" + std::string(max_game_bytes + 300'000, 'a') + "} *", "0 error:length", 1);
  CHECK(replay_games(std::string("\xff\xfe"
                                 "1\0.\0e\0"
                                 "4\0",
                                 10)) == StringList{"0 error:syntax"});
}

TEST_CASE("Variants are known by the names of Lichess and PyChess") {
  for (const StringList& row : std::vector<StringList>{{"King of the Hill", "kingofthehill"},
                                                       {"Kingofthehill", "kingofthehill"},
                                                       {"Three-check", "3check"},
                                                       {"3Check", "3check"},
                                                       {"Racing Kings", "racingkings"},
                                                       {"Fischerandom", "chess960"},
                                                       {"Chess 960", "chess960"},
                                                       {"Antichess", "antichess"},
                                                       {"Crazyhouse", "crazyhouse"},
                                                       {"Xiangqi", "xiangqi"},
                                                       {"Normal", "chess"}})
    CHECK(read_tree("[Variant \"" + row[0] + "\"] *").variant == row[1]);
  CHECK(replay_games("1. Kd2", {"knight", "4k3/8/8/8/8/8/8/8/4K3 w"}) ==
        StringList{"1 4k3/8/8/8/8/8/8/3K4/8 b - - 1 1"});
}

TEST_CASE("The tree keeps the annotations, and is written in export format") {
  const PgnGame game = read_tree(
      "[Opening \"King's\"][White \"A \\\\ \\\"B\\\"\"] {start} 1.e4! {a} {b} e5 (1...c5 $14 "
      "(1...e6 {c})) 2.Nf3?? Nc6 1-0");
  CHECK(game.main_line.moves.at(1).variations.at(0).moves.at(0).glyphs ==
        std::vector<std::uint8_t>{14});
  CHECK(require_value(Pgn(get_builtin_catalogue()).write(game)) ==
        "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"A \\\\ "
        "\\\"B\\\"\"]\n[Black \"?\"]\n[Result \"1-0\"]\n[Opening \"King's\"]\n\n"
        "{start} 1. e4 $1 {a} {b} 1... e5 (1... c5 $14 (1... e6 {c})) 2. Nf3 $4 Nc6 1-0\n\n");
  CHECK(require_value(play_main_line(make_game("chess"), game)).fen() ==
        make_game("chess", "", "e4 e5 Nf3 Nc6").fen());
}

TEST_CASE("Users' text stays text when it is written") {
  Pgn pgn(get_builtin_catalogue());
  PgnGame game = read_tree("1. e4 *");
  game.set_tag("White", "x\"]\n[FEN \"8\\");
  game.main_line.moves[0].comments = {"} e5 {", std::string(1, '\0'), "a\n[Event \"b\"] {"};
  const PgnGame read = read_tree(require_value(pgn.write(game)));
  CHECK(read.tag("White") == "x\"] [FEN \"8\\");
  REQUIRE(read.main_line.moves.size() == 1);
  CHECK(read.main_line.moves[0].comments == StringList{") e5 (", " ", "a\n[Event \"b\"] ("});

  game.main_line.moves.push_back(game.main_line.moves[0]);
  CHECK(get_error_code(pgn.write(game)) == "illegal");
  game.set_tag("A \"b\"] [C", "d");
  CHECK(get_error_code(pgn.write(game)) == "syntax");
}

TEST_CASE("Real games reach their final positions, and again once rewritten", "[external]") {
  for (const std::string name : {"lichess-export", "morphy", "final-masters-2011"}) {
    const std::string path = get_external_data_path("inputs/real/" + name);
    const std::string text = read_file(path + ".pgn");
    const StringList games = replay_games(text);
    std::string fens;
    for (const std::string& game : games) fens += game.substr(game.find(' ') + 1) + '\n';
    CHECK(fens == read_file(path + ".fens"));
    CHECK(replay_games(rewrite_games(text)) == games);
  }
}

TEST_CASE("A replay stops when the callback returns false") {
  Pgn pgn(get_builtin_catalogue());
  PgnReader reader = PgnReader::of("1. e4 (1. d4 d5) e5 2. Nf3 Qxh2 *");
  int steps = 0;
  const Replay replay = pgn.replay(*reader.next(), [&](const Step&) { return ++steps < 2; });
  CHECK(replay);
  CHECK(replay.plies == 2);
  CHECK(pgn.fen() == "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
}

TEST_CASE("An unnamed variant is not read as chess") {
  struct Nameless : Variant<chess_rules> {};
  Pgn pgn = Pgn::of<Nameless>();
  CHECK(replay_games(require_value(pgn.write(require_value(pgn.record(Game<Nameless>()))))) ==
        StringList{"0 error:variant"});
}

TEST_CASE("A stream error is not treated as the end of the file") {
  const auto collect_errors = [](std::istream&& stream) {
    PgnReader reader(stream);
    StringList errors;
    while (const PgnText* const text = reader.next())
      errors.emplace_back(text->lexer_error ? text->lexer_error->message : "none");
    return errors;
  };
  const std::string read_error = "The file cannot be read to its end.";
  CHECK(collect_errors(std::ifstream(get_data_path("absent.pgn"))) == StringList{read_error});
  CHECK(collect_errors(std::istringstream("")).empty());
  CHECK(collect_errors(std::istringstream(valid_game + "1. d4")) == StringList{"none", "none"});

  struct FailingBuffer : std::stringbuf {
    using std::stringbuf::stringbuf;
    int_type underflow() override { throw std::runtime_error("read failure"); }
  } buffer(repeat_text(valid_game, 10'000));
  const StringList errors = collect_errors(std::istream(&buffer));
  CHECK(errors.front() == "none");
  CHECK(errors.back() == read_error);
  CHECK(std::ranges::count(errors, read_error) == 1);
}
