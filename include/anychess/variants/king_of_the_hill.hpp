// King of the Hill: a king that reaches the centre wins.
#pragma once

#include <anychess/modules/goal_region.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr GoalRegion hill{
    .pieces = "K", .region = files(4, 5) & ranks(4, 5), .reason = "king in the centre"};

struct KingOfTheHill : Variant<chess_rules, Module<hill>> {
  static constexpr std::string_view name = "kingofthehill";
  static constexpr std::string_view title = "King of the Hill";
  using NameOwner = KingOfTheHill;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"King of the Hill", "KOTH"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
