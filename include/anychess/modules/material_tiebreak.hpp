// Material decides a game that would be drawn, or a stalemate.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/rules/outcome.hpp>

#include <climits>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The team with the most points wins. If several have as many, the game is drawn.
struct MaterialTiebreak {
  PieceValues values{};
  /// For the pieces that `values` omits. A negative number makes the fewest pieces win.
  int default_points = 0;
  PerPlayer<int> bonuses = 0;
  /// Whether it decides every stalemate instead of every draw.
  bool decides_stalemate = false;
  /// It must have static storage duration.
  std::string_view reason = "material count";

  template <detail::Capacity C>
  struct Compiled;

  constexpr detail::Message validate(const Rules& rules) const {
    if (const auto error = detail::validate_piece_values(rules, values); !error.empty())
      return error;
    return detail::require(!values.empty() || default_points != 0 || bonuses != PerPlayer<int>(0),
                           "points or bonuses");
  }
  std::string describe(const Rules& rules) const {
    std::vector<std::string> items;
    for (const auto& [letter, points] : values)
      items.push_back(std::to_string(points) + " for each " + letter);
    if (default_points != 0)
      items.push_back(std::to_string(default_points) +
                      (values.empty() ? " for each piece" : " for any other"));
    for (Player player = 0; player < rules.players.size(); ++player)
      if (bonuses[player] != 0)
        items.push_back(std::to_string(bonuses[player]) + " for being " +
                        detail::get_player_name(rules, player));
    return (decides_stalemate ? "In stalemate" : "Instead of a draw") +
           (", the most points win: " + detail::join_list(items, "and")) + '.';
  }
  constexpr auto list_parameters() const {
    return std::tuple(values, default_points, bonuses, decides_stalemate);
  }
};

template <detail::Capacity C>
struct MaterialTiebreak::Compiled : MaterialTiebreak {
  constexpr Compiled(const MaterialTiebreak& parameters, const Rules& rules)
      : MaterialTiebreak(parameters) {
    points.fill(default_points);
    for (const PieceValue& value : values)
      detail::for_each_kind(rules.get_kinds_with({&value.letter, 1}),
                            [&](Kind kind) { points[kind] = value.points; });
  }

  std::array<int, C.kind_count> points{};
};

template <class Binding>
struct detail::ModuleHook<MaterialTiebreak, Binding> {
  void on(event::Ended auto e) const {
    const auto& parameters = Binding::get_parameters(e.rules);
    if (parameters.decides_stalemate ? e.outcome.status != Status::stalemate
                                     : !e.outcome.winners.empty())
      return;
    PlayerSet leaders;
    int best_points = INT_MIN;
    for (Player player = 0; player < e.rules.player_count; ++player) {
      if (e.position.is_out(player)) continue;
      int points = 0;
      for (const Player member : e.rules.teams[player]) points += parameters.bonuses[member];
      for (const Square square : get_team_pieces(e.position, player))
        points += parameters.points[e.position.piece_on(square).kind()];
      if (points > best_points) leaders = {}, best_points = points;
      if (points == best_points) leaders.insert(player);
    }
    if (!leaders.empty() && leaders == e.rules.teams[*leaders.begin()])
      e.win(*leaders.begin(), parameters.reason);
    else if (!e.outcome.winners.empty()) e.draw(parameters.reason);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
