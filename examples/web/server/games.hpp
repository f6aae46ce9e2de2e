// The open games. Each change is committed to the database before it is cached or returned.
#pragma once

#include <array>
#include <builtin_variants.hpp>
#include <chrono>
#include <condition_variable>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "expiry.hpp"
#include "fair_queue.hpp"
#include "game_rows.hpp"
#include "rate_limiter.hpp"
#include "sessions.hpp"

namespace web {

struct GameSettings {
  double minutes = 10;
  /// The seed for random start positions.
  std::uint64_t seed = 0;
  unsigned max_open_games = 2000;
};

/// A copy of a game, for its player.
struct GameSnapshot {
  Id id;
  GameSession game_session;
  /// The game's `began` and `tokens`, and its `player` and their `name`.
  Json metadata;
};

class Games {
 public:
  /// Each long poll occupies an HTTP thread. Further ones return at once.
  static constexpr unsigned max_waiter_count = 256;

  /// A game that cannot be loaded stays in the database, and is tried again at the next start.
  Games(Database& database, const anychess::Catalogue& catalogue, const GameSettings& settings)
      : database_(database), catalogue_(catalogue), settings_(settings), random_(settings.seed) {
    purge_expired_games();
    const Transaction sql = begin_write(database_);
    sql("CREATE TEMP TABLE unavailable_games (id INTEGER PRIMARY KEY)");
    for (const Json& row : sql("SELECT * FROM games WHERE result IS NULL")) {
      std::optional<GameSession> game_session;
      try {
        game_session = load_game_row(row, catalogue_);
      } catch (const std::exception& error) {
        log_error("cannot load game " + row["id"].dump() + ": " + error.what());
        sql("INSERT INTO unavailable_games VALUES (?)", row["id"]);
        continue;
      }
      // The current end rules may have decided a game that an earlier release stored as open.
      game_session->advance();
      if (game_session->get_result()) update_game_row(sql, row["id"], *game_session);
      else open_games_.emplace(row["id"], OpenGame{*std::move(game_session), {"", row["player"]}});
    }
    sql.commit();
  }

  /// Creates a guest account if the session has no player.
  GameSnapshot create_game(Session& session, const std::string& name, const std::string& level,
                           anychess::Player seat) {
    using namespace anychess;
    const AnyVariant variant = value_or_throw(catalogue_.find(name), bad_request);
    const unsigned players = variant.rules().players.size();
    if (!find_level(level)) throw HttpError(bad_request, "The level is easy, medium or difficult.");
    if (seat >= players)
      throw HttpError(bad_request, "Seat " + std::to_string(seat) +
                                       " is out of range; the variant has " +
                                       std::to_string(players) + " players.");
    // A variant builds its tables on first use, which must not hold up other requests.
    (void)variant.start();

    const Transaction sql = begin_write(database_);
    const std::optional<Id> existing_player = find_player(sql, session);
    require_capacity(sql, existing_player.value_or(0));
    address_limiter_.consume(session.address);
    const Id player =
        existing_player ? *existing_player
                        : sql("INSERT INTO players DEFAULT VALUES RETURNING id")[0]["id"].get<Id>();
    const std::string key = existing_player ? session.key : open_session(sql, session, player);
    const Id id = sql(R"(INSERT INTO games (player, variant, level, seat, began, saved)
                         VALUES (?, ?, ?, ?, unixepoch(), '') RETURNING id)",
                      player, variant.name(), level, seat)[0]["id"];
    const Duration time(std::llround(settings_.minutes * 60e6));
    GameSession game_session{value_or_throw(variant.random_start(random_.next()), server_error),
                             Clock(players, {time}), level, seat};
    game_session.advance();
    commit_game(sql, id, {std::move(game_session), {session.address, player}});
    session.key = key;
    return find_game(sql, session, id);
  }

  GameSnapshot get_game(const Session& session, Id id) {
    return find_game(begin_read(database_), session, id);
  }

  /// Returns `visit(game_session)`, without copying an open game. If the engine is to move and the
  /// game has `step_count` steps, it first waits some seconds for that move, as a long poll.
  template <class Visit>
  auto visit_game(const Session& session, Id id, std::optional<std::size_t> step_count,
                  Visit visit) {
    Transaction sql = begin_read(database_);
    find_metadata(sql, session, id);
    if (waiter_count_ < max_waiter_count) {
      ++waiter_count_;
      sql.wait_until(get_condition(id), std::chrono::seconds(5),
                     [&] { return !is_engine_turn(id, step_count); });
      --waiter_count_;
    }
    const auto found = open_games_.find(id);
    return found != open_games_.end() ? visit(found->second.game_session) : visit(load(sql, id));
  }

  /// `steps` is the history length that the client last saw, if it is known. A legal move pauses
  /// the clock when it arrives, so that a slow or failed write costs the player no time.
  GameSnapshot move(const Session& session, Id id, const std::string& text,
                    std::optional<std::size_t> steps) {
    const auto read_move = [&](const GameSession& game_session) {
      if (game_session.game.turn() != game_session.seat)
        throw HttpError(conflict, "It is not your turn.");
      if (steps && *steps != game_session.game.history().size())
        throw HttpError(conflict, "The game has moved on.");
      return value_or_throw(game_session.game.read_move(text), bad_request);
    };
    {
      const Transaction sql = begin_read(database_);
      GameSession& game_session = find_open_game(sql, session, id).game_session;
      read_move(game_session);
      game_session.clock.pause();
    }
    return update_game(session, id, [&](GameSession& game_session) {
      game_session.play(read_move(game_session));
    });
  }

  GameSnapshot resign(const Session& session, Id id) {
    return update_game(session, id, [](GameSession& game_session) { game_session.resign(); });
  }

