// The errors that a client is told of, and the log for the others.
#pragma once

#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <string>

namespace web {

enum HttpStatus : std::uint16_t {
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  conflict = 409,
  length_required = 411,
  payload_too_large = 413,
  unsupported_media_type = 415,
  too_many_requests = 429,
  server_error = 500,
  bad_gateway = 502,
  service_unavailable = 503,
};

/// Its message is shown to the player. A call that throws it has changed nothing.
struct HttpError : std::runtime_error {
  HttpError(HttpStatus code, const std::string& message) : runtime_error(message), status(code) {}

  HttpStatus status;
};

inline void log_error(const std::string& message) {
  std::cerr << "anychess-web: " + message + '\n';
}

/// For work that no client waits for.
template <class Function>
void run_and_log_errors(Function function) {
  try {
    function();
  } catch (const std::exception& error) {
    log_error(error.what());
  }
}

}  // namespace web
