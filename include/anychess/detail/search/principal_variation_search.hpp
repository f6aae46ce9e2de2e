// The selective search, with its pruning, reductions and extensions. Margins are in centipawns.
#pragma once

#include <anychess/detail/search/history.hpp>
#include <anychess/detail/search/quiescence_search.hpp>
#include <anychess/detail/search/search_context.hpp>
#include <anychess/engine/options.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// `16 * log2(number)` for a positive `number`, interpolated linearly between powers of two.
constexpr int compute_scaled_log2(int number) {
  const int exponent = static_cast<int>(std::bit_width(static_cast<unsigned>(number))) - 1;
  return 16 * exponent + (16 * number >> exponent) - 16;
}

template <class V, class Evaluate>
class PrincipalVariationSearch {
 public:
  explicit PrincipalVariationSearch(SearchContext<V, Evaluate>& context)
      : context_(context), quiescence_(context, corrections_) {}

  void clear_history() { corrections_.clear(); }

  int search(int ply, int depth, Window window, bool is_cut_node = false) {
    if (depth <= 0) return quiescence_.search(ply, window);
    if (const auto score = context_.visit(ply)) return *score;
    if (const auto score = prune_by_mate_distance(ply, window)) return *score;

    Node node{ply,
              depth,
              window,
              is_cut_node,
              context_.get_entry(ply).in_check,
              context_.probe_tt(ply, depth)};
    if (!window.is_pv_window() && node.tt_data.depth >= depth && node.tt_data.is_outside(window))
      return node.tt_data.score;
    compute_static_eval(node);
    update_history_by_evaluation(node);
    if (!window.is_pv_window() && !node.in_check && node.can_prune()) {
      if (can_reverse_futility_prune(node)) return (node.estimate + window.beta) / 2;
      if (const auto score = search_null_move(node)) return *score;
    }
    if (should_apply_iir(node)) --node.depth;
    return search_moves(node);
  }

 private:
  struct Node {
    int ply;
    int depth;
    Window window;
    /// Whether this is an expected cut node.
    bool is_cut_node;
    bool in_check;
    TtData tt_data;
    /// The move to skip in a singular search, or the null move.
    Move excluded{};
    /// The corrected static evaluation, and the same after adjustment by the TT bound.
    int evaluation = 0;
    int estimate = 0;
    /// Whether the static evaluation is higher than at the player's previous turn.
    bool is_improving = false;

    /// The static evaluation cannot predict an improvement on a forced result.
    bool can_prune() const { return !is_win(window.alpha) && !is_loss(window.beta); }
  };

  struct MoveInfo {
    Move move;
    /// The number of moves before it at this node.
    int index;
    bool is_quiet;
    int history;
  };

  void compute_static_eval(Node& node) {
    const Position<V>& position = context_.get_position(node.ply);
    int& stored_evaluation =
        evaluations_[static_cast<std::size_t>(node.ply) + context_.rules.player_count];
    const int previous_evaluation = evaluations_[static_cast<std::size_t>(node.ply)];
    stored_evaluation = previous_evaluation;
    if (node.in_check) return;
    if (node.tt_data.evaluation == TtData::no_evaluation)
      node.tt_data.evaluation = context_.evaluate(node.ply);
    stored_evaluation = node.evaluation = corrections_.correct(position, node.tt_data.evaluation);
    node.estimate = node.tt_data.refine(node.evaluation);
    node.is_improving = node.evaluation > previous_evaluation;
  }

  /// Updates the previous move's history by its gain in static evaluation.
  void update_history_by_evaluation(const Node& node) {
    if (!context_.get_traits().can_null_move || node.ply == 0 || node.in_check ||
        context_.get_entry(node.ply - 1).in_check)
      return;
    constexpr int twice_tempo = 40;
    const int previous_evaluation =
        evaluations_[static_cast<std::size_t>(node.ply) - 1 + context_.rules.player_count];
    const int gain = twice_tempo - node.evaluation - previous_evaluation;
    context_.update_previous_move(node.ply, std::clamp(2 * gain, -300, 400));
  }

  /// Reverse futility pruning: the estimate exceeds beta by a margin proportional to the depth.
  bool can_reverse_futility_prune(const Node& node) const {
    return context_.get_traits().can_prune_by_margin && context_.is_enabled(Idea::static_cutoff) &&
           node.depth <= 8 &&
           node.estimate - 60 * (node.depth - node.is_improving) >= node.window.beta;
  }

