// The syntax, errors and limits of variant files.
#include "support/ini.hpp"

using namespace anychess;

namespace {

constexpr std::string_view hill_text =
    "[test:chess]\ncustomPiece1 = n:NN\nflagPiece = k\nflagRegion = d4 e4\n";

std::string get_text_fingerprint(std::string_view text) {
  return std::string(require_value(load_text(text)).get_fingerprint());
}

std::string get_text_error(std::string_view text) {
  const auto variant = load_text(text);
  return variant ? "none" : std::string(variant.error().message);
}

}  // namespace

TEST_CASE("Line ends, byte order marks, comments and spaces do not change a variant") {
  std::string utf16 = "\xff\xfe";
  for (const char character : hill_text) utf16.append({character, '\0'});
  for (const std::string& text : StringList{
           "\ufeff[test:chess]\r\ncustomPiece1 = n:NN\r\nflagPiece = k\r\nflagRegion = d4 e4",
           "[test:chess]\rcustomPiece1=n:NN\rflagPiece=k\rflagRegion=d4 e4\r",
           ("# One\n; Two\n  [ test : chess ] \n\n\tflagRegion\t=\td4   e4 # Three\n"
            "flagPiece = k  \ncustomPiece1\u00a0=\u00a0n:NN\n"),
           ("[test:chess]\ncustomPiece1 = n:NN\nflagPiece = k\nwhiteFlag = d4 e4\n"
            "blackFlag = d4 e4\npocketSize = 5\nvariantTemplate = fairy\n"),
           utf16}) {
    INFO(text);
    CHECK(get_text_fingerprint(text) == get_text_fingerprint(hill_text));
  }
  CHECK(get_text_fingerprint("[test:chess]\ncustomPiece1 = n:NN\nflagPiece = k\nflagRegion = d4") !=
        get_text_fingerprint(hill_text));
}

TEST_CASE("An error in a variant file has the file, the line and the key") {
  for (const auto& [line, expected] : std::to_array<std::pair<std::string, std::string>>(
           {{"mustCaptur = true", "mustCaptur: Unknown key"},
            {"mustCapture = yes", "mustCapture: Invalid value"},
            {"mustCapture =", "mustCapture: The key has no value"},
            {"dropOnTop = true", "dropOnTop: This rule is not supported"},
            {"flagRegion = d4,", "flagRegion: Invalid value"},
            {"promotionPieceTypes = qz", "promotionPieceTypes: "},
            {"customPiece1 = z:Y", "customPiece1: Invalid Betza term"},
            {"startFen = 8/8 w", "startFen: "},
            {"boardSize = 100x100", "boardSize: "},
            {"players = w:up b:south", "players: "},
            {"wrapAxes = 3", "wrapAxes: "}})) {
    const std::string message = get_text_error("[test:chess]\n\n" + line);
    INFO(message);
    CHECK(message.starts_with("test.ini:3: " + expected));
  }
  CHECK(get_text_error("[test:chess]\nnMoveRule = 5\nnMoveRule = 6").starts_with("test.ini:3: "));
  CHECK(get_text_error("[test:chass]").contains("chass"));
}

TEST_CASE("An invalid variant affects only itself and its descendants") {
  const VariantFile file = require_value(VariantFile::read(
      "stray\n[bad:chess]\nfoo = 1\n[child:bad]\n[good:chess]\nmustCapture = true\n[good]\n"));
  CHECK(file.get_names() == StringList{"bad", "child", "good"});
  CHECK(file.get_errors().size() == 2);
  Catalogue catalogue;
  add_variants(catalogue, file, get_builtin_variants().loader);
  CHECK(catalogue.list_names() == StringList{"good"});
  StringList visited_fens;
  catalogue.for_each_variant([&](const std::string& name, const Result<AnyVariant>& variant) {
    visited_fens.push_back(name + ' ' + require_value(variant).start().fen());
  });
  CHECK(visited_fens ==
        StringList{"good rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"});
  CHECK(catalogue.find("child").error().message.starts_with("text:3: foo: "));
  CHECK(require_value(catalogue.find("good")).start().perft(1) == 20);
}

TEST_CASE("A variant in a file replaces a built-in one, and may inherit from an earlier file") {
  const VariantFile first = require_value(VariantFile::read("[slow:chess]\ndoubleStep = false"));
  const VariantFile second = require_value(VariantFile::read("[chess:slow]", "second", first));
  Catalogue catalogue = get_builtin_catalogue();
  add_builtin_variants(catalogue, get_builtin_variants().loader);
  add_variants(catalogue, second, get_builtin_variants().loader);
  CHECK(require_value(catalogue.find("chess")).start().perft(1) == 12);
  CHECK(require_value(catalogue.find("torpedo")).start().perft(1) == 20);
  CHECK(require_value(catalogue.find("atomic")).get_fingerprint().empty());
}

TEST_CASE("A variant file past a limit is rejected") {
  CHECK(get_error_code(VariantFile::read(std::string(max_variant_file_size + 1, '\n'))) ==
        "length");
  std::string sections;
  std::string chain = "[0:chess]\n";
  for (unsigned index = 1; index <= 10'001; ++index) {
    sections += '[' + std::to_string(index) + "]\n";
    if (index <= 64) chain += '[' + std::to_string(index) + ':' + std::to_string(index - 1) + "]\n";
  }
  CHECK(get_error_code(VariantFile::read(sections)) == "length");
  const VariantFile file = require_value(VariantFile::read(chain));
  CHECK(get_error_code(file.define("60")) == "none");
  CHECK(get_error_code(file.define("64")) == "length");
  CHECK(get_error_code(load_text("[test:chess]\nstartFen = " + std::string(70'000, '8'))) ==
        "length");
}

TEST_CASE("The manual lists every key") {
  const std::string page = read_file(get_data_path("../../docs/variant-files.md"));
  const auto check_key = [&](std::string_view key) {
    INFO(key);
    CHECK(page.contains('`' + std::string(key) + '`'));
  };
  for (const detail::IniKey& key : detail::ini_keys) check_key(key.name);
  for (const detail::NamedPieceKey& piece : detail::named_piece_keys) check_key(piece.key);
  for (const auto& alias : detail::key_aliases) check_key(alias.first);
}
