// The features that the other benchmarks omit, through `AnyGame`, at a typical size and at ten
// times that size.
#include <anychess/analysis/bishop_route.hpp>
#include <anychess/analysis/closed_forms.hpp>
#include <anychess/balance/journal.hpp>
#include <anychess/balance/report.hpp>
#include <anychess/game/describe.hpp>
#include <anychess/ini/load.hpp>
#include <anychess/pictures/diagram.hpp>
#include <anychess/pictures/svg.hpp>
#include <anychess/records/pgn.hpp>
#include <anychess/records/saved_game.hpp>

#include <benchmark/benchmark.h>

#include <builtin_variants.hpp>

namespace {

using namespace anychess;

template <class Function>
void register_benchmark(const std::string& name, Function function) {
  benchmark::RegisterBenchmark(name.c_str(), [function = std::move(function)](
                                                 benchmark::State& state) mutable {
    while (state.KeepRunning()) benchmark::DoNotOptimize(function());
  })->Unit(benchmark::kMicrosecond);
}

/// A random game of `plies` plies, or else the longest of 200.
AnyGame generate_game(const AnyVariant& variant, std::size_t plies) {
  AnyGame longest = variant.start();
  Random random(1);
  for (unsigned attempt = 0; attempt < 200; ++attempt) {
    AnyGame game = variant.start();
    for (auto moves = game.legal_moves(); !moves.empty(); game.legal_moves(moves)) {
      if (game.history().size() == plies) return game;
      (void)game.play(random.choose_order_independent(moves));
    }
    if (game.history().size() > longest.history().size()) longest = game;
  }
  return longest;
}

void register_position_benchmarks(const std::string& name, const AnyVariant& variant,
                                  const AnyGame& game) {
  register_benchmark("fen/" + name, [game] { return game.fen(); });
  register_benchmark("from_fen/" + name,
                     [variant, fen = game.fen()] { return variant.from_fen(fen); });
  const Move move = game.legal_moves().back();
  register_benchmark("to_san/" + name, [game, move] { return game.to_san(move); });
  register_benchmark("read_move/" + name,
                     [game, san = game.to_san(move)] { return game.read_move(san); });
  register_benchmark("diagram/" + name, [game] { return diagram(game); });
  register_benchmark("to_svg/" + name, [game] { return to_svg(game); });
  register_benchmark("describe/" + name, [variant] { return describe(variant); });
}

void register_record_benchmarks(const std::string& name, const AnyGame& game,
                                const Catalogue& catalogue) {
  const auto pgn = std::make_shared<Pgn>(catalogue);
  register_benchmark("copy/" + name, [game] { return AnyGame(game); });
  register_benchmark("play/" + name, [game] {
    AnyGame replayed = game.restarted();
    for (const Step& step : game.history()) {
      benchmark::DoNotOptimize(replayed.perform(step));
      benchmark::DoNotOptimize(replayed.outcome());
    }
    return replayed.key();
  });
  register_benchmark("save_game/" + name, [game] { return save_game(game); });
  register_benchmark("load_game/" + name,
                     [&catalogue, text = *save_game(game)] { return load_game(text, catalogue); });
  register_benchmark("write_pgn/" + name, [pgn, game] { return pgn->write(*pgn->record(game)); });
  register_benchmark("read_pgn/" + name, [pgn, text = *pgn->write(*pgn->record(game))] {
    PgnReader reader = PgnReader::of(text);
    return pgn->read(*reader.next());
  });
}

/// A file with `count` sections, each of which inherits from the one before it or from chess.
void register_file_benchmarks(unsigned count) {
  std::string text;
  for (unsigned index = 0; index < count; ++index)
    text += "[game" + std::to_string(index) +
            (index % 10 == 0 ? ":chess" : ":game" + std::to_string(index - 1)) +
            "]\nnMoveRule = " + std::to_string(index + 1) + '\n';
  register_benchmark("load_variant/" + std::to_string(count), [text] {
    return load_variant(*VariantFile::read(text), "game9", get_builtin_variants().loader);
  });
}

void register_dimension_benchmarks(unsigned count) {
  const std::string name = std::to_string(count);
  Point target(count);
  for (Random random(1); int& coordinate : target)
    coordinate = static_cast<int>(random.next_below(8));
  register_benchmark("bishop_s_route/" + name,
                     [target] { return bishop_s_route(Point(target.size()), target); });
  register_benchmark("queen_2_distance/" + name, [target] { return queen_2_distance(target); });
  register_benchmark("is_move/" + name, [target] { return is_move(queen_s.moves, target); });
  register_benchmark("closed_forms/" + name, [count] { return closed_forms(queen_2, count); });
}

void register_study_benchmarks(std::uint64_t count) {
  const AnyVariant variant = *get_builtin_catalogue().find("knight");
  std::vector<StudiedGame> games;
  std::string text = journal_heading(variant, {});
  for (Random random(1); games.size() < count; text += journal_line(games.back()))
    games.push_back({games.size(), 0, random.next_below(200), 5000, Status::checkmate, "WL"});
  const std::string name = std::to_string(count);
  register_benchmark("read_journal/" + name,
                     [variant, text] { return read_journal(text, variant, {}); });
  register_benchmark("report_balance/" + name,
                     [variant, games] { return report_balance(variant.rules(), games); });
}

}  // namespace

int main(int argc, char** argv) {
  Catalogue catalogue = get_builtin_catalogue();
  add_builtin_variants(catalogue, get_builtin_variants().loader);
  // The last four are loaded from text.
  for (const std::string name : {"knight", "four", "hyper4", "xiangqi", "shogi", "janggi", "makruk",
                                 "seirawan", "duck", "glinski", "marseillais", "alice", "omega",
                                 "four-ffa", "torpedo", "sittuyin", "spartan", "shako"}) {
    const AnyVariant variant = catalogue.find(name).value();
    register_position_benchmarks(name, variant, generate_game(variant, 20));
    if (name == "knight" || name == "four" || name == "hyper4")
      register_benchmark("power_map/" + name,
                         [&board = variant.rules().board] { return power_map(queen, board); });
    for (const unsigned plies : {100U, 1000U}) {
      const AnyGame game = generate_game(variant, plies);
      register_record_benchmarks(name + '/' + std::to_string(game.history().size()), game,
                                 catalogue);
    }
  }
  for (const unsigned count : {100U, 1000U}) register_file_benchmarks(count);
  for (const unsigned count : {100U, 1000U}) register_dimension_benchmarks(count);
  for (const unsigned count : {3136U, 31360U}) register_study_benchmarks(count);
  for (const int side : {100, 316})
    register_benchmark("shortest_route/" + std::to_string(side), [side] {
      return shortest_route(knight, grid(side, side), {0, 0}, {side - 1, side - 1});
    });
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
