// Training positions from self-play, labelled with search scores and game results.
#pragma once

#include <anychess/detail/training/sample_buffer.hpp>
#include <anychess/detail/training/self_play.hpp>
#include <anychess/detail/utility/threads.hpp>
#include <anychess/engine/engine.hpp>

#include <cmath>
#include <cstdint>

#include <vector>

/// A quiet position, from White's perspective.
struct Sample {
  struct Count {
    std::uint16_t feature;
    /// White's count minus Black's.
    std::int16_t count;
  };

  std::vector<Count> counts;
  /// From 1 in the opening to 0 in the ending.
  float phase = 0;
  /// The search's expected score and the game's result, both from 0 to 1.
  float expectation = 0;
  float result = 0;
};

template <class V>
Sample make_sample(const anychess::Evaluation<V>& evaluation, const anychess::Position<V>& position,
                   int score) {
  std::vector<int> counts(evaluation.feature_count);
  evaluation.for_each_feature(position, [&](anychess::Player player, unsigned feature, int count) {
    counts[feature] += player == anychess::white ? count : -count;
  });
  Sample sample;
  for (std::size_t feature = 0; feature < counts.size(); ++feature)
    if (counts[feature] != 0)
      sample.counts.push_back(
          {static_cast<std::uint16_t>(feature), static_cast<std::int16_t>(counts[feature])});
  sample.phase = static_cast<float>(evaluation.get_phase(position)) / anychess::opening_phase;
  sample.expectation = anychess::detail::get_expected_score(static_cast<float>(score));
  return sample;
}

/// A game opens with two to seven random plies, and is adjudicated at a score of 1,000 centipawns.
template <class V>
std::vector<Sample> play_game(anychess::Engine<V>& engine,
                              const anychess::Evaluation<V>& evaluation, std::uint64_t seed,
                              std::uint32_t nodes) {
  using namespace anychess;
  Random random(seed);
  Game<V> game(random_start<V>(random.next()));
  engine.clear();
  std::vector<Sample> samples;
  int score = 0;
  detail::play_self_game(
      game, random, {nodes, 2 + random.next_below(6), UINT64_MAX},
      [&](const Limits& limits) { return engine.search(game, limits); },
      [&](Move move, const Line* line) {
        if (line == nullptr) return true;
        const Position<V>& position = game.position();
        score = std::clamp(position.turn() == white ? line->score : -line->score, -2000, 2000);
        if (!position.in_check() && !position.is_capture(move) && !move.promotes() &&
            position.halfmove_clock() < 30 &&
            !evaluation.is_drawish(position, score > 0 ? white : black) && !line->plies_to_win())
          samples.push_back(make_sample(evaluation, position, score));
        return std::abs(score) < 1000;
      });
  for (Sample& sample : samples)
    sample.result = std::abs(score) < 1000 ? 0.5F : score > 0 ? 1.F : 0.F;
  return samples;
}

/// The samples depend on the seed, and not on the number of threads.
template <class V>
void play_games(std::span<const anychess::Weight> weights, std::uint64_t seed, unsigned count,
                std::uint32_t nodes, unsigned threads, std::vector<Sample>& samples) {
  anychess::Evaluation<V> evaluation;
  std::copy(weights.begin(), weights.end(), evaluation.weights().begin());
  std::vector<std::vector<Sample>> games(count);
  anychess::detail::run_tasks(threads, count, [&](anychess::detail::TaskQueue& queue) {
    anychess::Engine<V> engine({.hash_megabytes = 1}, evaluation);
    while (const auto index = queue.take_index())
      games[*index] = play_game(engine, evaluation, seed << 32 | *index, nodes);
  });
  for (auto& game : games) std::move(game.begin(), game.end(), std::back_inserter(samples));
}
