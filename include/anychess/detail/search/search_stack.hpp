// The positions from the root of one thread's search, and its principal variation.
#pragma once

#include <anychess/detail/search/score.hpp>
#include <anychess/detail/search/time_manager.hpp>
#include <anychess/detail/search/worker.hpp>
#include <anychess/engine/options.hpp>
#include <anychess/game/game.hpp>
#include <anychess/rules/move.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <cstddef>
#include <new>
#include <optional>
#include <span>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A triangular principal variation table.
class PvTable {
 public:
  void clear(int ply) { get_line(ply).size = 0; }

  /// Sets the line at `ply` to `move` followed by the line of the next ply.
  void set(int ply, Move move) {
    const Moves& child = get_line(ply + 1);
    get_line(ply).moves[0] = move;
    std::copy_n(child.moves.begin(), child.size, get_line(ply).moves.begin() + 1);
    get_line(ply).size = child.size + 1;
  }

  std::span<const Move> get_root_line() const { return {lines_[0].moves.data(), lines_[0].size}; }

 private:
  struct Moves {
    std::array<Move, max_ply + 1> moves;
    std::size_t size;
  };

  Moves& get_line(int ply) { return lines_[static_cast<std::size_t>(ply)]; }

  std::array<Moves, max_ply + 2> lines_{};
};

/// The positions from the root to the current node, and the detection of terminal nodes. There are
/// two sides: the searching player's team, and all others. A score is for the side to move at its
/// ply; with more than two players or a turn schedule, one side may move twice in a row.
template <class V, class Evaluate>
class SearchStack {
 public:
  struct StackEntry {
    Position<V> position;
    /// The move that led to `position`, or the null move.
    Move move{};
    /// The maximum distance to a possible repetition, in plies.
    int reversible_ply_count = 0;
    bool in_check = false;
  };

  SearchStack(const RulesOf<V>& variant_rules, SharedSearchState& shared_state,
              const Evaluate& evaluator)
      : rules(variant_rules),
        shared(shared_state),
        node_counter(shared_state.time_manager,
                     std::max(1U, (1U << 20) / (rules.square_count * rules.square_count))),
        evaluation(evaluator),
        entries_(max_ply + 1, StackEntry{start_position<V>(rules)}) {}

  void set_root_position(const Game<V>& game) {
    const Position<V>& root = game.position();
    const auto history = game.history();
    entries_[0] = {.position = root, .in_check = root.in_check()};
    const MoveList<V> moves = game.legal_moves();
    root_moves_.assign(moves.begin(), moves.end());
    player_ = root.turn();
    local_table.begin_search();
    const std::size_t history_length = std::min<std::size_t>(
        history.size(), can_repeat_after_capture()
                            ? max_history_plies
                            : std::min(root.halfmove_clock(), max_history_plies));
    entries_[0].reversible_ply_count = static_cast<int>(history_length);
    for (std::size_t distance = 0; distance <= history_length; ++distance)
      keys_[max_history_plies - distance] = game.position_after(history.size() - distance).key();
    if (reads_earlier_moves()) {
      // The chase rule also reads the move before a cycle.
      earlier_entries_.clear();
      for (std::size_t distance = 0; distance <= std::min(history_length + 1, history.size());
           ++distance)
        earlier_entries_.push_back({game.position_after(history.size() - distance),
                                    distance <= history_length && distance < history.size()
                                        ? history[history.size() - 1 - distance].move
                                        : Move{}});
    }
  }

  const std::vector<Move>& get_root_moves() const { return root_moves_; }

  void set_parameters(const RootSearchParameters& new_parameters) {
    parameters = new_parameters;
    // Scores depend on the method and, with more than two players, on the searching player.
    key_salt_ = Random(static_cast<unsigned>(parameters.method) * max_players +
                       (rules.player_count > 2 ? player_ : 0))
                    .next();
    pv_table.clear(0);
    node_counter.flush();
  }

  const StackEntry& get_entry(int ply) const { return entries_[static_cast<std::size_t>(ply)]; }
  const Position<V>& get_position(int ply) const { return get_entry(ply).position; }
  /// A position's key omits the points, on which its score depends.
  Key get_tt_key(int ply) const {
    Key key = get_key(ply) ^ key_salt_;
    for (Player player = 0; is_scored<V>(rules) && player < rules.player_count; ++player)
      key = Random(key ^ get_position(ply).get_points(player)).next();
    return key;
  }

