// PGN and PGN4.
#include <anychess/records/pgn.hpp>

#include "fuzz.hpp"

void fuzz(std::string_view text) {
  static anychess::Pgn pgn(get_builtin_catalogue());
  anychess::PgnReader reader = anychess::PgnReader::of(text);
  while (const anychess::PgnText* const game = reader.next()) {
    const auto tree = pgn.read(*game);
    if (!tree) {
      require(game->line_of(tree.error()) <= text.size() + 1 &&
              tree.error().offset <= game->source.size());
      continue;
    }
    const std::string final_fen = pgn.fen();
    const auto written = pgn.write(*tree);
    require(static_cast<bool>(written));
    anychess::PgnReader second_reader = anychess::PgnReader::of(*written);
    require(pgn.replay(*second_reader.next()) && pgn.fen() == final_fen &&
            second_reader.next() == nullptr);
  }
}
