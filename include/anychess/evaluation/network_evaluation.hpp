// The evaluation of a variant by a trained network.
#pragma once

#include <anychess/detail/evaluation/accumulator_cache.hpp>
#include <anychess/detail/rules/fingerprint.hpp>
#include <anychess/evaluation/evaluation.hpp>
#include <anychess/notation/start.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

template <class V>
ANYCHESS_COLD NetworkShape compute_network_shape(const RulesOf<V>& rules) {
  return {compute_fingerprint<V>(rules), Evaluation<V>::feature_count,
          InputLayout(start_position<V>(rules)).get_row_count(), rules.player_count};
}

/// Whether a player has only a king. Self-play stops before such a game is mated, so the network
/// has no data on how to make progress.
template <class V>
ANYCHESS_INLINE inline bool has_bare_king(const Position<V>& position) {
  const auto is_bare = [&](Player player) ANYCHESS_INLINE {
    return !position.pieces_of(player).has_multiple() && position.king_of(player) != no_square;
  };
  return position.rules().player_count == 2 && !has_rule_hooks<V>(position.rules()) &&
         (is_bare(white) || is_bare(black));
}

}  // namespace detail

/// The default evaluation with a network's weights, plus the output of its hidden layer. It caches
/// the last position, so each thread needs its own copy, as an engine makes.
template <class V>
class NetworkEvaluation {
 public:
  NetworkEvaluation() : NetworkEvaluation(detail::get_static_rules<V>()) {}

  /// Until it has a network, it is the default evaluation.
  ANYCHESS_COLD explicit NetworkEvaluation(const RulesOf<V>& rules)
      : rules_(rules), default_evaluation_(rules), linear_part_(default_evaluation_) {}

  /// Rejects a network for other rules.
  ANYCHESS_COLD Result<> set_network(const Network& network) {
    if (const auto result = validate_shape(network, detail::compute_network_shape<V>(*rules_));
        !result)
      return result;
    std::ranges::copy(get_parameters(network).weights, linear_part_.weights().begin());
    cache_.emplace(detail::InputLayout(start_position<V>(*rules_)), network);
    return {};
  }

  /// An engine uses this for every method but `Method::selective`.
  const Evaluation<V>& get_default_evaluation() const { return default_evaluation_; }

  /// In centipawns. The result is the same on every CPU.
  ANYCHESS_NOINLINE int operator()(const Position<V>& position, Player player) const {
    if (!cache_ || detail::has_bare_king(position)) return default_evaluation_(position, player);
    return linear_part_(position, player, compute_hidden_score(position, player));
  }

 private:
  ANYCHESS_FLATTEN int compute_hidden_score(const Position<V>& position, Player player) const {
    const auto& rules = position.rules();
    const auto& outputs = cache_->compute_outputs(position);
    const detail::TeamWeights team_weights(rules, player);
    std::int64_t sum = 0;
    for (Player other = 0; other < rules.player_count; ++other)
      sum += std::int64_t{outputs[other]} * team_weights.get_weight(other);
    return static_cast<int>(sum / detail::AccumulatorCache::output_scale) /
           team_weights.enemy_count;
  }

  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
  Evaluation<V> default_evaluation_;
  Evaluation<V> linear_part_;
  mutable std::optional<detail::AccumulatorCache> cache_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
