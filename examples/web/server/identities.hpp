// Maps a provider's identity to an account.
#pragma once

#include <string>

#include "accounts.hpp"
#include "oidc_client.hpp"

namespace web {

/// The account with `email`, if there is one. Throws unless its owner has confirmed the email,
/// because anybody can sign up with another person's.
inline std::optional<Id> find_confirmed_account(const Transaction& sql, const Json& email) {
  const Json rows = sql("SELECT id, is_email_confirmed FROM players WHERE email = ?", email);
  if (rows.empty()) return std::nullopt;
  if (rows[0]["is_email_confirmed"] == 0)
    throw HttpError(conflict,
                    "An account has this email but has not confirmed it. Sign in to it with its "
                    "password, or reset that, and then link the two under Account.");
  return rows[0]["id"].get<Id>();
}

/// Its name is generated, so that the leaderboard does not publish a real one. `email` may be null.
inline Id create_provider_account(const Transaction& sql, const Json& email) {
  const Id player = sql(
      "INSERT INTO players (email, is_email_confirmed) VALUES (?1, ?1 IS NOT NULL) RETURNING id",
      email)[0]["id"];
  Id number = player;
  while (is_name_taken(sql, "Player " + std::to_string(number))) ++number;
  set_name(sql, player, "Player " + std::to_string(number));
  return player;
}

/// Signs the client in to the account of `identity`. A new identity is linked to the client's
/// account, or else to the one with its verified email, or else to a new one. Returns whether the
/// account is new.
inline bool sign_in_with_identity(Database& database, Session& session, const Identity& identity) {
  const Json email =
      identity.verified_email.empty() ? Json() : Json(normalize_email(identity.verified_email));
  const Transaction sql = begin_write(database);
  const Json current = find_account(sql, session);
  if (const Json linked = sql("SELECT player FROM identities WHERE issuer = ? AND subject = ?",
                              identity.issuer, identity.subject);
      !linked.empty()) {
    if (!current.is_null() && current["id"] != linked[0]["player"])
      throw HttpError(conflict, "This sign-in belongs to another account. Sign out to use it.");
    commit_sign_in(sql, session, linked[0]["player"]);
    return false;
  }
  const std::optional<Id> existing =
      current.is_null() ? find_confirmed_account(sql, email) : current["id"].get<Id>();
  const Id player = existing ? *existing : create_provider_account(sql, email);
  sql("INSERT INTO identities VALUES (?, ?, ?)", identity.issuer, identity.subject, player);
  sql("UPDATE players SET is_email_confirmed = 1 WHERE id = ? AND email = ?", player, email);
  commit_sign_in(sql, session, player);
  return !existing;
}

}  // namespace web
