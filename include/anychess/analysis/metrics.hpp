// The power, connectivity and distances of a piece on an empty board. docs/dimensions.md is the
// guide.
#pragma once

#include <anychess/analysis/fraction.hpp>
#include <anychess/detail/analysis/breadth_first_search.hpp>
#include <anychess/detail/analysis/orbits.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Over the squares that the piece may occupy.
struct Metrics {
  std::uint64_t squares = 0;
  /// A square's power is the number of squares that the piece reaches from it in one move.
  std::uint64_t least_power = 0;
  std::uint64_t greatest_power = 0;
  Fraction mean_power{};
  /// The number of strongly connected components.
  std::uint64_t components = 0;
  /// The maximum and the mean distance in moves, over all ordered pairs of squares, including equal
  /// ones. Both are `nullopt` unless there is one component.
  std::optional<unsigned> diameter{};
  std::optional<Fraction> mean_distance{};
  /// The number of those pairs at each distance from 0, and the number with no route.
  std::vector<std::uint64_t> pairs_at{};
  std::uint64_t unreachable_pairs = 0;

  bool operator==(const Metrics&) const = default;
};

namespace detail {

class MetricsCalculator {
 public:
  static Result<MetricsCalculator> create(const PieceType& piece, const Grid& board) {
    auto graph = PieceGraph::create(piece, board, north);
    if (!graph) return graph.error();
    const Orbits orbits(*graph);
    auto search = BreadthFirstSearch::create(
        *graph, orbits.count_orbits() * (graph->is_reversible() ? 1 : 2));
    if (!search) return search.error();
    return MetricsCalculator(*std::move(graph), orbits, *std::move(search));
  }

  Result<Metrics> measure() && {
    for_each_orbit([this](Square, std::uint64_t size) { metrics_.squares += size; });
    if (metrics_.squares == 0)
      return Error{Cause::board, 0, "The board has no square on which the piece may stand."};
    metrics_.pairs_at = {metrics_.squares};
    metrics_.least_power = metrics_.squares;
    for_each_orbit([this](Square square, std::uint64_t size) { add_orbit(square, size); });
    if (search_.is_over_budget()) return work_limit_error;
    compute_totals();
    return metrics_;
  }

 private:
  MetricsCalculator(PieceGraph piece, const Orbits& orbits, BreadthFirstSearch search)
      : piece_(std::move(piece)),
        orbits_(orbits),
        search_(std::move(search)),
        is_reversible_(piece_.is_reversible()) {}

  template <class Visit>
  void for_each_orbit(Visit visit) const {
    orbits_.for_each([&](const Vector& point, std::uint64_t size) {
      const auto square = static_cast<Square>(piece_.get_board().offset(point));
      if (!search_.is_over_budget() && piece_.can_stand_on(square)) visit(square, size);
    });
  }

  /// Counts `square` once for each square of its orbit.
  void add_orbit(Square square, std::uint64_t orbit_size) {
    std::uint64_t power = 0;
    std::uint64_t reached = 1;
    search_.run(square, false, [&](unsigned distance, const Bitmap&, std::uint64_t size) {
      if (distance == 1) power = size;
      if (distance == metrics_.pairs_at.size()) metrics_.pairs_at.push_back(0);
      metrics_.pairs_at[distance] += orbit_size * size;
      return (reached += size) < metrics_.squares;
    });
    metrics_.least_power = std::min(metrics_.least_power, power);
    metrics_.greatest_power = std::max(metrics_.greatest_power, power);
    metrics_.unreachable_pairs += orbit_size * (metrics_.squares - reached);
    squares_by_component_size_[is_reversible_ ? reached : count_round_trips(square)] += orbit_size;
  }

  /// The number of squares reached by the last search that also reach `square`.
  std::uint64_t count_round_trips(Square square) {
    const Bitmap forward_squares = search_.get_reached();
    search_.run(square, true, [](unsigned, const Bitmap&, std::uint64_t) { return true; });
    std::uint64_t count = 0;
    for (std::size_t word = 0; word < forward_squares.size(); ++word)
      count +=
          static_cast<unsigned>(std::popcount(forward_squares[word] & search_.get_reached()[word]));
    return count;
  }

  void compute_totals() {
    const auto make_fraction = [](std::uint64_t numerator, std::uint64_t denominator) {
      return Fraction(static_cast<std::int64_t>(numerator), static_cast<std::int64_t>(denominator));
    };
    if (metrics_.pairs_at.size() > 1)
      metrics_.mean_power = make_fraction(metrics_.pairs_at[1], metrics_.squares);
    for (const auto& [size, squares] : squares_by_component_size_)
      metrics_.components += squares / size;
    if (metrics_.unreachable_pairs > 0) return;
    // The work limit keeps this far below 2^63.
    std::uint64_t total = 0;
    for (std::size_t distance = 0; distance < metrics_.pairs_at.size(); ++distance)
      total += distance * metrics_.pairs_at[distance];
    metrics_.diameter = static_cast<unsigned>(metrics_.pairs_at.size() - 1);
    metrics_.mean_distance = make_fraction(total, metrics_.squares * metrics_.squares);
  }

  PieceGraph piece_;
  Orbits orbits_;
  BreadthFirstSearch search_;
  bool is_reversible_;
  Metrics metrics_;
  std::map<std::uint64_t, std::uint64_t> squares_by_component_size_;
};

}  // namespace detail

/// Returns the error with which `metrics_of` would reject a request as too large, without the
/// search.
inline Result<> can_measure(const PieceType& piece, const Grid& board) {
  const auto calculator = detail::MetricsCalculator::create(piece, board);
  return calculator ? Result<>() : calculator.error();
}

/// The piece faces north. First moves, and moves that require another piece, are excluded.
inline Result<Metrics> metrics_of(const PieceType& piece, const Grid& board) {
  auto calculator = detail::MetricsCalculator::create(piece, board);
  if (!calculator) return calculator.error();
  return std::move(*calculator).measure();
}

inline Result<Metrics> metrics_of(const MoveSet& moves, const Grid& board) {
  return metrics_of(PieceType{.moves = moves}, board);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
