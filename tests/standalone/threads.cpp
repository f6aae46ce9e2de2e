// Exercises all multithreaded code, for ThreadSanitizer.
#include <anychess/balance/study.hpp>
#include <anychess/engine/repertoire.hpp>
#include <anychess/engine/uci_server.hpp>
#include <anychess/game/divide.hpp>
#include <anychess/variants/gardner.hpp>

#include <iostream>

namespace {

using namespace anychess;

/// From tests/data/perft/gardner.epd.
constexpr std::uint64_t perft_5 = 52512;

bool test_table_initialization() {
  std::atomic<std::uint64_t> total = 0;
  detail::run_tasks(4, 4, [&](detail::TaskQueue&) {
    const Position<Gardner> start = start_position<Gardner>();
    total +=
        perft(start, 5) + static_cast<unsigned>(evaluate(start, white) + evaluate(start, black));
  });
  return total == 4 * perft_5;
}

bool test_parallel_perft() {
  std::uint64_t total = 0;
  for (const RootMoveCount& count :
       divide(AnyGame(Game<Gardner>()), 5, {.threads = 3, .hash_megabytes = 1}))
    total += count.paths;
  return total == perft_5;
}

bool test_stop() {
  Engine<Gardner> engine({.hash_megabytes = 1, .threads = 3});
  Game<Gardner> game;
  for (int ply = 0; ply < 4; ++ply) {
    engine.start(game, {});
    std::thread([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      engine.stop();
    }).join();
    if (!game.play(*engine.wait().move())) return false;
  }
  return true;
}

bool test_uci_during_search() {
  std::string output;
  const Catalogue catalogue = catalogue_of<Gardner>();
  UciServer server(catalogue, repertoire_of<Gardner>(),
                   [&](const std::string& line) { output += line; });
  for (const char* const line : {"setoption name Threads value 2", "go ponder movetime 50",
                                 "isready", "ponderhit", "isready", "stop", "go depth 6"}) {
    server.receive(line);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  server.finish();
  return output.find("bestmove") != output.rfind("bestmove");
}

bool test_parallel_study() {
  const std::vector<std::uint64_t> numbers{1, 2, 4, 8, 16, 32};
  std::uint64_t sum = 0;
  const auto add = [&](const StudiedGame& game) { return sum += game.number, true; };
  return play_study(AnyVariant::of<Gardner>(), repertoire_of<Gardner>(), {.nodes = 50}, numbers,
                    add, 3) &&
         sum == 63;
}

}  // namespace

int main() {
  int number = 0;
  for (const auto test : {test_table_initialization, test_parallel_perft, test_stop,
                          test_uci_during_search, test_parallel_study}) {
    if (++number; test()) continue;
    std::cout << "Test " << number << " has failed.\n";
    return 1;
  }
}