  /// Applies timeouts, resumes suspended clocks once their games can be stored, purges expired rows
  /// hourly, and returns the games in which the engine is to move.
  std::vector<EngineTurn> poll_games() {
    if (std::chrono::steady_clock::now() >= next_purge_time_) purge_expired_games();
    std::vector<EngineTurn> engine_turns;
    std::vector<Id> due_games;
    for (const Transaction lock = begin_read(database_); const auto& [id, game] : open_games_) {
      const GameSession& game_session = game.game_session;
      if (game_session.game.turn() != game_session.seat) engine_turns.push_back({id, game.owner});
      else if (game_session.clock.flagged() || !game_session.clock.running())
        due_games.push_back(id);
    }
    for (const Id id : due_games) run_and_log_errors([&] { update_clock(id); });
    return engine_turns;
  }

  /// A copy of the game, if the engine is to move in it.
  std::optional<GameSession> find_engine_turn(Id id) {
    const Transaction lock = begin_read(database_);
    const auto found = open_games_.find(id);
    if (found == open_games_.end() || !found->second.game_session.awaits_engine())
      return std::nullopt;
    return found->second.game_session;
  }

  /// Returns false if the game no longer has `step_count` steps, as after a resignation.
  bool store_engine_move(Id id, std::size_t step_count, GameSession game_session) {
    game_session.clock.pause();
    const Transaction sql = begin_write(database_);
    if (!is_engine_turn(id, step_count)) return false;
    game_session.advance();
    commit_game(sql, id, {std::move(game_session), open_games_.at(id).owner});
    return true;
  }

 private:
  struct OpenGame {
    GameSession game_session;
    Owner owner;
  };

  std::condition_variable& get_condition(Id id) {
    return game_changed_[static_cast<std::size_t>(id) % game_changed_.size()];
  }

  /// Whether the game is open, has `step_count` steps, and awaits the engine.
  bool is_engine_turn(Id id, std::optional<std::size_t> step_count) const {
    const auto found = open_games_.find(id);
    if (found == open_games_.end()) return false;
    const GameSession& game_session = found->second.game_session;
    return game_session.game.turn() != game_session.seat &&
           game_session.game.history().size() == step_count;
  }

  void require_capacity(const Transaction& sql, Id player) const {
    if (count_open_games(sql, player) >= max_open_games_per_player)
      throw HttpError(too_many_requests, "You have " + std::to_string(max_open_games_per_player) +
                                             " games open. Finish or resign one first.");
    if (open_games_.size() >= settings_.max_open_games)
      throw HttpError(service_unavailable, "The server has its limit of " +
                                               std::to_string(settings_.max_open_games) +
                                               " games open. Try again later.");
  }

  void purge_expired_games() {
    next_purge_time_ = std::chrono::steady_clock::now() + std::chrono::hours(1);
    const Transaction sql = begin_write(database_);
    const std::vector<Id> game_ids = purge_expired_rows(sql);
    sql.commit();
    for (const Id id : game_ids) open_games_.erase(id);
  }

  GameSession load(const Transaction& sql, Id id) const {
    return load_game_row(sql("SELECT * FROM games WHERE id = ?", id)[0], catalogue_);
  }

  /// Another player's game gives the same error as a missing game.
  static Json find_metadata(const Transaction& sql, const Session& session, Id id) {
    const Json rows = sql(R"(SELECT began, games.tokens, player, name
                             FROM games JOIN players ON players.id = player
                             WHERE games.id = ? AND player = ?)",
                          id, find_player(sql, session).value_or(0));
    if (rows.empty()) throw HttpError(not_found, "You have no such game.");
    return rows[0];
  }

  GameSnapshot find_game(const Transaction& sql, const Session& session, Id id) const {
    Json metadata = find_metadata(sql, session, id);
    const auto found = open_games_.find(id);
    return {id, found != open_games_.end() ? found->second.game_session : load(sql, id),
            std::move(metadata)};
  }

  /// Also makes the client the game's owner, for the engine's queue.
  OpenGame& find_open_game(const Transaction& sql, const Session& session, Id id) {
    const Id player = find_metadata(sql, session, id)["player"];
    const auto found = open_games_.find(id);
    if (found == open_games_.end()) {
      load(sql, id);  // An unavailable game throws its own error.
      throw HttpError(conflict, "The game is over.");
    }
    found->second.owner = {session.address, player};
    return found->second;
  }

  template <class Update>
  GameSnapshot update_game(const Session& session, Id id, Update update) {
    const Transaction sql = begin_write(database_);
    OpenGame game = find_open_game(sql, session, id);
    update(game.game_session);
    commit_game(sql, id, std::move(game));
    return find_game(sql, session, id);
  }

  void update_clock(Id id) {
    const Transaction sql = begin_write(database_);
    if (!open_games_.contains(id)) return;
    OpenGame game = open_games_.at(id);
    if (game.game_session.clock.flagged()) game.game_session.apply_timeout();
    else game.game_session.advance();
    commit_game(sql, id, std::move(game));
  }

  void commit_game(const Transaction& sql, Id id, OpenGame game) {
    update_game_row(sql, id, game.game_session);
    sql.commit();
    if (game.game_session.get_result()) open_games_.erase(id);
    else open_games_.insert_or_assign(id, std::move(game));
    get_condition(id).notify_all();
  }

  Database& database_;
  const anychess::Catalogue& catalogue_;
  GameSettings settings_;
  anychess::Random random_;
  std::map<Id, OpenGame> open_games_;
  /// Striped by game id, so that a move wakes few of the long polls.
  std::array<std::condition_variable, 64> game_changed_;
  unsigned waiter_count_ = 0;
  std::chrono::steady_clock::time_point next_purge_time_;
  RateLimiter address_limiter_{600, "new games from one address"};
};

}  // namespace web
