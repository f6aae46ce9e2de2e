// Crazyhouse: a captured piece goes to the capturer's pocket, from which it may be dropped.
#pragma once

#include <anychess/modules/material_draw.hpp>
#include <anychess/modules/pockets.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr MaterialDraw crazyhouse_draws{MaterialDraw::crazyhouse};

inline constexpr Rules crazyhouse_rules{.castling = Castling::two_steps,
                                        .start = chess_rules.start,
                                        .end_rules = {.move_count = 0, .automatic_move_count = 0}};

struct Crazyhouse : Variant<crazyhouse_rules, Module<pockets>, Module<crazyhouse_draws>> {
  static constexpr std::string_view name = "crazyhouse";
  using NameOwner = Crazyhouse;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"Crazyhouse", "House", "ZH"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
