// Times FEN, SAN and PGN on the chess games of a PGN file: notation FILE [benchmark options].
#include <anychess/records/pgn.hpp>
#include <anychess/records/pgn_threads.hpp>
#include <anychess/variants/chess.hpp>

#include <benchmark/benchmark.h>

#include <fstream>
#include <iostream>
#include <sstream>

namespace {

using namespace anychess;

struct Sample {
  Position<Chess> position;
  Move move;
  std::string fen;
  std::string san;
};

std::vector<Sample> collect_samples(const std::string& file) {
  constexpr std::size_t sample_count = 16384;
  std::vector<Sample> samples;
  Pgn pgn = Pgn::of<Chess>();
  PgnReader reader = PgnReader::of(file);
  for (const PgnText* text = reader.next(); text != nullptr && samples.size() < sample_count;
       text = reader.next())
    (void)pgn.replay(*text, [&](const Step& step) {
      const Position<Chess>& before = *pgn.previous_position<Chess>();
      if (step.move != Move{})
        samples.push_back({before, step.move, to_fen(before), to_san(before, step.move)});
    });
  return samples;
}

template <class Call>
void register_sample_benchmark(const char* name, const std::vector<Sample>& samples, Call call) {
  benchmark::RegisterBenchmark(name, [&samples, call](benchmark::State& state) {
    while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(samples.size())))
      for (const Sample& sample : samples) benchmark::DoNotOptimize(call(sample));
    state.SetItemsProcessed(state.iterations());
  });
}

template <class Call>
void register_game_benchmark(const char* name, const std::string& file, Call call) {
  benchmark::RegisterBenchmark(name, [&file, call](benchmark::State& state) {
    Pgn pgn = Pgn::of<Chess>();
    while (state.KeepRunning()) {
      PgnReader reader = PgnReader::of(file);
      while (const PgnText* const text = reader.next()) benchmark::DoNotOptimize(call(pgn, *text));
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(file.size()));
  });
}

/// The argument is the thread count. The file should have some tens of MB.
void register_thread_benchmark(const std::string& file) {
  const auto replay_file = [&file](benchmark::State& state) {
    const auto make_worker = [] {
      return
          [pgn = Pgn::of<Chess>()](const PgnText& text) mutable { return pgn.replay(text).plies; };
    };
    std::size_t ply_count = 0;
    for ([[maybe_unused]] const auto iteration : state) {
      PgnReader reader = PgnReader::of(file);
      transform_games(reader, static_cast<unsigned>(state.range()), make_worker,
                      [&](std::size_t plies) { return ply_count += plies, true; });
    }
    benchmark::DoNotOptimize(ply_count);
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(file.size()));
  };
  benchmark::RegisterBenchmark("replay_threads", replay_file)->Arg(1)->Arg(2)->UseRealTime();
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::ostringstream stream;
  if (argc == 2) stream << std::ifstream(argv[1], std::ios::binary).rdbuf();
  const std::string file = stream.str();
  const std::vector<Sample> samples = collect_samples(file);
  if (samples.empty()) {
    std::cerr << "usage: notation FILE, a PGN file with chess moves\n";
    return 2;
  }
  register_sample_benchmark("read_fen", samples,
                            [](const Sample& sample) { return read_fen<Chess>(sample.fen); });
  register_sample_benchmark("to_fen", samples,
                            [](const Sample& sample) { return to_fen(sample.position); });
  register_sample_benchmark("read_san", samples, [](const Sample& sample) {
    return read_san(sample.position, sample.san);
  });
  register_sample_benchmark(
      "to_san", samples, [](const Sample& sample) { return to_san(sample.position, sample.move); });
  register_game_benchmark("split", file,
                          [](Pgn&, const PgnText& text) { return text.tokens.size(); });
  register_game_benchmark("replay", file,
                          [](Pgn& pgn, const PgnText& text) { return pgn.replay(text); });
  register_game_benchmark("read_tree", file,
                          [](Pgn& pgn, const PgnText& text) { return pgn.read(text); });
  register_game_benchmark("read_and_write", file, [](Pgn& pgn, const PgnText& text) {
    const auto game = pgn.read(text);
    return game ? pgn.write(*game) : game.error();
  });
  register_thread_benchmark(file);
  benchmark::RunSpecifiedBenchmarks();
}
