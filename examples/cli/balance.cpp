// anychess balance
#include <fstream>
#include <iomanip>
#include <sstream>

#include "balance_report.hpp"
#include "cluster.hpp"
#include "commands.hpp"
#include "journal_file.hpp"
#include "progress.hpp"

namespace {

using namespace anychess;

/// The name depends only on the settings, so that repeating a command resumes the study.
std::string get_default_journal_path(const AnyVariant& variant, const Study& study) {
  std::uint64_t digest = 0;
  for (const char byte : journal_heading(variant, study))
    digest = Random(digest + static_cast<unsigned char>(byte)).next();
  std::ostringstream name;
  name << "balance-" << variant.name() << '-' << std::hex << (digest >> 32) << ".csv";
  return name.str();
}

class BalanceRun {
 public:
  BalanceRun(const cli::BalanceArguments& arguments, const anychess::Catalogue& catalogue)
      : arguments_(arguments),
        variant_(cli::find_variant(catalogue, arguments.variant)),
        study_(arguments.study),
        game_count_(arguments.study.sweep ? arguments.games.value_or(1) * variant_.start_count()
                                          : arguments.games.value_or(200)) {
    if (game_count_ > cli::max_studied_games)
      throw std::runtime_error("a study has at most 10,000,000 games");
    repertoire_ = cli::create_repertoire(arguments.network, variant_.start());
    if (!arguments.network.path && has_journal_without_network()) repertoire_.remove_networks();
    if (const Network* const network = repertoire_.find_network(variant_.start()))
      study_.network_id = std::to_string(detail::compute_checksum(network->write()));
  }

  int run() {
    if (cluster_.get_rank() == 0) return run_root();
    play_assigned_games(cluster_.broadcast(std::vector<std::uint64_t>()),
                        [this](const StudiedGame& game) {
                          cluster_.send_to_root(journal_line(game));
                          return true;
                        });
    return 0;
  }

 private:
  std::string get_journal_path() const {
    return arguments_.journal.value_or(get_default_journal_path(variant_, study_));
  }

  /// A study that began without a network continues without one. This is a collective call.
  bool has_journal_without_network() const {
    std::string heading(2 * journal_heading(variant_, study_).size(), '\0');
    std::ifstream file;
    // Opening a FIFO would block.
    if (cluster_.get_rank() == 0 && std::filesystem::is_regular_file(get_journal_path()))
      file.open(get_journal_path(), std::ios::binary);
    heading.resize(
        static_cast<std::size_t>(file.read(heading.data(), std::ssize(heading)).gcount()));
    const auto journal = read_journal(cluster_.broadcast(heading), variant_, study_);
    return journal && journal->length != 0;
  }

  int run_root() {
    const std::string path = get_journal_path();
    cli::JournalFile journal(path, variant_, study_);
    std::vector<std::uint64_t> missing;
    for (std::uint64_t number = 0; number < game_count_; ++number)
      if (!journal.get_games().contains(number)) missing.push_back(number);
    if (missing.size() < game_count_)
      std::cerr << "anychess: " << game_count_ - missing.size() << " of the games are already in "
                << path << ".\n";
    collect_games(cluster_.broadcast(missing), journal);
    if (journal.get_write_error())
      throw std::system_error(journal.get_write_error(), "cannot write " + path);

    std::vector<StudiedGame> games;
    games.reserve(game_count_);
    for (std::uint64_t number = 0; number < game_count_; ++number)
      games.push_back(journal.get_games().at(number));
    cli::print_balance(variant_, games, study_.sweep, arguments_.csv);
    if (!std::cout.flush()) return cli::exit_rejected;
    journal.close();
    // A larger journal belongs to a longer, interrupted run, and is kept.
    if (!arguments_.journal && journal.get_games().size() == game_count_)
      std::filesystem::remove(path);
    return 0;
  }

  /// Plays rank 0's games, and appends every rank's games to the journal as they finish.
  void collect_games(const std::vector<std::uint64_t>& missing, cli::JournalFile& journal) {
    std::uint64_t completed_count = game_count_ - missing.size();
    cli::ProgressBar bar(completed_count);
    const auto record_game = [&](const StudiedGame& game) {
      journal.add(game);
      bar.update(++completed_count, game_count_);
    };
    const auto record_received_games = [&] {
      while (const auto line = cluster_.try_receive())
        record_game(*read_journal_line(*line, variant_));
      return !journal.get_write_error();
    };
    play_assigned_games(missing, [&](const StudiedGame& game) {
      return record_game(game), record_received_games();
    });
    while (record_received_games() && completed_count < game_count_)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }

  /// Games are assigned to ranks round-robin.
  void play_assigned_games(const std::vector<std::uint64_t>& numbers,
                           const std::function<bool(const StudiedGame&)>& on_game) const {
    std::vector<std::uint64_t> assigned;
    for (std::size_t i = cluster_.get_rank(); i < numbers.size(); i += cluster_.get_size())
      assigned.push_back(numbers[i]);
    const auto result =
        play_study(variant_, repertoire_, study_, assigned, on_game,
                   arguments_.threads.value_or(cluster_.get_default_thread_count()));
    if (!result) throw std::runtime_error(std::string(result.error().message));
  }

  const cli::BalanceArguments& arguments_;
  AnyVariant variant_;
  Study study_;
  Repertoire repertoire_;
  std::uint64_t game_count_;
  cli::Cluster cluster_;
};

}  // namespace

int cli::run_balance(const BalanceArguments& arguments, const anychess::Catalogue& catalogue) {
  return BalanceRun(arguments, catalogue).run();
}
