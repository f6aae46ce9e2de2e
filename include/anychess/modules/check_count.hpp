// A player wins by giving a number of checks.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

#include <algorithm>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// FEN has a field with each player's remaining checks, such as `3+3`.
struct CheckCount {
  static constexpr unsigned max_limit = 99;

  /// The number of checks that wins.
  PerPlayer<unsigned> limits = 3;
  /// It must have static storage duration.
  std::string_view reason = "check count reached";

  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<CheckCount>;

  constexpr detail::Message validate(const Rules& rules) const {
    if (!rules.has_checks()) return detail::make_message("it needs a royal piece");
    for (Player player = 0; player < rules.players.size(); ++player)
      if (limits[player] == 0 || limits[player] > max_limit)
        return detail::make_message("limits has ", limits[player], "; expected 1 to ", max_limit);
    return {};
  }

  static constexpr bool is_goal = true;
  std::string describe(const Rules& rules) const {
    return "A player wins by giving this many checks: " +
           detail::describe_by_player(
               rules, [&](Player player) { return std::to_string(limits[player]); }) +
           '.';
  }

  constexpr auto list_parameters() const { return std::tuple(limits); }
};

template <class Binding>
struct detail::ModuleHook<CheckCount, Binding> {
  /// The number of checks that each player has given.
  std::array<std::uint8_t, Binding::RuleSet::capacity.player_count> given{};

  void on(event::Moved auto e) {
    for (Player player = 0; player < e.rules.player_count; ++player) {
      if (e.position.are_allies(e.mover, player) ||
          (e.position.checkers(player) & e.position.pieces_of(e.mover)).empty())
        continue;
      ++given[e.mover];
      return;
    }
  }

  void on(event::Judge auto e) const {
    const CheckCount& parameters = Binding::get_parameters(e.rules);
    for (Player player = 0; player < e.rules.player_count; ++player)
      if (given[player] == parameters.limits[player]) e.win(player, parameters.reason);
  }

  /// The bonus is quadratic over the last three checks, and linear before them.
  void on(event::Evaluate auto e) const {
    const int final_count =
        std::max(0, 3 + given[e.player] -
                        static_cast<int>(Binding::get_parameters(e.rules).limits[e.player]));
    e.add((150 + 60 * final_count) * final_count + 60 * std::max(0, given[e.player] - final_count));
  }

  unsigned get_remaining_checks(const typename Binding::RuleSet& rules, Player player) const {
    return Binding::get_parameters(rules).limits[player] - given[player];
  }

  void list_features(const auto& position, Player player, auto add) const {
    add(get_remaining_checks(position.rules(), player), 7U);
  }

  std::string format_counter(const typename Binding::RuleSet& rules) const {
    std::string text = "Checks given:";
    for (Player player = 0; player < rules.player_count; ++player)
      text += (player == 0 ? " " : ", ") + get_player_name(rules, player) + ' ' +
              std::to_string(given[player]) + " of " +
              std::to_string(Binding::get_parameters(rules).limits[player]);
    return text;
  }

  /// "3+2" counts the remaining checks, and Lichess's "+0+1" the checks given.
  void on(event::ReadFen auto e) {
    const std::string field = e.take_field();
    if (field.empty()) return;
    const bool counts_given = field[0] == '+';
    Cursor text(field);
    for (Player player = 0; player < e.rules.player_count; ++player) {
      const unsigned limit = Binding::get_parameters(e.rules).limits[player];
      const bool has_separator = (player == 0 && !counts_given) || text.accept('+');
      const auto count = has_separator ? text.take_number(limit) : std::nullopt;
      if (!count || text.is_at_end() != (player + 1 == e.rules.player_count))
        return e.refuse(make_message("Invalid check counts ", quote(field), "; expected ",
                                     e.rules.player_count, " numbers from 0 to ", limit,
                                     ", joined by '+'.")
                            .view());
      given[player] = static_cast<std::uint8_t>(counts_given ? *count : limit - *count);
    }
  }

  void on(event::WriteFen auto e) const {
    std::string field;
    for (Player player = 0; player < e.rules.player_count; ++player)
      field.append(player == 0 ? "" : "+")
          .append(std::to_string(Binding::get_parameters(e.rules).limits[player] - given[player]));
    e.write_field(field);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
