// Updates a network with AdamW, and quantises it.
#pragma once

#include <anychess/detail/training/float_network.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// An input row is a sum of *factors* that it shares with similar rows, so that rare inputs learn
/// from common ones.
class Optimizer {
 public:
  /// The weight decay is stronger for a smaller `ply_count`, which is easier to overfit.
  Optimizer(const FeatureExtractor& extractor, std::size_t ply_count, Random& random)
      : extractor_(extractor),
        decay_scale_(std::pow(1.5e6F / std::max(static_cast<float>(ply_count), 1e5F), 0.7F)),
        network_(extractor),
        outputs_(network_.output_rows.size()),
        weight_moments_(network_.weight_deltas.size()) {
    assign_factors();
    const auto randomize = [&](FloatRow& row, float range) {
      for (unsigned unit = 0; unit < hidden_unit_count; ++unit)
        row.set_unit(unit, range * (static_cast<float>(random.next_below(2001)) / 1000 - 1));
    };
    for (RowState& factor : factors_) randomize(factor.value, 0.03F);
    for (RowState& output : outputs_) randomize(output.value, 0.02F);
    for (unsigned unit = 0; unit < hidden_unit_count; ++unit)
      factors_[row_factors_.back().front()].value.set_unit(unit, 0.25F);
    expand_rows();
  }

  const FloatNetwork& get_network() const { return network_; }

  /// Applies and clears the gradients. `rate` is the fraction of the initial learning rate.
  void apply_gradients(std::span<Backpropagation> passes, float rate) {
    ++step_count_;
    // Adam's correction for moments that start at zero.
    const float step_size = rate * std::sqrt(1 - std::pow(1 - variance_rate, step_count_)) /
                            (1 - std::pow(1 - momentum_rate, step_count_));
    dispatch_instructions([&](KernelSet) ANYCHESS_INLINE {
      for (Backpropagation& pass : passes) collect_rows(pass.gradient);
      for (RowState& factor : factors_)
        factor.update(step_size, rate * decay_scale_ * factor.decay);
      for (RowState& output : outputs_) output.update(step_size * output_rate, 0);
      expand_rows();
    });
    update_weights(passes, step_size);
  }

  Network quantize(std::string variant_name, std::uint64_t fingerprint) const {
    NetworkParameters parameters{std::move(variant_name), fingerprint};
    const auto round = [](float value) {
      return std::clamp<int>(static_cast<int>(std::lround(value)), INT16_MIN, INT16_MAX);
    };
    for (std::size_t index = 0; index < network_.weight_deltas.size(); ++index) {
      const Weight weight = extractor_.default_weights[index];
      const auto [opening, ending] = network_.weight_deltas[index];
      parameters.weights.emplace_back(round(static_cast<float>(weight.opening()) + opening),
                                      round(static_cast<float>(weight.ending()) + ending));
    }
    const auto quantize_rows = [&](const std::vector<FloatRow>& rows, float scale) {
      std::vector<WeightRow> quantized(rows.size());
      for (std::size_t index = 0; index < rows.size(); ++index)
        for (unsigned unit = 0; unit < hidden_unit_count; ++unit)
          quantized[index].set_unit(
              unit, static_cast<std::uint16_t>(round(rows[index].get_unit(unit) * scale)));
      return quantized;
    };
    parameters.input_rows = quantize_rows(network_.input_rows, max_activation);
    parameters.output_rows =
        quantize_rows(network_.output_rows, FloatNetwork::output_scale / centipawns_per_output);
    return Network(std::move(parameters));
  }

 private:
  static constexpr float learning_rate = 0.003F;
  /// The output rows' share of it.
  static constexpr float output_rate = 0.3F;
  /// In centipawns.
  static constexpr float weight_learning_rate = 0.5F;
  /// The decay of a factor that has one row, of a shared factor, and of the linear part.
  static constexpr float own_decay = 3;
  static constexpr float shared_decay = 1;
  static constexpr float weight_decay = 0.001F;
  static constexpr float momentum_rate = 0.1F;
  static constexpr float variance_rate = 0.002F;
  static constexpr float epsilon = 1e-6F;
  static constexpr float weight_epsilon = 0.01F;
  /// Added to each gradient, it keeps an unused momentum out of the slow subnormal range.
  static constexpr float gradient_offset = 1e-18F;
  /// A larger board has too little data for each square, so a row is only its shared factors.
  static constexpr std::size_t max_unfactorized_square_count = 256;

  /// The units of a row share one variance, which needs one square root instead of 64.
  struct RowState {
    FloatRow value;
    FloatRow gradient;
    FloatRow momentum;
    float variance = 0;
    float decay = 0;

