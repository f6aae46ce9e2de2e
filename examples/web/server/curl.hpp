// One transfer with libcurl.
#pragma once

#include <curl/curl.h>

#include <memory>
#include <new>
#include <regex>
#include <stdexcept>
#include <string>
#include <string_view>

namespace web {

inline bool is_loopback(const std::string& host_and_port) {
  static const std::regex names(R"((localhost|127(\.\d{1,3}){3}|::1|\[::1\])(:\d{1,5})?)",
                                std::regex::icase);
  return std::regex_match(host_and_port, names);
}

inline bool is_loopback_url(const std::string& url) {
  static const std::regex pattern("[a-z]+://([^/]*)(/.*)?");
  std::smatch match;
  return std::regex_match(url, match, pattern) && is_loopback(match.str(1));
}

inline std::string percent_encode(const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> encoded(curl_easy_escape(nullptr, text.c_str(), 0),
                                                       curl_free);
  if (!encoded) throw std::bad_alloc();
  return encoded.get();
}

class CurlTransfer {
 public:
  /// `protocols` is a comma-separated list of the schemes that `url` may have.
  CurlTransfer(const std::string& url, const char* protocols) {
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_PROTOCOLS_STR, protocols);
    set(CURLOPT_TIMEOUT, 10L);
    set(CURLOPT_NOSIGNAL, 1L);
    if (is_loopback_url(url)) set(CURLOPT_NOPROXY, "*");
  }

  template <class Value>
  void set(CURLoption option, Value value) {
    check(curl_easy_setopt(handle_.get(), option, value));
  }

  /// Returns the response's body. Throws on any failure, including a status of 300 or more.
  std::string perform() {
    std::string body;
    set(CURLOPT_WRITEDATA, &body);
    set(CURLOPT_WRITEFUNCTION, append_to_body);
    check(curl_easy_perform(handle_.get()));
    long status = 0;
    check(curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status));
    if (status >= 300)
      throw std::runtime_error("status " + std::to_string(status) + ": " + body.substr(0, 200));
    return body;
  }

 private:
  static void check(CURLcode code) {
    if (code != CURLE_OK) throw std::runtime_error(curl_easy_strerror(code));
  }

  static std::size_t append_to_body(const char* data, std::size_t /*one*/, std::size_t size,
                                    void* body) {
    constexpr std::size_t max_body_size = 1 << 20;
    return static_cast<std::string*>(body)->append(data, size).size() > max_body_size ? 0 : size;
  }

  std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace web
