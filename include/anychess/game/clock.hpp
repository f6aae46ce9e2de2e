// A chess clock for any number of players.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/rules/piece.hpp>

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

using Duration = std::chrono::microseconds;

/// Returns the time since an arbitrary epoch. It must be monotonic.
using TimeSource = std::function<Duration()>;

inline Duration get_steady_time() {
  return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now().time_since_epoch());
}

struct TimeControl {
  Duration base{};
  /// Added after each move.
  Duration increment{};

  bool operator==(const TimeControl&) const = default;
};

/// It is independent of the game: when `flagged` returns a player, call the game's `time_out`.
class Clock {
 public:
  /// It starts paused.
  Clock(unsigned count, TimeControl control, TimeSource now = get_steady_time)
      : control_(control), time_source_(std::move(now)), remaining_times_(count, control.base) {}

  unsigned player_count() const { return static_cast<unsigned>(remaining_times_.size()); }
  const TimeControl& control() const { return control_; }
  /// The player whose clock is running.
  std::optional<Player> running() const { return running_; }

  /// Never negative. It is zero for an out-of-range `player`.
  Duration remaining(Player player) const {
    return player < remaining_times_.size() ? get_remaining_at(player, time_source_()) : Duration();
  }

  /// The running player, if their time has expired.
  std::optional<Player> flagged() const {
    return running_ && remaining(*running_) == Duration() ? running_ : std::nullopt;
  }

  /// Switches the clock to `player`, without an increment.
  Result<> start(Player player) {
    if (player >= remaining_times_.size()) return make_range_error(player);
    switch_to(player, time_source_());
    return {};
  }

  /// Ends the running player's move, adds the increment, and starts the clock of `next`. Fails if
  /// the running player's time has expired.
  Result<> press(Player next) {
    if (next >= remaining_times_.size()) return make_range_error(next);
    if (!running_) return Error{Cause::illegal, 0, "The clock is paused."};
    const Player mover = *running_;
    const Duration now = time_source_();
    if (get_remaining_at(mover, now) == Duration())
      return Error{Cause::illegal, 0, "The time of player ", mover, " has expired."};
    switch_to(next, now);
    // The sum saturates, so that `Duration::max()` can represent unlimited time.
    remaining_times_[mover] +=
        std::min(control_.increment, Duration::max() - remaining_times_[mover]);
    return {};
  }

  void pause() { switch_to(std::nullopt, time_source_()); }

  Result<> set_remaining(Player player, Duration time) {
    if (player >= remaining_times_.size()) return make_range_error(player);
    switch_to(running_, time_source_());
    remaining_times_[player] = time;
    return {};
  }

 private:
  Error make_range_error(Player player) const {
    return {Cause::range,   0,  "Player index ", player, " is out of range; player_count is ",
            player_count(), '.'};
  }

  Duration get_remaining_at(Player player, Duration now) const {
    const Duration elapsed = running_ == player ? now - start_time_ : Duration();
    return std::max(remaining_times_[player], elapsed) - elapsed;
  }

  void switch_to(std::optional<Player> next, Duration now) {
    if (running_) remaining_times_[*running_] = get_remaining_at(*running_, now);
    running_ = next;
    start_time_ = now;
  }

  TimeControl control_;
  TimeSource time_source_;
  /// For the running player, as of `start_time_`.
  std::vector<Duration> remaining_times_;
  std::optional<Player> running_;
  Duration start_time_{};
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
