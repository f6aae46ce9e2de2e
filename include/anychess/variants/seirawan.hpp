// Seirawan chess: a hawk and an elephant enter on squares that the first rank vacates.
#pragma once

#include <anychess/modules/gating.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules seirawan_rules{
    .pieces = {king, PieceType{'E', rook.moves + knight.moves}.called("elephant"),
               PieceType{'H', bishop.moves + knight.moves}.called("hawk"), queen, rook, bishop,
               knight, pawn},
    .castling = Castling::two_steps,
    .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[EHeh] w KQBCDFGkqbcdfg - 0 1"};
inline constexpr Pockets seirawan_reserve{.takes_captures = false, .drops = {.region = nowhere}};

struct Seirawan : Variant<seirawan_rules, Module<seirawan_reserve>, Module<gating>> {
  static constexpr std::string_view name = "seirawan";
  static constexpr std::string_view title = "Seirawan Chess";
  using NameOwner = Seirawan;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"Seirawan", "S-Chess"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
