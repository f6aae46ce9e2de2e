// The variants that are built in as text.
#include <anychess/records/pgn.hpp>

#include "support/ini.hpp"

using namespace anychess;

namespace {

Catalogue make_full_catalogue() {
  Catalogue catalogue = get_builtin_catalogue();
  add_builtin_variants(catalogue, get_builtin_variants().loader);
  return catalogue;
}

}  // namespace

TEST_CASE("The laws hold for each built-in text variant", "[long]") {
  const VariantFile& file = VariantFile::get_builtin();
  for (const std::string& name : file.get_names()) {
    INFO(name);
    const AnyVariant variant =
        require_value(load_variant(file, name, get_builtin_variants().loader));
    CHECK(require_value(
        get_builtin_variants().law_checker.check(variant, {.games = 4, .plies = 60})));
  }
}

TEST_CASE("Games in pychess.org's notation replay") {
  const Catalogue catalogue = make_full_catalogue();
  Pgn pgn(catalogue);
  for (const StringList& row : read_table("notation/games.tsv")) {
    INFO(row[0]);
    const std::string text = "[Variant \"" + row[0] + "\"]\n\n" + row[1] + " *\n";
    PgnReader reader = PgnReader::of(text);
    REQUIRE(pgn.replay(*reader.next()));
    const std::string fen = pgn.fen();
    CHECK(fen.substr(0, fen.find_first_of(" [")) == row[2]);
    CHECK(require_value(require_value(catalogue.find(row[0])).from_fen(fen)).perft(1) ==
          std::stoul(row[3]));
  }
}

TEST_CASE("The catalogue page lists every game") {
  const std::string page = read_file(get_data_path("../../docs/catalogue.md"));
  for (const std::string& name : make_full_catalogue().list_names()) {
    INFO(name);
    CHECK(page.contains('`' + name + '`'));
  }
}

TEST_CASE("A wall blocks castling") {
  // From Fairy-Stockfish.
  CHECK(make_game("duck", "4k1*r/8/8/8/8/8/8/4K3 b k - 0 7").perft(1) == 720);
}
