// Alice chess: a piece that has moved goes to the same square of the other board.
#pragma once

#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules alice_rules{
    .board = grid(8, 8, 2),
    .pieces = {king.along(0, 1), queen.along(0, 1), rook.along(0, 1), bishop.along(0, 1),
               knight.along(0, 1), pawn.along(0, 1).without_en_passant()},
    .castling = Castling::two_steps,
    .start = "8/8/8/8/8/8/8/8//rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    .transfer_axis = 2};

struct Alice : Variant<alice_rules> {
  static constexpr std::string_view name = "alice";
  static constexpr std::string_view title = "Alice Chess";
  using NameOwner = Alice;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
