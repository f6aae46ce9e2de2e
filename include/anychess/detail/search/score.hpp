// Score ranges and alpha-beta windows.
#pragma once

#include <anychess/detail/game/adjudication.hpp>
#include <anychess/rules/variant.hpp>
#include <anychess/search/game_state.hpp>

#include <optional>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The maximum length of a line, including extensions and the quiescence search.
inline constexpr int max_ply = 127;
/// Static evaluations are clamped to this, so that the transposition table can store a score in 16
/// bits.
inline constexpr int max_static_eval = 30000;
inline constexpr int infinite_score = win_score + 1;

constexpr bool is_win(int score) { return score > max_static_eval; }
constexpr bool is_loss(int score) { return score < -max_static_eval; }
constexpr bool is_decisive(int score) { return is_win(score) || is_loss(score); }

/// A score at or outside a window is only a bound.
struct Window {
  int alpha = -infinite_score;
  int beta = infinite_score;

  /// The null window that tests whether a score exceeds `score`.
  static constexpr Window make_null_window(int score) { return {score, score + 1}; }

  constexpr Window operator-() const { return {-beta, -alpha}; }
  constexpr bool is_pv_window() const { return beta - alpha > 1; }
};

/// Mate distance pruning: the bound to return if no win from `ply` can improve on one nearer the
/// root.
constexpr std::optional<int> prune_by_mate_distance(int ply, Window window) {
  if (ply > 0 && window.alpha >= win_score - ply - 1) return window.alpha;
  if (ply > 0 && window.beta <= -win_score + ply) return window.beta;
  return std::nullopt;
}

/// The pruning techniques that are sound under a variant's rules.
struct PruningTraits {
  /// A player may always decline to capture, so the static evaluation is a lower bound.
  bool can_stand_pat;
  /// More material is better, and a quiet move changes the evaluation only slightly.
  bool can_prune_by_margin;
  /// Zugzwang is rare, and the same opponent moves after a null move.
  bool can_null_move;
  /// A capture removes one piece, and two players then recapture alternately and optionally.
  bool can_use_see;
  /// Every winning move gives check.
  bool is_mate_only_win;
  /// Each check counts towards a win, whatever material it loses.
  bool counts_checks;
  /// A capture also gains the piece, and drops make checks frequent and dangerous.
  bool recycles_pieces;
};

template <class V>
ANYCHESS_INLINE constexpr PruningTraits get_pruning_traits(
    const RulesOf<V>& rules = get_static_rules<V>()) {
  PruningTraits traits{};
  traits.can_stand_pat =
      !is_handled<V, EventType::filter>(rules) ||
      !V::Hooks::has_enabled(rules, []<class Hook>(std::type_identity<Hook>) {
        return Handles<Hook, EventType::filter> && !requires { requires Hook::allows_pruning; };
      });
  traits.can_prune_by_margin = traits.can_stand_pat && rules.no_moves != NoMoves::wins &&
                               rules.no_moves != NoMoves::mated_wins;
  traits.can_null_move =
      traits.can_prune_by_margin && rules.player_count == 2 && !rules.uses_turn_schedule;
  traits.can_use_see = traits.can_null_move && !is_handled<V, EventType::captured>(rules) &&
                       rules.transfer_axis == 0;
  traits.is_mate_only_win =
      !rules.uses_turn_schedule && rules.no_moves == NoMoves::mate_or_draw &&
      !can_eliminate<V>(rules) && !is_handled<V, EventType::judge, EventType::ended>(rules) &&
      !rules.end_rules.move_repetition_loses && !can_win_by_repetition<V>(rules);
  traits.counts_checks = counts_checks<V>(rules);
  traits.recycles_pieces = recycles_pieces<V>(rules);
  return traits;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
