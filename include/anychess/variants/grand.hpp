// Grand Chess, on ten by ten squares. A pawn promotes only to a piece that its owner has lost.
#pragma once

#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules grand_rules{
    .board = grid(10, 10),
    .pieces = {king, queen.limited_to(1), PieceType{'C', rook.moves + knight.moves}.limited_to(1),
               PieceType{'A', bishop.moves + knight.moves}.limited_to(1),
               rook.as(Role::ordinary).limited_to(2), bishop.limited_to(2), knight.limited_to(2),
               pawn.double_step_from(3).may_promote_in(ranks(8, 10))},
    .start = "r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w - - 0 1"};

struct GrandChess : Variant<grand_rules> {
  static constexpr std::string_view name = "grand";
  static constexpr std::string_view title = "Grand Chess";
  using NameOwner = GrandChess;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
