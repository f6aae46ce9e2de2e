// Checks all of a variant's laws in one call, with any test framework or none.
#pragma once

#include <anychess/detail/testing/coverage_guide.hpp>
#include <anychess/detail/testing/laws.hpp>
#include <anychess/detail/testing/shrink.hpp>
#include <anychess/testing/random_games.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace testing {

struct LawOptions {
  std::uint64_t seed = 1;
  std::size_t games = 40;
  /// The maximum length of each game.
  std::size_t plies = 40;
  Symmetry symmetry = Symmetry::none;
};

/// Converts to true if the laws hold. Otherwise it has a minimal counterexample, which `<<` prints.
struct [[nodiscard]] LawReport {
  std::optional<Violation> violation;
  std::string fen;
  /// In UCI.
  std::string moves;
  std::uint64_t seed = 0;
  std::size_t positions = 0;
  /// Over the random and the coverage-guided games.
  Coverage coverage{};

  explicit operator bool() const { return !violation; }

  friend std::ostream& operator<<(std::ostream& stream, const LawReport& report) {
    if (!report.violation) {
      stream << "The laws hold in " << report.positions << " positions.";
      for (const std::string& name : report.coverage.list_uncovered())
        stream << "\n  never occurred: " << name;
      return stream;
    }
    return stream << "Broken law: " << to_string(report.violation->law) << ". "
                  << report.violation->detail << "\n  fen:   " << report.fen
                  << "\n  moves: " << report.moves << "\n  seed:  " << report.seed;
  }
};

/// Checks one game. If it violates a law, the report has the smallest game found that violates the
/// same law.
template <class V>
LawReport check_laws(Playout<V> playout, Symmetry symmetry = Symmetry::none) {
  LawReport report{detail::Laws<V>::find_first_violation(playout, symmetry),
                   {},
                   {},
                   0,
                   playout.moves.size() + 1};
  for (bool has_shrunk = !report; has_shrunk;) {
    has_shrunk = false;
    for (const Playout<V>& smaller : detail::get_shrink_candidates(playout)) {
      const auto violation = detail::Laws<V>::find_first_violation(smaller, symmetry);
      has_shrunk = violation && violation->law == report.violation->law;
      if (!has_shrunk) continue;
      report.violation = violation;
      playout = smaller;
      break;
    }
  }
  report.fen = to_fen(playout.start);
  report.moves = playout.format_moves();
  return report;
}

/// Checks the start positions, then random games, and then one game for each rule that has not
/// occurred, if a search finds one. It is deterministic for the same options.
template <class V>
LawReport check_laws(const LawOptions& options = {},
                     const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  const std::size_t start_count = detail::get_start_count<V>(rules);
  for (std::size_t index = 0; index <= start_count; ++index) {
    const std::string fen =
        index < start_count ? detail::get_start_fen<V>(rules, index) : std::string(rules.start);
    if (const auto violation = detail::Laws<V>::check_start(rules, fen))
      return {violation, fen, {}, options.seed};
  }
  Random random(options.seed);
  detail::CoverageGuide<V> guide(rules);
  LawReport total{std::nullopt, {}, {}, options.seed};
  const auto check_game = [&](const Playout<V>& playout) {
    const LawReport report = check_laws(playout, options.symmetry);
    total.positions += report.positions;
    if (report) guide.count_rules(playout);
    else total = {report.violation, report.fen, report.moves, options.seed, total.positions};
  };
  for (std::size_t game = 0; game < options.games && total; ++game)
    check_game(random_playout<V>(options.plies, random, rules));
  // A move is more expensive on a large board.
  const std::size_t move_budget =
      16 * options.games * options.plies / std::max(rules.square_count / 64, 1U);
  for (const std::size_t target : guide.list_targets())
    if (const auto playout =
            total ? guide.find_playout(target, options.plies, move_budget, random) : std::nullopt)
      check_game(*playout);
  total.coverage = guide.get_coverage();
  return total;
}

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
