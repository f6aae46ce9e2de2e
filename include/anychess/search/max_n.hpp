// Max-n search: every player maximises their own score.
#pragma once

#include <anychess/search/game_state.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// `visit()` is called for each node, and may return false to skip its children.
template <class State, class Evaluate, class Visit>
struct MaxN {
  using Scores = std::array<int, State::player_count>;

  Evaluate& evaluation;
  unsigned depth;
  Visit visit;
  std::optional<MoveOf<State>> best_move{};

  /// An eliminated player's loss is scored at the ply of the elimination.
  Scores search(const State& state, unsigned ply) {
    const bool has_move = can_move(state);
    Scores scores{};
    const bool should_expand = visit() && has_move && ply < depth;
    if (should_expand) scores = search_children(state, ply);
    for (unsigned player = 0; player < scores.size(); ++player) {
      if (!has_move || is_out(state, player))
        scores[player] = get_terminal_score(state, player, ply);
      else if (!should_expand) scores[player] = clamp_evaluation(evaluation(state, player));
    }
    return scores;
  }

  Scores search_children(const State& state, unsigned ply) {
    std::optional<Scores> best;
    for (const auto& move : state.legal_moves()) {
      const Scores scores = search(state.after(move), ply + 1);
      if (best && scores[state.turn()] <= (*best)[state.turn()]) continue;
      best = scores;
      if (ply == 0) best_move = move;
    }
    return *best;
  }
};

}  // namespace detail

/// The state's type needs a constant `player_count`. Partners act together if the evaluation gives
/// them the same score, as the default one does.
template <GameState State, Evaluator<State> Evaluate = DefaultEvaluation>
SearchResult<MoveOf<State>> max_n(const State& state, SearchDepth limits,
                                  Evaluate evaluation = {}) {
  std::uint64_t nodes = 0;
  const auto count_node = [&] { return ++nodes != 0; };
  detail::MaxN<State, Evaluate, decltype(count_node)> searcher{evaluation, limits.depth,
                                                               count_node};
  const int score = searcher.search(state, 0)[state.turn()];
  return {searcher.best_move, score, nodes};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
