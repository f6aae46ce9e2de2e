#include <anychess/notation/fen.hpp>
#include <anychess/variants/chess960.hpp>
#include <builtin_variants.hpp>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

std::string normalize_fen(std::string_view variant, std::string_view text) {
  const auto game = require_value(get_builtin_catalogue().find(variant)).from_fen(text);
  return game ? game->fen() : "error:" + get_error_code(game);
}

std::size_t get_error_offset(std::string_view variant, std::string_view text) {
  const auto game = require_value(get_builtin_catalogue().find(variant)).from_fen(text);
  REQUIRE_FALSE(game);
  return game.error().offset;
}

std::string replace_all(std::string text, std::string_view pattern, std::string_view replacement) {
  for (std::size_t offset = 0; (offset = text.find(pattern, offset)) != std::string::npos;
       offset += replacement.size())
    text.replace(offset, pattern.size(), replacement);
  return text;
}

}  // namespace

TEST_CASE("Irregular FENs are normalized or rejected with a cause") {
  for (const StringList& row : read_table("inputs/fen.tsv")) {
    INFO(row[0]);
    CHECK(normalize_fen(row[1], row[2]) == row[3]);
  }
}

TEST_CASE("An error has the offset of the invalid byte") {
  CHECK(get_error_offset("chess", "4k3/8/8/8/3S4/8/8/4K3 w") == 11);
  CHECK(get_error_offset("chess",
                         "\xEF\xBB\xBF"
                         "4k3/8/8/8/8/8/8/4K2P w") == 22);
  CHECK(get_error_offset("chess", "4k3/8/8/8/8/8/8/4K3 w - e9") == 24);
  CHECK(get_error_offset("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999") == 28);
}

TEST_CASE("An error names the invalid value") {
  CHECK(read_fen<Chess>("4k3/8/7/8/8/8/8/4K3 w").error().message ==
        "FEN rank 6 has 7 squares; expected 8.");
}

