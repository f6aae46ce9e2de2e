// Runs whole files through the PGN reader and writer.
#pragma once

#include <anychess/records/pgn.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

/// Returns, for each game, its ply count, a space, and its final FEN or `error:<cause>`.
inline StringList replay_games(std::string_view file, const anychess::PgnDefaults& defaults = {}) {
  anychess::Pgn pgn(get_builtin_catalogue(), defaults);
  anychess::PgnReader reader = anychess::PgnReader::of(file);
  StringList games;
  while (const anychess::PgnText* const text = reader.next()) {
    const anychess::Replay replay = pgn.replay(*text);
    games.push_back(std::to_string(replay.plies) + ' ' +
                    (replay ? pgn.fen() : "error:" + std::string(to_string(replay.error->cause))));
  }
  return games;
}

inline std::string rewrite_games(std::string_view file) {
  anychess::Pgn pgn(get_builtin_catalogue());
  anychess::PgnReader reader = anychess::PgnReader::of(file);
  std::string written;
  while (const anychess::PgnText* const text = reader.next())
    written += require_value(pgn.write(require_value(pgn.read(*text))));
  return written;
}
