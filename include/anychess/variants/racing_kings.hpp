// Racing Kings: no move may give check, and the first king on the eighth rank wins.
#pragma once

#include <anychess/modules/forbidden_checks.hpp>
#include <anychess/modules/goal_region.hpp>
#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules racing_kings_rules{.pieces = {king, queen, rook, bishop, knight},
                                          .start = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"};

/// Both kings race for the eighth rank, which is Black's first.
inline constexpr GoalRegion racing_goal{.pieces = "K",
                                        .region = last_rank,
                                        .is_shared = true,
                                        .timing = GoalRegion::end_of_round,
                                        .reason = "king reached the goal",
                                        .draw_reason = "both kings reached the goal"};

struct RacingKings : Variant<racing_kings_rules, Module<forbidden_checks>, Module<racing_goal>> {
  static constexpr std::string_view name = "racingkings";
  static constexpr std::string_view title = "Racing Kings";
  using NameOwner = RacingKings;
  static constexpr auto pgn_names =
      std::to_array<std::string_view>({"Racing Kings", "Racing", "Race"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
