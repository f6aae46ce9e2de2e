// Password hashes and random tokens, from libsodium.
#pragma once

#include <sodium.h>

#include <array>
#include <atomic>
#include <mutex>
#include <new>
#include <string>

#include "http_error.hpp"

namespace web {

using Secret = std::array<unsigned char, 32>;

inline std::string to_hex(const Secret& secret) {
  std::array<char, 2 * sizeof(Secret) + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), secret.data(), secret.size());
}

inline std::string generate_token() {
  Secret key{};
  randombytes_buf(key.data(), key.size());
  return to_hex(key);
}

/// Only the hash is stored, so a copy of the database contains no usable token.
inline std::string hash_token(const std::string& key) {
  Secret hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(key.data()),
                     key.size(), nullptr, 0);
  return to_hex(hash);
}

/// Argon2id uses 64 MB and one core, so hashes are computed one at a time.
class PasswordHasher {
 public:
  std::string hash(const std::string& password) {
    std::array<char, crypto_pwhash_STRBYTES> text{};
    if (run_serialized([&] {
          return crypto_pwhash_str(text.data(), password.data(), password.size(),
                                   crypto_pwhash_OPSLIMIT_INTERACTIVE,
                                   crypto_pwhash_MEMLIMIT_INTERACTIVE);
        }) != 0)
      throw std::bad_alloc();
    return text.data();
  }

  bool matches(const std::string& password, const std::string& known_hash) {
    return run_serialized([&] {
             return crypto_pwhash_str_verify(known_hash.c_str(), password.data(), password.size());
           }) == 0;
  }

 private:
  template <class Function>
  int run_serialized(Function function) {
    if (++waiting_count_ > 32) {
      --waiting_count_;
      throw HttpError(service_unavailable,
                      "32 other players are signing in. Try again in a moment.");
    }
    const std::scoped_lock lock(mutex_);
    --waiting_count_;
    return function();
  }

  std::atomic<unsigned> waiting_count_ = 0;
  std::mutex mutex_;
};

}  // namespace web
