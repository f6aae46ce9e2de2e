// The server's command-line options.
#pragma once

#include <CLI/CLI.hpp>
#include <random>
#include <regex>
#include <string>
#include <vector>

#include "account_fields.hpp"
#include "engine_pool.hpp"
#include "mailer.hpp"
#include "middleware.hpp"
#include "oidc_client.hpp"

namespace web {

struct Settings {
  int port = 8080;
  std::string database = "anychess.db";
  std::vector<std::string> variant_paths;
  MiddlewareSettings middleware;
  GameSettings games{.seed = std::random_device()()};
  EngineSettings engine_pool;
  MailSettings mail;
  OidcSettings oidc;
  /// If it is not empty, the program prints a reset link for this email and exits.
  std::string reset_email;

  std::string get_local_url(int bound_port) const {
    const std::string& host = middleware.host;
    return "http://" + (host.contains(':') ? '[' + host + ']' : host) + ':' +
           std::to_string(bound_port);
  }

  /// The origin of the links in mail.
  std::string get_public_origin(int bound_port) const {
    return middleware.origin.empty() ? get_local_url(bound_port) : middleware.origin;
  }
};

inline void add_mail_options(CLI::App& app, Settings& settings) {
  MailSettings& mail = settings.mail;
  CLI::Option* const sender =
      app.add_option("--mail-from", mail.sender, "The sender's address")
          ->check([](const std::string& address) {
            return std::regex_match(address, std::regex("[!-?A-~]+@[!-?A-~]+")) &&
                           is_plain_address(address)
                       ? ""
                       : "it is an address alone, such as chess@example.org";
          });
  CLI::Option* const url =
      app.add_option("--smtp", mail.url,
                     "The mail server, as smtp://HOST:PORT or smtps://HOST:PORT")
          ->check([](const std::string& text) {
            return std::regex_match(text, std::regex("smtps?://[^/@]+"))
                       ? ""
                       : "it is smtp:// or smtps://, a host and optionally a port";
          })
          ->needs(sender);
  app.add_option("--smtp-user", mail.user, "For the mail server")->needs(url);
  app.add_option("--smtp-password", mail.password, "For the mail server")
      ->envname("ANYCHESS_SMTP_PASSWORD");
  app.add_option("--reset-link", settings.reset_email,
                 "Print a password reset link for this email, and exit");
  app.callback([&settings] {
    const std::string& host = settings.middleware.host;
    if ((host == "0.0.0.0" || host == "::") && settings.middleware.origin.empty() &&
        !(settings.mail.url.empty() && settings.reset_email.empty()))
      throw CLI::ValidationError("--origin", "links need it when --host is " + host);
  });
}

inline void add_oidc_options(CLI::App& app, OidcSettings& oidc) {
  CLI::Option* const client_id =
      app.add_option("--oidc-client-id", oidc.client_id, "From the OpenID provider");
  CLI::Option* const client_secret =
      app.add_option("--oidc-client-secret", oidc.client_secret, "From the OpenID provider")
          ->envname("ANYCHESS_OIDC_CLIENT_SECRET");
  CLI::Option* const issuer =
      app.add_option("--oidc-issuer", oidc.issuer,
                     "The OpenID provider, such as https://accounts.google.com")
          ->check([](const std::string& url) {
            return url.starts_with("https://") ||
                           (url.starts_with("http://") && is_loopback_url(url))
                       ? ""
                       : "it is an https URL";
          })
          ->needs(client_id, client_secret);
  client_id->needs(issuer);
  app.add_option("--oidc-label", oidc.label, "The provider's name on the button")->needs(issuer);
}

inline void add_options(CLI::App& app, Settings& settings) {
  app.option_defaults()->always_capture_default();
  app.add_option("--port", settings.port, "0 selects a free port")->check(CLI::Range(0, 65535));
  app.add_option("--db", settings.database, "The SQLite file, which is created if it is missing");
  app.add_option("--variant-file", settings.variant_paths,
                 "Load the variants of this file; may be repeated")
      ->default_str("");
  app.add_option("--host", settings.middleware.host, "The address to listen on");
  app.add_option("--origin", settings.middleware.origin,
                 "Behind a proxy, such as https://chess.example")
      ->check([](const std::string& origin) {
        return std::regex_match(origin, std::regex("https?://[^/A-Z]+"))
                   ? ""
                   : "it is a scheme and a host, in lower case, with no slash after them";
      });
  app.add_option("--minutes", settings.games.minutes, "On each clock")
      ->check(CLI::Range(0.001, 1e4));
  app.add_option("--seed", settings.games.seed, "For the random starts")->default_str("");
  app.add_option("--open-games", settings.games.max_open_games, "Maximum number of open games");
  app.add_option("--searches", settings.engine_pool.thread_count,
                 "Maximum number of concurrent short searches, and of long ones")
      ->check(CLI::Range(1, 256));
  app.add_option("--waiting", settings.engine_pool.max_queued_games,
                 "Maximum number of games queued for the engine");
  add_mail_options(app, settings);
  add_oidc_options(app, settings.oidc);
}

}  // namespace web
