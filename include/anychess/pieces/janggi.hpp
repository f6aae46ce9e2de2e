// Movements along the diagonals of janggi's palaces.
#pragma once

#include <anychess/pieces/betza.hpp>
#include <anychess/pieces/piece_type.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace janggi {

/// `movement` along the diagonals of the palace whose first rank is `first`.
constexpr Movement along_palace(const Movement& movement, int first) {
  return movement
      .from(((file(4) | file(6)) & (rank(first) | rank(first + 2))) | (file(5) & rank(first + 1)))
      .to(files(4, 6) & ranks(first, first + 2));
}

/// `straight` anywhere, and `diagonal` in both palaces.
constexpr MoveSet along_lines(const Movement& straight, const Movement& diagonal) {
  return straight + along_palace(diagonal, 1) + along_palace(diagonal, 8);
}

inline constexpr PieceType guard{'A', leap(axes(1)) + along_palace(leap(axes(2)), 1),
                                 Role::ordinary, files(4, 6) & ranks(1, 3)};

}  // namespace janggi
}  // namespace ANYCHESS_ISA
}  // namespace anychess
