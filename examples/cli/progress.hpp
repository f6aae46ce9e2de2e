// A progress bar on standard error.
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstddef>
#include <iostream>
#include <string>

namespace cli {

/// Appears only on a terminal, after one second, and is erased by the destructor.
class ProgressBar {
 public:
  /// `initial_count` items were completed before this run, and are excluded from its speed.
  explicit ProgressBar(std::size_t initial_count = 0) : initial_count_(initial_count) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  /// Clears the line until the next update.
  void erase() const {
    if (is_shown_) std::cerr << "\r\x1b[K";
  }

  void update(std::size_t completed_count, std::size_t total_count) {
    if (!is_terminal_ || Clock::now() < next_update_ || completed_count <= initial_count_) return;
    next_update_ = Clock::now() + std::chrono::milliseconds(200);
    is_shown_ = true;
    constexpr std::size_t width = 30;
    const std::size_t filled = width * completed_count / total_count;
    const double seconds = std::chrono::duration<double>(Clock::now() - start_time_).count() *
                           static_cast<double>(total_count - completed_count) /
                           static_cast<double>(completed_count - initial_count_);
    std::cerr << "\r[" + std::string(filled, '#') + std::string(width - filled, '.') + "] " +
                     std::to_string(completed_count) + '/' + std::to_string(total_count) + ", " +
                     std::to_string(static_cast<long long>(seconds)) + " s left\x1b[K";
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t initial_count_;
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
  bool is_shown_ = false;
  Clock::time_point start_time_ = Clock::now();
  Clock::time_point next_update_ = start_time_ + std::chrono::seconds(1);
};

}  // namespace cli
