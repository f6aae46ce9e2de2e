// anychess perft
#include "commands.hpp"
#include "progress.hpp"

int cli::run_perft(PerftArguments arguments, const anychess::Catalogue& catalogue) {
  const auto game = arguments.start.create_game(catalogue);
  if (!game) return report_error("--fen", game.error());

  std::optional<ProgressBar> bar(std::in_place);
  arguments.options.progress = [&](std::size_t completed, std::size_t total) {
    bar->update(completed, total);
  };
  const auto counts = anychess::divide(*game, arguments.depth, arguments.options);
  bar.reset();

  const auto total = sum_node_counts(counts);
  if (!total) throw std::runtime_error(std::string(total.error().message));
  for (const anychess::RootMoveCount& count : counts)
    if (arguments.divide) std::cout << game->to_uci(count.move) << ": " << count.paths << '\n';
  std::cout << (arguments.depth == 0 ? 1 : *total) << '\n';
  return 0;
}
