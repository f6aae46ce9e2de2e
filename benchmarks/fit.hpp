// Fits weights to samples by logistic regression.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/detail/training/fitter.hpp>

#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "self_play.hpp"

/// Minimizes cross-entropy with Adam, on batches in a seeded order. L2 regularization towards the
/// prior keeps the weights of rare features near it.
class WeightFitter {
 public:
  /// A weight keeps its prior unless `is_trainable` is set for it.
  WeightFitter(std::span<const anychess::Weight> priors, const std::vector<bool>& is_trainable) {
    for (std::size_t i = 0; i < priors.size(); ++i)
      for (const double prior : {priors[i].opening(), priors[i].ending()})
        parameters_.push_back({prior, prior, is_trainable[i]});
  }

  /// Returns the mean squared error of the last epoch.
  double run(std::span<const Sample> samples, unsigned epoch_count) {
    std::vector<std::size_t> order(samples.size());
    std::iota(order.begin(), order.end(), 0);
    double squared_error = 0;
    for (unsigned epoch = 0; epoch < epoch_count; ++epoch) {
      anychess::detail::shuffle_elements(order, random_);
      squared_error = 0;
      for (std::size_t i = 0; i < order.size(); ++i) {
        squared_error += std::pow(add_gradient(samples[order[i]]), 2);
        if (i % batch_size == batch_size - 1)
          step(1.5 * (epoch_count - epoch) / epoch_count,
               double{batch_size} / static_cast<double>(samples.size()));
      }
    }
    return squared_error / static_cast<double>(samples.size());
  }

  std::vector<anychess::Weight> get_weights() const {
    std::vector<anychess::Weight> weights;
    for (std::size_t i = 0; i < parameters_.size(); i += 2)
      weights.emplace_back(static_cast<int>(std::lround(parameters_[i].value)),
                           static_cast<int>(std::lround(parameters_[i + 1].value)));
    return weights;
  }

 private:
  static constexpr std::size_t batch_size = 4096;
  /// The weight of the game result in the target. The search score is the rest, since it is less
  /// noisy.
  static constexpr double result_weight = 0.3;
  /// The L2 coefficient per centipawn from the prior, relative to the summed error of all samples.
  static constexpr double regularization = 0.4;

  struct Parameter {
    double value;
    double prior;
    bool is_trainable;
    double gradient = 0;
    double momentum = 0;
    double variance = 1;
  };

  /// Returns the sample's error.
  double add_gradient(const Sample& sample) {
    const std::array<double, 2> phase_weights{sample.phase, 1 - sample.phase};
    double score = 0;
    for (const auto [feature, count] : sample.counts)
      score += count * (phase_weights[0] * parameters_[2U * feature].value +
                        phase_weights[1] * parameters_[2U * feature + 1].value);
    const double error =
        double{anychess::detail::get_expected_score(static_cast<float>(score))} -
        std::lerp(double{sample.expectation}, double{sample.result}, result_weight);
    for (const auto [feature, count] : sample.counts)
      for (unsigned half = 0; half < 2; ++half)
        parameters_[2U * feature + half].gradient += error * count * phase_weights[half];
    return error;
  }

  void step(double learning_rate, double batch_fraction) {
    for (Parameter& parameter : parameters_) {
      const double gradient = std::exchange(parameter.gradient, 0) +
                              regularization * batch_fraction * (parameter.value - parameter.prior);
      parameter.momentum = std::lerp(parameter.momentum, gradient, 0.1);
      parameter.variance = std::lerp(parameter.variance, gradient * gradient, 0.01);
      if (parameter.is_trainable)
        parameter.value -=
            learning_rate * parameter.momentum / (std::sqrt(parameter.variance) + 1e-6);
    }
  }

  std::vector<Parameter> parameters_;
  anychess::Random random_{1};
};
