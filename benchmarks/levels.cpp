// Compares the engine's levels with the Knight Chess paper, and measures mate search time, stop
// latency and memory.
#include <sys/resource.h>

#include <algorithm>
#include <builtin_variants.hpp>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <thread>

namespace {

using namespace anychess;
using namespace std::chrono_literals;

double to_milliseconds(Duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

std::vector<std::string> read_lines(const std::string& path) {
  std::ifstream file(ANYCHESS_TEST_DATA "/" + path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

Analysis search_with_empty_table(AnyEngine& engine, const AnyGame& game, const Limits& limits) {
  (void)engine.prepare(game);
  engine.clear();
  return *engine.search(game, limits);
}

/// Positions from moves 11 to 30 of self-play games.
std::vector<AnyGame> generate_middlegames(AnyEngine& engine) {
  std::vector<AnyGame> result;
  const std::vector<std::string> openings = read_lines("openings/knight.epd");
  for (std::size_t i = 0; i < 20; ++i) {
    AnyGame game = *get_builtin_catalogue().find("knight")->from_fen(openings.at(i));
    while (game.history().size() < 60 && !game.outcome().over()) {
      if (game.history().size() >= 20) result.push_back(game);
      (void)game.play(*engine.search(game, {.nodes = 10000})->move());
    }
  }
  return result;
}

void print_memory(AnyEngine& engine) {
  search_with_empty_table(engine, get_builtin_catalogue().find("knight")->start(), {.time = 1s});
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::cout << "Peak memory after a second's search, with a table of 16 MB: "
            << usage.ru_maxrss / 1024 << " MB\n\n";
}

void print_levels(AnyEngine& engine) {
  const std::vector<AnyGame> games = generate_middlegames(engine);
  double moves = 0;
  for (const AnyGame& game : games) moves += static_cast<double>(game.legal_moves().size());
  std::cout << "Legal moves in " << games.size()
            << " middlegames: " << moves / static_cast<double>(games.size())
            << " (paper: 42 to 50)\n\nlevel      median nodes  median ms  paper's nodes\n";
  for (const auto& [name, paper] :
       {std::pair("easy", "1,000 to 3,000"), std::pair("medium", "10,000 to 50,000"),
        std::pair("difficult", "200,000 to 1,000,000")}) {
    std::vector<Analysis> analyses;
    for (std::size_t i = 0; i < games.size(); i += 7)
      analyses.push_back(search_with_empty_table(engine, games[i], limits_of(*find_level(name))));
    std::ranges::sort(analyses,
                      [](const Analysis& a, const Analysis& b) { return a.nodes < b.nodes; });
    const Analysis& median = analyses[analyses.size() / 2];
    std::cout << std::left << std::setw(11) << name << std::right << std::setw(12) << median.nodes
              << std::setw(11) << to_milliseconds(median.time) << "  " << paper << '\n';
  }
}

void print_web_positions(AnyEngine& engine) {
  Duration total{};
  for (const char* const fen :
       {"r2qkb1r/1pn2pn1/2n5/1n1ppb1p/6n1/3PPN2/2N1BN2/1PNN1P1P/R2QKBR1 w Qkq - 6 9",
        "q3kb1r/1pn2pn1/2n1b3/3pp2p/7N/n2PP2P/2N1BQ2/1PNN1P2/4KBR1 w k - 1 13",
        "4k1r1/1pn2pn1/2n1b3/3pp2p/1b5N/2NPP2P/2PBB3/q1N1QP2/4K1R1 w - - 5 17"}) {
    const AnyGame game = *get_builtin_catalogue().find("knight-app")->from_fen(fen);
    Duration best = Duration::max();
    for (int run = 0; run < 3; ++run)
      best =
          std::min(best, search_with_empty_table(engine, game, limits_of(Level::difficult)).time);
    total += best;
  }
  std::cout << "\nDifficult on the web game's three positions: " << to_milliseconds(total)
            << " ms (web game: 7,900)\n";
}

void print_mates(AnyEngine& engine) {
  Duration slowest{};
  for (const std::string variant : {"chess", "knight"}) {
    for (const std::string& line : read_lines("mates/" + variant + ".epd")) {
      const AnyGame game =
          *get_builtin_catalogue().find(variant)->from_fen(line.substr(0, line.find(';')));
      const int plies = 2 * std::stoi(line.substr(line.find(";dm ") + 4)) - 1;
      const auto stop_if_solved = [&](const Analysis& analysis) {
        if (analysis.lines[0].plies_to_win() == plies) engine.stop();
      };
      (void)engine.prepare(game);
      engine.clear();
      const Analysis result = *engine.search(game, {.time = 10s}, {stop_if_solved});
      slowest =
          std::max<Duration>(slowest, result.lines[0].plies_to_win() == plies ? result.time : 10s);
    }
  }
  std::cout << "The longest time to find a puzzle's shortest mate: " << to_milliseconds(slowest)
            << " ms\n";
}

void print_stop_latency(AnyEngine& engine) {
  std::pair<Duration, std::string> slowest;
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    for (const Method method : {Method::selective, Method::full_width, Method::max_n}) {
      (void)engine.start(variant.start(), {.method = method});
      std::this_thread::sleep_for(30ms);
      const Duration stop_time = get_steady_time();
      engine.stop();
      engine.wait();
      slowest = std::max(slowest, {get_steady_time() - stop_time, variant.name()});
    }
  }
  std::cout << "The slowest stop: " << to_milliseconds(slowest.first) << " ms, in "
            << slowest.second << '\n';
}

}  // namespace

int main() {
  AnyEngine engine(get_builtin_repertoire());
  std::cout << std::fixed << std::setprecision(2);
  print_memory(engine);
  print_levels(engine);
  print_web_positions(engine);
  print_mates(engine);
  print_stop_latency(engine);
}
