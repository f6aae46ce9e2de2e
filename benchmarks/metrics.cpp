// All nine named pieces on side 8, by `metrics_of` and by a scalar search with symmetry reduction.
#include <anychess/analysis/metrics.hpp>
#include <anychess/analysis/named_pieces.hpp>

#include <benchmark/benchmark.h>

#include <vector>

namespace {

using namespace anychess;

/// A step on coordinates packed in five bits per axis. Bit 3 of a field is set while it is on the
/// board.
struct PackedStep {
  std::uint64_t coordinates = 0;
  std::uint64_t square = 0;
  unsigned max_step_count = 0;
};

std::vector<PackedStep> pack_steps(const PieceType& piece, unsigned dimensions) {
  std::vector<PackedStep> steps;
  for (const Movement& movement : piece.moves) {
    movement.directions.for_each(dimensions, [&](const Vector& vector) {
      PackedStep& step = steps.emplace_back(PackedStep{.max_step_count = movement.max_step_count});
      for (unsigned axis = 0; axis < dimensions; ++axis) {
        step.coordinates += static_cast<std::uint64_t>(vector[axis]) << 5 * axis;
        step.square += static_cast<std::uint64_t>(vector[axis]) << 3 * axis;
      }
    });
  }
  return steps;
}

/// A scalar breadth-first search that stops when all squares are reached. Returns the maximum
/// distance.
unsigned search_from(const Vector& start, const std::vector<PackedStep>& steps,
                     unsigned dimensions) {
  PackedStep first;
  std::uint64_t on_board = 0;
  for (unsigned axis = 0; axis < dimensions; ++axis) {
    on_board |= std::uint64_t{8} << 5 * axis;
    first.coordinates |= static_cast<std::uint64_t>(8 + start[axis]) << 5 * axis;
    first.square |= static_cast<std::uint64_t>(start[axis]) << 3 * axis;
  }
  std::vector<std::uint8_t> distances(std::size_t{1} << 3 * dimensions);
  distances[first.square] = 1;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> queue{{first.coordinates, first.square}};
  for (std::size_t i = 0; i < queue.size() && queue.size() < distances.size(); ++i) {
    for (const PackedStep& step : steps) {
      auto [coordinates, square] = queue[i];
      for (unsigned remaining = step.max_step_count;
           remaining > 0 && ((coordinates += step.coordinates) & on_board) == on_board;
           --remaining) {
        square += step.square;
        if (distances[square] != 0) continue;
        distances[square] = static_cast<std::uint8_t>(distances[queue[i].second] + 1);
        queue.emplace_back(coordinates, square);
      }
    }
  }
  return distances[queue.back().second] - 1U;
}

void benchmark_scalar_search(benchmark::State& state) {
  const auto dimensions = static_cast<unsigned>(state.range(0));
  while (state.KeepRunning()) {
    for (const NamedPiece& piece : named_pieces) {
      const std::vector<PackedStep> steps = pack_steps(piece.type, dimensions);
      detail::Orbits(*detail::PieceGraph::create(piece.type, hypercube(dimensions, 8), north))
          .for_each([&](const Vector& start, std::uint64_t) {
            benchmark::DoNotOptimize(search_from(start, steps, dimensions));
          });
    }
  }
}

void benchmark_metrics_of(benchmark::State& state) {
  const Grid board = hypercube(static_cast<unsigned>(state.range(0)), 8);
  while (state.KeepRunning())
    for (const NamedPiece& piece : named_pieces)
      benchmark::DoNotOptimize(metrics_of(piece.type, board));
}

BENCHMARK(benchmark_scalar_search)->DenseRange(4, 6)->Unit(benchmark::kMillisecond);
BENCHMARK(benchmark_metrics_of)->DenseRange(4, 7)->Unit(benchmark::kMillisecond);

}  // namespace
