// anychess-web: Knight Chess, and every other variant, in the browser.
#include <csignal>

#include "../standard_streams.hpp"
#include "../variant_files.hpp"
#include "server/account_routes.hpp"
#include "server/game_routes.hpp"
#include "server/settings.hpp"

namespace {

/// Returns the bound port. cpp-httplib's default socket options would share the port with a second
/// server, and limit the backlog to five connections.
int bind_server(httplib::Server& server, const std::string& host, int port) {
  int listener = -1;
  server.set_socket_options([&listener](int socket) {
    const int enabled = 1;
    setsockopt(listener = socket, SOL_SOCKET, SO_REUSEADDR, &enabled, sizeof enabled);
  });
  const int bound = port == 0                         ? server.bind_to_any_port(host)
                    : server.bind_to_port(host, port) ? port
                                                      : -1;
  if (bound < 0 || listen(listener, SOMAXCONN) != 0)
    throw std::runtime_error("cannot listen on " + host + ", port " + std::to_string(port));
  return bound;
}

void serve(const web::Settings& settings) {
  // Blocked before any thread starts, so that only `sigwait` receives them.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  const anychess::Catalogue catalogue = create_catalogue(settings.variant_paths, true);
  httplib::Server server;
  server.new_task_queue = [] {
    return new httplib::ThreadPool(128 + web::Games::max_waiter_count);
  };
  server.set_tcp_nodelay(true);
  const int port = bind_server(server, settings.middleware.host, settings.port);
  web::Database database(settings.database, web::Database::User::server);
  web::Accounts accounts(database);
  web::AccountLinks links(database, accounts, settings.mail, settings.get_public_origin(port));
  const web::OidcClient oidc(settings.oidc);
  const web::AccountServices account_services{database, accounts, links, oidc};
  web::Games games(database, catalogue, settings.games);
  web::EnginePool engine_pool(games, settings.engine_pool);
  web::Middleware middleware(server, database, settings.middleware);
  web::serve_page(middleware);
  web::serve_accounts(middleware, account_services);
  web::serve_variants(middleware, catalogue);
  web::serve_games(middleware, catalogue, games, engine_pool);

  const std::jthread listener_thread([&] { server.listen_after_bind(); });
  while (!server.is_running()) std::this_thread::yield();
  std::cout << "Play at " << settings.get_local_url(port) << '\n' << std::flush;
  int signal_number = 0;
  sigwait(&signals, &signal_number);
  server.stop();
}

void print_reset_link(const web::Settings& settings) {
  web::Database database(settings.database, web::Database::User::maintenance);
  std::cout << create_reset_link(database, settings.get_public_origin(settings.port),
                                 settings.reset_email)
            << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  reserve_standard_descriptors();
  web::Settings settings;
  CLI::App app("Knight Chess in the browser", "anychess-web");
  add_options(app, settings);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (sodium_init() < 0 || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
    throw std::runtime_error("libsodium or libcurl cannot start");
  if (settings.reset_email.empty()) serve(settings);
  else print_reset_link(settings);
} catch (const std::exception& error) {
  std::cerr << "anychess-web: " << error.what() << '\n';
  return 1;
}
