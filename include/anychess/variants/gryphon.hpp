// Chess on ten by ten squares with two bent riders, the gryphon and the manticore.
#pragma once

#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType gryphon{'G', leap(axes(2)) + leap(axes(2)).then(ride(axes(1)))};
inline constexpr PieceType manticore{'M', leap(axes(1)) + leap(axes(1)).then(ride(axes(2)))};

inline constexpr Rules gryphon_rules{
    .board = grid(10, 10),
    .pieces = {king, queen, manticore.called("manticore"), gryphon.called("gryphon"), rook, bishop,
               knight, pawn},
    .castling = Castling::two_steps,
    .start = "rngbqkbmnr/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RNGBQKBMNR w KQkq - 0 1"};

struct GryphonChess : Variant<gryphon_rules> {
  static constexpr std::string_view name = "gryphon";
  static constexpr std::string_view title = "Gryphon Chess";
  using NameOwner = GryphonChess;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
