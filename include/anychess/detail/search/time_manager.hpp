// Enforces the time and node limits of a search.
#pragma once

#include <anychess/engine/options.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Shared by the threads of a search.
class TimeManager {
 public:
  /// Requires that no search is running.
  void reset(const Limits& limits, Duration start_time) {
    start_time_ = start_time;
    max_node_count_ = limits.nodes.value_or(UINT64_MAX);
    hard_limit_ = limits.time.value_or(Duration::max());
    soft_limit_ = Duration::max();
    if (limits.clock) allocate_time(*limits.clock);
    node_count_ = 0;
    is_stopped_ = false;
  }

  void stop() { is_stopped_ = true; }
  bool is_stopped() const { return is_stopped_; }
  Duration get_elapsed_time() const { return get_steady_time() - start_time_; }
  std::uint64_t get_node_count() const { return node_count_; }

  /// Adds `visited_count` to the node count and tests the limits. Returns the number of nodes that
  /// the thread may visit before the next poll: at most `requested_count`, and 0 if the search must
  /// stop.
  unsigned poll_limits(unsigned visited_count, unsigned requested_count) {
    const std::uint64_t node_count = node_count_ += visited_count;
    if (node_count >= max_node_count_ || get_elapsed_time() >= hard_limit_) stop();
    return is_stopped() ? 0
                        : static_cast<unsigned>(std::min<std::uint64_t>(
                              requested_count, max_node_count_ - node_count));
  }

  /// With a clock, a best move that has been stable for several depths gets less time.
  bool can_start_iteration(unsigned stable_depth_count) const {
    return get_elapsed_time() * (8 + std::min(stable_depth_count, 8U)) / 12 < soft_limit_;
  }
  bool has_clock() const { return soft_limit_ != Duration::max(); }

 private:
  void allocate_time(const TimeLeft& clock) {
    // The upper limit prevents overflow in the products below.
    const auto clamp_time = [](Duration time) {
      return std::clamp(time, Duration(), Duration::max() / 16);
    };
    const Duration remaining = clamp_time(clock.remaining);
    const Duration usable = std::max(remaining - clamp_time(clock.overhead), remaining / 10);
    const unsigned move_count = clock.moves_to_go == 0 ? 25 : std::min(clock.moves_to_go, 24U) + 1;
    const Duration time_per_move = usable / move_count + clamp_time(clock.increment) * 3 / 4;
    hard_limit_ = std::min({hard_limit_, 3 * time_per_move, usable * 2 / 3});
    soft_limit_ = std::min(hard_limit_, time_per_move * 2 / 3);
  }

  Duration start_time_{};
  Duration hard_limit_{};
  /// The soft limit: no iteration starts much later than this.
  Duration soft_limit_{};
  std::uint64_t max_node_count_ = 0;
  std::atomic<std::uint64_t> node_count_;
  std::atomic<bool> is_stopped_;
};

class NodeCounter {
 public:
  /// Counts one thread's nodes, and polls `time_manager` every `interval` nodes. That must take
  /// well under a millisecond.
  NodeCounter(TimeManager& time_manager, unsigned interval)
      : time_manager_(time_manager), interval_(interval) {}

  /// Counts a node, or returns false if the search must stop.
  ANYCHESS_INLINE bool count_node() {
    if (used_count_ == granted_count_) [[unlikely]] {
      flush();
      if (is_stopped()) return false;
    }
    ++used_count_;
    return true;
  }

  /// Once this is true, scores are invalid.
  bool is_stopped() const { return granted_count_ == 0; }

  /// Adds the pending nodes to the shared count. Call it before and after each search.
  ANYCHESS_NOINLINE void flush() {
    granted_count_ = time_manager_.poll_limits(used_count_, interval_);
    used_count_ = 0;
  }

 private:
  TimeManager& time_manager_;
  unsigned interval_;
  unsigned granted_count_ = 0;
  unsigned used_count_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