  bool is_searchable(int ply, Move move) const {
    return ply > 0 ||
           std::binary_search(parameters.candidates.begin(), parameters.candidates.end(), move);
  }

  ANYCHESS_NOINLINE ANYCHESS_FLATTEN void play(int ply, Move move) {
    auto* const next = ::new (&entries_[static_cast<std::size_t>(ply) + 1])
        StackEntry{get_position(ply).after(move), move};
    if (can_repeat_after_capture() || next->position.halfmove_clock() != 0)
      next->reversible_ply_count = get_entry(ply).reversible_ply_count + 1;
    store_key(ply + 1);
    next->in_check = next->position.in_check();
  }

  void play_null_move(int ply) {
    entries_[static_cast<std::size_t>(ply) + 1] = {get_position(ply).after_null_move()};
    store_key(ply + 1);
  }

  /// Calls `search(window)` for the next ply, and converts its score to this ply's side.
  template <class Search>
  ANYCHESS_INLINE int descend(int ply, Window window, Search search) const {
    const bool is_same_side = !has_alternating_sides() && get_sign(ply) == get_sign(ply + 1);
    const int score = search(is_same_side ? window : -window);
    return is_same_side ? score : -score;
  }

  /// Counts a node, and returns its score if it is terminal or the search has stopped.
  ANYCHESS_INLINE std::optional<int> visit(int ply) {
    pv_table.clear(ply);
    if (!node_counter.count_node()) return 0;
    if (ply == 0) return std::nullopt;
    const Position<V>& current = get_position(ply);
    const Adjudication adjudication = LegalMoveGenerator<V>::adjudicate(current);
    if (adjudication.outcome.over()) return get_terminal_score(ply);
    // A player who is out can still have the most points.
    if (can_eliminate<V>(rules) && current.is_out(player_))
      return is_scored<V>(rules) ? evaluate(ply) : get_terminal_score(ply);
    if (has_reached_move_count(current, StackLine{*this, ply},
                               get_move_count_threshold(rules.end_rules)) ||
        !adjudication.claim_reason.empty() || is_dead_draw(ply)) {
      const int score = get_terminal_score(ply);
      return score != 0 ? score : get_score(ply, {Status::claim_fifty});
    }
    if (rules.end_rules.move_repetition_loses && has_repeated_move(current, StackLine{*this, ply}))
      return get_score(
          ply, make_repetition_loss(current, rules.teams[get_position(ply - 1).turn()], ""));
    if (const auto score = score_repetition(ply)) return score;
    if (ply == max_ply) return evaluate(ply);
    return std::nullopt;
  }

  /// 0 for a draw.
  ANYCHESS_NOINLINE int get_terminal_score(int ply) const {
    // Three quarters of a point is what a lead of a minor piece is expected to score.
    constexpr int partial_win_score = 300;
    if (const Position<V>& current = get_position(ply);
        rules.end_rules.has_partial_stalemate && current.outcome().status == Status::stalemate)
      return -partial_win_score;
    return get_sign(ply) *
           detail::get_terminal_score(get_position(ply), player_, static_cast<unsigned>(ply));
  }

  ANYCHESS_INLINE int evaluate(int ply) const {
    const Position<V>& current = get_position(ply);
    const Player player = rules.player_count == 2 ? current.turn() : player_;
    const int score = parameters.method == Method::selective
                          ? evaluation(current, player)
                          : get_full_width_evaluation()(current, player);
    return std::clamp(rules.player_count == 2 ? score : get_sign(ply) * score, -max_static_eval,
                      max_static_eval);
  }

  /// The levels never use a network.
  ANYCHESS_INLINE auto& get_full_width_evaluation() const {
    if constexpr (requires { evaluation.get_default_evaluation(); })
      return evaluation.get_default_evaluation();
    else return evaluation;
  }

  ANYCHESS_INLINE PruningTraits get_traits() const { return get_pruning_traits<V>(rules); }

  const RulesOf<V>& rules;
  SharedSearchState& shared;
  /// A small per-thread transposition table.
  TranspositionTable local_table{1};
  NodeCounter node_counter;
  RootSearchParameters parameters{};
  PvTable pv_table;
  /// The score of the root's principal variation.
  int root_score = 0;
  /// A per-thread copy.
  mutable Evaluate evaluation;

