// One entry of a game's history.
#pragma once

#include <anychess/core/error.hpp>
#include <anychess/rules/move.hpp>
#include <anychess/rules/outcome.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

enum class Action : std::uint8_t { move, resign, claim_draw, time_out, add_to_pocket };

namespace detail {
inline constexpr Error game_over_error{Cause::illegal, 0, "The game is over."};

constexpr Error make_inactive_player_error(Player player) {
  return {Cause::illegal, 0, "Player index ", player, " is out of range or eliminated."};
}
}  // namespace detail

/// `undo` reverts one step, including the eliminations that it caused.
struct Step {
  Action action = Action::move;
  Player player = 0;
  /// With a resignation or timeout, the first move of the walking king, if any. Otherwise the null
  /// move, unless the action is a move.
  Move move{};
  Eliminations eliminated{};
  /// The kind that `add_to_pocket` adds.
  Kind kind = no_kind;

  constexpr bool operator==(const Step&) const = default;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
