// Variants that are defined at run time, with the rest of the library.
#include <anychess/game/describe.hpp>
#include <anychess/records/pgn.hpp>
#include <anychess/records/saved_game.hpp>
#include <anychess/variants/chess.hpp>

#include <thread>

#include "support/ini.hpp"

using namespace anychess;

namespace {

Catalogue make_text_catalogue(std::string_view text) {
  Catalogue catalogue;
  REQUIRE(catalogue.add(require_value(load_text(text))));
  return catalogue;
}

}  // namespace

TEST_CASE("Rules that are built at run time are validated and played") {
  const VariantLoader& loader = get_builtin_variants().loader;
  VariantDefinition definition{.name = "house", .rules = chess_rules};
  const AnyGame game = require_value(loader.load(definition.add(pockets))).start();
  // The published count for crazyhouse, whose first drops are at this depth.
  CHECK(game.perft(5) == 4'888'832);
  definition.rules.start = definition.store(std::string("8/8 w - - 0 1"));
  CHECK(!loader.load(definition));
  CHECK(get_error_code(VariantLoader().load({.name = "chess", .rules = chess_rules})) == "length");
}

TEST_CASE("A record of a loaded variant opens only under the same rules") {
  constexpr std::string_view text = "[test:chess]\nflagPiece = k\nflagRegion = e4";
  const AnyGame game = play_text(text, "", "e2e4 e7e5");
  const Catalogue same = make_text_catalogue(std::string(text) + "\n# A comment");
  const std::string saved = require_value(save_game(game));
  Pgn writer(same);
  const std::string pgn = require_value(writer.write(require_value(writer.record(game))));
  const auto replay = [&](const Catalogue& catalogue) {
    PgnReader reader = PgnReader::of(pgn);
    return static_cast<bool>(Pgn(catalogue).replay(*reader.next()));
  };
  CHECK(require_value(load_game(saved, same)).game.fen() == game.fen());
  CHECK(replay(same));

  Catalogue compiled;
  REQUIRE(compiled.add(AnyVariant::of<Chess>("test")));
  for (const Catalogue& other : {make_text_catalogue("[test:chess]\nflagRegion = e4"), compiled}) {
    CHECK(get_error_code(load_game(saved, other)) == "variant");
    CHECK(!replay(other));
  }
}

TEST_CASE("A fingerprint, which records store, does not change between releases") {
  CHECK(
      require_value(load_text("[test:capahouse]\nmustCapture = true\ncheckCounting = true\n"
                              "extinctionValue = loss\nextinctionPieceTypes = q\nflagRegion = e4"))
          .get_fingerprint() == "2c1e41ea67db121a");
}

TEST_CASE("A record of a compiled variant does not open under loaded rules of its name") {
  const std::string saved = require_value(save_game(make_game("chess", "", "e2e4")));
  Catalogue catalogue = get_builtin_catalogue();
  add_variants(catalogue, require_value(VariantFile::read("[chess:antichess]")),
               get_builtin_variants().loader);
  CHECK(get_error_code(load_game(saved, catalogue)) == "variant");
}

TEST_CASE("Several threads load and play different variants") {
  Catalogue catalogue;
  add_builtin_variants(catalogue, get_builtin_variants().loader);
  // From Fairy-Stockfish, at depth 3.
  constexpr auto expected = std::to_array<std::pair<std::string_view, std::uint64_t>>(
      {{"chess", 8902}, {"berolina", 28328}, {"antichess", 8067}, {"gardner", 506}});
  std::array<std::uint64_t, 2 * expected.size()> counts{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(counts.size());
    for (std::size_t index = 0; index < counts.size(); ++index)
      threads.emplace_back([&, index] {
        counts[index] = catalogue.find(expected[index / 2].first)->start().perft(3);
      });
  }
  for (std::size_t index = 0; index < counts.size(); ++index)
    CHECK(counts[index] == expected[index / 2].second);
}

TEST_CASE("One engine searches two loaded variants that have the same positions") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 1});
  for (const std::string target : {"a3", "e3"}) {
    const AnyGame game = play_text("[test:chess]\nflagPiece = k\nflagRegion = " + target,
                                   "7k/7p/8/8/8/8/8/2K5 w - - 0 1");
    const Analysis analysis = require_value(engine.search(game, {.depth = 4}));
    CHECK(game.to_uci(analysis.move().value()) == (target == "a3" ? "c1b2" : "c1d2"));
  }
}

TEST_CASE("A description has the board, the pieces and each module") {
  const std::string text = describe(require_value(load_text(
      "[test:capablanca]\npieceDrops = true\ncapturesToHand = true\nmustCapture = true")));
  INFO(text);
  for (const std::string_view expected : {"10x8", "(2,1)", "pocket", "must do so", "Checkmate"})
    CHECK(text.contains(expected));
}
