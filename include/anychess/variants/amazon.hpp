// Amazon chess: the queen also moves as a knight.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType amazon{'A', queen.moves + knight.moves};

inline constexpr Rules amazon_rules{
    .pieces = {king, amazon, rook, bishop, knight, pawn},
    .castling = Castling::two_steps,
    .start = "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq - 0 1"};

struct AmazonChess : Variant<amazon_rules> {
  static constexpr std::string_view name = "amazon";
  static constexpr std::string_view title = "Amazon Chess";
  using NameOwner = AmazonChess;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
