// Measures time and memory, for this process and for a UCI engine's perft.
#pragma once

#include <sys/resource.h>

#include <anychess/game/any_game.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <format>
#include <memory>
#include <optional>
#include <string>

template <class Function>
double measure_wall_seconds(Function function) {
  const auto start = std::chrono::steady_clock::now();
  function();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Timing {
  std::uint64_t nodes = 0;
  double seconds = HUGE_VAL;
};

template <class Count>
Timing measure_best_of_three(Count count) {
  Timing best;
  for (int run = 0; run < 3; ++run)
    best.seconds = std::min(best.seconds, measure_wall_seconds([&] { best.nodes = count(); }));
  return best;
}

/// A UCI engine, and the variant file that it loads.
struct Peer {
  std::string program;
  std::string variant_path = ANYCHESS_KNIGHT_INI;
};

/// The best of three runs, each timed from the result of the previous one, which excludes the
/// peer's start-up. Returns nothing if the peer is missing or its count differs.
inline std::optional<Timing> measure_peer(const Peer& peer, const anychess::AnyGame& game,
                                          unsigned depth) {
  const std::string command = std::format(
      "printf '%s\\n' 'setoption name VariantPath value {0}' 'setoption name UCI_Variant value "
      "{1}' "
      "'position fen {2}' 'go perft 1' 'go perft {3}' 'go perft {3}' 'go perft {3}' quit | "
      "PATH=\"$PATH:/usr/games\" {4} 2>&1",
      peer.variant_path, game.variant_name(), game.fen(), depth, peer.program);
  // NOLINTNEXTLINE(bugprone-command-processor): it has only constants and the user's arguments.
  const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
  const auto read_node_count = [&]() -> std::uint64_t {
    constexpr std::string_view label = "Nodes searched: ";
    for (std::array<char, 256> line{};
         output && std::fgets(line.data(), line.size(), output.get()) != nullptr;)
      if (std::string_view(line.data()).starts_with(label)) return std::stoull(&line[label.size()]);
    return 0;
  };
  read_node_count();
  const Timing best = measure_best_of_three(read_node_count);
  return best.nodes == game.perft(depth) ? std::optional(best) : std::nullopt;
}

inline double get_peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}
