// Limits the attempts of each client in a time window.
#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

#include "http_error.hpp"

namespace web {

/// Allows each key `max_count` attempts in the ten minutes after its first.
class RateLimiter {
 public:
  RateLimiter(unsigned max_count, const std::string& description)
      : max_count_(max_count),
        message_("The limit is " + std::to_string(max_count) + ' ' + description +
                 " in ten minutes. Try again later.") {}

  void consume(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto now = Clock::now();
    if (now >= next_sweep_) {
      std::erase_if(windows_, [now](const auto& entry) { return entry.second.end <= now; });
      next_sweep_ = now + std::chrono::minutes(1);
    }
    Window& window = windows_[key];
    if (window.end <= now) window = {now + std::chrono::minutes(10), 0};
    if (window.attempt_count == max_count_) throw HttpError(too_many_requests, message_);
    ++window.attempt_count;
  }

  void reset(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    windows_.erase(key);
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Window {
    Clock::time_point end = Clock::time_point::min();
    unsigned attempt_count = 0;
  };

  unsigned max_count_;
  std::string message_;
  std::mutex mutex_;
  std::map<std::string, Window> windows_;
  Clock::time_point next_sweep_ = Clock::now();
};

}  // namespace web
