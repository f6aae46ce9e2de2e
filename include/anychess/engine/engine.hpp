// A search engine for any variant. docs/search.md is the guide.
#pragma once

#include <anychess/detail/search/thread_pool.hpp>
#include <anychess/detail/search/worker_impl.hpp>
#include <anychess/engine/analysis.hpp>
#include <anychess/engine/options.hpp>
#include <anychess/evaluation/evaluation.hpp>

#include <cstddef>
#include <exception>
#include <memory>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The members that `Engine` and `AnyEngine` share. Any thread may call `stop` and `is_searching`;
/// the other members are not thread-safe. Destroying an engine stops its search.
class EngineControls {
 public:
  /// Requests the end of the search, and returns immediately.
  void stop() { pool_->shared.time_manager.stop(); }
  /// Whether a background search is still running.
  bool is_searching() const { return pool_->is_searching(); }
  /// Waits for the last search to end, and returns its result.
  Analysis wait() { return pool_->wait(); }

  /// The size of the transposition table. It is less than `EngineOptions::hash_megabytes` if that
  /// allocation failed.
  std::size_t get_hash_megabytes() const { return pool_->shared.table.get_megabytes(); }

  /// Stops any search, and resets the engine to its initial state.
  void clear() { pool_->clear(); }

 protected:
  explicit EngineControls(const EngineOptions& options)
      : pool_(std::make_unique<detail::ThreadPool>(options)) {}

  detail::ThreadPool& get_pool() { return *pool_; }

 private:
  std::unique_ptr<detail::ThreadPool> pool_;
};

/// Its tables and threads persist between searches. With one thread and no time limit it is
/// deterministic. Each thread has its own copy of the evaluation.
template <class V, Evaluator<Position<V>> Evaluate = Evaluation<V>>
class Engine : public EngineControls {
 public:
  explicit Engine(const EngineOptions& options = {}, const Evaluate& evaluation = {},
                  const RulesOf<V>& rules = detail::get_static_rules<V>())
      : EngineControls(options) {
    get_pool().create_workers([&](detail::SharedSearchState& shared) {
      return std::make_unique<Worker>(rules, shared, evaluation);
    });
  }

  /// Searches on the calling thread. Like `start`, it first stops any running search.
  Analysis search(const Game<V>& game, const Limits& limits, const Listener& listener = {}) {
    prepare_search(game, limits);
    return get_pool().search(limits, listener);
  }

  /// Searches in the background. `game` may be changed as soon as this returns. If the system
  /// cannot start a thread, nothing is searched and the `std::system_error` is rethrown.
  void start(const Game<V>& game, Limits limits, Listener listener = {}) {
    prepare_search(game, limits);
    if (const auto exception = get_pool().start_search(std::move(limits), std::move(listener)))
      std::rethrow_exception(exception);
  }

 private:
  using Worker = detail::WorkerImpl<V, Evaluate>;

  void prepare_search(const Game<V>& game, const Limits& limits) {
    get_pool().prepare_search(limits, get_steady_time(), [&](detail::Worker& worker) {
      static_cast<Worker&>(worker).set_root_position(game);
    });
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
