// anychess replay
#include <anychess/records/pgn_threads.hpp>

#include <cstring>
#include <fstream>

#include "commands.hpp"

namespace {

/// A tab and the final scores, or "" if the game has a null move, which only a record can hold.
std::string format_score_column(anychess::Pgn& pgn, const anychess::Catalogue& catalogue,
                                const anychess::PgnText& text) {
  const anychess::PgnGame record = pgn.read(text).value();
  const anychess::AnyVariant variant = catalogue.find(record.variant).value();
  const auto game = play_main_line(
      record.start ? variant.from_fen(*record.start).value() : variant.start(), record);
  std::string column;
  if (game)
    for (const unsigned score : game->get_scores())
      column += (column.empty() ? '\t' : ',') + std::to_string(score);
  return column;
}

struct GameReport {
  std::string output;
  /// Empty if the game is valid.
  std::string error;
};

GameReport replay_game(anychess::Pgn& pgn, const anychess::Catalogue& catalogue,
                       const anychess::PgnText& text) {
  const anychess::Replay replay = pgn.replay(text);
  std::string line = std::to_string(text.number) + '\t' + std::to_string(replay.plies) + '\t';
  if (!replay)
    return {line + "error:" + std::string(to_string(replay.error->cause)) + '\n',
            "line " + std::to_string(text.line_of(*replay.error)) + ", game " +
                std::to_string(text.number) + ", at '" + text.get_word_at(*replay.error) +
                "': " + std::string(replay.error->message)};
  line += pgn.fen();
  if (pgn.is_scored()) line += format_score_column(pgn, catalogue, text);
  return {std::move(line) + '\n', {}};
}

/// Returns whether every game was valid.
bool replay_file(const cli::ReplayArguments& arguments, const anychess::Catalogue& catalogue,
                 std::istream& file, const std::string& name) {
  if (file.peek(); file.fail()) {
    std::cerr << "anychess: cannot read " << name << ": " << std::strerror(errno) << '\n';
    return false;
  }
  const auto make_worker = [&] {
    return [&, pgn = anychess::Pgn(catalogue, arguments.defaults)](
               const anychess::PgnText& text) mutable { return replay_game(pgn, catalogue, text); };
  };
  bool is_valid = true;
  anychess::PgnReader reader(file);
  anychess::transform_games(reader, arguments.threads, make_worker, [&](const GameReport& report) {
    if (!(std::cout << report.output)) return is_valid = false;
    if (report.error.empty()) return true;
    is_valid = false;
    std::cerr << "anychess: " + name + ", " + report.error + '\n';
    return true;
  });
  return is_valid;
}

}  // namespace

int cli::run_replay(const ReplayArguments& arguments, const anychess::Catalogue& catalogue) {
  if (!arguments.defaults.variant.empty()) find_variant(catalogue, arguments.defaults.variant);
  std::ios::sync_with_stdio(false);
  // Reading a tied stream would flush standard output while another thread writes to it.
  std::cin.tie(nullptr);
  bool is_valid = true;
  for (const std::string& name : arguments.files) {
    std::ifstream file;
    if (name != "-") file.open(name, std::ios::binary);
    is_valid &= replay_file(arguments, catalogue, name == "-" ? std::cin : file, name);
    if (!std::cout) break;
  }
  return is_valid ? 0 : exit_rejected;
}