TEST_CASE("Another variant's FEN is never read as this one's") {
  const std::string board = "4k3/8/8/8/8/8/8/4K3";
  CHECK(normalize_fen("chess", board + "[Q] w") == "error:unsupported");
  CHECK(normalize_fen("chess", board + " w - - 3+3 0 1") == "error:counter");
  CHECK(normalize_fen("chess", "4k3/8/8/8/8/8/8/Q~3K3 w") == "error:piece");
  CHECK(normalize_fen("chess", board + " w - - moves e1e2;") == "error:trailing");
  CHECK(normalize_fen("crazyhouse", board + " w - - 3+3 0 1") == "error:counter");
  CHECK(normalize_fen("3check", board + "/QQ w") == "error:board");
  CHECK(normalize_fen("knight", board + " w") == "error:board");
  CHECK(normalize_fen("four", board + " w") == "error:side");
  CHECK(normalize_fen("chess", std::string(70'000, ' ')) == "error:length");
}

TEST_CASE("Hooks read the spellings that sites use") {
  const std::string board = "4k3/8/8/8/8/8/8/Q~3K3";
  CHECK(normalize_fen("crazyhouse", board + "/pNp w") == board + "[Npp] w - - 0 1");
  CHECK(normalize_fen("crazyhouse", board + "[-] w") == board + "[] w - - 0 1");
  CHECK(normalize_fen("crazyhouse", board + "[K] w") == "error:state");
  CHECK(normalize_fen("crazyhouse", "4k3/8/8/8/8/8/8/4K~3 w") == "error:state");
  CHECK(normalize_fen("3check", "4k3/8/8/8/8/8/8/4K3 w - - 4 9 +1+2") ==
        "4k3/8/8/8/8/8/8/4K3 w - - 2+1 4 9");
  CHECK(normalize_fen("3check", "4k3/8/8/8/8/8/8/4K3 w - - 4+3 0 1") == "error:state");
}

TEST_CASE("A Berolina en passant square is enough unless two pawns could have passed it") {
  CHECK(normalize_fen("berolina", "4k3/8/8/8/4pP2/8/8/4K3 b - e3") ==
        "4k3/8/8/8/4pP2/8/8/4K3 b - e3f4 0 1");
  CHECK(normalize_fen("berolina", "4k3/8/8/8/3PpP2/8/8/4K3 b - e3") == "error:en-passant");
}

TEST_CASE("Shredder-FEN is written on request") {
  const auto position =
      require_value(read_fen<Chess960>("1k2r2r/pp6/8/8/8/8/PP6/1K2R2R w Ek - 6 18"));
  CHECK(to_fen(position, CastlingLetters::shredder) == "1k2r2r/pp6/8/8/8/8/PP6/1K2R2R w Eh - 6 18");
  CHECK(normalize_fen("chess960", "1k2r2r/8/8/8/8/8/8/1K2R2R w EH") == "error:castling");
}

TEST_CASE("All three spellings of FEN4 are read") {
  const std::string modern = make_game("four-teams").fen();
  const std::string counted = replace_all(modern, "x,x,x", "3");
  const std::size_t board = counted.rfind('-') + 1;
  CHECK(normalize_fen("four-teams", counted) == modern);
  CHECK(normalize_fen(
            "four-teams",
            counted.substr(0, board) +
                replace_all(replace_all(counted.substr(board), "3,8,3", "14"), ",", "")) == modern);
  CHECK(normalize_fen("four-teams",
                      replace_all(replace_all(modern, "/", "/\r\n"), "-", " \xE2\x80\x93 ") +
                          "\n") == modern);
}

TEST_CASE("FEN4 rejects unsupported and invalid positions") {
  const std::string start = make_game("four").fen();
  const auto parse_with_extras = [&](const std::string& extras) {
    return normalize_fen("four", replace_all(start, "-x,x,x", "-{" + extras + "}-x,x,x"));
  };
  CHECK(normalize_fen("four", replace_all(start, "bP,10", "bP,X,9")) == "error:piece");
  CHECK(normalize_fen("four", replace_all(start, "bP", "dP")) == "error:piece");
  CHECK(normalize_fen("four", replace_all(start, "rQ", "rD")) == "error:piece");
  CHECK(normalize_fen("four", replace_all(start, "rQ", "rP")) == "error:pawn-rank");
  CHECK(normalize_fen("four", replace_all(start, "rK", "1")) == "error:kings");
  CHECK(normalize_fen("four", replace_all(start, "R-0,0", "R-0,1")) == "error:eliminated");
  CHECK(normalize_fen(
            "four",
            "R-0,1,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,10/14/14/14/14/14/13,gK/14/14/14/14/14/"
            "10,yR,3/3,rK,6,yR,3") == "error:eliminated");
  CHECK(parse_with_extras("'lives':(3,3,3,3)") == "error:unsupported");
  CHECK(parse_with_extras("'pawnsBaseRank':3") == "error:unsupported");
  CHECK(parse_with_extras("'royal':('g1','a8','h14','n8')") == "error:unsupported");
  CHECK(parse_with_extras("'resigned':(true,false,false,false)") == "error:eliminated");
  CHECK(parse_with_extras("'enPassant':('h3','','','')") == "error:en-passant");
  CHECK(parse_with_extras("'royal':('h1','a8','h14','n8'),'enPassant':('h3:h4','','','')") ==
        start);
}

TEST_CASE("Mutated FENs are rejected, or give valid positions") {
  constexpr std::string_view alphabet = "kKqQpPrRxX0189/,-_ []{}()':~^+*\xE2\x80";
  Random random(3);
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    const StringList lines = !has_perft_data(variant.name())
                                 ? StringList{variant.start().fen()}
                                 : read_lines("perft/" + variant.name() + ".epd");
    for (int round = 0; round < 400; ++round) {
      std::string text = split(random.choose_element(lines), " ;")[0];
      for (std::size_t edits = 1 + random.next_below(3); edits > 0; --edits)
        text.replace(random.next_below(text.size()), random.next_below(2), random.next_below(2),
                     random.choose_element(alphabet));
      INFO(variant.name() << ' ' << text);
      const auto game = variant.from_fen(text);
      if (!game) REQUIRE(game.error().offset <= text.size());
      else REQUIRE(normalize_fen(variant.name(), game->fen()) == game->fen());
      if (game) REQUIRE(game->perft(1, LeafMode::make) == game->perft(1));
    }
  }
}

TEST_CASE("Positions saved by chess.com", "[external]") {
  const std::filesystem::path directory = get_external_data_path("four/real");
  REQUIRE(std::filesystem::exists(directory));
  std::ifstream positions(directory / "teams-positions.fen4");
  for (std::string line; std::getline(positions, line);)
    CHECK(normalize_fen("four-teams", line) == line);

  std::ostringstream classic;
  classic << std::ifstream(directory / "classic-start-multiline.fen4").rdbuf();
  CHECK(normalize_fen("four-teams", classic.str()).starts_with("R-0,0,0,0-1,1,1,1-1,1,1,1-"));
}
