// Trains an evaluation network by self-play. docs/training.md is the guide.
#pragma once

#include <anychess/detail/training/fitter.hpp>
#include <anychess/training/elo.hpp>
#include <anychess/training/self_play_task.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct TrainingOptions {
  /// The total, including the time of the games that are restored.
  Duration duration = std::chrono::minutes(10);
  unsigned threads = std::thread::hardware_concurrency();
  /// The mean number of nodes for a move, at least 1.
  std::uint32_t nodes = 500;
  std::uint64_t seed = 1;
};

struct MatchResult {
  std::size_t game_count = 0;
  Elo elo{};
};

struct TrainingRound {
  /// The number of plies in the games that the candidate was fitted to.
  std::size_t ply_count = 0;
  /// Against the best network so far.
  MatchResult match{};
  /// The candidate, if it won the match.
  std::optional<Network> network{};
};

/// Each callback is optional. Their calls are serialised, and an exception ends the training.
struct TrainingListener {
  /// Store the games and the networks that are kept, to resume with `Trainer::restore_game` and
  /// `Trainer::restore_network`.
  std::function<void(const TrainingGame&)> on_game{};
  std::function<void(const TrainingRound&)> on_round{};
  /// Called often, with the time that has been used.
  std::function<void(Duration)> on_progress{};
  /// Replaces `play_task`, to distribute the games.
  std::function<void(const SelfPlayTask&, const GameCallback&)> play_task{};
};

/// Each round plays games with the best network, fits a candidate to the recent games, and keeps it
/// if it wins a match.
class Trainer {
 public:
  /// Rejects a variant that `repertoire` lacks, or that has an invalid start.
  static Result<Trainer> create(const AnyVariant& variant, const Repertoire& repertoire,
                                const TrainingOptions& options = {}) {
    if (const auto result = detail::validate_self_play(variant, repertoire); !result)
      return result.error();
    if (options.nodes == 0) return Error{Cause::range, 0, "TrainingOptions::nodes is 0."};
    return Trainer(variant, repertoire, options);
  }

  /// Continues from `network`. Rejects one for other rules.
  Result<> restore_network(const Network& network) {
    const Result<> result = repertoire_.validate_network(network, variant_.start());
    if (result) best_ = network;
    return result;
  }

  /// Requires a game of this variant. Games must be restored in the order of `on_game`.
  void restore_game(TrainingGame game) {
    restored_time_ = std::max(restored_time_, game.elapsed);
    add_game(std::move(game));
  }

  /// Trains for the remaining time. Returns the match of the best network against the default
  /// evaluation, at equal nodes.
  MatchResult run(TrainingListener listener = {}) {
    listener_ = std::move(listener);
    start_time_ = get_steady_time() - restored_time_;
    Duration round_start{};
    for (const Duration round_end : list_round_ends()) {
      const Duration length = round_end - std::exchange(round_start, round_end);
      // A round that was interrupted after its self-play is repeated from its fit.
      if (round_end - scale(length, match_share / 4) > restored_time_) run_round(round_end, length);
    }
    const MatchResult result =
        play_match(best_, default_network_, scale(options_.duration, report_share));
    restored_time_ = get_elapsed_time();
    return result;
  }

  /// The best network. Until a candidate wins, it gives the default evaluation.
  const Network& get_network() const { return best_; }

 private:
  /// The shares of a round's time.
  static constexpr double fit_share = 0.25;
  static constexpr double match_share = 0.08;
  /// The share of the total time for the final match.
  static constexpr double report_share = 0.03;
  /// The ratio of the end times of consecutive rounds.
  static constexpr double round_growth = 1.6;
  static constexpr Duration min_round_length = std::chrono::seconds(15);
  static constexpr unsigned epoch_count = 4;
  /// Older games are discarded, which keeps them within 1.2 GB.
  static constexpr std::size_t max_ply_count = 100'000'000;
  static constexpr std::size_t max_game_count = 4'000'000;

  Trainer(AnyVariant variant, Repertoire repertoire, const TrainingOptions& options)
      : variant_(std::move(variant)),
        repertoire_(std::move(repertoire)),
        options_(options),
        extractor_(make_feature_extractor(repertoire_, variant_.start())),
        default_network_(make_default_network()),
        best_(default_network_) {}

