// Reads the tables under tests/data.
#pragma once

#include <anychess/game/catalogue.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "support/data_paths.hpp"

using StringList = std::vector<std::string>;

StringList split(std::string_view text, std::string_view separator);
/// Returns the bytes of the file at the absolute `path`.
std::string read_file(const std::string& path);
/// Returns the lines of `path`, which is relative to tests/data.
StringList read_lines(const std::string& path);
/// Returns the unescaped rows of a tab-separated file under tests/data, without the header.
std::vector<StringList> read_table(const std::string& path, bool has_header = true);
/// No other implementation provides counts for two variants.
inline bool has_perft_data(std::string_view variant) {
  return variant != "cylinder" && variant != "four-ffa";
}
/// Returns a game of a built-in variant after `moves`. An empty `fen` selects the start position.
anychess::AnyGame make_game(std::string_view variant, std::string_view fen = "",
                            std::string_view moves = "");
/// Returns the legal UCI moves that start with `prefix`, sorted and separated by spaces.
std::string format_legal_moves(const anychess::AnyGame& game, std::string_view prefix = "");
