// Validates an ID token, as in OpenID Connect Core 1.0, section 3.1.3.7.
#pragma once

#include <cjose/cjose.h>

#include <algorithm>
#include <ctime>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "sqlite.hpp"

namespace web {

struct ExpectedClaims {
  std::string issuer;
  std::string client_id;
  std::string nonce;
};

/// Returns the payload of `token` if a key of the JSON Web Key Set `key_set` has signed it.
inline Json verify_signature(const std::string& token, const Json& key_set) {
  const std::unique_ptr<cjose_jws_t, void (*)(cjose_jws_t*)> jws(
      cjose_jws_import(token.data(), token.size(), nullptr), cjose_jws_release);
  const char* const algorithm =
      jws ? cjose_header_get(cjose_jws_get_protected(jws.get()), CJOSE_HDR_ALG, nullptr) : nullptr;
  // RS256 is the protocol's default, and the only algorithm that every provider must have.
  if (algorithm == nullptr || std::string_view(algorithm) != "RS256")
    throw std::runtime_error("the ID token is not signed with RS256");
  for (const Json& key : key_set.at("keys")) {
    if (key.value("kty", "") != "RSA" || key.value("use", "sig") != "sig") continue;
    const std::string text = key.dump();
    const std::unique_ptr<cjose_jwk_t, bool (*)(cjose_jwk_t*)> jwk(
        cjose_jwk_import(text.data(), text.size(), nullptr), cjose_jwk_release);
    // `cjose_jws_verify` keeps state, so each key gets its own object.
    const std::unique_ptr<cjose_jws_t, void (*)(cjose_jws_t*)> attempt(
        cjose_jws_import(token.data(), token.size(), nullptr), cjose_jws_release);
    std::uint8_t* payload = nullptr;
    std::size_t size = 0;
    if (jwk && attempt && cjose_jws_verify(attempt.get(), jwk.get(), nullptr) &&
        cjose_jws_get_plaintext(attempt.get(), &payload, &size, nullptr))
      return Json::parse(payload, payload + size);
  }
  throw std::runtime_error("no key of the provider has signed the ID token");
}

/// Returns the claims of `token`, or throws an error that names the invalid one.
inline Json validate_id_token(const std::string& token, const Json& key_set,
                              const ExpectedClaims& expected) {
  constexpr double max_clock_skew_seconds = 60;
  Json claims = verify_signature(token, key_set);
  const auto require = [](bool is_valid, const std::string& claim) {
    if (!is_valid) throw std::runtime_error("the ID token has an invalid '" + claim + "'");
  };
  // Google documents its issuer both with and without the scheme.
  const std::string issuer = claims.value("iss", "");
  require(issuer == expected.issuer || "https://" + issuer == expected.issuer, "iss");
  require(claims["aud"] == expected.client_id || claims["aud"] == Json::array({expected.client_id}),
          "aud");
  require(claims.value("azp", expected.client_id) == expected.client_id, "azp");
  require(
      claims.value("exp", 0.0) + max_clock_skew_seconds > static_cast<double>(std::time(nullptr)),
      "exp");
  require(claims.value("nonce", "") == expected.nonce, "nonce");
  require(!claims.value("sub", "").empty(), "sub");
  return claims;
}

}  // namespace web
