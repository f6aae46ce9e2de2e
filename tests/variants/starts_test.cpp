#include <anychess/notation/start.hpp>
#include <anychess/variants/chess960.hpp>
#include <anychess/variants/knight.hpp>
#include <builtin_variants.hpp>
#include <set>

#include "support/catch.hpp"

using namespace anychess;

namespace {

std::set<std::string> collect_start_fens(std::string_view name) {
  const AnyVariant variant = require_value(get_builtin_catalogue().find(name));
  std::set<std::string> fens;
  for (std::size_t index = 0; index < variant.start_count(); ++index)
    fens.insert(require_value(variant.start(index)).fen());
  CHECK(get_error_code(variant.start(variant.start_count())) == "range");
  return fens;
}

}  // namespace

TEST_CASE("Chess960 has 960 starts, in Scharnagl's order") {
  const auto fens = collect_start_fens("chess960");
  CHECK(fens.size() == 960);
  for (const std::string& fen : fens) {
    REQUIRE(fen.ends_with(" w KQkq - 0 1"));
    REQUIRE((fen.find('b') + fen.rfind('b')) % 2 == 1);
  }
  CHECK(Chess960::start_fen(0).starts_with("bbqnnrkr/"));
  CHECK(Chess960::start_fen(518) == chess_rules.start);
  CHECK(Chess960::start_fen(959).starts_with("rkrnnqbb/"));
}

TEST_CASE("Knight Chess has 3,136 starts with five knights a side") {
  for (const char* name : {"knight", "knight-app"}) {
    const auto fens = collect_start_fens(name);
    CHECK(fens.size() == 3136);
    for (const std::string& fen : fens)
      for (const char piece : {'N', 'n', 'P', 'p'}) REQUIRE(std::ranges::count(fen, piece) == 5);
  }
  CHECK(KnightChess::start_fen(55) == "rnbqkbnr/8/pppppnnn/8/8/8/NNNPPPPP/8/RNBQKBNR w KQkq - 0 1");
}

TEST_CASE("A seed selects the start by SplitMix64's first output") {
  constexpr std::uint64_t first_output = 6457827717110365317U;
  CHECK(to_fen(random_start<KnightChess>(1234567)) ==
        KnightChess::start_fen((first_output >> 32) * 3136 >> 32));
}
