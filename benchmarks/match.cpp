// Plays a match between two UCI engines, adjudicated by anychess, and reports the Elo difference.
#include <anychess/core/random.hpp>
#include <anychess/training/elo.hpp>

#include <CLI/CLI.hpp>
#include <atomic>
#include <builtin_variants.hpp>
#include <csignal>
#include <fstream>
#include <future>
#include <iomanip>
#include <iostream>
#include <map>
#include <mutex>

#include "uci_player.hpp"

namespace {

using namespace anychess;
using std::chrono::milliseconds;

struct EngineConfig {
  /// A shell command, or "random".
  std::string command;
  std::vector<std::string> options;
};

struct Settings {
  std::string variant;
  std::array<EngineConfig, 2> engines;
  unsigned games = 200;
  std::string go = "movetime 20";
  /// Base and increment in milliseconds, if the games have a clock.
  std::vector<int> clock;
  std::string openings;
  unsigned random_plies = 0;
  unsigned max_plies = 600;
  unsigned concurrency = 1;
  std::uint64_t seed = 1;
  /// The Elo differences of a sequential test's two hypotheses, if there is one.
  std::vector<double> hypotheses;
};

struct SearchStatistics {
  double nodes = 0;
  double seconds = 0;
  double moves = 0;
};

struct GameReport {
  /// The first engine's score.
  double score = 0.5;
  std::string ending = "move-limit";
  std::array<SearchStatistics, 2> statistics{};
};

/// Plays games sequentially, with its own engine processes.
class GameRunner {
 public:
  GameRunner(const Settings& settings, const std::vector<std::string>& openings)
      : settings_(settings), openings_(openings) {
    for (std::size_t i = 0; i < 2; ++i) {
      const EngineConfig& config = settings.engines[i];
      if (config.command != "random")
        players_[i].emplace(config.command, config.options).require_variant(settings.variant);
    }
  }

  /// Each opening is played twice. The first engine controls one team, which differs between the
  /// two games, and the second engine controls all other players.
  GameReport play(unsigned number) {
    random_ = Random(settings_.seed << 32 | number / 2);
    AnyGame game = create_opening(number / 2);
    const unsigned player_count = game.rules().players.size();
    const PlayerSet first_team = game.rules().get_team(number % player_count);
    std::optional<Clock> clock;
    if (!settings_.clock.empty())
      clock.emplace(player_count, TimeControl{milliseconds(settings_.clock[0]),
                                              milliseconds(settings_.clock[1])});
    for (auto& player : players_)
      if (player) player->begin_game();

    GameReport report;
    std::string position = "fen " + game.fen() + " moves";
    while (game.outcome().status == Status::ongoing &&
           game.history().size() < settings_.max_plies) {
      const Player mover = game.turn();
      const std::size_t engine_index = first_team.contains(mover) ? 0 : 1;
      if (clock) (void)clock->start(mover);
      const std::string move =
          request_move(engine_index, game, position, clock, report.statistics[engine_index]);
      const bool is_timeout = clock && !clock->press(mover);
      if (is_timeout || !game.play(move)) {
        std::cerr << (is_timeout ? "late" : "illegal") << " move " << move << " after " << position
                  << '\n';
        return {static_cast<double>(engine_index),
                std::string(is_timeout ? "time-loss" : "illegal-move") +
                    (engine_index == 0 ? "-by-first" : "-by-second"),
                report.statistics};
      }
      position += ' ' + move;
      if ((first_team - game.eliminated()).empty() && !game.outcome().over())
        return {0, "eliminated", report.statistics};
    }
    const Outcome outcome = game.outcome();
    if (outcome.status != Status::ongoing) report.ending = to_string(outcome.status);
    if (!outcome.winners.empty()) report.score = (outcome.winners & first_team).empty() ? 0 : 1;
    return report;
  }

 private:
  AnyGame create_opening(unsigned pair) {
    const AnyVariant variant = *get_builtin_catalogue().find(settings_.variant);
    AnyGame game = openings_.empty() ? *variant.start(random_.next_below(variant.start_count()))
                                     : *variant.from_fen(openings_[pair % openings_.size()]);
    for (unsigned ply = 0; ply < settings_.random_plies && !game.outcome().over(); ++ply)
      (void)game.play(random_.choose_order_independent(game.legal_moves()));
    return *variant.from_fen(game.fen());
  }

  std::string request_move(std::size_t engine_index, const AnyGame& game,
                           const std::string& position, const std::optional<Clock>& clock,
                           SearchStatistics& statistics) {
    if (!players_[engine_index])
      return game.to_uci(random_.choose_order_independent(game.legal_moves()));
    std::ostringstream limits;
    for (Player player = 0; clock && player < clock->player_count(); ++player) {
      const char letter = game.rules().players[player].letter;
      limits << letter << "time " << clock->remaining(player).count() / 1000 << ' ' << letter
             << "inc " << settings_.clock[1] << ' ';
    }
    const Duration start = get_steady_time();
    const UciPlayer::Reply reply =
        players_[engine_index]->go(position, clock ? limits.str() : settings_.go);
    statistics.seconds += std::chrono::duration<double>(get_steady_time() - start).count();
    statistics.nodes += reply.nodes;
    ++statistics.moves;
    return reply.move;
  }

