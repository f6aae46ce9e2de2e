// Shatranj, the medieval game. Stalemating or baring the enemy king wins.
#pragma once

#include <anychess/modules/extinction.hpp>
#include <anychess/modules/material_draw.hpp>
#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType ferz{'Q', betza("F")};
inline constexpr PieceType alfil{'B', betza("A")};

inline constexpr Rules shatranj_rules{
    .pieces = {king, ferz, rook, alfil, knight, pawn.without_double_step().promotes_to("Q")},
    .no_moves = NoMoves::loses,
    .start = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1",
    .end_rules = {.move_count = 70, .automatic_move_count = 0}};

/// A bare king has one move in which to bare the other king, which draws.
inline constexpr Extinction bare_king{
    .max_count = 1, .min_enemy_count = 2, .allows_reply = true, .reason = "bare king"};

struct Shatranj : Variant<shatranj_rules, Module<bare_king>, Module<lone_king_draws>> {
  static constexpr std::string_view name = "shatranj";
  using NameOwner = Shatranj;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