    ANYCHESS_INLINE void update(float step_size, float decay_rate) {
      variance +=
          variance_rate * (compute_dot_product(gradient, gradient) / hidden_unit_count - variance);
      const float scale = learning_rate * step_size / (std::sqrt(variance) + epsilon);
      const float retention = 1 - learning_rate * decay_rate;
      FloatRow::for_each_block([&](unsigned index) ANYCHESS_INLINE {
        momentum.blocks[index] +=
            (gradient.blocks[index] + gradient_offset - momentum.blocks[index]) * momentum_rate;
        value.blocks[index] = value.blocks[index] * retention - momentum.blocks[index] * scale;
        gradient.blocks[index] = FloatRow::Block{};
      });
    }
  };

  struct Moments {
    float momentum = 0;
    float variance = 0;
  };

  /// A piece's row shares a factor for its type, and one for each of its coordinates. A state
  /// feature's row is the sum of a factor for each step up to its value.
  void assign_factors() {
    const InputLayout& layout = extractor_.layout;
    const auto add_factor = [&](float decay) {
      factors_.emplace_back().decay = decay;
      return static_cast<unsigned>(factors_.size() - 1);
    };
    for (unsigned type = 0; type < layout.get_piece_type_count(); ++type) {
      const unsigned type_factor = add_factor(shared_decay);
      std::map<std::pair<unsigned, int>, unsigned> coordinate_factors;
      for (const Vector& point : layout.get_points()) {
        std::vector<unsigned>& factors = row_factors_.emplace_back(1, type_factor);
        for (unsigned axis = 0; axis < layout.get_axis_count(); ++axis) {
          const auto [entry, is_new] = coordinate_factors.try_emplace({axis, point[axis]});
          if (is_new) entry->second = add_factor(shared_decay);
          factors.push_back(entry->second);
        }
        if (layout.get_points().size() <= max_unfactorized_square_count)
          factors.push_back(add_factor(own_decay));
      }
    }
    for (Player player = 0; player < layout.get_player_count(); ++player) {
      for (const unsigned size : layout.get_state_sizes()) {
        for (std::vector<unsigned> steps; steps.size() < size; row_factors_.push_back(steps))
          steps.push_back(add_factor(shared_decay));
      }
    }
    const unsigned bias_factor = add_factor(0);
    while (row_factors_.size() < layout.get_row_count())
      row_factors_.push_back({bias_factor, add_factor(own_decay)});
  }

  ANYCHESS_INLINE void collect_rows(FloatNetwork& gradient) {
    for (std::size_t row = 0; row < row_factors_.size(); ++row) {
      for (const unsigned factor : row_factors_[row])
        factors_[factor].gradient += gradient.input_rows[row];
      gradient.input_rows[row] = {};
    }
    for (std::size_t row = 0; row < outputs_.size(); ++row)
      outputs_[row].gradient += std::exchange(gradient.output_rows[row], {});
  }

  ANYCHESS_INLINE void expand_rows() {
    for (std::size_t row = 0; row < row_factors_.size(); ++row) {
      FloatRow sum;
      for (const unsigned factor : row_factors_[row]) sum += factors_[factor].value;
      clamp_row(sum, -FloatNetwork::max_input_weight, FloatNetwork::max_input_weight);
      network_.input_rows[row] = sum;
    }
    for (std::size_t row = 0; row < outputs_.size(); ++row) {
      clamp_row(outputs_[row].value, -FloatNetwork::max_output, FloatNetwork::max_output);
      network_.output_rows[row] = outputs_[row].value;
    }
  }

  /// The decay is towards the default weights.
  void update_weights(std::span<Backpropagation> passes, float step_size) {
    for (std::size_t index = 0; index < weight_moments_.size(); ++index) {
      for (unsigned half = 0; half < 2; ++half) {
        float gradient = 0;
        for (Backpropagation& pass : passes)
          gradient += std::exchange(pass.gradient.weight_deltas[index][half], 0.F);
        auto& [momentum, variance] = weight_moments_[index][half];
        if (gradient == 0 && variance == 0) continue;
        momentum += momentum_rate * (gradient + gradient_offset - momentum);
        variance += variance_rate * (gradient * gradient - variance);
        float& delta = network_.weight_deltas[index][half];
        delta -=
            step_size * (weight_learning_rate * momentum / (std::sqrt(variance) + weight_epsilon) +
                         weight_decay * decay_scale_ * delta);
      }
    }
  }

  const FeatureExtractor& extractor_;
  float decay_scale_;
  FloatNetwork network_;
  std::vector<RowState> factors_;
  std::vector<std::vector<unsigned>> row_factors_;
  std::vector<RowState> outputs_;
  std::vector<std::array<Moments, 2>> weight_moments_;
  float step_count_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
