// The variant-independent part of a search thread: its interface, and iterative deepening.
#pragma once

#include <anychess/detail/search/time_manager.hpp>
#include <anychess/detail/search/transposition_table.hpp>
#include <anychess/engine/analysis.hpp>
#include <anychess/engine/options.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The state that all threads of an engine share.
struct SharedSearchState {
  TranspositionTable table;
  IdeaSet without;
  TimeManager time_manager{};
};

struct RootSearchParameters {
  Method method;
  int depth;
  Window window;
  /// The root moves to search, in ascending order.
  std::span<const Move> candidates;
  /// The move to search first, or the null move.
  Move tt_move;
};

struct RootResult {
  /// Empty if no move scored above alpha.
  std::span<const Move> line;
  /// The score of `line`, or else an upper bound.
  int score;
  /// If false, `line` is the best of the moves that were searched completely.
  bool is_complete;
};

class Worker {
 public:
  virtual ~Worker() = default;

  virtual std::vector<Move> get_root_moves() const = 0;
  /// The static evaluation of the root position.
  virtual int evaluate_root(Method method) = 0;
  virtual RootResult search(const RootSearchParameters& parameters) = 0;
  /// Clears the tables that persist between searches.
  virtual void clear_history() = 0;
};

/// Searches to depth 1, 2, 3 and so on. Each iteration orders its moves by the results of the last.
class IterativeDeepening {
 public:
  IterativeDeepening(Worker& worker, SharedSearchState& shared, const Limits& limits)
      : worker_(worker), shared_(shared), limits_(limits), candidates_(worker.get_root_moves()) {
    std::ranges::sort(candidates_);
    const auto is_excluded = [&](Move move) { return !std::ranges::contains(limits.only, move); };
    if (!std::ranges::all_of(candidates_, is_excluded)) std::erase_if(candidates_, is_excluded);
    const int evaluation = candidates_.empty() ? 0 : worker.evaluate_root(limits.method);
    for (const Move move : candidates_)
      if (analysis_.lines.size() < std::max(limits.lines, 1U))
        analysis_.lines.push_back({{move}, evaluation});
  }

  /// However early it is stopped, each line starts with a different legal move.
  Analysis run(const Listener& listener) {
    const unsigned last_depth = std::clamp(limits_.depth, 1U, max_depth);
    for (unsigned stable_depth_count = 0; !candidates_.empty() && analysis_.depth < last_depth;) {
      const Move previous_best = *analysis_.move();
      if (analysis_.depth == 0) search_forced_wins();
      if (!search_iteration(listener)) break;
      ++analysis_.depth;
      search_forced_wins();
      if (listener.on_progress) listener.on_progress(update_statistics());
      stable_depth_count = analysis_.move() == previous_best ? stable_depth_count + 1 : 0;
      if (should_stop_early() || !shared_.time_manager.can_start_iteration(stable_depth_count))
        break;
    }
    return update_statistics();
  }

 private:
  const Analysis& update_statistics() {
    analysis_.nodes = shared_.time_manager.get_node_count();
    analysis_.time = shared_.time_manager.get_elapsed_time();
    return analysis_;
  }

  /// Stops on a forced move when there is a clock, and on a win that is proven shortest.
  bool should_stop_early() const {
    if (candidates_.size() == 1 && shared_.time_manager.has_clock()) return true;
    const auto plies = analysis_.lines.front().plies_to_win();
    const int exact_depth =
        limits_.method == Method::selective ? proven_depth_ + 1 : static_cast<int>(analysis_.depth);
    return analysis_.lines.size() == 1 && plies > 0 && *plies <= exact_depth;
  }

  /// The selective search may prune a quiet winning line, or a shorter one. A full-width mate
  /// search cannot, and it goes one ply deeper whenever `can_afford_proof`.
  void search_forced_wins() {
    const auto best = analysis_.lines.begin();
    while (limits_.method == Method::selective && can_afford_proof()) {
      const int depth = proven_depth_ + 1;
      const std::uint64_t node_count = shared_.time_manager.get_node_count();
      const RootResult result = worker_.search({Method::full_width,
                                                depth,
                                                {win_score - depth - 1, infinite_score},
                                                candidates_,
                                                Move{}});
      if (!result.line.empty()) store_line(best, result, ScoreBound::exact);
      if (!result.is_complete) return;
      last_proof_node_count_ = shared_.time_manager.get_node_count() - node_count;
      proof_node_count_ += last_proof_node_count_;
      proven_depth_ = depth;
    }
  }

