// Each compiled variant plays exactly as its text form does.
#include <anychess/core/random.hpp>

#include "support/ini.hpp"

using namespace anychess;

namespace {

void require_same_position(const AnyGame& loaded, const AnyGame& compiled) {
  REQUIRE(loaded.fen() == compiled.fen());
  INFO(compiled.fen());
  REQUIRE(loaded.key() == compiled.key());
  REQUIRE(format_legal_moves(loaded) == format_legal_moves(compiled));
  REQUIRE(loaded.in_check() == compiled.in_check());
  REQUIRE(to_string(loaded.outcome().status) == to_string(compiled.outcome().status));
  REQUIRE(loaded.outcome().winners == compiled.outcome().winners);
}

}  // namespace

TEST_CASE("The text and compiled forms have the same moves, FEN, keys and outcomes", "[long]") {
  const VariantFile file =
      require_value(VariantFile::read(read_file(get_data_path("compiled_variants.ini"))));
  Random random(1);
  for (const AnyVariant& compiled_variant : get_builtin_catalogue()) {
    INFO(compiled_variant.name());
    const AnyVariant loaded_variant =
        require_value(load_variant(file, compiled_variant.name(), get_builtin_variants().loader));
    require_same_position(loaded_variant.start(), compiled_variant.start());
    const bool is_large = compiled_variant.rules().board.size() > 200;
    for (unsigned game_index = 0; game_index < (is_large ? 2 : 25); ++game_index) {
      AnyGame compiled = require_value(compiled_variant.random_start(game_index));
      AnyGame loaded = require_value(loaded_variant.from_fen(compiled.fen()));
      for (unsigned ply = 0; ply < (is_large ? 60 : 500) && !compiled.outcome().over(); ++ply) {
        const std::vector<Move> moves = compiled.legal_moves();
        const Move move = moves[random.next_below(moves.size())];
        const Move loaded_move = require_value(loaded.read_uci(compiled.to_uci(move)));
        REQUIRE(loaded.to_san(loaded_move) == compiled.to_san(move));
        require_value(compiled.play(move));
        require_value(loaded.play(loaded_move));
        require_same_position(loaded, compiled);
      }
    }
  }
}
