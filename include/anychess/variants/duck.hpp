// Duck chess: each move also relocates the duck, which blocks. Capturing the king wins.
#pragma once

#include <anychess/modules/extinction.hpp>
#include <anychess/modules/walling.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules duck_rules{
    .pieces = {king.as(Role::ordinary), queen, rook, bishop, knight, pawn.promotes_to("QRBN")},
    .castling = Castling::two_steps.with_king('K'),
    .no_moves = NoMoves::wins,
    .start = chess_rules.start,
    .walls = Walls::movable};
inline constexpr Extinction king_capture{.pieces = "K", .reason = "king captured"};

struct DuckChess : Variant<duck_rules, Module<walling>, Module<king_capture>> {
  static constexpr std::string_view name = "duck";
  static constexpr std::string_view title = "Duck Chess";
  using NameOwner = DuckChess;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
