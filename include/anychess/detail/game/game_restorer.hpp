// Replays the end of a saved game so that it keeps its recorded result. Format 1 was written with
// the move and repetition counts of chess in every variant, and let any player with hooks win on
// time.
#pragma once

#include <anychess/game/game.hpp>

#include <optional>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct SavedOutcome {
  Status status = Status::ongoing;
  /// Version 1 of the format does not record them.
  std::optional<PlayerSet> winners{};
};

inline constexpr Error saved_game_mismatch_error{
    Cause::illegal, 0, "The steps do not lead to the position and status that were saved."};

struct GameRestorer {
  /// Applies a resignation, timeout or claim, even if `EndRules` or the material have already ended
  /// the game. `saved` is the expected outcome of `step`.
  template <class V>
  static Result<> restore_action(Game<V>& game, const Step& step, const SavedOutcome& saved) {
    if (game.legal_moves().empty()) return game_over_error;
    if (step.action == Action::claim_draw) {
      const Status claim =
          saved.status == Status::fifty ? Status::claim_fifty : Status::claim_threefold;
      if ((saved.status != Status::fifty && saved.status != Status::threefold) ||
          (game.outcome().status != claim && !meets_chess_threshold(game, saved.status)))
        return saved_game_mismatch_error;
      game.record_claim(saved.status);
      return {};
    }
    if (!game.is_active(step.player)) return make_inactive_player_error(step.player);
    const bool is_draw =
        step.action == Action::time_out && saved.status == Status::timeout &&
        (saved.winners ? saved.winners->empty()
                       : !(RulesOf<V>::is_static && has_hooks<V>) &&
                             !has_mating_material_against(game.position(), step.player));
    const auto result = game.record_withdrawal(step, is_draw);
    return result ? Result<>() : result.error();
  }

  /// Checks the outcome after the last step. An unfinished game may since have been ended by a
  /// corrected rule, and a finished one keeps its result.
  template <class V>
  static Result<> restore_outcome(Game<V>& game, const SavedOutcome& saved) {
    const Outcome outcome = game.outcome();
    if (outcome.status == saved.status)
      return saved.winners.value_or(outcome.winners) == outcome.winners ? Result<>()
                                                                        : saved_game_mismatch_error;
    if (game.legal_moves().empty() || !saved.winners.value_or(PlayerSet()).empty())
      return saved_game_mismatch_error;
    if (!Outcome{saved.status}.over()) return {};
    if ((saved.status != Status::seventyfive && saved.status != Status::fivefold) ||
        !meets_chess_threshold(game, saved.status))
      return saved_game_mismatch_error;
    game.forced_outcome_ = {saved.status};
    return {};
  }

 private:
  template <class V>
  static bool meets_chess_threshold(const Game<V>& game, Status status) {
    constexpr EndRules chess_end_rules;
    const unsigned move_count =
        game.halfmove_clock() / (game.rules().player_count - game.eliminated().size());
    switch (status) {
      case Status::fifty: return move_count >= chess_end_rules.move_count;
      case Status::seventyfive: return move_count >= chess_end_rules.automatic_move_count;
      case Status::threefold: return game.repetitions() >= chess_end_rules.repetition_count;
      default: return game.repetitions() >= chess_end_rules.automatic_repetition_count;
    }
  }
};

template <class V>
Result<> restore_action(Game<V>& game, const Step& step, const SavedOutcome& saved) {
  return GameRestorer::restore_action(game, step, saved);
}

template <class V>
Result<> restore_outcome(Game<V>& game, const SavedOutcome& saved) {
  return GameRestorer::restore_outcome(game, saved);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
