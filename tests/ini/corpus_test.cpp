// Perft counts from Fairy-Stockfish, for its built-in variants and two real files.
#include <map>
#include <regex>

#include "support/ini.hpp"

using namespace anychess;

namespace {

/// The largest count that a test computes.
constexpr std::uint64_t max_node_count = 100'000;

void check_counts(const AnyVariant& variant, const std::string& fen, const std::string& counts) {
  INFO(variant.name() << ' ' << fen);
  const AnyGame game = require_value(variant.from_fen(fen));
  for (unsigned depth = 1; const std::string& count : split(counts, " "))
    if (std::stoull(count) <= max_node_count) CHECK(game.perft(depth++) == std::stoull(count));
}

}  // namespace

TEST_CASE("Each variant of the INI corpus has its counts or names the rejected key",
          "[external_ini]") {
  const std::string directory = get_external_data_path("ini/");
  std::map<std::string, VariantFile> files{{"-", VariantFile::get_builtin()}};
  std::map<std::string, Result<AnyVariant>> variants;
  for (const std::string& line : split(read_file(directory + "perft.tsv"), "\n")) {
    const StringList row = split(line, "\t");
    if (row.size() != 4 || row[0] == "file") continue;
    if (!files.contains(row[0]))
      files.emplace(row[0], require_value(VariantFile::read(read_file(directory + row[0]))));
    if (!variants.contains(row[1]))
      variants.emplace(row[1],
                       load_variant(files.at(row[0]), row[1], get_builtin_variants().loader));
    // Fairy-Stockfish forbids some captures in nuclear, although the resulting wall shields the
    // king.
    if (const auto& variant = variants.at(row[1]); variant && row[1] != "nuclear")
      check_counts(*variant, row[2], row[3]);
  }
  unsigned loaded_count = 0;
  for (const auto& [name, variant] : variants) {
    INFO(name);
    if (variant) ++loaded_count;
    else
      CHECK(std::regex_search(std::string(variant.error().message), std::regex(R"(:\d+: \w+: )")));
  }
  CHECK(loaded_count >= 228);
}
