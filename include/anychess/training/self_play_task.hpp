// Plays the games of one stage of training, on one process or on several.
#pragma once

#include <anychess/detail/training/self_play.hpp>
#include <anychess/detail/utility/threads.hpp>
#include <anychess/engine/repertoire.hpp>
#include <anychess/game/catalogue.hpp>
#include <anychess/training/training_game.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct SelfPlayTask {
  /// One network to play itself, or two for a match.
  std::vector<Network> networks;
  /// No game starts after this time, apart from each thread's first.
  Duration duration{};
  std::uint64_t seed = 1;
  /// The mean number of nodes for a move.
  std::uint32_t node_count = 0;
  /// The game numbers are `first_number + i * number_step`, so processes can share a task.
  std::uint64_t first_number = 0;
  std::uint64_t number_step = 1;
};

/// Receives the games of one number: one game, or the pair of a match. It returns whether to start
/// more. Its calls are serialised.
using GameCallback = std::function<bool(std::vector<TrainingGame>)>;

namespace detail {

/// In a match, the first network plays this team in the first game of a pair, and all the other
/// players in the second.
inline PlayerSet get_match_team(const Rules& rules, std::uint64_t number) {
  return rules.get_team(static_cast<Player>(number % rules.players.size()));
}

/// The first network's mean score in a pair of games.
inline double get_pair_score(const Rules& rules, const TrainingGame& first,
                             const TrainingGame& second) {
  const PlayerSet team = get_match_team(rules, first.number);
  return (first.get_result(team, rules.players.size()) + 1 -
          second.get_result(team, rules.players.size())) /
         2;
}

/// Ends a game between two teams once both have agreed on its result for some plies.
class ScoreAdjudicator {
 public:
  explicit ScoreAdjudicator(const Rules& rules)
      : first_team_(rules.get_team(0)),
        player_count_(rules.players.size()),
        is_enabled_((first_team_ | rules.get_team(1)).size() == player_count_) {}

  /// Takes the score of the player to move, and returns whether the game is decided.
  bool update(const AnyGame& game, int score) {
    const int lead = first_team_.contains(game.turn()) ? score : -score;
    const bool is_drawn =
        std::abs(lead) <= drawn_score && game.halfmove_clock() >= 10 * player_count_;
    const std::optional<int> payoff = std::abs(lead) >= winning_score ? (lead > 0 ? 1 : -1)
                                      : is_drawn                      ? std::optional(0)
                                                                      : std::nullopt;
    agreement_count_ = payoff && payoff == payoff_ ? agreement_count_ + 1 : 0;
    payoff_ = payoff;
    return is_decided();
  }

  int get_payoff(const AnyGame& game, Player player) const {
    if (!is_decided() || !payoff_ || game.outcome().over()) return game.payoff(player);
    return first_team_.contains(player) ? *payoff_ : -*payoff_;
  }

 private:
  static constexpr int winning_score = 1200;
  static constexpr int drawn_score = 40;

  bool is_decided() const {
    return is_enabled_ && agreement_count_ >= (payoff_ == 0 ? 4 : 2) * player_count_;
  }

  PlayerSet first_team_;
  unsigned player_count_;
  bool is_enabled_;
  /// For the team of player 0.
  std::optional<int> payoff_;
  unsigned agreement_count_ = 0;
};

/// `get_engine(player)` returns the engine that moves for `player`.
template <class GetEngine>
TrainingGame play_training_game(const AnyVariant& variant, const SelfPlayTask& task,
                                std::uint64_t number, GetEngine get_engine) {
  constexpr std::uint64_t max_move_count = 200;
  Random random = make_game_generator(task.seed, number);
  TrainingGame record{
      .number = number,
      .start_index = static_cast<std::uint32_t>(random.next_below(variant.start_count()))};
  AnyGame game = *variant.start(record.start_index);
  const unsigned player_count = game.rules().players.size();
  const SelfPlayLimits limits{task.node_count, 2 + random.next_below(4 * player_count),
                              player_count * max_move_count};
  ScoreAdjudicator adjudicator(game.rules());
  play_self_game(
      game, random, limits,
      [&](const Limits& search_limits) {
        return *get_engine(game.turn()).search(game, search_limits);
      },
      [&](Move move, const Line* line) {
        record.moves.push_back(move);
        record.scores.push_back(line == nullptr
                                    ? TrainingGame::no_score
                                    : static_cast<std::int16_t>(std::clamp(
                                          line->score, -max_static_eval, max_static_eval)));
        return line == nullptr || !adjudicator.update(game, line->score);
      });
  (void)game.claim_draw();
  for (Player player = 0; player < player_count; ++player)
    record.payoffs[player] = static_cast<std::int8_t>(adjudicator.get_payoff(game, player));
  return record;
}

}  // namespace detail

/// Requires a task of a `Trainer` for `variant`. A game depends only on the task and its number.
inline void play_task(const AnyVariant& variant, const Repertoire& repertoire,
                      const SelfPlayTask& task, unsigned thread_count,
                      const GameCallback& on_games) {
  const Duration deadline = get_steady_time() + task.duration;
  std::atomic<std::uint64_t> next_index = 0;
  std::atomic<bool> is_cancelled = false;
  std::mutex mutex;
  const auto work = [&](std::size_t /*thread_index*/) {
    std::vector<AnyEngine> engines;
    for (const Network& network : task.networks) {
      Repertoire own = repertoire;
      own.add_network(network);
      engines.emplace_back(std::move(own), EngineOptions{.hash_megabytes = 1});
    }
    do {
      const std::uint64_t number = task.first_number + next_index++ * task.number_step;
      const PlayerSet team = detail::get_match_team(variant.rules(), number);
      std::vector<TrainingGame> games;
      while (games.size() < engines.size()) {
        for (AnyEngine& engine : engines) engine.clear();
        games.push_back(
            detail::play_training_game(variant, task, number, [&](Player player) -> AnyEngine& {
              return team.contains(player) == games.empty() ? engines.front() : engines.back();
            }));
      }
      const std::scoped_lock lock(mutex);
      if (!is_cancelled && !on_games(std::move(games))) is_cancelled = true;
    } while (!is_cancelled && get_steady_time() < deadline);
  };
  detail::run_parallel(thread_count, work, [&] { is_cancelled = true; });
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
