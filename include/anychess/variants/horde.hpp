// Horde: White has 36 pawns and no king, and loses with its last piece.
#pragma once

#include <anychess/modules/extinction.hpp>
#include <anychess/modules/material_draw.hpp>
#include <anychess/rules/outcome.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A double step from the first rank cannot be captured en passant.
inline constexpr PieceType horde_pawn =
    pawn.confined_to(everywhere)
        .moving(pawn.moves + leap(exactly(0, 2)).lame().move_only().from(rank(1)));

inline constexpr Rules horde_rules{
    .pieces = {king, queen, rook, bishop, knight, horde_pawn},
    .castling = Castling::two_steps,
    .start = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"};

inline constexpr Extinction horde_extinction{.reason = "horde destroyed"};
inline constexpr MaterialDraw horde_draws{MaterialDraw::horde};

struct Horde : Variant<horde_rules, Module<horde_extinction>, Module<horde_draws>> {
  static constexpr std::string_view name = "horde";
  using NameOwner = Horde;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
