// Loads variants from text, with the size classes of the built-in library.
#pragma once

#include <anychess/ini/load.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

/// Loads the variant named "test".
inline anychess::Result<anychess::AnyVariant> load_text(std::string_view text) {
  const auto file = anychess::VariantFile::read(text, "test.ini");
  if (!file) return file.error();
  return load_variant(*file, "test", get_builtin_variants().loader);
}

/// Returns the game of the variant named "test" after `moves`. An empty `fen` selects the start.
inline anychess::AnyGame play_text(std::string_view text, std::string_view fen,
                                   std::string_view moves = "") {
  const anychess::AnyVariant variant = require_value(load_text(text));
  anychess::AnyGame game = fen.empty() ? variant.start() : require_value(variant.from_fen(fen));
  for (const std::string& move : moves.empty() ? StringList() : split(moves, " "))
    require_value(game.play(move));
  return game;
}
