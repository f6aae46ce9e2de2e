// A search thread's worker for one variant, which selects the algorithm for each method.
#pragma once

#include <anychess/detail/search/full_width_search.hpp>
#include <anychess/detail/search/principal_variation_search.hpp>
#include <anychess/detail/search/worker.hpp>
#include <anychess/search/max_n.hpp>

#include <type_traits>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V, class Evaluate>
class WorkerImpl final : public Worker {
 public:
  WorkerImpl(const RulesOf<V>& rules, SharedSearchState& shared, const Evaluate& evaluation)
      : context_(rules, shared, evaluation), principal_variation_search_(context_) {}

  void set_root_position(const Game<V>& game) { context_.set_root_position(game); }
  std::vector<Move> get_root_moves() const override { return context_.get_root_moves(); }
  int evaluate_root(Method method) override {
    context_.parameters.method = method;
    return context_.evaluate(0);
  }

  RootResult search(const RootSearchParameters& parameters) override {
    context_.begin_search(parameters);
    const int score =
        parameters.method == Method::selective
            ? principal_variation_search_.search(0, parameters.depth, parameters.window)
            : search_all_moves(parameters);
    const bool is_complete = !context_.node_counter.is_stopped();
    context_.node_counter.flush();
    const auto line = context_.pv_table.get_root_line();
    return {line, line.empty() ? score : context_.root_score, is_complete};
  }

  void clear_history() override {
    context_.local_table.clear();
    context_.ordering.history.clear();
    principal_variation_search_.clear_history();
  }

 private:
  int search_all_moves(const RootSearchParameters& parameters) {
    if constexpr (V::capacity.player_count > 2)
      if (context_.rules.player_count > 2 && parameters.method == Method::max_n)
        return search_max_n(parameters);
    return FullWidthSearch(context_).search(0, parameters.depth, parameters.window);
  }

  int search_max_n(const RootSearchParameters& parameters) {
    const auto count_node = [this] { return context_.node_counter.count_node(); };
    auto& evaluation = context_.get_full_width_evaluation();
    MaxN<Position<V>, std::remove_reference_t<decltype(evaluation)>, decltype(count_node)> searcher{
        evaluation, static_cast<unsigned>(parameters.depth), count_node};
    const Position<V>& root = context_.get_position(0);
    int best = -infinite_score;
    context_.pv_table.clear(1);
    auto picker = context_.make_picker(0, Move{});
    for (Move move = picker.next(); move != Move{}; move = picker.next()) {
      if (!context_.is_searchable(0, move)) continue;
      const int score = searcher.search(root.after(move), 1)[root.turn()];
      if (context_.node_counter.is_stopped()) break;
      if (score > best) context_.update_pv(0, move, best = score);
    }
    return best;
  }

  SearchContext<V, Evaluate> context_;
  PrincipalVariationSearch<V, Evaluate> principal_variation_search_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
