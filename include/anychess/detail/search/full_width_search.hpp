// Alpha-beta over every move.
#pragma once

#include <anychess/detail/search/search_context.hpp>

#include <algorithm>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The search for the levels and for mates. It returns the score of plain alpha-beta, except for
/// the variant's `EndRules` and insufficient material.
template <class V, class Evaluate>
class FullWidthSearch {
 public:
  explicit FullWidthSearch(SearchContext<V, Evaluate>& context) : context_(context) {}

  int search(int ply, int depth, Window window) {
    if (const auto score = context_.visit(ply)) return *score;
    if (const auto score = prune_by_mate_distance(ply, window)) return *score;
    if (depth == 0) {
      if (!context_.get_position(ply).has_legal_move()) return context_.get_terminal_score(ply);
      // No static evaluation is inside a window that contains only forced results.
      return is_win(window.alpha)   ? window.alpha
             : is_loss(window.beta) ? window.beta
                                    : context_.evaluate(ply);
    }
    if (context_.get_traits().is_mate_only_win && depth <= 2 && ply > 0 && is_win(window.alpha))
      return search_checks(ply, window);
    const TtData tt_data = context_.probe_tt(ply, depth);
    if (ply > 0 && tt_data.depth == depth && tt_data.is_outside(window)) return tt_data.score;
    return search_moves(ply, depth, window, tt_data.move);
  }

 private:
  /// Finds a mate in one ply, for a window that only a win can reach.
  ANYCHESS_NOINLINE int search_checks(int ply, Window window) {
    const MoveList<V> moves = context_.get_position(ply).legal_moves();
    if (moves.empty()) return context_.get_terminal_score(ply);
    const auto gives_check = context_.get_position(ply).check_test();
    for (const Move move : moves) {
      if (!gives_check(move)) continue;
      context_.make_move(ply, 0, move);
      const int score =
          context_.descend(ply, window, [&](Window next) { return search(ply + 1, 0, next); });
      if (context_.node_counter.is_stopped()) return 0;
      if (score > window.alpha) return context_.update_pv(ply, move, score), score;
    }
    return window.alpha;
  }

  ANYCHESS_NOINLINE int search_moves(int ply, int depth, const Window initial_window,
                                     Move tt_move) {
    Window window = initial_window;
    TtData best{.score = -infinite_score, .depth = depth};
    SearchedMoves searched_moves;
    auto picker = context_.make_picker(ply, tt_move);
    for (Move move = picker.next(); move != Move{}; move = picker.next()) {
      if (!context_.is_searchable(ply, move)) continue;
      context_.make_move(ply, depth, move);
      const auto search_child = [&](Window child_window) {
        return context_.descend(ply, child_window,
                                [&](Window next) { return search(ply + 1, depth - 1, next); });
      };
      // Principal variation search: a null window proves that a later move is no better.
      const bool is_scouted =
          depth > 2 && best.score != -infinite_score && window.alpha + 1 < window.beta;
      int score = search_child(is_scouted ? Window{window.alpha, window.alpha + 1} : window);
      if (is_scouted && score > window.alpha && score < window.beta) score = search_child(window);
      if (context_.node_counter.is_stopped()) return 0;
      best.score = std::max(best.score, score);
      if (score > window.alpha) {
        window.alpha = score;
        best.move = move;
        context_.update_pv(ply, move, score);
      }
      if (score >= window.beta) {
        context_.update_history(ply, depth, move, searched_moves);
        break;
      }
      searched_moves.add(move);
    }
    if (best.score == -infinite_score) return context_.get_terminal_score(ply);
    best.bound = get_bound(best.score, initial_window);
    if (ply > 0) context_.store_tt(ply, best);
    return best.score;
  }

  SearchContext<V, Evaluate>& context_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
