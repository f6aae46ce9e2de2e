// OpenID Connect's authorization code flow, with PKCE.
#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <utility>

#include "curl.hpp"
#include "id_token.hpp"
#include "secrets.hpp"

namespace web {

struct OidcSettings {
  /// Empty if there is no provider.
  std::string issuer;
  std::string client_id;
  std::string client_secret;
  /// The provider's name on the button.
  std::string label;
};

struct Identity {
  std::string issuer;
  std::string subject;
  /// Empty unless the provider has verified it.
  std::string verified_email;
};

/// One sign-in. The browser keeps `secret` in a cookie, so the server keeps no state, and no other
/// browser can complete the flow.
struct OidcFlow {
  std::string secret;
  std::string redirect_uri;

  std::string get_state() const { return hash_token("state " + secret); }
  std::string get_nonce() const { return hash_token("nonce " + secret); }
  std::string get_code_verifier() const { return hash_token("verifier " + secret); }

  /// By the method S256 of RFC 7636.
  std::string get_code_challenge() const {
    constexpr int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    const std::string verifier = get_code_verifier();
    Secret digest{};
    crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(verifier.data()),
                       verifier.size());
    std::array<char, 2 * sizeof(Secret)> text{};
    return sodium_bin2base64(text.data(), text.size(), digest.data(), digest.size(), variant);
  }
};

/// It fetches the provider's configuration and keys for each use, so rotated keys take effect at
/// once.
class OidcClient {
 public:
  explicit OidcClient(OidcSettings settings) : settings_(std::move(settings)) {}

  bool is_configured() const { return !settings_.issuer.empty(); }

  /// By default, the issuer's host.
  std::string get_label() const {
    if (!settings_.label.empty()) return settings_.label;
    const std::string rest = settings_.issuer.substr(settings_.issuer.find("//") + 2);
    return rest.substr(0, rest.find('/'));
  }

  std::string get_authorization_url(const OidcFlow& flow) const {
    return translate_errors([&] {
      const std::string endpoint = fetch_configuration().at("authorization_endpoint");
      if (!endpoint.starts_with("https://") && !is_loopback_url(endpoint))
        throw std::runtime_error("authorization_endpoint is not an https URL");
      return endpoint + (endpoint.contains('?') ? '&' : '?') +
             encode_form({{"response_type", "code"},
                          {"client_id", settings_.client_id},
                          {"redirect_uri", flow.redirect_uri},
                          {"scope", "openid email"},
                          {"state", flow.get_state()},
                          {"nonce", flow.get_nonce()},
                          {"code_challenge", flow.get_code_challenge()},
                          {"code_challenge_method", "S256"}});
    });
  }

  /// `code` and `state` are the parameters of the provider's redirect.
  Identity redeem_code(const OidcFlow& flow, const std::string& code,
                       const std::string& state) const {
    if (flow.secret.empty() || state != flow.get_state())
      throw HttpError(bad_request, "This sign-in has expired, or began in another browser.");
    return translate_errors([&] {
      const Json configuration = fetch_configuration();
      const Json tokens = fetch_tokens(configuration.at("token_endpoint"), flow, code);
      Json claims = validate_id_token(
          tokens.at("id_token"), Json::parse(make_transfer(configuration.at("jwks_uri")).perform()),
          {settings_.issuer, settings_.client_id, flow.get_nonce()});
      const std::string subject = claims["sub"];
      if (!claims.contains("email") && configuration.contains("userinfo_endpoint"))
        claims = fetch_user_info(configuration["userinfo_endpoint"], tokens.at("access_token"));
      if (claims["sub"] != subject) throw std::runtime_error("the user info has another 'sub'");
      // Google's documentation also shows the flag as a string.
      const bool is_verified =
          claims["email_verified"] == true || claims["email_verified"] == "true";
      return Identity{settings_.issuer, subject, is_verified ? claims.value("email", "") : ""};
    });
  }

 private:
  /// The cause is for the operator, so it is logged.
  template <class Function>
  std::invoke_result_t<Function> translate_errors(Function function) const {
    try {
      return function();
    } catch (const std::exception& error) {
      log_error("OpenID Connect: " + std::string(error.what()));
      throw HttpError(bad_gateway, "The sign-in with " + get_label() + " has failed. Try again.");
    }
  }

  static std::string encode_form(
      std::initializer_list<std::pair<const char*, std::string>> fields) {
    std::string text;
    for (const auto& [name, value] : fields)
      text.append(text.empty() ? "" : "&").append(name).append("=").append(percent_encode(value));
    return text;
  }

  CurlTransfer make_transfer(const std::string& url) const {
    return {url, is_loopback_url(settings_.issuer) ? "http,https" : "https"};
  }

  Json fetch_configuration() const {
    const std::string& issuer = settings_.issuer;
    Json configuration =
        Json::parse(make_transfer(issuer.substr(0, issuer.find_last_not_of('/') + 1) +
                                  "/.well-known/openid-configuration")
                        .perform());
    if (configuration["issuer"] != issuer)
      throw std::runtime_error("--oidc-issuer must be exactly " + configuration["issuer"].dump());
    return configuration;
  }

  /// Authenticates by `client_secret_basic`, the protocol's default.
  Json fetch_tokens(const std::string& endpoint, const OidcFlow& flow,
                    const std::string& code) const {
    CurlTransfer transfer = make_transfer(endpoint);
    transfer.set(CURLOPT_USERNAME, percent_encode(settings_.client_id).c_str());
    transfer.set(CURLOPT_PASSWORD, percent_encode(settings_.client_secret).c_str());
    transfer.set(CURLOPT_COPYPOSTFIELDS, encode_form({{"grant_type", "authorization_code"},
                                                      {"code", code},
                                                      {"redirect_uri", flow.redirect_uri},
                                                      {"code_verifier", flow.get_code_verifier()}})
                                             .c_str());
    return Json::parse(transfer.perform());
  }

  Json fetch_user_info(const std::string& endpoint, const std::string& access_token) const {
    CurlTransfer transfer = make_transfer(endpoint);
    transfer.set(CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    transfer.set(CURLOPT_XOAUTH2_BEARER, access_token.c_str());
    return Json::parse(transfer.perform());
  }

  OidcSettings settings_;
};

}  // namespace web
