// Berolina chess: pawns move diagonally and capture straight ahead.
#pragma once

#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType berolina_pawn = pawn.moving(
    leap(axes(2).forward()).move_only() + leap(gaps(2, 2).forward()).double_step().from(rank(2)) +
    leap(exactly(0, 1)).capture_only());

inline constexpr Rules berolina_rules{.pieces = {king, queen, rook, bishop, knight, berolina_pawn},
                                      .castling = Castling::two_steps,
                                      .start = chess_rules.start};

struct Berolina : Variant<berolina_rules> {
  static constexpr std::string_view name = "berolina";
  static constexpr std::string_view title = "Berolina Chess";
  using NameOwner = Berolina;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
