#include "support/data.hpp"

#include <algorithm>
#include <anychess/core/words.hpp>
#include <builtin_variants.hpp>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "support/catch.hpp"

namespace {

/// The tables use JSON string escapes.
std::string unescape(const std::string& field) {
  if (field.find('\\') == std::string::npos) return field;
  return nlohmann::json::parse('"' + field + '"').get<std::string>();
}

}  // namespace

StringList split(std::string_view text, std::string_view separator) {
  StringList parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;
       text.remove_prefix(end + separator.size()))
    parts.emplace_back(text.substr(0, end));
  parts.emplace_back(text);
  return parts;
}

std::string read_file(const std::string& path) {
  std::ostringstream text;
  REQUIRE(static_cast<bool>(text << std::ifstream(path, std::ios::binary).rdbuf()));
  return text.str();
}

StringList read_lines(const std::string& path) {
  std::ifstream file(get_data_path(path));
  StringList lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  REQUIRE_FALSE(lines.empty());
  return lines;
}

std::vector<StringList> read_table(const std::string& path, bool has_header) {
  std::vector<StringList> rows;
  for (const std::string& line : read_lines(path)) {
    StringList& row = rows.emplace_back(split(line, "\t"));
    std::transform(row.begin(), row.end(), row.begin(), unescape);
  }
  if (has_header) rows.erase(rows.begin());
  return rows;
}

anychess::AnyGame make_game(std::string_view variant, std::string_view fen,
                            std::string_view moves) {
  const anychess::AnyVariant descriptor = require_value(get_builtin_catalogue().find(variant));
  anychess::AnyGame game =
      fen.empty() ? descriptor.start() : require_value(descriptor.from_fen(fen));
  for (const std::string_view move : anychess::split_words(moves)) {
    INFO(move);
    require_value(game.play(move));
  }
  return game;
}

std::string format_legal_moves(const anychess::AnyGame& game, std::string_view prefix) {
  StringList moves;
  for (const anychess::Move move : game.legal_moves()) moves.push_back(game.to_uci(move));
  std::ranges::sort(moves);
  std::string text;
  for (const std::string& move : moves)
    if (move.starts_with(prefix)) text.append(text.empty() ? "" : " ").append(move);
  return text;
}
