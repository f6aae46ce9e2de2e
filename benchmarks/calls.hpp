// Times each public call on shuffled positions from self-play. Perft visits similar positions in
// sequence, so it understates the cost of branch mispredictions.
#pragma once

#include <benchmark/benchmark.h>

#include <anychess/anychess.hpp>
#include <string>
#include <utility>
#include <vector>

namespace calls {

using namespace anychess;

template <class V>
struct Sample {
  Position<V> position;
  Move move;
};

/// Positions from a shallow search with noise, so that material and king placement are realistic.
template <class V>
const std::vector<Sample<V>>& get_samples() {
  static const auto all = [] {
    const std::size_t sample_count = V::square_count > 256 ? 1024 : 8192;
    std::vector<Sample<V>> samples;
    Random random(1);
    const auto evaluate_with_noise = [&](const Position<V>& position, Player player) {
      return evaluate(position, player) + static_cast<int>(random.next_below(60));
    };
    while (samples.size() < sample_count) {
      Position<V> position = random_start<V>(random.next());
      for (unsigned ply = 0; ply < 50 * V::player_count && position.has_legal_move(); ++ply) {
        samples.push_back(
            {position,
             *alpha_beta(position, {.depth = V::square_count > 256 ? 1U : 2U}, evaluate_with_noise)
                  .move});
        position.play_unchecked(samples.back().move);
      }
    }
    for (std::size_t i = samples.size(); i > 1; --i)
      std::swap(samples[i - 1], samples[random.next_below(i)]);
    return samples;
  }();
  return all;
}

template <class V, class Call>
void register_call(const std::string& name, Call call) {
  benchmark::RegisterBenchmark(
      (std::string(V::name) + '/' + name).c_str(), [call](benchmark::State& state) {
        const auto& all = get_samples<V>();
        while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(all.size()))) {
          for (const Sample<V>& sample : all) {
            const auto result = call(sample.position, sample.move);
            benchmark::DoNotOptimize(&result);
          }
        }
      });
}

/// A random game of `plies` plies that ignores draws.
template <class V>
std::vector<Move> generate_game(std::size_t plies) {
  Random random(2);
  std::vector<Move> moves;
  for (Position<V> position = start_position<V>(); moves.size() < plies;) {
    const MoveList<V> legal = position.legal_moves();
    if (legal.empty()) {
      position = start_position<V>();
      moves.clear();
      continue;
    }
    moves.push_back(random.choose_element(legal));
    position.play_unchecked(moves.back());
  }
  return moves;
}

/// Times are per ply. `Facade` is `Game<V>` or `AnyGame`.
template <class V, class Facade>
void register_game_calls(const std::string& facade) {
  const std::string prefix = std::string(V::name) + '/' + facade;
  benchmark::RegisterBenchmark((prefix + "/play_and_undo").c_str(),
                               [](benchmark::State& state) {
                                 const std::vector<Move> moves =
                                     generate_game<V>(static_cast<std::size_t>(state.range()));
                                 Facade game{Game<V>()};
                                 while (state.KeepRunningBatch(state.range())) {
                                   for (const Move move : moves) (void)game.play(move);
                                   while (game.undo()) {}
                                 }
                               })
      ->Arg(200)
      ->Arg(2000);

  benchmark::RegisterBenchmark((prefix + "/playout_with_outcome").c_str(),
                               [](benchmark::State& state) {
                                 Random random(3);
                                 Facade game{Game<V>()};
                                 for ([[maybe_unused]] const auto iteration : state) {
                                   if (game.outcome().over()) game = Facade{Game<V>()};
                                   (void)game.play(random.choose_element(game.legal_moves()));
                                 }
                               });
}

template <class V>
bool register_benchmarks() {
  using P = const Position<V>&;
  register_call<V>("legal_moves", [](P position, Move) { return position.legal_moves(); });
  register_call<V>("legal_captures", [](P position, Move) { return position.legal_captures(); });
  register_call<V>("count_legal_moves",
                   [](P position, Move) { return position.count_legal_moves(); });
  register_call<V>("is_legal", [](P position, Move move) { return position.is_legal(move); });
  register_call<V>("attackers_of",
                   [](P position, Move move) { return position.attackers_of(move.to()); });
  register_call<V>("attacked_by",
                   [](P position, Move) { return position.attacked_by(position.turn()); });
  register_call<V>("in_check", [](P position, Move) { return position.in_check(); });
  register_call<V>("after", [](P position, Move move) { return position.after(move); });
  register_call<V>("outcome", [](P position, Move) { return position.outcome(); });
  register_game_calls<V, Game<V>>("Game");
  register_game_calls<V, AnyGame>("AnyGame");

  benchmark::RegisterBenchmark((std::string(V::name) + "/playout").c_str(),
                               [](benchmark::State& state) {
                                 Random random(4);
                                 Position<V> position = start_position<V>();
                                 for ([[maybe_unused]] const auto iteration : state) {
                                   const MoveList<V> moves = position.legal_moves();
                                   if (moves.empty() || position.halfmove_clock() >= 100)
                                     position = start_position<V>();
                                   else position.play_unchecked(random.choose_element(moves));
                                 }
                               });
  return true;
}

}  // namespace calls
