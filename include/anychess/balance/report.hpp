// The statistics of a study's games, with confidence intervals.
#pragma once

#include <anychess/balance/study.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A value and its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// A number of games, and its proportion of all games.
struct Proportion {
  std::uint64_t games = 0;
  Estimate rate{};
};

struct PlayerReport {
  Proportion wins{};
  Proportion draws{};
  Proportion losses{};
  /// A win scores 1, and a draw the report's `fair_score`.
  Estimate score{};
};

struct BalanceReport {
  std::uint64_t games = 0;
  /// The reciprocal of the number of teams.
  double fair_score = 0;
  std::vector<PlayerReport> seats{};
  std::map<Status, Proportion> endings{};
  /// In plies.
  Estimate mean_length{};
  std::uint64_t min_length = 0;
  std::uint64_t median_length = 0;
  std::uint64_t max_length = 0;
  /// The mean number of legal moves, over all positions in which a move was played.
  Estimate branching_factor{};
};

namespace detail {

inline constexpr double z_95 = 1.959963984540054;

/// The mean of values in [0, 1], from their sum and their sum of squares. The Agresti-Coull
/// interval adds about two pseudo-observations each of 0 and 1, which keeps it valid for small
/// samples.
inline Estimate estimate_proportion(double count, double sum, double square_sum) {
  const double pseudo_count = z_95 * z_95 / 2;
  const double total = count + 2 * pseudo_count;
  const double centre = (sum + pseudo_count) / total;
  const double margin =
      z_95 * std::sqrt(((square_sum + pseudo_count) / total - centre * centre) / total);
  return {sum / count, std::max(centre - margin, 0.0), std::min(centre + margin, 1.0)};
}

template <class Predicate>
Proportion get_proportion_where(std::span<const StudiedGame> games, Predicate predicate) {
  const auto count = static_cast<double>(std::ranges::count_if(games, predicate));
  return {static_cast<std::uint64_t>(count),
          estimate_proportion(static_cast<double>(games.size()), count, count)};
}

/// A ratio of two sums over the games. The games, not their plies, are the independent samples.
template <class GetNumerator, class GetDenominator>
Estimate estimate_ratio(std::span<const StudiedGame> games, GetNumerator get_numerator,
                        GetDenominator get_denominator) {
  double numerator = 0;
  double denominator = 0;
  for (const StudiedGame& game : games) {
    numerator += static_cast<double>(get_numerator(game));
    denominator += static_cast<double>(get_denominator(game));
  }
  if (denominator == 0) return {};
  const double ratio = numerator / denominator;
  if (games.size() == 1) return {ratio, 0, HUGE_VAL};
  double square_sum = 0;
  for (const StudiedGame& game : games)
    square_sum += std::pow(static_cast<double>(get_numerator(game)) -
                               ratio * static_cast<double>(get_denominator(game)),
                           2);
  const auto count = static_cast<double>(games.size());
  const double margin = z_95 * std::sqrt(square_sum * count / (count - 1)) / denominator;
  return {ratio, std::max(ratio - margin, 0.0), ratio + margin};
}

inline PlayerReport report_player(std::span<const StudiedGame> games, Player player,
                                  double draw_score) {
  const auto get_proportion = [&](char result) {
    return get_proportion_where(
        games, [&](const StudiedGame& game) { return game.results[player] == result; });
  };
  PlayerReport report{get_proportion('W'), get_proportion('D'), get_proportion('L')};
  const auto wins = static_cast<double>(report.wins.games);
  const double draw_points = draw_score * static_cast<double>(report.draws.games);
  report.score = estimate_proportion(static_cast<double>(games.size()), wins + draw_points,
                                     wins + draw_points * draw_score);
  return report;
}

}  // namespace detail

/// Requires games of a variant with these `rules`. With no games, the report is empty.
inline BalanceReport report_balance(const Rules& rules, std::span<const StudiedGame> games) {
  BalanceReport report{games.size()};
  if (games.empty()) return report;
  double team_count = 0;
  for (Player player = 0; player < rules.players.size(); ++player)
    team_count += 1.0 / rules.get_team(player).size();
  report.fair_score = 1 / std::round(team_count);
  for (Player player = 0; player < rules.players.size(); ++player)
    report.seats.push_back(detail::report_player(games, player, report.fair_score));

  std::vector<std::uint64_t> lengths;
  for (const StudiedGame& game : games) {
    lengths.push_back(game.plies);
    if (!report.endings.contains(game.ending))
      report.endings[game.ending] = detail::get_proportion_where(
          games, [&](const StudiedGame& other) { return other.ending == game.ending; });
  }
  std::ranges::sort(lengths);
  report.min_length = lengths.front();
  report.median_length = lengths[lengths.size() / 2];
  report.max_length = lengths.back();
  const auto plies = [](const StudiedGame& game) { return game.plies; };
  report.mean_length = detail::estimate_ratio(games, plies, [](const StudiedGame&) { return 1; });
  report.branching_factor =
      detail::estimate_ratio(games, [](const StudiedGame& game) { return game.choices; }, plies);
  return report;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
