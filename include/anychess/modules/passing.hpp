// A player may pass. The game ends when all players pass in succession.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/detail/utility/parse_integer.hpp>

#include <algorithm>
#include <climits>
#include <optional>
#include <span>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// After a pass, FEN ends with a field such as `passes:1`.
struct Passing {
  enum When : std::uint8_t { never, always, in_stalemate };

  /// No player may pass in check.
  PerPlayer<When> when = always;

  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<Passing>;

  constexpr detail::Message validate(const Rules& rules) const {
    if (rules.has_turn_schedule()) return detail::require_single_moves(rules);
    return detail::require(std::ranges::any_of(std::span(when).first(rules.players.size()),
                                               [](When condition) { return condition != never; }),
                           "a player who may pass");
  }
  std::string describe(const Rules& rules) const {
    constexpr std::array phrases{"never", "when not in check", "in stalemate"};
    return "A player may pass " +
           detail::describe_by_player(
               rules, [&](Player player) { return std::string(phrases[when[player]]); }) +
           ". The game is drawn if all players pass in succession.";
  }
  constexpr auto list_parameters() const { return std::tuple(when); }
};

inline constexpr Passing passing{};

template <class Binding>
struct detail::ModuleHook<Passing, Binding> {
  static constexpr bool is_counter = true;

  /// The number of passes since the last other move.
  std::uint8_t pass_count = 0;

  void on(event::Amend auto e) const {
    if (const Passing::When when = Binding::get_parameters(e.rules).when[e.player];
        when != Passing::never)
      e.add_pass(when == Passing::always ? PassCondition::not_in_check
                                         : PassCondition::no_other_move);
  }

  void on(event::Moved auto e) {
    pass_count = static_cast<std::uint8_t>(e.move.is_pass() && !e.has_wall ? pass_count + 1 : 0);
  }

  void on(event::Judge auto e) const {
    if (pass_count != 0 && pass_count + e.position.eliminated().size() >= e.rules.player_count)
      e.draw("all players passed");
  }

  void on(event::ReadFen auto e) {
    const std::optional<std::string> field = e.take_named_field("passes");
    const unsigned count = field ? parse_integer<unsigned>(*field).value_or(UINT_MAX) : 0;
    if (count > e.rules.player_count)
      e.refuse("The field 'passes' needs a number that is at most the number of players.");
    else pass_count = static_cast<std::uint8_t>(count);
  }

  void on(event::WriteFen auto e) const {
    if (pass_count != 0) e.write_named_field("passes", std::to_string(pass_count));
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
