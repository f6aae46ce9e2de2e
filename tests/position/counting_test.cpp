// Null-move counting gives the same counts as listing every move.
#include <anychess/core/random.hpp>

#include "support/ini.hpp"
#include "support/kernel_agreement.hpp"

using namespace anychess;

namespace {

/// Compares the counts at depth 2 in each position of random games.
void check_counts(const AnyVariant& variant, unsigned game_count) {
  INFO(variant.name());
  Random random(1);
  const unsigned ply_count = variant.rules().board.size() > 256 ? 4 : 150;
  for (unsigned game_index = 0; game_index < game_count; ++game_index) {
    AnyGame game = require_value(variant.random_start(game_index));
    while (game.history().size() < ply_count && !game.outcome().over()) {
      if (game.perft(2, LeafMode::count) != game.perft(2, LeafMode::list)) FAIL(game.fen());
      require_value(game.play(random.choose_order_independent(game.legal_moves())));
    }
    CHECK(!game.history().empty());
  }
}

}  // namespace

TEST_CASE("Counting equals listing in every compiled variant", "[long]") {
  for (const AnyVariant& variant : get_builtin_catalogue()) check_counts(variant, 4);
}

TEST_CASE("Counting equals listing in every built-in text variant, with every kernel set",
          "[long]") {
  const VariantFile& file = VariantFile::get_builtin();
  for (const std::string& name : file.get_names()) {
    const AnyVariant variant =
        require_value(load_variant(file, name, get_builtin_variants().loader));
    if (variant.start().outcome().over()) continue;
    check_counts(variant, 2);
    check_kernel_sets_agree(variant, 40);
  }
}
