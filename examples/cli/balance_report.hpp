// The report of anychess balance, as text or CSV.
#pragma once

#include <anychess/balance/journal.hpp>
#include <anychess/balance/report.hpp>
#include <anychess/pictures/picture.hpp>

#include <iomanip>
#include <sstream>

#include "table.hpp"

namespace cli {
namespace report {

using namespace anychess;

inline std::string format_fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

inline std::string format_estimate(const Estimate& estimate, double scale = 1,
                                   const char* unit = "") {
  return format_fixed(scale * estimate.value, 1) + unit + " (" +
         format_fixed(scale * estimate.low, 1) + " to " + format_fixed(scale * estimate.high, 1) +
         ')';
}

inline std::string format_percentage(const Estimate& estimate) {
  return format_estimate(estimate, 100, "%");
}

inline std::string get_player_name(const Rules& rules, Player player) {
  return std::string(to_string(get_colour(rules, player)));
}

/// One report for each start position of a sweep.
inline std::vector<BalanceReport> report_by_start(const AnyVariant& variant,
                                                  const std::vector<StudiedGame>& games) {
  std::vector<std::vector<StudiedGame>> groups(variant.start_count());
  for (const StudiedGame& game : games) groups[game.start].push_back(game);
  std::vector<BalanceReport> reports;
  reports.reserve(groups.size());
  for (const auto& group : groups) reports.push_back(report_balance(variant.rules(), group));
  return reports;
}

inline void print_text(const AnyVariant& variant, const BalanceReport& summary) {
  std::cout << variant.name() << ": " << summary.games << " games. A fair score is "
            << format_fixed(100 * summary.fair_score, 1) << "%. Intervals are 95%.\n\n";
  Rows seats{{"seat", "score", "wins", "draws", "losses"}};
  for (Player player = 0; player < summary.seats.size(); ++player) {
    const PlayerReport& player_report = summary.seats[player];
    seats.push_back(
        {get_player_name(variant.rules(), player), format_percentage(player_report.score),
         format_percentage(player_report.wins.rate), format_percentage(player_report.draws.rate),
         format_percentage(player_report.losses.rate)});
  }
  print_aligned(seats);
  Rows endings{{"ending", "games", "share"}};
  for (const auto& [ending, proportion] : summary.endings)
    endings.push_back({std::string(format_ending(ending)), std::to_string(proportion.games),
                       format_percentage(proportion.rate)});
  std::cout << '\n';
  print_aligned(endings);
  std::cout << "\nplies: mean " << format_estimate(summary.mean_length) << ", least "
            << summary.min_length << ", median " << summary.median_length << ", most "
            << summary.max_length
            << "\nbranching factor: " << format_estimate(summary.branching_factor) << '\n';
}

inline void print_csv(const Rules& rules, const BalanceReport& summary,
                      const std::vector<BalanceReport>& starts) {
  Rows rows{{"measure", "subject", "start", "games", "value", "low", "high"}};
  const auto add_row = [&](const char* measure, std::string_view subject,
                           const Proportion& proportion, const std::string& start = "") {
    rows.push_back({measure, std::string(subject), start, std::to_string(proportion.games),
                    format_fixed(proportion.rate.value, 4), format_fixed(proportion.rate.low, 4),
                    format_fixed(proportion.rate.high, 4)});
  };
  for (Player player = 0; player < summary.seats.size(); ++player) {
    const std::string name = get_player_name(rules, player);
    add_row("score", name, {summary.games, summary.seats[player].score});
    add_row("wins", name, summary.seats[player].wins);
    add_row("draws", name, summary.seats[player].draws);
    add_row("losses", name, summary.seats[player].losses);
  }
  for (const auto& [ending, proportion] : summary.endings)
    add_row("ending", format_ending(ending), proportion);
  add_row("plies", "mean", {summary.games, summary.mean_length});
  for (const auto& [name, plies] : {std::pair("least", summary.min_length),
                                    {"median", summary.median_length},
                                    {"most", summary.max_length}})
    rows.push_back(
        {"plies", name, "", std::to_string(summary.games), std::to_string(plies), "", ""});
  add_row("branching", "mean", {summary.games, summary.branching_factor});
  for (std::size_t start = 0; start < starts.size(); ++start)
    for (Player player = 0; player < rules.players.size(); ++player)
      add_row("score", get_player_name(rules, player),
              {starts[start].games, starts[start].seats[player].score}, std::to_string(start));
  print_separated(rows, ',');
}

}  // namespace report

inline void print_balance(const anychess::AnyVariant& variant,
                          const std::vector<anychess::StudiedGame>& games, bool is_sweep,
                          bool csv) {
  const anychess::BalanceReport summary = report_balance(variant.rules(), games);
  if (!csv) return report::print_text(variant, summary);
  report::print_csv(
      variant.rules(), summary,
      is_sweep ? report::report_by_start(variant, games) : std::vector<anychess::BalanceReport>());
}

}  // namespace cli