  Network make_default_network() const {
    const detail::NetworkShape shape = get_network_shape(repertoire_, variant_.start());
    return Network({variant_.name(), shape.fingerprint, extractor_->default_weights,
                    std::vector<detail::WeightRow>(shape.row_count),
                    std::vector<detail::WeightRow>(shape.player_count)});
  }

  static Duration scale(Duration duration, double factor) {
    return std::chrono::duration_cast<Duration>(duration * factor);
  }

  Duration get_elapsed_time() const { return get_steady_time() - start_time_; }

  std::deque<Duration> list_round_ends() const {
    std::deque<Duration> ends{scale(options_.duration, 1 - report_share)};
    while (scale(ends.front(), 1 / round_growth) >= min_round_length)
      ends.push_front(scale(ends.front(), 1 / round_growth));
    return ends;
  }

  void add_game(TrainingGame game) {
    next_number_ = std::max(next_number_, game.number + 1);
    ply_count_ += game.moves.size();
    game.moves.shrink_to_fit();
    game.scores.shrink_to_fit();
    games_.push_back(std::move(game));
    for (; ply_count_ > max_ply_count || games_.size() > max_game_count; games_.pop_front())
      ply_count_ -= games_.front().moves.size();
  }

  void report_progress() const {
    if (listener_.on_progress) listener_.on_progress(get_elapsed_time());
  }

  /// Self-play stops in time for a fit whose length is estimated from the previous one.
  void run_round(Duration end, Duration length) {
    const Duration match_time = scale(length, match_share);
    const Duration max_fit_time = scale(length, fit_share);
    const Duration expected_fit_time = std::min(
        max_fit_time, last_fit_time_ ? scale(*last_fit_time_, 1.2 * round_growth) : max_fit_time);
    const Duration play_time = end - match_time - expected_fit_time - get_elapsed_time();
    if (play_time > Duration() || games_.empty()) play_games({best_}, play_time);

    TrainingRound round;
    const Duration fit_start = get_elapsed_time();
    const Network candidate = fit_candidate(max_fit_time, round.ply_count);
    last_fit_time_ = get_elapsed_time() - fit_start;
    round.match = play_match(candidate, best_, match_time);
    if (round.match.elo.score > 0.5) round.network = best_ = candidate;
    if (listener_.on_round) listener_.on_round(round);
  }

  /// The oldest games were played by the weakest networks, and are omitted.
  Network fit_candidate(Duration duration, std::size_t& ply_count) const {
    std::vector<const TrainingGame*> games;
    for (std::size_t index = games_.size() / 5; index < games_.size(); ++index)
      games.push_back(&games_[index]);
    detail::Fitter fitter(variant_, *extractor_, std::move(games), options_.threads,
                          options_.seed + next_number_);
    ply_count = fitter.count_plies();
    fitter.fit(epoch_count, duration, [this] { report_progress(); });
    return fitter.get_optimizer().quantize(variant_.name(),
                                           get_parameters(default_network_).fingerprint);
  }

  MatchResult play_match(const Network& first, const Network& second, Duration duration) {
    const std::vector<double> scores = play_games({first, second}, duration);
    return {2 * scores.size(), estimate_elo(scores)};
  }

  /// Returns the first network's score in each pair of a match. Its games are training data too.
  std::vector<double> play_games(std::vector<Network> networks, Duration duration) {
    const SelfPlayTask task{std::move(networks), duration, options_.seed, options_.nodes,
                            next_number_};
    std::vector<double> scores;
    const GameCallback on_games = [&](std::vector<TrainingGame> games) {
      if (games.size() == 2)
        scores.push_back(detail::get_pair_score(variant_.rules(), games[0], games[1]));
      for (TrainingGame& game : games) {
        game.elapsed = get_elapsed_time();
        if (listener_.on_game) listener_.on_game(game);
        add_game(std::move(game));
      }
      report_progress();
      return true;
    };
    if (listener_.play_task) listener_.play_task(task, on_games);
    else play_task(variant_, repertoire_, task, options_.threads, on_games);
    return scores;
  }

  AnyVariant variant_;
  Repertoire repertoire_;
  TrainingOptions options_;
  TrainingListener listener_;
  std::unique_ptr<detail::FeatureExtractor> extractor_;
  Network default_network_;
  Network best_;
  std::deque<TrainingGame> games_;
  std::size_t ply_count_ = 0;
  std::uint64_t next_number_ = 0;
  Duration restored_time_{};
  Duration start_time_{};
  std::optional<Duration> last_fit_time_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