  /// With a known win the mate search may use half of the nodes. Otherwise it stops at mate in
  /// three, and uses a few percent of the nodes unless the score is winning.
  bool can_afford_proof() const {
    constexpr std::uint64_t free_node_count = 200'000;
    constexpr int max_speculative_depth = 5;
    constexpr int winning_score = 600;
    const std::uint64_t selective_node_count =
        shared_.time_manager.get_node_count() - proof_node_count_;
    if (const auto plies = analysis_.lines.front().plies_to_win(); plies > 0)
      return *plies > proven_depth_ + 1 &&
             proof_node_count_ < free_node_count + selective_node_count;
    const std::uint64_t factor = analysis_.lines.front().score >= winning_score ? 4 : 512;
    return proven_depth_ == 0 || (proven_depth_ < max_speculative_depth &&
                                  factor * last_proof_node_count_ < selective_node_count);
  }

  /// Searches each line among the root moves that better lines have not used.
  bool search_iteration(const Listener& listener) {
    std::vector<Move> candidates = candidates_;
    std::vector<Line>& lines = analysis_.lines;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
      if (!search_line(line, candidates, listener)) return false;
      std::erase(candidates, line->moves.front());
    }
    // A stable insertion sort: the lines are few, and nearly sorted.
    const auto is_better = [](const Line& a, const Line& b) { return a.score > b.score; };
    for (auto line = lines.begin(); line != lines.end(); ++line)
      std::rotate(std::upper_bound(lines.begin(), line, *line, is_better), line, line + 1);
    return true;
  }

  /// Starts with an aspiration window around the previous score, and widens it until the new score
  /// is inside.
  bool search_line(std::vector<Line>::iterator line, std::span<const Move> candidates,
                   const Listener& listener) {
    const bool uses_aspiration = limits_.method == Method::selective && analysis_.depth >= 4 &&
                                 !shared_.without.contains(Idea::aspiration);
    int margin = 24;
    Window window = uses_aspiration ? Window{get_lower_bound(line->score, margin),
                                             -get_lower_bound(-line->score, margin)}
                                    : Window{};
    const bool is_first = line == analysis_.lines.begin();
    // The first win fails high, so that the mate search can shorten it before the slow re-search.
    if (is_first && limits_.method == Method::selective && !is_win(line->score) &&
        window.alpha < max_static_eval)
      window.beta = std::min(window.beta, max_static_eval + 1);
    for (;; margin *= 2) {
      const Move tt_move = analysis_.depth == 0 ? Move{} : line->moves.front();
      const RootResult result = worker_.search(
          {limits_.method, static_cast<int>(analysis_.depth) + 1, window, candidates, tt_move});
      // A known win is not replaced by a longer one.
      const bool keeps_win = is_first && is_win(line->score) && result.score <= line->score &&
                             line->bound == ScoreBound::exact;
      if (!result.line.empty() && !keeps_win)
        store_line(line, result,
                   result.score >= window.beta ? ScoreBound::lower : ScoreBound::exact);
      if (!result.is_complete) return false;
      if (keeps_win || (result.score > window.alpha && result.score < window.beta)) return true;
      if (is_first && result.score >= window.beta) {
        search_forced_wins();
        if (line->bound == ScoreBound::exact) return true;
      }
      const bool fails_low = result.score <= window.alpha;
      if (fails_low) window.alpha = get_lower_bound(result.score, margin);
      else if (is_win(result.score)) window.beta = infinite_score;
      else window.beta = std::min(-get_lower_bound(-result.score, margin), max_static_eval + 1);
      if (is_first && listener.on_bound && !is_decisive(result.score))
        listener.on_bound(
            {{{line->moves, result.score, fails_low ? ScoreBound::upper : ScoreBound::lower}},
             analysis_.depth + 1,
             shared_.time_manager.get_node_count(),
             shared_.time_manager.get_elapsed_time()});
    }
  }

  static int get_lower_bound(int score, int margin) {
    if (is_win(score)) return margin > 100 ? -infinite_score : score - 1;
    return margin > 1000 || is_loss(score - margin) ? -infinite_score : score - margin;
  }

  /// A later line that starts with the same move is swapped with `line`.
  void store_line(std::vector<Line>::iterator line, const RootResult& result, ScoreBound bound) {
    const auto duplicate = std::find_if(line + 1, analysis_.lines.end(), [&](const Line& other) {
      return other.moves.front() == result.line.front();
    });
    if (duplicate != analysis_.lines.end()) std::swap(*line, *duplicate);
    *line = {{result.line.begin(), result.line.end()}, result.score, bound};
  }

  Worker& worker_;
  SharedSearchState& shared_;
  const Limits& limits_;
  std::vector<Move> candidates_;
  Analysis analysis_;
  /// There is no win within this many plies, other than the first line.
  int proven_depth_ = 0;
  /// The node counts of all mate searches, and of the last.
  std::uint64_t proof_node_count_ = 0;
  std::uint64_t last_proof_node_count_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
