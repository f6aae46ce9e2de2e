// FEN and FEN4.
#include <string>

#include "fuzz.hpp"

void fuzz(std::string_view text) {
  for (const anychess::AnyVariant& variant : get_builtin_catalogue()) {
    const auto game = variant.from_fen(text);
    if (!game) {
      require(game.error().offset <= text.size());
      continue;
    }
    const std::string fen = game->fen();
    const auto reparsed = variant.from_fen(fen);
    require(reparsed && reparsed->fen() == fen && reparsed->key() == game->key());
    // A tab bypasses the fast placement parser, so this compares it with the general one.
    std::string tabbed(text);
    if (const std::size_t space = tabbed.find(' '); space != std::string::npos)
      tabbed[space] = '\t';
    const auto general = variant.from_fen(tabbed);
    require(general && general->fen() == fen);
    for (const anychess::Move move : game->legal_moves()) require(game->is_legal(move));
  }
}
