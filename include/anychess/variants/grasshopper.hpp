// Grasshopper chess: a row of pieces that hop along queen lines stands behind the pawns.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType grasshopper{'G', ride(axes(1, 2)).hop_just_over()};

inline constexpr Rules grasshopper_rules{
    .pieces = {king, queen, rook, bishop, knight, grasshopper, pawn.without_double_step()},
    .castling = Castling::two_steps,
    .start = "rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq - 0 1"};

struct GrasshopperChess : Variant<grasshopper_rules> {
  static constexpr std::string_view name = "grasshopper";
  static constexpr std::string_view title = "Grasshopper Chess";
  using NameOwner = GrasshopperChess;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
