// Prints perft speeds beside those of Debian's stockfish and fairy-stockfish, from one run. Variant
// names as arguments select a subset.
#include <algorithm>
#include <anychess/game/divide.hpp>
#include <array>
#include <builtin_variants.hpp>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "perft_timing.hpp"

namespace {

using anychess::LeafMode;

struct Case {
  unsigned depth;
  /// Empty for the start position.
  std::string fen{};
};

struct Workload {
  std::string variant;
  std::vector<Case> cases;
  /// A UCI engine that plays the variant, or "".
  std::string peer{};
  std::vector<LeafMode> leaves{LeafMode::list};
};

std::vector<Workload> list_workloads() {
  const std::string fairy = "fairy-stockfish";
  return {{"chess",
           {{6},
            {5, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"},
            {5, "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"}},
           "stockfish",
           {LeafMode::count, LeafMode::list, LeafMode::make}},
          {"knight", {{5}}, fairy},
          {"capablanca", {{5}}, fairy},
          {"gardner", {{7}}, fairy},
          {"losalamos", {{7}}, fairy},
          {"shatranj", {{6}}, fairy},
          {"amazon", {{5}}, fairy},
          {"xiangqi", {{4}}, fairy},
          {"kingofthehill", {{5}}, fairy},
          {"3check", {{5}}, fairy},
          {"horde", {{6}}, fairy},
          {"racingkings", {{5}}, fairy},
          {"antichess", {{5}}, fairy},
          {"crazyhouse", {{5}}, fairy},
          {"shogi", {{5}}, fairy},
          {"minishogi", {{6}}, fairy},
          {"makruk", {{5}}, fairy},
          {"janggi", {{5}}, fairy},
          {"seirawan", {{5}}, fairy},
          {"grand", {{4}}, fairy},
          {"duck", {{3}}},
          {"atomic", {{5}}},
          {"nightrider", {{5}}},
          {"grasshopper", {{5}}},
          {"berolina", {{5}}},
          {"cylinder", {{5}}},
          {"four", {{6}}},
          {"four-teams", {{6}}},
          {"raumschach", {{4}}},
          {"cube-2", {{4}}},
          {"cube-n", {{4}}},
          {"cube-s", {{3}}},
          {"tesseract", {{3}}},
          {"hyper4", {{3}}}};
}

anychess::AnyGame create_game(const Workload& workload, const Case& perft_case) {
  const anychess::AnyVariant variant = *get_builtin_catalogue().find(workload.variant);
  return perft_case.fen.empty() ? variant.start() : *variant.from_fen(perft_case.fen);
}

/// Million nodes per second, as the geometric mean over the cases.
template <class Time>
std::optional<double> measure_mean_speed(const Workload& workload, Time time) {
  double product = 1;
  for (const Case& perft_case : workload.cases) {
    const std::optional<Timing> timing = time(create_game(workload, perft_case), perft_case.depth);
    if (!timing) return std::nullopt;
    product *= static_cast<double>(timing->nodes) / timing->seconds / 1e6;
  }
  return std::pow(product, 1 / static_cast<double>(workload.cases.size()));
}

std::optional<double> measure_peer_speed(const Workload& workload) {
  if (workload.peer.empty()) return std::nullopt;
  return measure_mean_speed(workload, [&](const anychess::AnyGame& game, unsigned depth) {
    return measure_peer({workload.peer}, game, depth);
  });
}

/// Prints the time and memory needed to build a variant's tables.
void print_start_up(const std::string& variant) {
  const double memory = get_peak_megabytes();
  const double seconds =
      measure_wall_seconds([&] { get_builtin_catalogue().find(variant)->start().legal_moves(); });
  std::cout << std::left << std::setw(15) << variant << std::right << std::setprecision(1)
            << std::setw(8) << 1000 * seconds << std::setw(8) << get_peak_megabytes() - memory
            << '\n';
}

void print_thread_speedup() {
  const auto seconds = [](unsigned threads) {
    return measure_wall_seconds([&] {
      anychess::divide(get_builtin_catalogue().find("chess")->start(), 7, {.threads = threads});
    });
  };
  std::cout << "\nTwo threads count chess to depth 7 " << std::setprecision(2)
            << seconds(1) / seconds(2) << " times as fast as one.\n";
}

void print_rows(const Workload& workload) {
  const std::optional<double> peer_speed = measure_peer_speed(workload);
  for (const LeafMode leaves : workload.leaves) {
    const double own_speed =
        *measure_mean_speed(workload, [&](const anychess::AnyGame& game, unsigned depth) {
          return measure_best_of_three([&] { return game.perft(depth, leaves); });
        });
    std::cout << std::left << std::setw(15) << workload.variant << std::setw(7)
              << std::array{"count", "list", "make"}[static_cast<std::size_t>(leaves)] << std::right
              << std::setprecision(0) << std::setw(8) << own_speed;
    if (peer_speed)
      std::cout << std::setprecision(1) << std::setw(8) << *peer_speed << std::setprecision(2)
                << std::setw(8) << own_speed / *peer_speed << "  " << workload.peer;
    else if (!workload.peer.empty())
      std::cout << "  " << workload.peer << " is missing, or counts differently";
    std::cout << '\n' << std::flush;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<Workload> selected = list_workloads();
  if (argc > 1)
    std::erase_if(selected, [&](const Workload& workload) {
      return std::find(argv + 1, argv + argc, workload.variant) == argv + argc;
    });

  std::cout << std::fixed << "Start-up, with the " << to_string(anychess::get_kernel_set())
            << " kernels.\n\n"
            << "variant              ms      MB\n";
  get_builtin_catalogue();
  for (const Workload& workload : selected) print_start_up(workload.variant);
  std::cout << "\nMillion nodes a second, best of three.\n\n"
            << "variant        leaves anychess    peer   ratio\n";
  for (const Workload& workload : selected) print_rows(workload);
  if (argc == 1) print_thread_speedup();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
