// The single-use links that reset a password or confirm an email.
#pragma once

#include <string>
#include <string_view>

#include "accounts.hpp"
#include "mailer.hpp"

namespace web {

struct LinkType {
  /// The value of `links.purpose`.
  std::string_view purpose;
  /// The key in the URL's fragment, which reaches no log or Referer header.
  std::string_view fragment_key;
  int lifetime_seconds;
};

inline constexpr LinkType confirmation_link{"confirm", "confirm", 24 * 60 * 60};
inline constexpr LinkType mailed_reset_link{"mailed reset", "reset", 60 * 60};
inline constexpr LinkType printed_reset_link{"printed reset", "reset", 60 * 60};

/// Commits a new link for `player`, and returns its URL.
inline std::string commit_link(const Transaction& sql, const std::string& origin, Id player,
                               const LinkType& type) {
  const std::string token = generate_token();
  sql("INSERT INTO links VALUES (?, ?, ?, unixepoch() + ?)", hash_token(token), player,
      type.purpose, type.lifetime_seconds);
  sql.commit();
  return origin + "/#" + std::string(type.fragment_key) + '=' + token;
}

/// For the operator, who passes it to the account's owner.
inline std::string create_reset_link(Database& database, const std::string& origin,
                                     const std::string& email) {
  const Transaction sql = begin_write(database);
  const Json rows = sql("SELECT id FROM players WHERE email = ?", normalize_email(email));
  if (rows.empty()) throw std::runtime_error("no account has the email " + email);
  return commit_link(sql, origin, rows[0]["id"], printed_reset_link);
}

class AccountLinks {
 public:
  /// `origin` comes from the settings, since a request's Host header can be forged.
  AccountLinks(Database& database, Accounts& accounts, MailSettings settings, std::string origin)
      : database_(database),
        accounts_(accounts),
        mailer_(std::move(settings)),
        origin_(std::move(origin)) {}

  bool can_send_mail() const { return mailer_.is_configured(); }

  void send_confirmation(const Session& session) {
    require_mail_server();
    const Transaction sql = begin_write(database_);
    const Json account = require_account(sql, session);
    if (account["email"].is_null() || account["is_email_confirmed"] != 0 ||
        !is_plain_address(account["email"]))
      throw HttpError(conflict, "The account has no email to confirm.");
    recipient_limiter_.consume(account["email"]);
    mailer_.enqueue({account["email"], "Confirm your email",
                     "To confirm the email of your Knight Chess account, open this link within a "
                     "day:\r\n\r\n" +
                         commit_link(sql, origin_, account["id"], confirmation_link) +
                         "\r\n\r\nIf you have not signed up, ignore this message.\r\n"});
  }

  /// It needs the account's session too. Otherwise whoever signs up with another person's email
  /// would get it confirmed when that person opens the link.
  void confirm_email(const Session& session, const std::string& token) {
    const Transaction sql = begin_write(database_);
    const Json link = find_link(sql, token);
    if (link["purpose"] != confirmation_link.purpose) throw make_invalid_link_error();
    if (find_player(sql, session) != link["player"].get<Id>())
      throw HttpError(unauthorized, "To confirm this email, sign in to its account.");
    sql("UPDATE players SET is_email_confirmed = 1 WHERE id = ?", link["player"]);
    sql("DELETE FROM links WHERE player = ? AND purpose = ?", link["player"], link["purpose"]);
    sql.commit();
  }

  /// The response does not depend on whether `email_input` has an account.
  void send_reset_link(const Session& session, const std::string& email_input) {
    require_mail_server();
    const std::string email = normalize_email(email_input);
    accounts_.count_attempt(session);
    recipient_limiter_.consume(email);
    const Transaction sql = begin_write(database_);
    const Json rows = sql("SELECT id FROM players WHERE email = ?", email);
    if (rows.empty() || !is_plain_address(email)) return;
    mailer_.enqueue({email, "Reset your password",
                     "To choose a new password for Knight Chess, open this link within an "
                     "hour:\r\n\r\n" +
                         commit_link(sql, origin_, rows[0]["id"], mailed_reset_link) +
                         "\r\n\r\nIf you have not asked for it, ignore this message.\r\n"});
  }

  /// Revokes every other means of access to the account, and signs the client in.
  void reset_password(Session& session, const std::string& token, const std::string& password) {
    const std::string hash = accounts_.hash_new_password(session, password);
    const Transaction sql = begin_write(database_);
    const Json link = find_link(sql, token);
    if (link["purpose"] == confirmation_link.purpose) throw make_invalid_link_error();
    const Id player = link["player"];
    set_password_hash(sql, session, player, hash);
    sql("DELETE FROM identities WHERE player = ?", player);
    if (link["purpose"] == mailed_reset_link.purpose)
      sql("UPDATE players SET is_email_confirmed = 1 WHERE id = ?", player);
    commit_sign_in(sql, session, player);
  }

 private:
  static HttpError make_invalid_link_error() {
    return {not_found, "This link has expired or has been used. Ask for a new one."};
  }

  static Json find_link(const Transaction& sql, const std::string& token) {
    const Json rows = sql("SELECT * FROM links WHERE token_hash = ? AND expires > unixepoch()",
                          hash_token(token));
    if (rows.empty()) throw make_invalid_link_error();
    return rows[0];
  }

  void require_mail_server() const {
    if (!can_send_mail())
      throw HttpError(not_found, "This server sends no mail. Ask its operator for a reset link.");
  }

  Database& database_;
  Accounts& accounts_;
  Mailer mailer_;
  std::string origin_;
  RateLimiter recipient_limiter_{5, "messages to one email"};
};

}  // namespace web
