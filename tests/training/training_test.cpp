#include <anychess/training/trainer.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/ini.hpp"

using namespace anychess;

namespace {

Network get_default_network(const AnyVariant& variant) {
  return Trainer::create(variant, get_builtin_repertoire()).value().get_network();
}

/// The games of the first `count` numbers. One thread makes them deterministic.
std::vector<TrainingGame> play_training_games(const AnyVariant& variant,
                                              std::vector<Network> networks, std::size_t count,
                                              std::uint32_t node_count) {
  std::vector<TrainingGame> games;
  play_task(variant, get_builtin_repertoire(),
            {std::move(networks), std::chrono::hours(1), 1, node_count}, 1,
            [&](const std::vector<TrainingGame>& played) {
              games.append_range(played);
              return --count != 0;
            });
  return games;
}

Network fit_network(const AnyVariant& variant, const std::vector<TrainingGame>& games,
                    unsigned epoch_count, detail::FloatNetwork* float_network = nullptr) {
  std::vector<const TrainingGame*> pointers;
  pointers.reserve(games.size());
  for (const TrainingGame& game : games) pointers.push_back(&game);
  const auto extractor = make_feature_extractor(get_builtin_repertoire(), variant.start());
  detail::Fitter fitter(variant, *extractor, pointers, 1, 1);
  fitter.fit(epoch_count, std::chrono::years(1), [] {});
  if (float_network != nullptr) *float_network = fitter.get_optimizer().get_network();
  return fitter.get_optimizer().quantize(variant.name(),
                                         get_parameters(get_default_network(variant)).fingerprint);
}

}  // namespace

TEST_CASE("Elo estimates and sequential tests match their formulas") {
  const std::vector<double> scores{1, 0.5, 0.75, 0.75, 0.5, 1, 0.75, 0.75};
  const Elo elo = estimate_elo(scores);
  // From Python's statistics module.
  CHECK(std::abs(elo.difference - 190.85) < 0.01);
  CHECK(std::abs(elo.lower_bound - 84.34) < 0.01);
  CHECK(std::abs(compute_log_likelihood_ratio(scores, 0, 20) - 0.6279) < 0.001);
}

TEST_CASE("A game record round-trips, and any damage is rejected") {
  const TrainingGame game{7,       std::chrono::seconds(3),        5,
                          {1, -1}, {Move(1, 2), Move::drop(3, 4)}, {TrainingGame::no_score, -250}};
  const std::string bytes = game.write();
  CHECK(TrainingGame::read(bytes) == game);
  for (std::size_t offset = 0; offset < bytes.size(); ++offset) {
    std::string damaged = bytes;
    damaged[offset] ^= 1;
    CHECK_FALSE(TrainingGame::read(damaged));
    CHECK_FALSE(TrainingGame::read(bytes.substr(0, offset)));
  }
}

TEST_CASE("The results of the teams are zero-sum") {
  const TrainingGame game{.payoffs = {-1, 1, -1, -1}};
  CHECK(game.get_result(PlayerSet::of(1), 4) == 1);
  CHECK(std::abs(game.get_result(PlayerSet::of(0), 4) - 1.0 / 3) < 1e-9);
}

TEST_CASE("Equal networks play the same game twice in a match pair") {
  for (const std::string name : {"gardner", "four-teams"}) {
    const AnyVariant variant = require_value(get_builtin_catalogue().find(name));
    const auto games = play_training_games(variant, {2, get_default_network(variant)}, 2, 20);
    CHECK(games.at(0) == games.at(1));
    CHECK(games.at(0).moves != games.at(2).moves);
  }
}

TEST_CASE("The gradient equals finite differences of the error") {
  for (const std::string name : {"gardner", "four"}) {
    INFO(name);
    const AnyVariant variant = require_value(get_builtin_catalogue().find(name));
    const auto games = play_training_games(variant, {get_default_network(variant)}, 2, 20);
    const auto extractor = make_feature_extractor(get_builtin_repertoire(), variant.start());
    detail::FloatNetwork network(*extractor);
    fit_network(variant, games, 1, &network);
    detail::SampleBuffer buffer(variant, *extractor, 1 << 15);
    for (const TrainingGame& game : games) buffer.add_game(game);
    std::vector<const detail::Sample*> samples;
    for (const detail::Sample& sample : buffer.get_samples()) samples.push_back(&sample);
    const auto run_pass = [&](const detail::FloatNetwork& parameters) {
      detail::Backpropagation pass(variant.rules(), *extractor);
      pass.add_samples(parameters, samples);
      return pass;
    };
    const detail::FloatNetwork gradient = run_pass(network).gradient;
    // The pass omits the factor 2 of the square, and the scale of the logistic function.
    const auto check_direction = [&](std::vector<detail::FloatRow> detail::FloatNetwork::* rows) {
      double norm = 0;
      for (const detail::FloatRow& row : gradient.*rows)
        norm += double{compute_dot_product(row, row)};
      const auto compute_error = [&](double distance) {
        detail::FloatNetwork moved = network;
        for (std::size_t index = 0; index < (moved.*rows).size(); ++index)
          add_scaled((moved.*rows)[index], (gradient.*rows)[index],
                     static_cast<float>(distance / std::sqrt(norm)));
        return run_pass(moved).squared_error;
      };
      CHECK(
          std::abs((compute_error(0.002) - compute_error(-0.002)) / 0.004 * 100 / std::sqrt(norm) -
                   1) < 0.05);
    };
    check_direction(&detail::FloatNetwork::input_rows);
    check_direction(&detail::FloatNetwork::output_rows);
  }
}

TEST_CASE("A fitted network beats the default evaluation in a variant from text", "[long]") {
  const AnyVariant variant = require_value(load_text("[test:atomic]\ncastling = false\n"));
  const Network default_network = get_default_network(variant);
  const Network network =
      fit_network(variant, play_training_games(variant, {default_network}, 3000, 100), 4);
  const auto games = play_training_games(variant, {network, default_network}, 200, 100);
  double score = 0;
  for (std::size_t index = 0; index < games.size(); ++index) {
    const double result =
        games[index].get_result(detail::get_match_team(variant.rules(), games[index].number), 2);
    score += index % 2 == 0 ? result : 1 - result;
  }
  CHECK(score / static_cast<double>(games.size()) > 0.58);
}
