// The sessions that identify guests and registered players.
#pragma once

#include <optional>
#include <string>

#include "database.hpp"
#include "secrets.hpp"

namespace web {

inline constexpr int session_seconds = 30 * 24 * 60 * 60;
inline constexpr int max_open_games_per_player = 10;

/// The client of a request. If a handler changes `key`, the middleware sets the cookie.
struct Session {
  std::string address;
  std::string key;
};

/// Returns nothing if the client has neither signed in nor played.
inline std::optional<Id> find_player(const Transaction& sql, const Session& session) {
  const Json rows = sql("SELECT player FROM sessions WHERE key_hash = ? AND expires > unixepoch()",
                        hash_token(session.key));
  return rows.empty() ? std::nullopt : std::optional(rows[0]["player"].get<Id>());
}

/// The client's row of `players`, or null unless it has signed in.
inline Json find_account(const Transaction& sql, const Session& session) {
  const Json rows = sql("SELECT * FROM players WHERE id = ? AND name IS NOT NULL",
                        find_player(sql, session).value_or(0));
  return rows.empty() ? Json() : rows[0];
}

inline Json require_account(const Transaction& sql, const Session& session) {
  Json account = find_account(sql, session);
  if (account.is_null()) throw HttpError(unauthorized, "Sign in first.");
  return account;
}

/// Omits the games that `Games` cannot load, which their player cannot finish.
inline int count_open_games(const Transaction& sql, Id player) {
  return sql(R"(SELECT count(*) AS count FROM games
                WHERE player = ? AND result IS NULL AND id NOT IN unavailable_games)",
             player)[0]["count"];
}

/// Replaces any existing session of the client, and returns the new key.
inline std::string open_session(const Transaction& sql, const Session& session, Id player) {
  std::string key = generate_token();
  sql("DELETE FROM sessions WHERE key_hash = ?", hash_token(session.key));
  sql("INSERT INTO sessions VALUES (?, ?, unixepoch() + ?)", hash_token(key), player,
      session_seconds);
  return key;
}

/// Signs the client in as `player`, transfers a guest's games to that account, and commits.
inline void commit_sign_in(const Transaction& sql, Session& session, Id player) {
  const Id guest = find_player(sql, session).value_or(0);
  if (!sql("SELECT 1 FROM players WHERE id = ? AND name IS NULL", guest).empty()) {
    const int guest_count = count_open_games(sql, guest);
    if (const int excess = guest_count + count_open_games(sql, player) - max_open_games_per_player;
        guest_count > 0 && excess > 0)
      throw HttpError(too_many_requests,
                      "With your games as a guest, the account would have more than " +
                          std::to_string(max_open_games_per_player) +
                          " games open. Finish or resign " +
                          std::to_string(std::min(excess, guest_count)) + " of them first.");
    sql("UPDATE games SET player = ? WHERE player = ?", player, guest);
    sql("DELETE FROM players WHERE id = ?", guest);
  }
  const std::string key = open_session(sql, session, player);
  sql.commit();
  session.key = key;
}

inline void sign_out(Database& database, Session& session) {
  const Transaction sql = begin_write(database);
  sql("DELETE FROM sessions WHERE key_hash = ?", hash_token(session.key));
  sql.commit();
  session.key.clear();
}

/// A guest cannot sign in again, so an active one's session is extended, at most once a day.
/// Returns whether it was.
inline bool renew_guest_session(Database& database, const Session& session) {
  constexpr int interval_seconds = 24 * 60 * 60;
  if (session.key.empty()) return false;
  const std::string key_hash = hash_token(session.key);
  if (begin_read(database)(R"(SELECT 1 FROM sessions JOIN players ON id = player
                              WHERE key_hash = ? AND name IS NULL
                              AND expires - unixepoch() BETWEEN 1 AND ?)",
                           key_hash, session_seconds - interval_seconds)
          .empty())
    return false;
  const Transaction sql = begin_write(database);
  sql("UPDATE sessions SET expires = unixepoch() + ? WHERE key_hash = ?", session_seconds,
      key_hash);
  sql.commit();
  return true;
}

}  // namespace web
