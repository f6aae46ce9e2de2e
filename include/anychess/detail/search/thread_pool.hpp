// The threads of an engine, which persist between searches. They use Lazy SMP: all search the same
// position, and share the transposition table.
#pragma once

#include <anychess/detail/search/worker.hpp>
#include <anychess/detail/utility/threads.hpp>
#include <anychess/engine/options.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A thread that runs one job at a time, and sleeps between jobs. It starts with its first job.
class JobThread {
 public:
  /// Requires that the thread is idle. Throws `std::system_error` if it cannot be started.
  void start_job(std::function<void()> job) {
    if (!thread_.joinable())
      thread_ = std::jthread([this](const std::stop_token& stop_token) { run_jobs(stop_token); });
    const std::scoped_lock lock(mutex_);
    job_ = std::move(job);
    is_busy_ = true;
    condition_.notify_all();
  }

  /// Waits until the thread is idle. Returns the exception that ended its last job, once.
  std::exception_ptr wait_until_idle() {
    std::unique_lock lock(mutex_);
    condition_.wait(lock, [this] { return !is_busy_; });
    return std::exchange(exception_, nullptr);
  }

 private:
  void run_jobs(const std::stop_token& stop_token) {
    std::unique_lock lock(mutex_);
    while (condition_.wait(lock, stop_token, [this] { return is_busy_; })) {
      lock.unlock();
      // The job's captures are destroyed before a waiting thread resumes.
      std::exception_ptr exception = capture_exception(std::exchange(job_, nullptr));
      lock.lock();
      exception_ = std::move(exception);
      is_busy_ = false;
      condition_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any condition_;
  std::function<void()> job_;
  std::exception_ptr exception_;
  bool is_busy_ = false;
  /// Declared last, so that it is joined before the other members are destroyed.
  std::jthread thread_;
};

/// Worker 0 runs on the calling thread, or on thread 0 in a background search. Each other worker
/// has its own thread.
class ThreadPool {
 public:
  explicit ThreadPool(const EngineOptions& options)
      : shared{TranspositionTable(
                   std::clamp<std::size_t>(options.hash_megabytes, 1, max_hash_megabytes)),
               options.without},
        workers_(std::clamp(options.threads, 1U, max_threads)),
        threads_(workers_.size()) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() { stop_and_wait(); }

  /// Replaces each worker with `make_worker(shared)`. Requires that no search is running.
  /// `owner` is kept for as long as the workers.
  template <class MakeWorker>
  void create_workers(const MakeWorker& make_worker, std::shared_ptr<const void> owner = {}) {
    for (auto& worker : workers_) worker.reset();
    owner_ = std::move(owner);
    for (auto& worker : workers_) worker = make_worker(shared);
  }

  /// Stops any search, and prepares the next by calling `set_root_position(worker)` for each
  /// worker. The search's time is measured from `start_time`.
  template <class SetRootPosition>
  void prepare_search(const Limits& limits, Duration start_time,
                      const SetRootPosition& set_root_position) {
    stop_and_wait();
    shared.time_manager.reset(limits, start_time);
    shared.table.begin_search();
    for (const auto& worker : workers_) set_root_position(*worker);
  }

  /// Runs a prepared search on the calling thread, with every helper thread that can be started.
  const Analysis& search(const Limits& limits, const Listener& listener) {
    result_ = {};
    const std::size_t worker_count = limits.method == Method::max_n ? 1 : workers_.size();
    (void)capture_exception([&] {
      for (std::size_t index = 1; index < worker_count; ++index)
        threads_[index].start_job([this, index, &limits] { run_helper(*workers_[index], limits); });
    });
    std::exception_ptr exception = capture_exception(
        [&] { result_ = IterativeDeepening(*workers_[0], shared, limits).run(listener); });
    shared.time_manager.stop();
    for (std::size_t index = 1; index < worker_count; ++index)
      if (auto helper_exception = threads_[index].wait_until_idle(); !exception)
        exception = std::move(helper_exception);
    is_searching_ = false;
    if (exception) std::rethrow_exception(exception);

    result_.nodes = shared.time_manager.get_node_count();
    if (listener.on_finish) listener.on_finish(result_);
    return result_;
  }

  /// Runs a prepared search on thread 0. Returns the exception if that thread cannot be started.
  std::exception_ptr start_search(Limits limits, Listener listener) {
    is_searching_ = true;
    result_ = {};
    std::exception_ptr exception = capture_exception([&] {
      threads_[0].start_job([this, limits = std::move(limits), listener = std::move(listener)] {
        search(limits, listener);
      });
    });
    if (exception) is_searching_ = false;
    return exception;
  }

  bool is_searching() const { return is_searching_; }

  /// Waits for the background search, and rethrows the exception that ended it, once.
  const Analysis& wait() {
    if (const auto exception = threads_[0].wait_until_idle()) std::rethrow_exception(exception);
    return result_;
  }

  /// Ends the background search, and discards any exception from it.
  void stop_and_wait() {
    shared.time_manager.stop();
    (void)threads_[0].wait_until_idle();
  }

  /// Stops any search, and clears the transposition and history tables.
  void clear() {
    stop_and_wait();
    shared.table.clear();
    for (const auto& worker : workers_)
      if (worker) worker->clear_history();
  }

  SharedSearchState shared;

 private:
  /// An exception in a helper stops the whole search.
  void run_helper(Worker& worker, const Limits& limits) {
    const auto exception =
        capture_exception([&] { IterativeDeepening(worker, shared, limits).run({}); });
    if (!exception) return;
    shared.time_manager.stop();
    std::rethrow_exception(exception);
  }

  std::shared_ptr<const void> owner_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Analysis result_;
  std::atomic<bool> is_searching_;
  std::vector<JobThread> threads_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
