// Chess.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules chess_rules{
    .castling = Castling::two_steps,
    .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"};

struct Chess : Variant<chess_rules> {
  static constexpr std::string_view name = "chess";
  using NameOwner = Chess;
  static constexpr auto pgn_names = std::to_array<std::string_view>(
      {"Standard", "From Position", "Normal", "Classical", "Odds",
       // The categories of FICS that differ from chess only in their start.
       "wild/2", "wild/3", "wild/4", "wild/5", "wild/6", "wild/7", "wild/8", "wild/8a", "odds/pawn",
       "odds/pawn-and-move", "odds/knight", "odds/rook", "odds/queen"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
