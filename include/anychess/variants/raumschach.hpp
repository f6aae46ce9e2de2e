// Raumschach, by Ferdinand Maack (1907): chess in a cube of side 5.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType unicorn{'U', ride(axes(3))};

/// Steps ahead or up, and captures along two axes without losing a rank or a level.
inline constexpr PieceType raumschach_pawn{
    .letter = 'P',
    .moves = leap(exactly(0, 1, 0)).move_only() + leap(exactly(0, 0, 1)).move_only() +
             leap(exactly(-1, 1, 0)).capture_only() + leap(exactly(1, 1, 0)).capture_only() +
             leap(exactly(-1, 0, 1)).capture_only() + leap(exactly(1, 0, 1)).capture_only() +
             leap(exactly(0, 1, 1)).capture_only(),
    .role = Role::pawn,
    .promotion_zone = last_rank & level(-1)};

inline constexpr Rules raumschach_rules{
    .board = grid(5, 5, 5),
    .pieces = {king, queen_s, rook, bishop_2, knight, unicorn.called("unicorn"), raumschach_pawn},
    .start =
        "rnknr/ppppp/5/5/5//ubqub/ppppp/5/5/5//5/5/5/5/5//5/5/5/PPPPP/BUQBU//5/5/5/PPPPP/"
        "RNKNR w - - 0 1"};

struct Raumschach : Variant<raumschach_rules> {
  static constexpr std::string_view name = "raumschach";
  using NameOwner = Raumschach;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
