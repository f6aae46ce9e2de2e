// Registered accounts: their names and passwords.
#pragma once

#include <string>

#include "account_fields.hpp"
#include "rate_limiter.hpp"
#include "sessions.hpp"

namespace web {

/// Whether a player other than `player` has a name that looks like `name`.
inline bool is_name_taken(const Transaction& sql, const std::string& name, Id player = 0) {
  return !sql("SELECT 1 FROM players WHERE (name_key = ? OR name = ?) AND id != ?",
              compute_name_key(name), name, player)
              .empty();
}

/// Requires a normalized `name`.
inline void set_name(const Transaction& sql, Id player, const std::string& name) {
  if (is_name_taken(sql, name, player)) throw HttpError(conflict, "This name is taken.");
  sql("UPDATE players SET name = ?, name_key = ? WHERE id = ?", name, compute_name_key(name),
      player);
}

/// Ends the player's sessions, other than the client's, and revokes their reset links.
inline void set_password_hash(const Transaction& sql, const Session& session, Id player,
                              const std::string& hash) {
  sql("UPDATE players SET password_hash = ? WHERE id = ?", hash, player);
  sql("DELETE FROM sessions WHERE player = ? AND key_hash != ?", player, hash_token(session.key));
  sql("DELETE FROM links WHERE player = ? AND purpose != 'confirm'", player);
}

class Accounts {
 public:
  /// Computes the name keys that a database of schema 1 lacks.
  explicit Accounts(Database& database) : database_(database) {
    const Transaction sql = begin_write(database_);
    for (const Json& row :
         sql("SELECT id, name FROM players WHERE name IS NOT NULL AND name_key IS NULL"))
      sql("UPDATE players SET name_key = ? WHERE id = ?", compute_name_key(row["name"]), row["id"]);
    sql.commit();
  }

  /// Counts a request that is costly, or that could be used to guess a secret.
  void count_attempt(const Session& session) { address_limiter_.consume(session.address); }

  std::string hash_new_password(const Session& session, const std::string& password) {
    validate_password(password);
    count_attempt(session);
    return hasher_.hash(password);
  }

  void sign_up(Session& session, const std::string& email_input, const std::string& name_input,
               const std::string& password) {
    const std::string email = normalize_email(email_input);
    if (!is_plain_address(email)) throw HttpError(bad_request, "This is not an email address.");
    const std::string name = normalize_name(name_input);
    const std::string hash = hash_new_password(session, password);
    const Transaction sql = begin_write(database_);
    if (!sql("SELECT 1 FROM players WHERE email = ?", email).empty())
      throw HttpError(conflict, "This email already has an account.");
    const Id player = sql("INSERT INTO players (email, password_hash) VALUES (?, ?) RETURNING id",
                          email, hash)[0]["id"];
    set_name(sql, player, name);
    commit_sign_in(sql, session, player);
  }

  void sign_in(Session& session, const std::string& email_input, const std::string& password) {
    const char* const message = "The email or the password is wrong.";
    const std::string email = normalize_email(email_input);
    count_attempt(session);
    const Json account = verify_password(session, email, password, message);
    const Transaction sql = begin_write(database_);
    require_same_password(sql, account, message);
    commit_sign_in(sql, session, account["id"]);
  }

  void change_password(const Session& session, const std::string& password,
                       const std::string& new_password) {
    const char* const message = "The current password is wrong.";
    const Json email = require_account(begin_read(database_), session)["email"];
    const std::string hash = hash_new_password(session, new_password);
    const Json account = verify_password(session, email.is_null() ? "" : email.get<std::string>(),
                                         password, message);
    const Transaction sql = begin_write(database_);
    require_same_password(sql, account, message);
    set_password_hash(sql, session, account["id"], hash);
    sql.commit();
  }

  void change_name(const Session& session, const std::string& name_input) {
    const std::string name = normalize_name(name_input);
    count_attempt(session);
    const Transaction sql = begin_write(database_);
    set_name(sql, require_account(sql, session)["id"], name);
    sql.commit();
  }

 private:
  /// Returns the account's `id` and `password_hash`, or throws `message`.
  Json verify_password(const Session& session, const std::string& email,
                       const std::string& password, const char* message) {
    account_limiter_.consume(session.address + ' ' + email);
    const Json rows = begin_read(database_)(
        "SELECT id, password_hash FROM players WHERE email = ? AND password_hash IS NOT NULL",
        email);
    // Verifying a dummy hash makes an unknown email take as long as a wrong password.
    const std::string hash =
        rows.empty() ? dummy_hash_ : rows[0]["password_hash"].get<std::string>();
    if (!hasher_.matches(password, hash) || rows.empty()) throw HttpError(unauthorized, message);
    account_limiter_.reset(session.address + ' ' + email);
    return rows[0];
  }

  /// The password may have been reset while it was being verified.
  static void require_same_password(const Transaction& sql, const Json& account,
                                    const char* message) {
    if (sql("SELECT 1 FROM players WHERE id = ? AND password_hash = ?", account["id"],
            account["password_hash"])
            .empty())
      throw HttpError(unauthorized, message);
  }

  Database& database_;
  PasswordHasher hasher_;
  std::string dummy_hash_ = hasher_.hash(generate_token());
  RateLimiter address_limiter_{200, "sign-ins and other account requests from one address"};
  RateLimiter account_limiter_{10, "failed sign-ins to one account"};
};

}  // namespace web
