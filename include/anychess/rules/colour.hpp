// The display colours of a variant's players.
#pragma once

#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <array>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Two players are White and Black. With more, the colour follows the player's letter if all
/// letters are among r, b, y and g, and otherwise the player's index.
constexpr Colour get_colour(const Rules& rules, Player player) {
  constexpr std::string_view initials = "rbyg";
  if (rules.players.size() == 2) return player == white ? Colour::white : Colour::black;
  const bool uses_letters = std::ranges::all_of(rules.players, [&](PlayerDefinition definition) {
    return initials.contains(definition.letter);
  });
  return static_cast<Colour>(2 +
                             (uses_letters ? initials.find(rules.players[player].letter) : player));
}

/// "White", "Black", "Red", "Blue", "Yellow", "Green" or "Grey".
constexpr std::string_view to_string(Colour colour) {
  constexpr std::array<std::string_view, 7> names{"White",  "Black", "Red", "Blue",
                                                  "Yellow", "Green", "Grey"};
  return names[static_cast<unsigned>(colour)];
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
