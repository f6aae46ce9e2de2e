// The features that `NetworkEvaluation` reads from a position, for a trainer that does not know the
// variant's type.
#pragma once

#include <anychess/evaluation/network_evaluation.hpp>
#include <anychess/game/any_game.hpp>

#include <cstdint>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct PositionFeatures {
  struct Count {
    unsigned feature;
    int count;
  };

  std::vector<std::uint8_t> cells;
  unsigned mirror_mask = 0;
  /// The non-zero counts of the linear part, times the `TeamWeights` of the player to move. A
  /// feature may occur several times.
  std::vector<Count> counts;
  int phase = 0;

  ANYCHESS_NOINLINE void add_count(unsigned feature, int count) {
    counts.push_back({feature, count});
  }
};

class FeatureExtractor {
 public:
  virtual ~FeatureExtractor() = default;

  /// Returns false if the network does not fully decide the position's evaluation. `score` is the
  /// search's, for the player to move.
  virtual bool extract_features(const AnyGame& game, int score,
                                PositionFeatures& features) const = 0;

  InputLayout layout;
  std::vector<Weight> default_weights;
  /// The weights that multiply centipawns, which integers are too coarse to adjust.
  WeightRange fixed_range{};

 protected:
  explicit FeatureExtractor(InputLayout input_layout) : layout(std::move(input_layout)) {}
};

template <class V>
class FeatureExtractorImpl final : public FeatureExtractor {
 public:
  ANYCHESS_COLD explicit FeatureExtractorImpl(const RulesOf<V>& rules)
      : FeatureExtractor(InputLayout(start_position<V>(rules))), evaluation_(rules) {
    default_weights.assign(evaluation_.weights().begin(), evaluation_.weights().end());
    fixed_range = *std::ranges::find(evaluation_.ranges, HookBonus<V>::name, &WeightRange::name);
  }

  ANYCHESS_FLATTEN bool extract_features(const AnyGame& game, int score,
                                         PositionFeatures& features) const override {
    const Position<V>& position = game.as<V>()->position();
    if (has_bare_king(position) ||
        evaluation_.is_drawish(position, position.turn() ^ (score > 0 ? 0 : 1)))
      return false;
    features.cells.resize(layout.get_cell_count());
    features.mirror_mask = layout.encode(position, features.cells.data());
    features.phase = evaluation_.get_phase(position);
    features.counts.clear();
    const TeamWeights team_weights(position.rules(), position.turn());
    evaluation_.for_each_feature(position, [&](Player player, unsigned feature, int count) {
      if (count != 0) features.add_count(feature, count * team_weights.get_weight(player));
    });
    return true;
  }

 private:
  Evaluation<V> evaluation_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
