// Runs work on several threads. Neither a failed thread start nor an exception terminates the
// process.
#pragma once

#include <anychess/core/config.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Calls `function`, and returns the exception that it throws, if any.
template <class Function>
std::exception_ptr capture_exception(const Function& function) {
#if defined(__cpp_exceptions)
  try {
    function();
  } catch (...) {
    return std::current_exception();
  }
#else
  function();
#endif
  return nullptr;
}

/// Calls `work(thread_index)` on up to `thread_count` threads, and waits for them. Index 0 is the
/// calling thread, which always runs; threads that the system cannot start are skipped. If `work`
/// throws, `cancel()` is called, and the first exception is rethrown at the end.
template <class Work, class Cancel>
void run_parallel(std::size_t thread_count, const Work& work, const Cancel& cancel) {
  std::exception_ptr first_exception;
  std::mutex mutex;
  const auto run = [&](std::size_t index) {
    const std::exception_ptr exception = capture_exception([&] { work(index); });
    if (!exception) return;
    cancel();
    const std::scoped_lock lock(mutex);
    if (!first_exception) first_exception = exception;
  };
  std::vector<std::jthread> threads;
  (void)capture_exception([&] {
    while (threads.size() + 1 < thread_count) threads.emplace_back(run, threads.size() + 1);
  });
  run(0);
  threads.clear();
  if (first_exception) std::rethrow_exception(first_exception);
}

/// Distributes the indices in [0, task_count) to any number of threads, each index once.
class TaskQueue {
 public:
  explicit TaskQueue(std::size_t task_count) : task_count_(task_count) {}

  std::optional<std::size_t> take_index() {
    const std::size_t index = next_index_++;
    return index < task_count_ ? std::optional(index) : std::nullopt;
  }
  void cancel() { next_index_ = task_count_; }

 private:
  std::size_t task_count_;
  std::atomic<std::size_t> next_index_ = 0;
};

/// Calls `work(queue)` on each thread, with one queue of `task_count` tasks.
template <class Work>
void run_tasks(std::size_t thread_count, std::size_t task_count, const Work& work) {
  TaskQueue queue(task_count);
  run_parallel(
      std::min(thread_count, task_count), [&](std::size_t) { work(queue); },
      [&] { queue.cancel(); });
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
