// anychess train
#include <anychess/training/trainer.hpp>

#include <format>

#include "cluster.hpp"
#include "commands.hpp"
#include "progress.hpp"
#include "training_files.hpp"

namespace {

using namespace anychess;

std::string format_match(const MatchResult& match) {
  return std::format("{:+.0f} Elo (95%: {:+.0f} to {:+.0f}) in {} games", match.elo.difference,
                     match.elo.lower_bound, match.elo.upper_bound, match.game_count);
}

/// Rank 0 fits the networks and keeps the files. Every rank plays games.
class TrainingRun {
 public:
  TrainingRun(const cli::TrainArguments& arguments, const Catalogue& catalogue)
      : arguments_(arguments),
        variant_(cli::find_variant(catalogue, arguments.variant)),
        options_(arguments.options) {
    options_.duration =
        std::chrono::duration_cast<Duration>(std::chrono::duration<double>(60 * arguments.minutes));
    options_.threads = arguments.threads.value_or(cluster_.get_default_thread_count());
  }

  void run() {
    if (cluster_.get_rank() == 0) return run_root();
    for (SelfPlayTask task = share_task({}); !task.networks.empty(); task = share_task({})) {
      play_task(variant_, get_builtin_repertoire(), task, options_.threads,
                [this](const std::vector<TrainingGame>& games) {
                  std::string message;
                  for (const TrainingGame& game : games) message += game.write();
                  cluster_.send_to_root(message);
                  return true;
                });
      cluster_.send_to_root("");
    }
  }

 private:
  void run_root() {
    Result<Trainer> trainer = Trainer::create(variant_, get_builtin_repertoire(), options_);
    if (!trainer) throw std::runtime_error(std::string(trainer.error().message));
    cli::TrainingFiles files(arguments_.output, *trainer);
    files.save_network(trainer->get_network());
    const auto count_seconds = [](Duration time) {
      return static_cast<std::size_t>(std::chrono::ceil<std::chrono::seconds>(time).count());
    };
    std::optional<cli::ProgressBar> bar;
    const MatchResult gain =
        trainer->run({.on_game = [&](const TrainingGame& game) { files.add_game(game); },
                      .on_round =
                          [&](const TrainingRound& round) {
                            if (round.network) files.save_network(*round.network);
                            if (bar) bar->erase();
                            std::cout << "Fitted to " << round.ply_count
                                      << " plies: " << format_match(round.match)
                                      << (round.network ? ", kept\n" : ", discarded\n")
                                      << std::flush;
                          },
                      .on_progress =
                          [&](Duration elapsed) {
                            if (!bar) bar.emplace(count_seconds(elapsed));
                            bar->update(count_seconds(elapsed),
                                        count_seconds(std::max(elapsed, options_.duration)));
                          },
                      .play_task = std::bind_front(&TrainingRun::play_on_all_ranks, this)});
    bar.reset();
    share_task({});
    std::cout << "Gain over the default evaluation: " << format_match(gain) << " at "
              << options_.nodes << " nodes a move\n";
  }

  /// A collective call that returns this rank's part of the root's `task`.
  SelfPlayTask share_task(SelfPlayTask task) const {
    const std::vector<std::uint64_t> fields = cluster_.broadcast(std::vector<std::uint64_t>{
        task.networks.size(), static_cast<std::uint64_t>(task.duration.count()),
        task.first_number});
    for (std::size_t index = 0; index < fields[0] && cluster_.get_size() > 1; ++index) {
      if (cluster_.get_rank() == 0) cluster_.broadcast(task.networks[index].write());
      else task.networks.push_back(Network::read(cluster_.broadcast(std::string())).value());
    }
    return {std::move(task.networks),
            Duration(static_cast<Duration::rep>(fields[1])),
            options_.seed,
            options_.nodes,
            fields[2] + cluster_.get_rank(),
            cluster_.get_size()};
  }

  /// A message has the games of one number, or is empty if its rank has finished.
  void play_on_all_ranks(const SelfPlayTask& task, const GameCallback& on_games) const {
    unsigned running_count = cluster_.get_size() - 1;
    const auto receive_games = [&] {
      while (const auto message = cluster_.try_receive()) {
        std::vector<TrainingGame> games;
        for (std::string_view bytes = *message; !bytes.empty();) {
          const std::size_t size = TrainingGame::get_record_size(bytes);
          games.push_back(TrainingGame::read(bytes.substr(0, size)).value());
          bytes.remove_prefix(size);
        }
        if (games.empty()) --running_count;
        else on_games(std::move(games));
      }
    };
    play_task(variant_, get_builtin_repertoire(), share_task(task), options_.threads,
              [&](std::vector<TrainingGame> games) {
                return receive_games(), on_games(std::move(games));
              });
    while (receive_games(), running_count != 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  const cli::TrainArguments& arguments_;
  AnyVariant variant_;
  TrainingOptions options_;
  cli::Cluster cluster_;
};

}  // namespace

int cli::run_train(const TrainArguments& arguments, const anychess::Catalogue& catalogue) {
  TrainingRun(arguments, catalogue).run();
  return 0;
}
