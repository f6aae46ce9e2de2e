// Prints the perft speed of variants that are loaded from text, beside their compiled forms and
// Fairy-Stockfish, from one run. The first argument is the peer's path; without it the peer is not
// timed. Any others are further variant files.
#include <anychess/ini/load.hpp>

#include <builtin_variants.hpp>
#include <fstream>
#include <iostream>
#include <print>
#include <span>
#include <sstream>
#include <vector>

#include "perft_timing.hpp"

namespace {

using namespace anychess;

/// A smaller count is too short to time.
constexpr std::uint64_t min_node_count = 500'000;

/// The start, or the position after seeded random moves, at the least depth that is long enough to
/// time.
struct PerftCase {
  AnyGame game;
  unsigned depth = 1;
};

PerftCase make_case(const AnyVariant& variant, unsigned ply_count) {
  PerftCase perft_case{variant.start()};
  Random random(1);
  for (unsigned ply = 0; ply < ply_count; ++ply) {
    const std::vector<Move> moves = perft_case.game.legal_moves();
    (void)perft_case.game.play(moves[random.next_below(moves.size())]);
    if (perft_case.game.outcome().over()) (void)perft_case.game.undo();
  }
  while (perft_case.depth < 12 && perft_case.game.perft(perft_case.depth) < min_node_count)
    ++perft_case.depth;
  return perft_case;
}

/// Repeats a short count, so that the clock's resolution does not matter.
double measure_seconds(const AnyGame& game, unsigned depth) {
  double best = HUGE_VAL;
  for (double total = 0; total < 0.1;) {
    const double seconds = measure_wall_seconds([&] { game.perft(depth, LeafMode::list); });
    best = std::min(best, seconds);
    total += seconds;
  }
  return best;
}

std::vector<AnyVariant> load_variants(const VariantFile& file) {
  std::vector<AnyVariant> variants;
  for (const std::string& name : file.get_names())
    if (const auto variant = load_variant(file, name, get_builtin_variants().loader))
      variants.push_back(*variant);
  return variants;
}

std::vector<AnyVariant> load_variants(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return load_variants(VariantFile::read(text.view()).value());
}

/// `measure_other(perft_case)` returns the other side's seconds, or nothing to skip the variant.
template <class MeasureOther>
void print_ratios(const auto& variants, std::string_view title, MeasureOther measure_other) {
  std::println("\n{}, from the start and after 12 plies.\n", title);
  std::vector<double> ratios;
  for (const AnyVariant& variant : variants) {
    if (variant.start().outcome().over()) continue;
    std::print("{:20}", variant.name());
    for (const unsigned ply_count : {0U, 12U}) {
      const PerftCase perft_case = make_case(variant, ply_count);
      const std::optional<double> seconds = perft_case.game.perft(perft_case.depth) < min_node_count
                                                ? std::nullopt
                                                : measure_other(perft_case);
      if (seconds) ratios.push_back(*seconds / measure_seconds(perft_case.game, perft_case.depth));
      std::print("{:>8}", seconds ? std::format("{:.2f}", ratios.back()) : "-");
    }
    std::println();
  }
  if (ratios.empty()) return;
  double log_sum = 0;
  for (const double ratio : ratios) log_sum += std::log(ratio);
  std::println("Geometric mean {:.2f}, worst {:.2f}, over {} positions.",
               std::exp(log_sum / static_cast<double>(ratios.size())), std::ranges::min(ratios),
               ratios.size());
}

void print_peer_ratios(const auto& variants, const std::string& title, const Peer& peer) {
  print_ratios(variants, title + " as a multiple of " + peer.program,
               [&](const PerftCase& perft_case) {
                 return measure_peer(peer, perft_case.game, perft_case.depth)
                     .transform([](const Timing& timing) { return timing.seconds; });
               });
}

/// The first row includes parsing the built-in definitions, and paging in the code.
void print_load_costs() {
  std::println("variant          load ms      MB  laws s");
  const BuiltinVariants& builtin = get_builtin_variants();
  std::vector<AnyVariant> variants;
  for (const char* const name : {"chess", "crazyhouse", "atomic", "grasshopper", "xiangqi"}) {
    const double memory = get_peak_megabytes();
    const double load_seconds = measure_wall_seconds([&] {
      variants.push_back(*load_variant(VariantFile::get_builtin(), name, builtin.loader));
      variants.back().start().legal_moves();
    });
    const double megabytes = get_peak_megabytes() - memory;
    std::println("{:16}{:8.1f}{:8.1f}{:8.2f}", name, 1000 * load_seconds, megabytes,
                 measure_wall_seconds([&] { (void)builtin.law_checker.check(variants.back()); }));
  }
}

}  // namespace

int main(int argc, char** argv) try {
  print_load_costs();
  print_ratios(
      load_variants(ANYCHESS_COMPILED_VARIANTS_INI), "Text as a multiple of the compiled form",
      [](const PerftCase& loaded) {
        const auto game =
            get_builtin_catalogue().find(loaded.game.variant_name())->from_fen(loaded.game.fen());
        return std::optional(measure_seconds(*game, loaded.depth));
      });
  if (argc == 1) return 0;
  print_peer_ratios(get_builtin_catalogue(), "Compiled variants", {argv[1]});
  print_peer_ratios(load_variants(VariantFile::get_builtin()), "Built-in text", {argv[1]});
  for (const std::string path : std::span(argv + 2, argv + argc))
    print_peer_ratios(load_variants(path), path, {argv[1], path});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
