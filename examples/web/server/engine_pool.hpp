// The search threads for the engine's players, and the thread that polls the games.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "fair_queue.hpp"
#include "games.hpp"

namespace web {

struct EngineSettings {
  /// For each of the two queues.
  unsigned thread_count = std::max(std::thread::hardware_concurrency(), 1U);
  unsigned max_queued_games = 200;
};

/// A search cannot be suspended, so this is a multilevel feedback queue. A search that exceeds
/// `short_time` restarts in a second queue, which has threads of its own, and so delays no short
/// one.
class EnginePool {
 public:
  EnginePool(Games& games, const EngineSettings& settings) : games_(games), settings_(settings) {
    for (unsigned i = 0; i < settings.thread_count; ++i)
      for (Queue* queue : {&short_queue_, &long_queue_})
        threads_.emplace_back(
            [this, queue](const std::stop_token& stop) { run_search_loop(*queue, stop); });
    threads_.emplace_back([this](const std::stop_token& stop) { run_poll_loop(stop); });
  }

  /// Throws if the queues are full and `address` has a game in them. Only new games are rejected,
  /// so that an open game always continues.
  void require_capacity(const std::string& address) {
    const std::scoped_lock lock(mutex_);
    if (pending_.size() >= settings_.max_queued_games &&
        std::ranges::any_of(pending_,
                            [&](const auto& entry) { return entry.second.address == address; }))
      throw HttpError(service_unavailable, "The engine has its limit of " +
                                               std::to_string(settings_.max_queued_games) +
                                               " games waiting for a move. Try again in a moment.");
  }

  void enqueue(const EngineTurn& turn) {
    const std::scoped_lock lock(mutex_);
    if (const auto [entry, is_new] = pending_.emplace(turn.game, Pending{turn.owner.address});
        is_new)
      short_queue_.push(turn);
    else entry->second.is_enqueued_again = true;
  }

 private:
  static constexpr std::chrono::milliseconds short_time{400};
  /// It bounds a level's fixed depth on a large board.
  static constexpr std::chrono::milliseconds total_time{3000};

  struct Queue {
    FairQueue turns;
    std::condition_variable_any changed;

    void push(const EngineTurn& turn) {
      turns.push(turn);
      changed.notify_one();
    }
  };

  /// A game that is queued or being searched.
  struct Pending {
    std::string address;
    bool is_enqueued_again = false;
  };

  enum class Progress : std::uint8_t { done, has_next_move, needs_more_time };

  Progress play_move(Id id, anychess::AnyEngine& engine, bool is_short) {
    std::optional<GameSession> game_session = games_.find_engine_turn(id);
    if (!game_session) return Progress::done;
    const std::size_t step_count = game_session->game.history().size();
    (void)game_session->clock.start(game_session->game.turn());
    anychess::Limits limits = game_session->get_engine_limits();
    limits.time = is_short ? short_time : total_time - short_time;
    const anychess::Analysis analysis =
        value_or_throw(engine.search(game_session->game, limits), server_error);
    if (is_short && analysis.depth < limits.depth && analysis.time >= short_time)
      return Progress::needs_more_time;
    game_session->play(analysis.move().value());
    return games_.store_engine_move(id, step_count, *game_session) && game_session->awaits_engine()
               ? Progress::has_next_move
               : Progress::done;
  }

  /// After an error, such as a full disk, the game is unchanged and the next poll retries it.
  void run_search_loop(Queue& queue, const std::stop_token& stop) {
    anychess::AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 4});
    std::unique_lock lock(mutex_);
    std::optional<EngineTurn> turn;
    const auto start_turn = [&] { return (turn = queue.turns.start_next(meter_)).has_value(); };
    while (queue.changed.wait(lock, stop, start_turn) && turn && !stop.stop_requested()) {
      Pending& pending = pending_.at(turn->game);
      pending.is_enqueued_again = false;
      lock.unlock();
      const anychess::Duration start_time = anychess::get_steady_time();
      Progress progress = Progress::done;
      run_and_log_errors(
          [&] { progress = play_move(turn->game, engine, &queue == &short_queue_); });
      const std::chrono::duration<double> elapsed = anychess::get_steady_time() - start_time;
      lock.lock();
      meter_.add(turn->owner, elapsed.count());
      queue.turns.finish(*turn);
      queue.changed.notify_one();
      if (progress == Progress::needs_more_time) long_queue_.push(*turn);
      else if (progress == Progress::has_next_move || pending.is_enqueued_again)
        short_queue_.push(*turn);
      else pending_.erase(turn->game);
    }
  }

  void run_poll_loop(const std::stop_token& stop) {
    // Usage has a half-life of about nine seconds.
    constexpr std::chrono::milliseconds interval{250};
    constexpr double decay_factor = 0.98;
    for (; !stop.stop_requested(); std::this_thread::sleep_for(interval)) {
      run_and_log_errors([this] {
        for (const EngineTurn& turn : games_.poll_games()) enqueue(turn);
      });
      const std::scoped_lock lock(mutex_);
      meter_.decay(decay_factor);
    }
  }

  Games& games_;
  EngineSettings settings_;
  std::mutex mutex_;
  Queue short_queue_;
  Queue long_queue_;
  UsageMeter meter_;
  std::map<Id, Pending> pending_;
  std::vector<std::jthread> threads_;
};

}  // namespace web
