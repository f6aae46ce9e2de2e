#include <builtin_variants.hpp>
#include <cstdlib>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/kernel_agreement.hpp"

using namespace anychess;

TEST_CASE("Perft gives every count in the data", "[perft]") {
  const char* const setting = std::getenv("ANYCHESS_PERFT_NODES");
  const std::uint64_t max_node_count = setting != nullptr ? std::stoull(setting) : 5'000'000;
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    if (!has_perft_data(variant.name())) continue;
    const StringList lines = read_lines("perft/" + variant.name() + ".epd");
    CHECK(variant.start().fen() == split(lines[0], " ;")[0]);
    for (const std::string& line : lines) {
      const StringList fields = split(line, " ;");
      const AnyGame game = make_game(variant.name(), fields[0]);
      for (std::size_t field = 1; field < fields.size(); ++field) {
        const StringList depth_and_count = split(fields[field].substr(1), " ");
        const auto depth = static_cast<unsigned>(std::stoul(depth_and_count[0]));
        const std::uint64_t count = std::stoull(depth_and_count[1]);
        if (count > max_node_count) break;
        INFO(variant.name() << ' ' << fields[0] << " at depth " << depth);
        CHECK(game.perft(depth, LeafMode::count) == count);
        CHECK(game.perft(depth, LeafMode::list) == count);
        if (count <= max_node_count / 20) CHECK(game.perft(depth, LeafMode::make) == count);
      }
    }
  }
}

TEST_CASE("Every kernel set lists the same moves in the same order", "[perft]") {
  for (const AnyVariant& variant : get_builtin_catalogue()) check_kernel_sets_agree(variant, 80);
}

TEST_CASE("Move lists hold more than 256 moves", "[perft]") {
  for (const StringList& row : read_table("inputs/count.tsv")) {
    INFO(row[0]);
    CHECK(make_game(row[1], row[2]).legal_moves().size() == std::stoul(row[3]));
  }
}
