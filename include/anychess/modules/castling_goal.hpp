// A player wins by castling, and loses with the right to do so.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// After the winning move, FEN ends with the field `castled:w` or `castled:b`.
struct CastlingGoal {
  enum Wings : std::uint8_t { none, queenside, kingside, either };

  /// The wings on which each player's castling wins.
  PerPlayer<Wings> goals = either;

  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<CastlingGoal>;

  static constexpr detail::Message validate(const Rules& rules) {
    if (rules.has_turn_schedule()) return detail::require_single_moves(rules);
    return detail::require(rules.players.size() == 2 && rules.castling.allowed() &&
                               rules.castling.dropped_king_file == 0,
                           "two players who start with castling rights");
  }
  static constexpr bool is_goal = true;
  std::string describe(const Rules& rules) const {
    constexpr std::array phrases{"no wing", "the queenside", "the kingside", "either wing"};
    return "A player wins by castling on " +
           detail::describe_by_player(
               rules, [&](Player player) { return std::string(phrases[goals[player]]); }) +
           ", and loses with the last right to do so.";
  }
  constexpr auto list_parameters() const { return std::tuple(goals); }
};

template <class Binding>
struct detail::ModuleHook<CastlingGoal, Binding> {
  /// Whether the last move was a castling move that wins.
  std::uint8_t has_castled = 0;

  void on(event::Moved auto e) {
    has_castled = e.move.type() == MoveType::castling &&
                  is_goal(e.rules, e.mover, get_wing(e.move.from(), e.move.to()));
  }

  void on(event::Judge auto e) const {
    if (has_castled != 0) return e.win(e.mover, "castled");
    for (const Player player : {e.mover, e.position.turn()}) {
      const auto can_castle = [&](Wing wing) {
        return is_goal(e.rules, player, wing) &&
               e.position.castling_rook(player, wing) != no_square;
      };
      if (Binding::get_parameters(e.rules).goals[player] != CastlingGoal::none &&
          !can_castle(lower_wing) && !can_castle(upper_wing))
        e.lose(player, "castling right lost");
    }
  }

  void on(event::ReadFen auto e) {
    const std::optional<std::string> field = e.take_named_field("castled");
    has_castled = field.has_value();
    if (field && *field != std::string{e.rules.players[e.get_setup().turn ^ 1].letter})
      e.refuse("The field 'castled' needs the letter of the player who has just moved.");
  }

  void on(event::WriteFen auto e) const {
    if (has_castled != 0)
      e.write_named_field("castled", std::string{e.rules.players[e.position.turn() ^ 1].letter});
  }

 private:
  static bool is_goal(const typename Binding::RuleSet& rules, Player player, Wing wing) {
    return (Binding::get_parameters(rules).goals[player] >> wing & 1) != 0;
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
