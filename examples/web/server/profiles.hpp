// A player's profile, and the leaderboard.
#pragma once

#include <cstdint>

#include "sessions.hpp"

namespace web {

/// Includes the newest 50 games with an id below `before`. A guest's name and rank are null.
inline Json get_profile(Database& database, const Session& session, Id before = INT64_MAX) {
  const Transaction sql = begin_read(database);
  Json profile{{"name", nullptr}, {"rank", nullptr}, {"tokens", 0}, {"wins", 0}};
  if (const Json account = find_account(sql, session); !account.is_null()) {
    for (const char* field : {"name", "tokens", "wins", "email"}) profile[field] = account[field];
    profile["rank"] =
        sql("SELECT count(*) + 1 AS rank FROM players WHERE name IS NOT NULL AND tokens > ?",
            account["tokens"])[0]["rank"];
    profile["isEmailConfirmed"] = account["is_email_confirmed"] != 0;
    profile["hasPassword"] = !account["password_hash"].is_null();
    profile["hasIdentity"] =
        !sql("SELECT 1 FROM identities WHERE player = ?", account["id"]).empty();
  }
  profile["games"] = sql(R"(SELECT id, variant, level, began, result, reason, tokens,
                                   id IN unavailable_games AS unavailable
                            FROM games WHERE player = ? AND id < ? ORDER BY id DESC LIMIT 51)",
                         find_player(sql, session).value_or(0), before);
  profile["more"] = profile["games"].size() > 50;
  if (profile["more"]) profile["games"].erase(50);
  return profile;
}

inline Json get_leaderboard(Database& database) {
  return begin_read(database)(R"(
    SELECT rank() OVER (ORDER BY tokens DESC) AS rank, name, tokens, wins
    FROM (SELECT * FROM players WHERE name IS NOT NULL ORDER BY tokens DESC, id LIMIT 100)
    ORDER BY rank, id)");
}

}  // namespace web
