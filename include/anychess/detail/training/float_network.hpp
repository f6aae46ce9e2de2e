// A network in floating point, with its forward and backward pass.
#pragma once

#include <anychess/detail/training/sample_buffer.hpp>

#include <array>
#include <cmath>
#include <span>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

using FloatRow = HiddenVector<float>;

/// Adds `factor * row` to `sum`.
ANYCHESS_INLINE inline void add_scaled(FloatRow& sum, const FloatRow& row, float factor) {
  FloatRow::for_each_block(
      [&](unsigned index) ANYCHESS_INLINE { sum.blocks[index] += row.blocks[index] * factor; });
}

ANYCHESS_INLINE inline float compute_dot_product(const FloatRow& first, const FloatRow& second) {
  FloatRow::Block sums{};
  FloatRow::for_each_block(
      [&](unsigned index) ANYCHESS_INLINE { sums += first.blocks[index] * second.blocks[index]; });
  float sum = 0;
  for (unsigned lane = 0; lane < FloatRow::lane_count; ++lane) sum += sums[lane];
  return sum;
}

ANYCHESS_INLINE inline void clamp_row(FloatRow& row, float min_value, float max_value) {
  FloatRow::for_each_block([&](unsigned index) ANYCHESS_INLINE {
    auto& block = row.blocks[index];
    block = block < min_value ? min_value : block;
    block = block > max_value ? max_value : block;
  });
}

/// The parameters of a network, or a gradient of them. An input weight of 1 saturates a unit.
struct FloatNetwork {
  /// An output weight of 1 is this many centipawns.
  static constexpr float output_scale = 512;
  static constexpr float max_input_weight = 127.F / max_activation;
  static constexpr float max_output = max_output_weight * centipawns_per_output / output_scale;

  explicit FloatNetwork(const FeatureExtractor& extractor)
      : input_rows(extractor.layout.get_row_count()),
        output_rows(extractor.layout.get_player_count()),
        weight_deltas(extractor.default_weights.size()) {}

  std::vector<FloatRow> input_rows;
  std::vector<FloatRow> output_rows;
  /// The opening and the ending value to add to each default weight, in centipawns.
  std::vector<std::array<float, 2>> weight_deltas;
};

/// Computes the gradient of the squared error of the expected score.
class Backpropagation {
 public:
  Backpropagation(const Rules& rules, const FeatureExtractor& extractor)
      : gradient(extractor),
        layout_(extractor.layout),
        rows_(std::size_t{max_players} * (layout_.get_cell_count() + 1)) {
    for (Player player = 0; player < layout_.get_player_count(); ++player)
      team_weights_.emplace_back(rules.get_team(player), layout_.get_player_count());
  }

  /// Adds to `gradient` and `squared_error`.
  void add_samples(const FloatNetwork& network, std::span<const Sample* const> samples) {
    dispatch_instructions([&](KernelSet) ANYCHESS_INLINE {
      for (std::size_t index = 0; index < samples.size(); ++index) {
        // Shuffled samples miss the cache.
        if (index + 8 < samples.size()) {
          __builtin_prefetch(samples[index + 8]);
          for (unsigned offset = 0; offset < 96; offset += 16)
            __builtin_prefetch(samples[index + 4]->data + offset);
        }
        add_sample(network, *samples[index]);
      }
    });
  }

  FloatNetwork gradient;
  double squared_error = 0;

 private:
  ANYCHESS_INLINE void add_sample(const FloatNetwork& network, const Sample& sample) {
    const unsigned player_count = layout_.get_player_count();
    const TeamWeights& team_weights = team_weights_[sample.turn];
    const float team_scale = 1 / static_cast<float>(team_weights.enemy_count);
    const auto get_output_factor = [&](Player player) ANYCHESS_INLINE {
      return FloatNetwork::output_scale * team_scale *
             static_cast<float>(team_weights.get_weight(player));
    };
    float score = sample.default_score + team_scale * compute_linear_score(network, sample);
    for (Player distance = 0; distance < player_count; ++distance) {
      const Player player = (sample.turn + distance) % player_count;
      score += get_output_factor(player) *
               run_forward(network, sample, player, network.output_rows[distance]);
    }
    const float expected_score = get_expected_score(score);
    const float error = expected_score - sample.target;
    squared_error += double{error * error};

    const float score_gradient = error * expected_score * (1 - expected_score);
    for (const std::uint32_t term : sample.get_terms()) {
      const float term_gradient = score_gradient * static_cast<float>(Sample::get_count(term));
      auto& delta = gradient.weight_deltas[Sample::get_feature(term)];
      delta[0] += term_gradient * sample.phase;
      delta[1] += term_gradient * (1 - sample.phase);
    }
    for (Player distance = 0; distance < player_count; ++distance) {
      const Player player = (sample.turn + distance) % player_count;
      run_backward(sample, player, score_gradient * get_output_factor(player),
                   network.output_rows[distance], gradient.output_rows[distance]);
    }
  }

  ANYCHESS_INLINE static float compute_linear_score(const FloatNetwork& network,
                                                    const Sample& sample) {
    std::array<float, 2> sums{};
    for (const std::uint32_t term : sample.get_terms())
      for (unsigned half = 0; half < 2; ++half)
        sums[half] += network.weight_deltas[Sample::get_feature(term)][half] *
                      static_cast<float>(Sample::get_count(term));
    return sums[0] * sample.phase + sums[1] * (1 - sample.phase);
  }

  /// The rows that a sample selects in the view of `player`. The last is the bias.
  ANYCHESS_INLINE std::span<unsigned> get_rows(const Sample& sample, Player player) {
    return {&rows_[std::size_t{player} * (layout_.get_cell_count() + 1)],
            std::size_t{sample.input_count} + 1};
  }

  /// Stores the player's rows and clipped accumulator, and returns their output.
  ANYCHESS_INLINE float run_forward(const FloatNetwork& network, const Sample& sample,
                                    Player player, const FloatRow& output_row) {
    const unsigned view = InputLayout::get_view(player, sample.mirror_mask);
    unsigned* row = get_rows(sample, player).data();
    for (const std::uint32_t input : sample.get_inputs())
      *row++ = layout_.get_row(view, input >> 8, input & 255);
    *row = layout_.get_bias_row(view);
    FloatRow sum;
    for (const unsigned index : get_rows(sample, player)) sum += network.input_rows[index];
    clamp_row(sum, 0, 1);
    FloatRow::for_each_block([&](unsigned index) ANYCHESS_INLINE {
      accumulators_[player].blocks[index] = sum.blocks[index];
      sum.blocks[index] *= sum.blocks[index];
    });
    return compute_dot_product(sum, output_row);
  }

  ANYCHESS_INLINE void run_backward(const Sample& sample, Player player, float factor,
                                    const FloatRow& output_row, FloatRow& output_gradient) {
    FloatRow input_gradient;
    FloatRow::for_each_block([&](unsigned index) ANYCHESS_INLINE {
      const auto& values = accumulators_[player].blocks[index];
      output_gradient.blocks[index] += values * values * factor;
      input_gradient.blocks[index] =
          values < 1.F ? values * output_row.blocks[index] * (2 * factor) : 0.F;
    });
    FloatRow* const rows = gradient.input_rows.data();
    for (const unsigned index : get_rows(sample, player)) rows[index] += input_gradient;
  }

  const InputLayout& layout_;
  std::vector<TeamWeights> team_weights_;
  std::vector<unsigned> rows_;
  std::array<FloatRow, max_players> accumulators_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