 private:
  ANYCHESS_INLINE bool has_alternating_sides() const {
    return rules.player_count == 2 && !rules.uses_turn_schedule;
  }

  /// If hooks can add pieces, a capture does not rule out a repetition.
  bool can_repeat_after_capture() const { return is_handled<V, EventType::generate>(rules); }
  /// The number of plies before the root that are kept for repetition detection.
  static constexpr std::uint32_t max_history_plies = 50 * max_players;
  bool reads_earlier_moves() const {
    return can_win_by_repetition<V>(rules) || rules.end_rules.max_counted_checks != 0 ||
           rules.end_rules.move_repetition_loses;
  }

  /// The score of an outcome that the game's history decides.
  ANYCHESS_INLINE int get_score(int ply, const Outcome& outcome) const {
    return get_sign(ply) * payoff(finalize_outcome(get_position(ply), outcome), player_, false) *
           (win_score - ply);
  }

  /// The line to the node at `ply`, with the interface that detail/game/adjudication.hpp requires.
  struct StackLine {
    const SearchStack& stack;
    int ply;

    const StackEntry& get_entry_at(unsigned distance) const {
      const int index = ply - static_cast<int>(distance);
      return index > 0 ? stack.get_entry(index)
                       : stack.earlier_entries_[static_cast<std::size_t>(-index)];
    }
    const Position<V>& get_position(unsigned distance) const {
      return get_entry_at(distance).position;
    }
    Move get_move(unsigned distance) const { return get_entry_at(distance).move; }
  };

  int get_sign(int ply) const {
    return rules.teams[player_].contains(get_position(ply).turn()) ? 1 : -1;
  }
  /// Plies before the root are negative.
  Key get_key(int ply) const { return *(keys_.begin() + max_history_plies + ply); }

  ANYCHESS_INLINE void store_key(int ply) {
    keys_[static_cast<std::size_t>(ply) + max_history_plies] = get_position(ply).key();
    local_table.prefetch(get_tt_key(ply));
  }

  /// Material changes only with a move that resets the clock, so other nodes inherit the result.
  /// Below ply 1 only sparse boards are tested, which keeps the cost out of the middlegame.
  ANYCHESS_INLINE bool is_dead_draw(int ply) const {
    constexpr unsigned max_piece_count = 12;
    const Position<V>& current = get_position(ply);
    return (ply == 1 ||
            (current.halfmove_clock() == 0 && current.occupied().size() <= max_piece_count)) &&
           test_insufficient_material(current);
  }

  ANYCHESS_NOINLINE static bool test_insufficient_material(const Position<V>& current) {
    return has_insufficient_material(current);
  }

  /// A drawn cycle that occurs once within the search can be repeated, so it ends the line. Any
  /// other must reach the variant's repetition count.
  ANYCHESS_INLINE std::optional<int> score_repetition(int ply) const {
    if (get_repetition_threshold(rules.end_rules) == UINT_MAX) return std::nullopt;
    unsigned occurrence_count = 1;
    for (int distance = 4; distance <= get_entry(ply).reversible_ply_count;
         distance += has_alternating_sides() ? 2 : 1) {
      if (get_key(ply - distance) != get_key(ply)) continue;
      const bool has_reached_count =
          ++occurrence_count >= get_repetition_threshold(rules.end_rules);
      if (!has_reached_count && distance >= ply) continue;
      Outcome outcome;
      if (can_win_by_repetition<V>(rules))
        outcome = adjudicate_repetition(get_position(ply), StackLine{*this, ply},
                                        static_cast<unsigned>(distance));
      if (outcome.over() && !has_reached_count) continue;
      return get_score(ply, outcome.over() ? outcome : Outcome{Status::claim_threefold});
    }
    return std::nullopt;
  }

  std::vector<StackEntry> entries_;
  /// The root and the positions before it, most recent first, if `reads_earlier_moves`.
  std::vector<StackEntry> earlier_entries_;
  std::vector<Move> root_moves_;
  std::array<Key, max_history_plies + max_ply + 1> keys_{};
  Key key_salt_ = 0;
  Player player_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
