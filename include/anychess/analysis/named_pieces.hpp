// The nine pieces of N-dimensional chess, by name.
#pragma once

#include <anychess/pieces/orthodox.hpp>

#include <array>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct NamedPiece {
  std::string_view name;
  const PieceType& type;
};

inline constexpr std::array<NamedPiece, 9> named_pieces{{{"king", king},
                                                         {"knight", knight},
                                                         {"rook", rook},
                                                         {"bishop-2", bishop_2},
                                                         {"bishop-n", bishop_n},
                                                         {"bishop-s", bishop_s},
                                                         {"queen-2", queen_2},
                                                         {"queen-n", queen_n},
                                                         {"queen-s", queen_s}}};

/// Null if no piece has that name.
constexpr const PieceType* find_named_piece(std::string_view name) {
  for (const NamedPiece& piece : named_pieces)
    if (piece.name == name) return &piece.type;
  return nullptr;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
