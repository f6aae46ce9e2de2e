// Converts between a `GameSession` and its row of `games`.
#pragma once

#include <anychess/records/saved_game.hpp>

#include <string>
#include <utility>

#include "database.hpp"
#include "game_session.hpp"

namespace web {

template <class T>
T value_or_throw(anychess::Result<T> result, HttpStatus status) {
  if (!result) throw HttpError(status, std::string(result.error().message));
  return *std::move(result);
}

/// Throws if the row is damaged, or the catalogue lacks its rules.
inline GameSession load_game_row(const Json& row, const anychess::Catalogue& catalogue) {
  auto saved = value_or_throw(load_game(row["saved"].get<std::string>(), catalogue), server_error);
  if (!saved.clock || !anychess::find_level(row["level"].get<std::string>()) ||
      !row["seat"].is_number() || row["seat"] < 0 ||
      row["seat"] >= saved.game.rules().players.size())
    throw HttpError(server_error, "The stored game has no valid clock, level or seat.");
  return {std::move(saved.game), *saved.clock, row["level"], row["seat"]};
}

/// Requires a game that is not stored as finished, so that its tokens are awarded once.
inline void update_game_row(const Transaction& sql, Id id, const GameSession& game_session) {
  sql("UPDATE games SET saved = ? WHERE id = ?",
      value_or_throw(save_game(game_session.game, game_session.clock), server_error), id);
  if (const auto result = game_session.get_result())
    sql("UPDATE games SET result = ?, reason = ? WHERE id = ?", result->result, result->reason, id);
  if (const int tokens = game_session.get_token_reward();
      tokens > 0 && !sql(R"(UPDATE players SET tokens = tokens + ?, wins = wins + 1
                            WHERE name IS NOT NULL AND id = (SELECT player FROM games WHERE id = ?)
                            RETURNING id)",
                         tokens, id)
                         .empty())
    sql("UPDATE games SET tokens = ? WHERE id = ?", tokens, id);
}

}  // namespace web
