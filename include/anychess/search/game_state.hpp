// The game interface of minimax, alpha-beta and max-n. It is not specific to chess.
#pragma once

#include <anychess/core/config.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

template <class State>
using MoveOf = std::remove_cvref_t<decltype(*std::declval<const State&>().legal_moves().begin())>;

/// The game is over when there are no moves, and `payoff` is then 1, 0 or -1 for a player's win,
/// draw or loss. A state may also have `has_legal_move()`, if that is faster than listing the
/// moves; `are_allies(first, second)`, for teams; and `is_out(player)`, if a player can lose while
/// others continue.
template <class State>
concept GameState = requires(const State& state, const MoveOf<State>& move, unsigned player) {
  { state.turn() } -> std::convertible_to<unsigned>;
  { state.after(move) } -> std::same_as<State>;
  { state.payoff(player) } -> std::convertible_to<int>;
};

/// Scores a non-terminal state for a player. Higher is better.
template <class F, class State>
concept Evaluator = std::is_invocable_r_v<int, F&, const State&, unsigned>;

/// A win in `n` plies scores `win_score - n`, and a loss the negative of that.
inline constexpr int win_score = 1'000'000'000;
/// Evaluations are clamped to this, so that none is mistaken for a win.
inline constexpr int max_evaluation = win_score / 2;

struct SearchDepth {
  /// In plies.
  unsigned depth = 1;
};

template <class Move>
struct SearchResult {
  /// The first of the best moves, or `nullopt` at depth 0 or in a terminal state.
  std::optional<Move> move;
  /// For the player to move.
  int score = 0;
  std::uint64_t nodes = 0;
};

/// Calls the `evaluate(state, player)` that argument-dependent lookup finds.
struct DefaultEvaluation {
  template <class State>
  int operator()(const State& state, unsigned player) const {
    return evaluate(state, player);
  }
};

namespace detail {

constexpr int clamp_evaluation(int evaluation) {
  return std::clamp(evaluation, -max_evaluation, max_evaluation);
}

template <class State>
int get_terminal_score(const State& state, unsigned player, unsigned ply) {
  return state.payoff(player) * (win_score - static_cast<int>(ply));
}

template <class State>
bool is_out(const State& state, [[maybe_unused]] unsigned player) {
  if constexpr (requires { state.is_out(player); }) return state.is_out(player);
  else return false;
}

template <class State>
bool can_move(const State& state) {
  if constexpr (requires { state.has_legal_move(); }) {
    return state.has_legal_move();
  } else {
    const auto& moves = state.legal_moves();
    return moves.begin() != moves.end();
  }
}

/// Scores states for the searching player, assuming that every non-ally opposes them. That is
/// paranoid search, which with two players is minimax.
template <class State, class Evaluate>
struct Searcher {
  Evaluate& evaluation;
  unsigned player;
  unsigned depth;
  SearchResult<MoveOf<State>> result{};

  bool is_maximising_node(const State& state) const {
    if constexpr (requires { state.are_allies(player, player); })
      return state.are_allies(player, state.turn());
    else return state.turn() == player;
  }

  /// Counts a node, and returns its score if it is a leaf.
  std::optional<int> visit(const State& state, unsigned ply) {
    ++result.nodes;
    if (is_out(state, player)) return get_terminal_score(state, player, ply);
    if (ply < depth) return std::nullopt;
    return can_move(state) ? clamp_evaluation(evaluation(state, player))
                           : get_terminal_score(state, player, ply);
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
