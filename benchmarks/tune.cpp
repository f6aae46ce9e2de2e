// Fits Knight Chess's evaluation to self-play, and prints variants/knight_weights.hpp. It starts
// from the default weights, and each round plays with the previous round's weights.
#include <anychess/variants/knight.hpp>

#include <CLI/CLI.hpp>
#include <iostream>
#include <thread>

#include "fit.hpp"

namespace {

using namespace anychess;
using Tuned = Evaluation<KnightChess>;

static_assert(Tuned::feature_count == Evaluation<KnightChessApp>::feature_count);

/// The paper fixes the piece values and the order of the king attack weights.
bool is_tuned(const WeightRange& part) {
  return part.count > 0 && part.name != "material" && part.name != "king_safety";
}

void print_header(std::span<const Weight> weights) {
  std::cout << "// Knight Chess's evaluation, as fitted to self-play and written by "
               "benchmarks/tune.cpp. Each part has\n"
               "// the opening and the ending value of each of its features in turn.\n"
               "#pragma once\n\n#include <anychess/core/config.hpp>\n\n#include <array>\n#include "
               "<span>\n#include <string_view>\n#include <utility>\n\n"
               "namespace anychess {\ninline namespace ANYCHESS_ISA {\n"
               "namespace detail::knight_weights {\n\n";
  std::string list;
  for (const WeightRange& part : Tuned::ranges) {
    if (!is_tuned(part)) continue;
    std::cout << "inline constexpr auto " << part.name << " = std::to_array<short>({";
    for (unsigned i = 0; i < part.count; ++i)
      std::cout << (i == 0 ? "" : ", ") << weights[part.first + i].opening() << ", "
                << weights[part.first + i].ending();
    std::cout << "});\n\n";
    list += "Part(\"" + std::string(part.name) + "\", " + std::string(part.name) + "),";
  }
  std::cout << "using Part = std::pair<std::string_view, std::span<const short>>;\n"
            << "inline constexpr std::array all{" << list << "};\n\n}\n}\n}\n";
}

int run(int argc, char** argv) {
  unsigned rounds = 4;
  unsigned games = 3000;
  std::uint32_t nodes = 2000;
  unsigned threads = std::max(1U, std::thread::hardware_concurrency());
  CLI::App app("Fits Knight Chess's evaluation to self-play");
  app.option_defaults()->always_capture_default();
  app.add_option("--rounds", rounds);
  app.add_option("--games", games, "In each round; a fifth of them are of knight-app")
      ->check(CLI::PositiveNumber);
  app.add_option("--nodes", nodes, "For each move, on average")->check(CLI::PositiveNumber);
  app.add_option("--threads", threads, "The result does not depend on it")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  Tuned untuned;
  untuned.reset_weights();
  std::vector<bool> is_trainable;
  for (const WeightRange& part : Tuned::ranges)
    is_trainable.insert(is_trainable.end(), part.count, is_tuned(part));
  WeightFitter fitter(untuned.weights(), is_trainable);
  std::vector<Sample> samples;
  for (unsigned round = 1; round <= rounds; ++round) {
    // The first round's games are the weakest, and are used only once.
    if (round == 2) samples.clear();
    play_games<KnightChess>(fitter.get_weights(), 2 * round, games - games / 5, nodes, threads,
                            samples);
    play_games<KnightChessApp>(fitter.get_weights(), 2 * round + 1, games / 5, nodes, threads,
                               samples);
    std::cerr << "round " << round << ": " << samples.size() << " positions, mean squared error "
              << fitter.run(samples, 20) << '\n';
  }
  print_header(fitter.get_weights());
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "tune: " << error.what() << '\n';
    return 1;
  }
}
