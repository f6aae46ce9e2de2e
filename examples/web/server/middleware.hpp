// Request middleware: size limits, origin checks, the session cookie and error responses.
#pragma once

#include <httplib.h>

#include <functional>
#include <regex>
#include <string>

#include "curl.hpp"
#include "sessions.hpp"

namespace web {

using httplib::Request;
using httplib::Response;

struct MiddlewareSettings {
  std::string host = "127.0.0.1";
  /// The public origin, if the server is behind a proxy.
  std::string origin;
};

struct RequestContext {
  const Request& request;
  Response& response;
  /// The server's origin, as the browser has it.
  std::string origin;
  Session session;
  Json body;

  /// The number in the one-based group of the path's pattern.
  Id get_id(std::size_t group = 1) const { return std::stoll(request.matches[group]); }

  /// The token in the cookie `name`, or "".
  std::string get_cookie(const std::string& name) const {
    static const std::regex cookie("(?:^|; )([a-z_]{1,20})=([0-9a-f]{64})");
    const std::string cookies = request.get_header_value("Cookie");
    for (std::sregex_iterator match(cookies.begin(), cookies.end(), cookie), end; match != end;
         ++match)
      if (match->str(1) == name) return match->str(2);
    return "";
  }

  /// An empty `token` deletes the cookie.
  void set_cookie(const std::string& name, const std::string& token, int lifetime_seconds) const {
    response.set_header("Set-Cookie", name + '=' + token +
                                          "; Path=/; HttpOnly; SameSite=Strict; Max-Age=" +
                                          std::to_string(token.empty() ? 0 : lifetime_seconds) +
                                          (origin.starts_with("https:") ? "; Secure" : ""));
  }

  std::string get_string(const std::string& field) const {
    if (!body.contains(field) || !body[field].is_string())
      throw HttpError(bad_request, "The request needs the string field '" + field + "'.");
    return body[field];
  }

  std::optional<unsigned> get_number(const std::string& field) const {
    if (!body.contains(field)) return std::nullopt;
    if (!body[field].is_number_unsigned() || body[field] > 1'000'000)
      throw HttpError(bad_request, "'" + field + "' must be an integer from 0 to 1,000,000.");
    return body[field].get<unsigned>();
  }
};

class Middleware {
 public:
  /// Returns the JSON body, or null if the handler has set the response itself.
  using Handler = std::function<Json(RequestContext&)>;

  Middleware(httplib::Server& server, Database& database, MiddlewareSettings settings)
      : server_(server), database_(database), settings_(std::move(settings)) {
    server.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
          "frame-ancestors 'none'"},
         {"Referrer-Policy", "same-origin"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    server.set_payload_max_length(4096);
    // An unread body of a rejected request must not be parsed as the connection's next request.
    server.set_keep_alive_max_count(1);
    server.set_pre_routing_handler([this](const Request& request, Response&) {
      validate_request(request);
      return httplib::Server::HandlerResponse::Unhandled;
    });
    server.set_exception_handler(send_error);
    server.set_error_handler([](const Request&, Response& response) {
      if (!response.body.empty()) return;
      send_json(
          response,
          {{"error", response.status == payload_too_large ? "A request has at most 4,096 bytes."
                     : response.status == not_found       ? "There is nothing at this address."
                                                          : "The request cannot be read."}});
    });
  }

  void get(const std::string& pattern, const Handler& handler) {
    server_.Get(pattern, wrap_handler(handler));
  }
  void post(const std::string& pattern, const Handler& handler) {
    server_.Post(pattern, wrap_handler(handler));
  }

 private:
  static void send_json(Response& response, const Json& json) {
    response.set_content(json.dump(-1, ' ', false, Json::error_handler_t::replace),
                         "application/json");
  }

  static void send_error(const Request&, Response& response, const std::exception_ptr& exception) {
    try {
      std::rethrow_exception(exception);
    } catch (const HttpError& http_error) {
      response.status = http_error.status;
      send_json(response, {{"error", http_error.what()}});
    } catch (const std::exception& error) {
      log_error(error.what());
      response.status = server_error;
      send_json(response, {{"error", "The server has failed. Try again."}});
    }
  }

  void validate_request(const Request& request) const {
    // Otherwise cpp-httplib would repeat the body for each requested range, and compress it slowly.
    auto& mutable_request = const_cast<Request&>(request);
    mutable_request.ranges.clear();
    mutable_request.headers.erase("Accept-Encoding");
    // cpp-httplib applies its size limit only to an unencoded body with a Content-Length.
    if (request.method != "GET" && request.method != "HEAD" &&
        (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
         request.has_header("Content-Encoding")))
      throw HttpError(length_required, "A body needs a Content-Length, and no encoding.");
    // Prevents DNS rebinding.
    const std::string host = request.get_header_value("Host");
    if (is_loopback(settings_.host) && !is_loopback(host) &&
        !settings_.origin.ends_with("://" + host))
      throw HttpError(forbidden,
                      "The Host header does not match this server. See its option --origin.");
  }

  /// Prevents CSRF: browsers send Origin with every POST, and a preflight before cross-origin JSON.
  static Json read_body(const Request& request, const std::string& expected_origin) {
    if (request.has_header("Origin") && request.get_header_value("Origin") != expected_origin)
      throw HttpError(forbidden, "Cross-origin requests are not allowed.");
    if (!request.get_header_value("Content-Type").starts_with("application/json"))
      throw HttpError(unsupported_media_type, "The body must be application/json.");
    Json body = Json::parse(request.body, nullptr, false);
    if (!body.is_object()) throw HttpError(bad_request, "The body is not a JSON object.");
    return body;
  }

  httplib::Server::Handler wrap_handler(const Handler& handler) const {
    return [this, handler](const Request& request, Response& response) {
      const std::string origin = settings_.origin.empty()
                                     ? "http://" + request.get_header_value("Host")
                                     : settings_.origin;
      RequestContext context{
          request,
          response,
          origin,
          {request.remote_addr, ""},
          request.method == "POST" ? read_body(request, origin) : Json::object()};
      const std::string key = context.session.key = context.get_cookie("anychess");
      if (const Json result = handler(context); !result.is_null()) send_json(response, result);
      bool is_changed = context.session.key != key;
      if (!is_changed)
        run_and_log_errors([&] { is_changed = renew_guest_session(database_, context.session); });
      if (is_changed) context.set_cookie("anychess", context.session.key, session_seconds);
    };
  }

  httplib::Server& server_;
  Database& database_;
  MiddlewareSettings settings_;
};

}  // namespace web
