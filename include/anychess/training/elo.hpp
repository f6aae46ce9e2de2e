// An Elo difference and its confidence interval, from the scores of game pairs.
#pragma once

#include <anychess/core/config.hpp>

#include <cmath>
#include <numeric>
#include <span>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct Elo {
  /// From 0 to 1.
  double score = 0.5;
  double difference = 0;
  /// The bounds of the 95% interval. A bound is infinite if the score's bound is 0 or 1.
  double lower_bound = 0;
  double upper_bound = 0;
};

inline double convert_score_to_elo(double score) {
  return score <= 0 ? -HUGE_VAL : score >= 1 ? HUGE_VAL : 400 * std::log10(score / (1 - score));
}

/// Each score is the mean of two games from one opening, which are correlated. Requires at least
/// one score.
inline Elo estimate_elo(std::span<const double> pair_scores) {
  const auto count = static_cast<double>(pair_scores.size());
  const double mean = std::accumulate(pair_scores.begin(), pair_scores.end(), 0.0) / count;
  double squared_deviations = 0;
  for (const double score : pair_scores) squared_deviations += (score - mean) * (score - mean);
  // With zero variance, the rule of three bounds the probability of any other result.
  const double margin = squared_deviations > 0
                            ? 1.96 * std::sqrt(squared_deviations / (count - 1) / count)
                            : 3 / count;
  return {mean, convert_score_to_elo(mean), convert_score_to_elo(mean - margin),
          convert_score_to_elo(mean + margin)};
}

/// The log-likelihood ratio of a sequential test (GSPRT), for a difference of `elo_1` against one
/// of `elo_0`. At 5% error rates, the test ends when it leaves [-2.94, 2.94].
inline double compute_log_likelihood_ratio(std::span<const double> pair_scores, double elo_0,
                                           double elo_1) {
  // A pair at each extreme keeps the variance of the first few pairs from being near 0.
  double sum = 1;
  double square_sum = 1;
  for (const double score : pair_scores) sum += score, square_sum += score * score;
  const double count = static_cast<double>(pair_scores.size()) + 2;
  const double mean = sum / count;
  const double score_0 = 1 / (1 + std::pow(10, -elo_0 / 400));
  const double score_1 = 1 / (1 + std::pow(10, -elo_1 / 400));
  return count * (score_1 - score_0) * (2 * mean - score_0 - score_1) /
         (2 * (square_sum / count - mean * mean));
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