  /// Null-move pruning. It gains only in variants with drops: elsewhere reverse futility pruning
  /// already removes most of the same nodes. It is skipped if the player has only pawns.
  std::optional<int> search_null_move(const Node& node) {
    if (!context_.get_traits().can_null_move || !context_.get_traits().recycles_pieces)
      return std::nullopt;
    const Position<V>& position = context_.get_position(node.ply);
    const auto pawns_and_kings =
        position.board().pieces_of_kinds(context_.rules.pawn_kinds | context_.rules.royal_kinds);
    if (!context_.is_enabled(Idea::null_move) || node.depth < 3 ||
        node.estimate < node.window.beta || context_.get_entry(node.ply).move == Move{} ||
        (position.pieces_of(position.turn()) - pawns_and_kings).empty())
      return std::nullopt;
    const int depth =
        node.depth - 4 - node.depth / 4 - std::min((node.estimate - node.window.beta) / 200, 3);
    context_.make_move(node.ply, node.depth, Move{});
    const int score = search_child(node, depth, node.window, !node.is_cut_node);
    if (score < node.window.beta) return std::nullopt;
    return is_win(score) ? node.window.beta : score;
  }

  /// Internal iterative reduction: reduces `depth` by 1 if `depth >= 3` and there is no TT move.
  bool should_apply_iir(const Node& node) const {
    return context_.is_enabled(Idea::blind_reduction) && node.ply > 0 && node.depth >= 3 &&
           node.tt_data.move == Move{};
  }

  ANYCHESS_NOINLINE int search_moves(const Node& node) {
    const bool is_full_search = node.excluded == Move{};
    Window window = node.window;
    TtData best{
        .score = -infinite_score, .evaluation = node.tt_data.evaluation, .depth = node.depth};
    SearchedMoves searched_moves;
    auto picker = context_.make_picker(node.ply, node.tt_data.move, !is_full_search);
    int move_count = 0;
    for (Move move = picker.next(); move != Move{}; move = picker.next()) {
      if (move == node.excluded || !context_.is_searchable(node.ply, move)) continue;
      const bool is_quiet = !move.promotes() && !context_.get_position(node.ply).is_capture(move);
      const MoveInfo move_info{move, move_count++, is_quiet,
                               is_quiet ? context_.get_history_score(node.ply, move) : 0};
      if (node.ply > 0 && !is_loss(best.score) && node.can_prune() && !picker.is_quiet_check()) {
        if (is_quiet && can_prune_quiets(node, move_info, window.alpha)) {
          picker.skip_quiets();
          continue;
        }
        if (picker.is_bad_capture() && can_futility_prune_capture(node, window.alpha)) continue;
        if (can_see_prune(node, move_info, picker.is_bad_capture())) continue;
      }
      const int score = search_move(node, move_info, window);
      if (context_.node_counter.is_stopped()) return 0;
      best.score = std::max(best.score, score);
      if (score > window.alpha) {
        window.alpha = score;
        best.move = move;
        if (node.window.is_pv_window()) context_.update_pv(node.ply, move, score);
      }
      if (score >= window.beta) {
        const bool is_unexpected = !node.in_check && node.evaluation <= node.window.alpha;
        context_.update_history(node.ply, node.depth + is_unexpected, move, searched_moves);
        break;
      }
      searched_moves.add(move);
    }
    if (move_count == 0)
      return is_full_search ? context_.get_terminal_score(node.ply) : window.alpha;
    best.bound = get_bound(best.score, node.window);
    if (is_full_search && node.ply > 0) store_result(node, best);
    return best.score;
  }

  /// Late move pruning and futility pruning.
  bool can_prune_quiets(const Node& node, const MoveInfo& move_info, int alpha) const {
    if (!context_.get_traits().can_prune_by_margin) return false;
    if (context_.is_enabled(Idea::late_move_pruning) &&
        move_info.index >= (4 + node.depth * node.depth) / (node.is_improving ? 1 : 2))
      return true;
    const int depth = std::max(node.depth - get_base_reduction(node, move_info), 0);
    return context_.is_enabled(Idea::futility) && !node.in_check && depth <= 6 &&
           node.evaluation + 90 + 80 * depth <= alpha;
  }

  /// Futility pruning of a capture that loses material.
  bool can_futility_prune_capture(const Node& node, int alpha) const {
    return context_.is_enabled(Idea::futility) && !node.in_check && node.depth <= 5 &&
           node.evaluation + 110 * node.depth <= alpha;
  }

  bool can_see_prune(const Node& node, const MoveInfo& move_info, bool is_bad_capture) const {
    if (!context_.is_enabled(Idea::exchange_pruning) || node.depth > 8 ||
        !(move_info.is_quiet || is_bad_capture))
      return false;
    const int margin = move_info.is_quiet ? 50 * node.depth : 25 * node.depth * node.depth;
    return !context_.ordering.see.see_ge(context_.get_position(node.ply), move_info.move, -margin);
  }

