// One thread's search state: its stack, and access to the history and transposition tables.
#pragma once

#include <anychess/detail/search/move_picker.hpp>
#include <anychess/detail/search/search_stack.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V, class Evaluate>
class SearchContext : public SearchStack<V, Evaluate> {
 public:
  SearchContext(const RulesOf<V>& variant_rules, SharedSearchState& shared_state,
                const Evaluate& evaluator)
      : SearchStack<V, Evaluate>(variant_rules, shared_state, evaluator),
        ordering{.see = StaticExchangeEvaluator<V>(variant_rules),
                 .prefers_checks = is_enabled(Idea::checks)} {}

  void begin_search(const RootSearchParameters& new_parameters) {
    this->set_parameters(new_parameters);
    get_history_context(0).reset({MoveHistory<V>::no_piece_to, MoveHistory<V>::no_piece_to});
  }

  bool is_enabled(Idea idea) const { return !this->shared.without.contains(idea); }

  /// Plays a legal move or the null move from a node of the given `depth`.
  ANYCHESS_INLINE void make_move(int ply, int depth, Move move) {
    const bool is_null_move = this->get_traits().can_null_move && move == Move{};
    const unsigned piece_to =
        is_null_move ? MoveHistory<V>::no_piece_to
                     : MoveHistory<V>::get_piece_to_index(this->get_position(ply), move);
    get_history_context(ply + 1).reset({piece_to, get_history_context(ply).get_continuations()[0]});
    if (is_null_move) this->play_null_move(ply);
    else this->play(ply, move);
    if (depth > min_shared_depth) this->shared.table.prefetch(this->get_tt_key(ply + 1));
  }

  /// A ply may have two pickers at once, if the second has `is_nested` set.
  MovePicker<V> make_picker(int ply, Move table_move, bool is_nested = false) {
    const Move first = ply == 0 ? this->parameters.tt_move : table_move;
    return {this->get_position(ply), ordering, picker_buffers_[to_index(ply)][is_nested], first,
            get_history_context(ply)};
  }

  int get_history_score(int ply, Move move) {
    return ordering.history.make_scorer(this->get_position(ply), get_history_context(ply))(move);
  }

  /// `move` has caused a beta cutoff, after `searched_moves` failed to. If it is a capture, only
  /// captures get a malus.
  ANYCHESS_NOINLINE void update_history(int ply, int depth, Move move,
                                        std::span<const Move> searched_moves) {
    const Position<V>& position = this->get_position(ply);
    const bool is_capture = position.is_capture(move);
    add_history_bonus(ply, move, get_history_bonus(depth));
    for (const Move other : searched_moves)
      if (!is_capture || position.is_capture(other))
        add_history_bonus(ply, other, -get_history_bonus(depth));
  }

  /// Updates the history of the move that led to `ply`, if it was quiet.
  void update_previous_move(int ply, int bonus) {
    if (const Move move = this->get_entry(ply).move;
        move != Move{} && !this->get_position(ply - 1).is_capture(move))
      add_history_bonus(ply - 1, move, bonus);
  }

  /// Makes `move` the first move of the principal variation at `ply`.
  void update_pv(int ply, Move move, int score) {
    this->pv_table.set(ply, move);
    if (ply == 0) this->root_score = score;
  }

  /// A probe of the large table is a cache miss, which costs more than a shallow search. So only
  /// deep nodes use it, and all nodes use a small table that stays in the CPU cache.
  ANYCHESS_INLINE TtData probe_tt(int ply, int depth) const {
    const TtData local_data = this->local_table.probe(this->get_tt_key(ply), ply);
    if (depth < min_shared_depth || local_data.depth >= depth) return local_data;
    const TtData shared_data = this->shared.table.probe(this->get_tt_key(ply), ply);
    return shared_data.depth > local_data.depth ? shared_data : local_data;
  }

  ANYCHESS_NOINLINE void store_tt(int ply, const TtData& data) {
    this->local_table.store(this->get_tt_key(ply), ply, data);
    if (data.depth >= min_shared_depth) this->shared.table.store(this->get_tt_key(ply), ply, data);
  }

  MoveOrdering<V> ordering;

 private:
  static constexpr int min_shared_depth = 4;

  static std::size_t to_index(int ply) { return static_cast<std::size_t>(ply); }
  HistoryContext<V>& get_history_context(int ply) { return history_contexts_[to_index(ply)]; }

  void add_history_bonus(int ply, Move move, int bonus) {
    if (is_enabled(Idea::history))
      ordering.history.update(this->get_position(ply), get_history_context(ply), move, bonus);
  }

  std::array<HistoryContext<V>, max_ply + 1> history_contexts_;
  std::array<std::array<PickerBuffers, 2>, max_ply + 1> picker_buffers_;
};

/// The first moves of a node that did not cause a cutoff.
class SearchedMoves {
 public:
  void add(Move move) {
    if (size_ < moves_.size()) moves_[size_++] = move;
  }
  operator std::span<const Move>() const { return {moves_.data(), size_}; }

 private:
  std::array<Move, 32> moves_;
  std::size_t size_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
