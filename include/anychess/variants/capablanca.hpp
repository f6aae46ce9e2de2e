// Capablanca chess: ten files, with an archbishop and a chancellor.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType archbishop{'A', bishop.moves + knight.moves};
inline constexpr PieceType chancellor{'C', rook.moves + knight.moves};

inline constexpr Rules capablanca_rules{
    .board = grid(10, 8),
    .pieces = {king, queen, chancellor, archbishop, rook, bishop, knight, pawn},
    // In Embassy chess, which pychess.org records under this name, the kings start on the e-file.
    .castling = Castling::steps(3).also_from(files(5, 6)),
    .start = "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1"};

struct Capablanca : Variant<capablanca_rules> {
  static constexpr std::string_view name = "capablanca";
  static constexpr std::string_view title = "Capablanca Chess";
  using NameOwner = Capablanca;
  static constexpr std::string_view shuffled_name = "caparandom";
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