  const Settings& settings_;
  const std::vector<std::string>& openings_;
  std::array<std::optional<UciPlayer>, 2> players_;
  Random random_{0};
};

std::vector<std::string> read_openings(const Settings& settings) {
  std::vector<std::string> fens;
  std::ifstream file(settings.openings);
  std::size_t number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    const auto game = get_builtin_catalogue().find(settings.variant)->from_fen(line);
    if (game) fens.push_back(game->fen());
    else if (game.error().cause != Cause::empty)
      throw std::runtime_error(settings.openings + ", line " + std::to_string(number) + ": " +
                               std::string(game.error().message));
  }
  if (fens.empty() && !settings.openings.empty())
    throw std::runtime_error(settings.openings + " has no position");
  return fens;
}

struct MatchReport {
  std::vector<GameReport> games;
  std::vector<double> pair_scores;
  /// The log-likelihood ratio of the sequential test, when it ended.
  double ratio = 0;

  bool is_test_over() const { return std::abs(ratio) > 2.94; }
};

MatchReport play_match(const Settings& settings) {
  const std::vector<std::string> openings = read_openings(settings);
  MatchReport match;
  std::mutex mutex;
  const auto add_pair = [&](const std::array<GameReport, 2>& pair) {
    const std::scoped_lock lock(mutex);
    match.games.append_range(pair);
    match.pair_scores.push_back((pair[0].score + pair[1].score) / 2);
    if (isatty(STDERR_FILENO) != 0) std::cerr << "game " << match.games.size() << '\r';
    if (!settings.hypotheses.empty() && !match.is_test_over())
      match.ratio = compute_log_likelihood_ratio(match.pair_scores, settings.hypotheses[0],
                                                 settings.hypotheses[1]);
    return !match.is_test_over();
  };
  std::atomic<unsigned> next = 0;
  std::vector<std::future<void>> runners;
  runners.reserve(settings.concurrency);
  for (unsigned i = 0; i < settings.concurrency; ++i)
    runners.push_back(std::async(std::launch::async, [&] {
      GameRunner runner(settings, openings);
      for (unsigned pair = next++; 2 * pair < settings.games; pair = next++)
        if (!add_pair({runner.play(2 * pair), runner.play(2 * pair + 1)})) break;
    }));
  for (auto& runner : runners) runner.get();
  return match;
}

void print_summary(const MatchReport& match) {
  std::map<double, int> results;
  std::map<std::string, int> endings;
  for (const GameReport& report : match.games) {
    ++results[report.score];
    ++endings[report.ending];
  }
  const Elo elo = estimate_elo(match.pair_scores);
  std::cout << std::fixed << std::setprecision(1) << "First: +" << results[1] << " ="
            << results[0.5] << " -" << results[0] << ", " << 100 * elo.score << "%, Elo "
            << std::showpos << std::setprecision(0) << elo.difference
            << " (95%: " << elo.lower_bound << " to " << elo.upper_bound
            << ")\nEndings:" << std::noshowpos;
  for (const auto& [ending, count] : endings) std::cout << ' ' << ending << ' ' << count;
  for (std::size_t engine_index = 0; engine_index < 2; ++engine_index) {
    SearchStatistics total;
    for (const GameReport& report : match.games) {
      const SearchStatistics& game = report.statistics[engine_index];
      total = {total.nodes + game.nodes, total.seconds + game.seconds, total.moves + game.moves};
    }
    if (total.moves > 0)
      std::cout << (engine_index == 0 ? "\nFirst: " : "\nSecond: ") << std::setprecision(2)
                << 1000 * total.seconds / total.moves << " ms a move, "
                << total.nodes / total.seconds / 1e6 << " million nodes a second";
  }
  std::cout << '\n';
}

int run(int argc, char** argv) {
  Settings settings;
  CLI::App app("Plays a match between two UCI programs");
  app.option_defaults()->always_capture_default();
  app.add_option("VARIANT", settings.variant)->required()->check([](const std::string& name) {
    return get_builtin_catalogue().find(name) ? "" : "there is no such variant";
  });
  app.add_option("FIRST", settings.engines[0].command, "A shell command, or 'random'")->required();
  app.add_option("SECOND", settings.engines[1].command, "A shell command, or 'random'")->required();
  app.add_option("--first", settings.engines[0].options, "A UCI option, as NAME=VALUE")
      ->allow_extra_args(false);
  app.add_option("--second", settings.engines[1].options, "A UCI option, as NAME=VALUE")
      ->allow_extra_args(false);
  app.add_option("--games", settings.games, "Rounded up to pairs")
      ->check(CLI::Range(1, 10'000'000));
  app.add_option("--go", settings.go, "The limits of each move, in UCI");
  app.add_option("--clock", settings.clock, "Instead: base and increment in milliseconds")
      ->expected(2);
  app.add_option("--openings", settings.openings, "A file of FENs; by default the variant's starts")
      ->check(CLI::ExistingFile);
  app.add_option("--random-plies", settings.random_plies, "Played after each opening");
  app.add_option("--most-plies", settings.max_plies, "A longer game is a draw");
  app.add_option("--concurrency", settings.concurrency, "Concurrent games")
      ->check(CLI::Range(1, 1024));
  app.add_option("--seed", settings.seed);
  app.add_option("--sprt", settings.hypotheses,
                 "Stop when a sequential test chooses between two Elo differences")
      ->expected(2);
  CLI11_PARSE(app, argc, argv);
  const MatchReport match = play_match(settings);
  print_summary(match);
  if (!settings.hypotheses.empty())
    std::cout << "Sequential test: "
              << (!match.is_test_over() ? "undecided"
                  : match.ratio > 0     ? "passed"
                                        : "failed")
              << ", log-likelihood ratio " << match.ratio << '\n';
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "match: " << error.what() << '\n';
    return 1;
  }
}
