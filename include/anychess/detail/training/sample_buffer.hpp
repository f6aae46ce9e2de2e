// Converts the quiet positions of games to training samples.
#pragma once

#include <anychess/detail/evaluation/feature_extractor.hpp>
#include <anychess/game/catalogue.hpp>
#include <anychess/training/training_game.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The expected score, with a draw as 0.5, at a lead of `centipawns`.
inline float get_expected_score(float centipawns) { return 1 / (1 + std::exp(-centipawns / 200)); }

/// A position, for the player to move.
struct Sample {
  /// A term has a feature above a signed count of this many bits.
  static constexpr unsigned count_bits = 12;

  /// The inputs, each `256 * cell + code`, and then the terms of the linear part.
  const std::uint32_t* data;
  std::uint16_t input_count;
  std::uint16_t term_count;
  std::uint8_t turn;
  std::uint8_t mirror_mask;
  /// From 1 in the opening to 0 in the ending.
  float phase;
  /// The default evaluation.
  float default_score;
  /// The expected score to fit.
  float target;

  std::span<const std::uint32_t> get_inputs() const { return {data, input_count}; }
  std::span<const std::uint32_t> get_terms() const { return {data + input_count, term_count}; }
  static unsigned get_feature(std::uint32_t term) { return term >> count_bits; }
  static int get_count(std::uint32_t term) {
    return static_cast<std::int32_t>(term << (32 - count_bits)) >> (32 - count_bits);
  }
};

/// A sample takes about 50 times the memory of a game's ply, so games are converted a buffer at a
/// time.
class SampleBuffer {
 public:
  SampleBuffer(const AnyVariant& variant, const FeatureExtractor& extractor, std::size_t byte_count)
      : variant_(variant), extractor_(extractor), counts_(extractor.default_weights.size()) {
    data_.reserve(byte_count / sizeof(std::uint32_t));
  }

  std::span<const Sample> get_samples() const { return samples_; }
  bool is_full() const { return is_full_; }

  void clear() {
    samples_.clear();
    data_.clear();
    is_full_ = false;
  }

  /// It omits the positions after an illegal move, and those that do not fit.
  void add_game(const TrainingGame& record) {
    Result<AnyGame> game = variant_.start(record.start_index);
    plies_.clear();
    for (std::size_t ply = 0; game && ply < record.moves.size(); ++ply) {
      const Move move = record.moves[ply];
      const int score = record.scores[ply];
      const std::size_t sample_count = samples_.size();
      // The evaluation does not have to foresee what the quiescence search resolves.
      if (std::abs(score) <= max_score && !is_full_ && !game->is_capture(move) &&
          !move.promotes() && !game->in_check() &&
          extractor_.extract_features(*game, score, features_))
        add_sample(game->turn());
      if (score != TrainingGame::no_score)
        plies_.push_back({game->turn(), score, samples_.size() != sample_count});
      if (!game->play(move)) break;
    }
    set_targets(record);
  }

 private:
  static constexpr int max_score = 2000;

  struct Ply {
    Player turn;
    int score;
    bool has_sample;
  };

  /// TD(lambda): a target is the mean of the mover's later scores and the result, with weights that
  /// decay exponentially. That looks further ahead than one score, with less noise than the result.
  void set_targets(const TrainingGame& record) {
    constexpr float lambda = 0.8F;
    const Rules& rules = variant_.rules();
    std::array<float, max_players> targets{};
    for (Player player = 0; player < rules.players.size(); ++player)
      targets[player] =
          static_cast<float>(record.get_result(rules.get_team(player), rules.players.size()));
    auto sample = samples_.rbegin();
    for (const Ply& ply : std::views::reverse(plies_)) {
      float& target = targets[ply.turn];
      target += (1 - lambda) * (get_expected_score(static_cast<float>(ply.score)) - target);
      if (ply.has_sample) (sample++)->target = target;
    }
  }

  void add_sample(Player turn) {
    is_full_ = data_.size() + features_.cells.size() + features_.counts.size() > data_.capacity();
    if (is_full_) return;
    const Rules& rules = variant_.rules();
    const TeamWeights team_weights(rules.get_team(turn), rules.players.size());
    const std::size_t first = data_.size();
    static constexpr std::array<std::uint8_t, 64> empty_cells{};
    for (unsigned block = 0; block < features_.cells.size(); block += 64) {
      for (auto mask =
               find_different_bytes(get_kernel_set(), &features_.cells[block], empty_cells.data());
           mask != 0; mask &= mask - 1) {
        const unsigned cell = block + static_cast<unsigned>(std::countr_zero(mask));
        data_.push_back(cell << 8 | features_.cells[cell]);
      }
    }
    const std::size_t input_count = data_.size() - first;
    const Weight lead = add_terms();
    samples_.push_back({data_.data() + first, static_cast<std::uint16_t>(input_count),
                        static_cast<std::uint16_t>(data_.size() - first - input_count),
                        static_cast<std::uint8_t>(turn),
                        static_cast<std::uint8_t>(features_.mirror_mask),
                        static_cast<float>(features_.phase) / opening_phase,
                        static_cast<float>(lead.at(features_.phase)) /
                            static_cast<float>(team_weights.enemy_count),
                        0});
  }

  /// Merges the counts of each feature, many of which cancel. Returns their sum by the default
  /// weights.
  Weight add_terms() {
    constexpr int max_count = (1 << (Sample::count_bits - 1)) - 1;
    Weight lead;
    for (const auto [feature, count] : features_.counts) counts_[feature] += count;
    for (const auto [feature, unmerged_count] : features_.counts) {
      const int count = std::exchange(counts_[feature], 0);
      lead += extractor_.default_weights[feature] * count;
      if (count != 0 && feature - extractor_.fixed_range.first >= extractor_.fixed_range.count)
        data_.push_back(feature << Sample::count_bits |
                        (static_cast<unsigned>(std::clamp(count, -max_count, max_count)) &
                         ((1U << Sample::count_bits) - 1)));
    }
    return lead;
  }

  const AnyVariant& variant_;
  const FeatureExtractor& extractor_;
  std::vector<Sample> samples_;
  /// It never exceeds its initial capacity, so the samples' pointers stay valid.
  std::vector<std::uint32_t> data_;
  bool is_full_ = false;
  std::vector<Ply> plies_;
  PositionFeatures features_;
  std::vector<int> counts_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
