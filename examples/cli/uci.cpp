// anychess uci
#include <anychess/engine/uci_server.hpp>

#include <ranges>

#include "../variant_files.hpp"
#include "commands.hpp"

namespace {

/// `paths` is separated by colons, as in Fairy-Stockfish.
bool load_files(std::string_view paths, anychess::Catalogue& catalogue,
                std::vector<std::string>& errors) try {
  for (const anychess::VariantFile& file : read_variant_files(
           std::views::split(paths, ':') | std::ranges::to<std::vector<std::string>>())) {
    errors.append_range(list_errors(file, true));
    add_variants(catalogue, file, get_builtin_variants().loader);
  }
  return true;
} catch (const std::runtime_error& error) {
  errors.emplace_back(error.what());
  return false;
}

}  // namespace

int cli::run_uci(const anychess::Catalogue& catalogue) {
  anychess::UciServer server(
      catalogue, get_trained_repertoire(),
      [](const std::string& line) { std::cout << line << '\n'
                                              << std::flush; }, load_files,
      read_network);
  // Otherwise reading `std::cin` would flush `std::cout` while the search thread writes to it.
  std::cin.tie(nullptr);
  for (std::string line; std::getline(std::cin, line);)
    if (!server.receive(line)) return 0;
  server.finish();
  return 0;
}
