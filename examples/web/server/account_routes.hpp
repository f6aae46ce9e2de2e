// The API for accounts. docs/web.md lists the endpoints.
#pragma once

#include <string>

#include "account_links.hpp"
#include "identities.hpp"
#include "middleware.hpp"
#include "page_routes.hpp"
#include "profiles.hpp"

namespace web {

struct AccountServices {
  Database& database;
  Accounts& accounts;
  AccountLinks& links;
  const OidcClient& oidc;
};

inline void serve_profiles(Middleware& middleware, const AccountServices& services) {
  middleware.get("/api/sign-in-methods", [&](RequestContext&) {
    return Json{
        {"mail", services.links.can_send_mail()},
        {"provider", services.oidc.is_configured() ? Json(services.oidc.get_label()) : Json()}};
  });
  middleware.get("/api/leaderboard",
                 [&](RequestContext&) { return get_leaderboard(services.database); });
  middleware.get("/api/me", [&](RequestContext& context) {
    return get_profile(services.database, context.session);
  });
  middleware.get(R"(/api/me/before/(\d{1,15}))", [&](RequestContext& context) {
    return get_profile(services.database, context.session, context.get_id());
  });
}

/// Each of these responds with the profile.
inline void serve_account_changes(Middleware& middleware, const AccountServices& services) {
  const auto post = [&](const std::string& name,
                        const std::function<void(RequestContext&)>& change) {
    middleware.post("/api/" + name, [&services, change](RequestContext& context) {
      change(context);
      return get_profile(services.database, context.session);
    });
  };
  post("sign-up", [&](RequestContext& context) {
    services.accounts.sign_up(context.session, context.get_string("email"),
                              context.get_string("name"), context.get_string("password"));
    if (services.links.can_send_mail())
      run_and_log_errors([&] { services.links.send_confirmation(context.session); });
  });
  post("sign-in", [&](RequestContext& context) {
    services.accounts.sign_in(context.session, context.get_string("email"),
                              context.get_string("password"));
  });
  post("sign-out", [&](RequestContext& context) { sign_out(services.database, context.session); });
  post("change-name", [&](RequestContext& context) {
    services.accounts.change_name(context.session, context.get_string("name"));
  });
  post("change-password", [&](RequestContext& context) {
    services.accounts.change_password(context.session, context.get_string("password"),
                                      context.get_string("newPassword"));
  });
  post("send-confirmation",
       [&](RequestContext& context) { services.links.send_confirmation(context.session); });
  post("confirm-email", [&](RequestContext& context) {
    services.links.confirm_email(context.session, context.get_string("token"));
  });
  post("send-reset-link", [&](RequestContext& context) {
    services.links.send_reset_link(context.session, context.get_string("email"));
  });
  post("reset-password", [&](RequestContext& context) {
    services.links.reset_password(context.session, context.get_string("token"),
                                  context.get_string("newPassword"));
  });
}

inline void serve_oidc(Middleware& middleware, const AccountServices& services) {
  static constexpr const char* cookie_name = "anychess_oidc";
  constexpr int flow_seconds = 10 * 60;
  middleware.post("/api/oidc/start", [&](RequestContext& context) {
    services.accounts.count_attempt(context.session);
    const OidcFlow flow{generate_token(), context.origin + oidc_callback_path};
    const std::string url = services.oidc.get_authorization_url(flow);
    context.set_cookie(cookie_name, flow.secret, flow_seconds);
    return Json{{"url", url}};
  });
  middleware.post("/api/oidc/finish", [&](RequestContext& context) {
    services.accounts.count_attempt(context.session);
    const Identity identity = services.oidc.redeem_code(
        {context.get_cookie(cookie_name), context.origin + oidc_callback_path},
        context.get_string("code"), context.get_string("state"));
    const bool is_new = sign_in_with_identity(services.database, context.session, identity);
    context.set_cookie(cookie_name, "", 0);
    return Json{{"isNewAccount", is_new}};
  });
}

/// `services` must outlive the server.
inline void serve_accounts(Middleware& middleware, const AccountServices& services) {
  serve_profiles(middleware, services);
  serve_account_changes(middleware, services);
  if (services.oidc.is_configured()) serve_oidc(middleware, services);
}

}  // namespace web
