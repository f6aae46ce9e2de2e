// Alpha-beta search: the result of minimax, from fewer nodes.
#pragma once

#include <anychess/search/game_state.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A score at or outside the window is only a bound.
template <class State, class Evaluate>
int alpha_beta(Searcher<State, Evaluate>& searcher, const State& state, unsigned ply, int alpha,
               int beta) {
  if (const auto score = searcher.visit(state, ply)) return *score;
  const auto& moves = state.legal_moves();
  if (moves.begin() == moves.end()) return get_terminal_score(state, searcher.player, ply);
  const bool is_maximising = searcher.is_maximising_node(state);
  int& best = is_maximising ? alpha : beta;
  for (const auto& move : moves) {
    const int score = alpha_beta(searcher, state.after(move), ply + 1, alpha, beta);
    if (is_maximising ? score <= best : score >= best) continue;
    best = score;
    if (ply == 0) searcher.result.move = move;
    if (alpha >= beta) break;
  }
  return best;
}

}  // namespace detail

template <GameState State, Evaluator<State> Evaluate = DefaultEvaluation>
SearchResult<MoveOf<State>> alpha_beta(const State& state, SearchDepth limits,
                                       Evaluate evaluation = {}) {
  detail::Searcher<State, Evaluate> searcher{evaluation, static_cast<unsigned>(state.turn()),
                                             limits.depth};
  searcher.result.score = detail::alpha_beta(searcher, state, 0, -win_score - 1, win_score + 1);
  return searcher.result;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
