// Antichess: captures are compulsory, and a player with no pieces or no move wins.
#pragma once

#include <anychess/modules/extinction.hpp>
#include <anychess/modules/forced_capture.hpp>
#include <anychess/modules/material_draw.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules antichess_rules{
    .pieces = {king.as(Role::ordinary), queen, rook, bishop, knight, pawn},
    .no_moves = NoMoves::wins,
    .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"};

inline constexpr Extinction antichess_extinction{.result = Extinction::win,
                                                 .reason = "all pieces lost"};
inline constexpr MaterialDraw antichess_draws{MaterialDraw::antichess};

struct Antichess : Variant<antichess_rules, Module<forced_capture>, Module<antichess_extinction>,
                           Module<antichess_draws>> {
  static constexpr std::string_view name = "antichess";
  using NameOwner = Antichess;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"Antichess", "Anti"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
