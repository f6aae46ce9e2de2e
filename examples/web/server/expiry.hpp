// Deletes the sessions and links that have expired, and the guests who have no session.
#pragma once

#include <vector>

#include "database.hpp"

namespace web {

/// Nobody can reach the games of such a guest, so they are deleted too. Returns their ids.
inline std::vector<Id> purge_expired_rows(const Transaction& sql) {
  sql("DELETE FROM sessions WHERE expires <= unixepoch()");
  sql("DELETE FROM links WHERE expires <= unixepoch()");
  std::vector<Id> game_ids;
  for (const Json& row : sql(R"(DELETE FROM games WHERE player IN (
                                  SELECT id FROM players
                                  WHERE name IS NULL AND id NOT IN (SELECT player FROM sessions))
                                RETURNING id)"))
    game_ids.push_back(row["id"]);
  sql("DELETE FROM players WHERE name IS NULL AND id NOT IN (SELECT player FROM sessions)");
  return game_ids;
}

}  // namespace web
