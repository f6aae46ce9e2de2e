// Minimax search of every move, to a fixed depth.
#pragma once

#include <anychess/search/game_state.hpp>

#include <optional>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class State, class Evaluate>
int minimax(Searcher<State, Evaluate>& searcher, const State& state, unsigned ply) {
  if (const auto score = searcher.visit(state, ply)) return *score;
  const bool is_maximising = searcher.is_maximising_node(state);
  std::optional<int> best;
  for (const auto& move : state.legal_moves()) {
    const int score = minimax(searcher, state.after(move), ply + 1);
    if (best && (is_maximising ? score <= *best : score >= *best)) continue;
    best = score;
    if (ply == 0) searcher.result.move = move;
  }
  return best ? *best : get_terminal_score(state, searcher.player, ply);
}

}  // namespace detail

template <GameState State, Evaluator<State> Evaluate = DefaultEvaluation>
SearchResult<MoveOf<State>> minimax(const State& state, SearchDepth limits,
                                    Evaluate evaluation = {}) {
  detail::Searcher<State, Evaluate> searcher{evaluation, static_cast<unsigned>(state.turn()),
                                             limits.depth};
  searcher.result.score = detail::minimax(searcher, state, 0);
  return searcher.result;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
