// Glinski's chess, on 91 hexagons. A stalemate scores 3/4 for the player who gives it.
#pragma once

#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// It captures orthogonally forward, and may step twice from any start cell of its side's pawns.
inline constexpr PieceType glinski_pawn =
    pawn.confined_to(everywhere)
        .moving(leap(exactly(0, 1)).move_only() + leap(exactly(0, 2)).double_step().from(rank(-7)) +
                leap(exactly(1, 1)).capture_only() + leap(exactly(-1, 0)).capture_only());

inline constexpr Rules glinski_rules{
    .board = hexagon(6),
    .pieces = {king, queen, rook, bishop, knight, glinski_pawn},
    .no_moves = NoMoves::loses,
    .start = "b/qbk/n1b1n/r5r/ppppppppp/11/5P5/4P1P4/3P1B1P3/2P2B2P2/1PRNQBKNRP1 w - 0 1",
    .end_rules = {.has_partial_stalemate = true}};

struct Glinski : Variant<glinski_rules> {
  static constexpr std::string_view name = "glinski";
  static constexpr std::string_view title = "Glinski's Hexagonal Chess";
  using NameOwner = Glinski;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
