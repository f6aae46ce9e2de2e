// The results of a search, and the callbacks that receive them.
#pragma once

#include <anychess/game/clock.hpp>
#include <anychess/rules/move.hpp>
#include <anychess/search/game_state.hpp>

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <optional>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// How a line's score relates to the exact score at its depth.
enum class ScoreBound : std::uint8_t { exact, lower, upper };

struct Line {
  /// The principal variation. It is never empty.
  std::vector<Move> moves;
  /// For the player to move: centipawns, or `win_score` minus the plies to a win, or its negation
  /// for a loss.
  int score = 0;
  /// Not `exact` while a score outside the aspiration window is being re-searched.
  ScoreBound bound = ScoreBound::exact;

  /// The number of plies to a forced win, or negated to a forced loss.
  std::optional<int> plies_to_win() const {
    if (std::abs(score) <= max_evaluation) return std::nullopt;
    return score > 0 ? win_score - score : -win_score - score;
  }
};

struct Analysis {
  /// Sorted with the best first. It is empty only if the game has no legal move.
  std::vector<Line> lines;
  /// The last completed depth. At 0, an unsearched line has the static evaluation.
  unsigned depth = 0;
  /// The total of all threads.
  std::uint64_t nodes = 0;
  Duration time{};

  std::optional<Move> move() const {
    return lines.empty() ? std::nullopt : std::optional(lines.front().moves.front());
  }
};

/// The callbacks run on the searching thread. They may call `stop` on the engine, but no other
/// member. An exception ends the search, and is rethrown by `search` or `wait`.
struct Listener {
  /// Called after each completed depth.
  std::function<void(const Analysis&)> on_progress{};
  std::function<void(const Analysis&)> on_finish{};
  /// Called when the first line fails high or low at the next depth. The argument has only that
  /// line, and that depth.
  std::function<void(const Analysis&)> on_bound{};
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
