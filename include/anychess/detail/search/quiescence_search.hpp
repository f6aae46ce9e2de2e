// Resolves captures and checks at the leaves of the selective search. Margins are in centipawns.
#pragma once

#include <anychess/detail/search/history.hpp>
#include <anychess/detail/search/search_context.hpp>

#include <algorithm>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V, class Evaluate>
class QuiescenceSearch {
 public:
  QuiescenceSearch(SearchContext<V, Evaluate>& context, const CorrectionHistory<V>& corrections)
      : context_(context), corrections_(corrections) {}

  /// `quiescence_depth` is the number of plies since the main search ended.
  int search(int ply, Window window, int quiescence_depth = 0) {
    if (const auto score = context_.visit(ply)) return *score;
    TtData tt_data = context_.probe_tt(ply, 0);
    if (!window.is_pv_window() && tt_data.is_outside(window)) return tt_data.score;
    if (must_move(ply) && quiescence_depth < get_max_quiescence_depth())
      return search_moves(ply, window, quiescence_depth, tt_data, -infinite_score);

    if (tt_data.evaluation == TtData::no_evaluation) tt_data.evaluation = context_.evaluate(ply);
    const int stand_pat =
        tt_data.refine(corrections_.correct(context_.get_position(ply), tt_data.evaluation));
    if (stand_pat < window.beta && quiescence_depth < get_max_quiescence_depth())
      return search_moves(ply, window, quiescence_depth, tt_data, stand_pat);
    if (tt_data.bound == no_bound) context_.store_tt(ply, {.evaluation = tt_data.evaluation});
    return stand_pat;
  }

 private:
  /// Without SEE every capture is searched, and only this limits the work.
  int get_max_quiescence_depth() const {
    return context_.get_traits().can_use_see ? 16 : context_.get_traits().can_stand_pat ? 4 : 8;
  }
  static constexpr int futility_margin = 120;

  /// The maximum number of moves to search once a loss is avoided. It bounds the tree when nearly
  /// every capture is an even trade, as with many queens.
  static constexpr int get_max_move_count(int quiescence_depth) {
    return quiescence_depth < 2 ? 6 : quiescence_depth < 6 ? 2 : 1;
  }

  /// Whether standing pat is impossible: the player is in check, or has no quiet move.
  bool must_move(int ply) const {
    return context_.get_entry(ply).in_check ||
           (!context_.get_traits().can_stand_pat && has_only_captures(context_.get_position(ply)));
  }

  ANYCHESS_NOINLINE static bool has_only_captures(const Position<V>& position) {
    const MoveList<V> moves = position.legal_moves();
    return std::ranges::all_of(moves, [&](Move move) { return position.is_capture(move); });
  }

  ANYCHESS_NOINLINE int search_moves(int ply, const Window initial_window, int quiescence_depth,
                                     const TtData& tt_data, int stand_pat) {
    Window window{std::max(initial_window.alpha, stand_pat), initial_window.beta};
    TtData best{.score = stand_pat, .evaluation = tt_data.evaluation};
    auto picker = context_.make_picker(ply, tt_data.move, true);
    const bool searches_checks = context_.get_traits().counts_checks && quiescence_depth < 2 &&
                                 context_.is_enabled(Idea::checks);
    for (int move_count = 0; best.score < window.beta;) {
      // Once a loss is avoided, only good captures and counted checks are searched.
      if (!is_loss(best.score)) {
        if (move_count >= get_max_move_count(quiescence_depth)) break;
        if (searches_checks) picker.skip_ordinary_quiets();
        else picker.skip_quiets();
        picker.skip_bad_captures();
      }
      const Move move = picker.next();
      if (move == Move{}) break;
      if (const int futility_value = get_futility_value(ply, move, stand_pat);
          futility_value <= window.alpha && !picker.is_counted_check(move)) {
        best.score = std::max(best.score, futility_value);
        continue;
      }
      ++move_count;
      context_.make_move(ply, 0, move);
      const int score = context_.descend(
          ply, window, [&](Window next) { return search(ply + 1, next, quiescence_depth + 1); });
      if (context_.node_counter.is_stopped()) return 0;
      best.score = std::max(best.score, score);
      if (score <= window.alpha) continue;
      window.alpha = score;
      best.move = move;
      if (initial_window.is_pv_window()) context_.update_pv(ply, move, score);
    }
    if (best.score == -infinite_score) return context_.get_terminal_score(ply);
    best.bound = best.score >= initial_window.beta ? lower_bound : upper_bound;
    context_.store_tt(ply, best);
    return best.score;
  }

  /// An optimistic estimate of the score after `move`, for delta pruning.
  int get_futility_value(int ply, Move move, int stand_pat) const {
    if (!context_.get_traits().can_use_see || is_loss(stand_pat) ||
        !context_.is_enabled(Idea::futility))
      return infinite_score;
    const int gain = context_.ordering.see.get_gain(context_.get_position(ply), move);
    return std::min(max_static_eval, stand_pat + futility_margin +
                                         (context_.get_traits().recycles_pieces ? 2 * gain : gain));
  }

  SearchContext<V, Evaluate>& context_;
  const CorrectionHistory<V>& corrections_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