  /// Only the first move has the full window. A later one is searched with a null window, and a
  /// late one at a reduced depth, before any re-search.
  int search_move(const Node& node, const MoveInfo& move_info, Window window) {
    const int depth = node.depth - 1 + get_extension(node, move_info);
    context_.make_move(node.ply, node.depth, move_info.move);
    if (move_info.index == 0)
      return search_child(node, depth, window, !node.window.is_pv_window() && !node.is_cut_node);

    const Window null_window = Window::make_null_window(window.alpha);
    const int reduced_depth =
        std::clamp(depth - get_reduction(node, move_info), std::min(depth, 1), depth);
    int score =
        search_child(node, reduced_depth, null_window, reduced_depth < depth || !node.is_cut_node);
    if (score > window.alpha && reduced_depth < depth)
      score = search_child(node, depth, null_window, !node.is_cut_node);
    if (score > window.alpha && window.is_pv_window())
      score = search_child(node, depth, window, false);
    return score;
  }

  ANYCHESS_INLINE int search_child(const Node& node, int depth, Window window, bool is_cut_node) {
    return context_.descend(node.ply, window, [&](Window next) {
      return search(node.ply + 1, depth, next, is_cut_node);
    });
  }

  static int get_base_reduction(const Node& node, const MoveInfo& move_info) {
    return (compute_scaled_log2(node.depth) * compute_scaled_log2(move_info.index + 1) + 1000) /
           780;
  }

  /// The late move reduction. Requires that the move has been played.
  int get_reduction(const Node& node, const MoveInfo& move_info) const {
    if (!context_.is_enabled(Idea::reductions)) return 0;
    if (!move_info.is_quiet)
      return move_info.index >= 2 ? get_base_reduction(node, move_info) / 2 : 0;
    return get_base_reduction(node, move_info) + node.is_cut_node - node.window.is_pv_window() -
           context_.get_entry(node.ply + 1).in_check - move_info.history / 5000;
  }

  /// The limit on `ply` ends a long run of extensions.
  int get_extension(const Node& node, const MoveInfo& move_info) {
    if (node.ply == 0 || node.ply >= 2 * context_.parameters.depth || move_info.index != 0)
      return 0;
    const bool may_be_forced = !context_.get_traits().can_stand_pat && !move_info.is_quiet;
    if (may_be_forced && context_.is_enabled(Idea::single_reply) &&
        has_single_move(context_.get_position(node.ply)))
      return 1;
    return get_singular_extension(node, move_info.move);
  }

  ANYCHESS_NOINLINE static bool has_single_move(const Position<V>& position) {
    return position.legal_moves().size() == 1;
  }

  /// Extends the TT move if a reduced search finds that every other move is worse by a margin.
  int get_singular_extension(const Node& node, Move move) {
    if (!context_.is_enabled(Idea::singular_extension) || node.depth < 6 ||
        move != node.tt_data.move || !node.tt_data.is_at_least(-max_static_eval) ||
        is_decisive(node.tt_data.score) || node.tt_data.depth < node.depth - 3)
      return 0;
    Node singular_node = node;
    singular_node.excluded = move;
    singular_node.depth = (node.depth - 1) / 2;
    singular_node.window = Window::make_null_window(node.tt_data.score - 2 * node.depth);
    if (search_moves(singular_node) <= singular_node.window.alpha) return 1;
    return node.tt_data.score >= node.window.beta ? -1 : 0;
  }

  /// Stores the node's result in the TT, and updates the histories.
  void store_result(const Node& node, const TtData& best) {
    context_.store_tt(node.ply, best);
    // A fail low shows that the previous move was good, and more so if a cutoff was expected.
    if (best.bound == upper_bound)
      context_.update_previous_move(node.ply,
                                    get_history_bonus(node.depth) / (node.is_cut_node ? 1 : 4));
    const bool is_best_capture =
        best.move != Move{} && context_.get_position(node.ply).is_capture(best.move);
    if (context_.is_enabled(Idea::correction) && !node.in_check && !is_best_capture)
      corrections_.update(context_.get_position(node.ply),
                          best.refine(node.evaluation) - node.evaluation, node.depth);
  }

  SearchContext<V, Evaluate>& context_;
  CorrectionHistory<V> corrections_;
  QuiescenceSearch<V, Evaluate> quiescence_;
  /// The static evaluation at each ply, starting one round before the root.
  std::array<int, max_ply + max_players + 1> evaluations_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
