// Squares are indexed from 0: by file within a rank, then by rank, then by level.
#pragma once

#include <anychess/core/config.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

using Square = unsigned;

inline constexpr unsigned max_squares = 4096;
inline constexpr Square no_square = 0xffff;

/// A `Square` stored in two bytes. The default is `no_square`.
class StoredSquare {
 public:
  constexpr StoredSquare() = default;
  constexpr StoredSquare(Square square)
      : inverse_(static_cast<std::uint16_t>(square < max_squares ? square ^ no_square : 0)) {}
  constexpr operator Square() const { return inverse_ ^ no_square; }

 private:
  /// Inverted, because GCC 16 can zero a nested constexpr array instead of using its initialisers.
  std::uint16_t inverse_ = 0;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
