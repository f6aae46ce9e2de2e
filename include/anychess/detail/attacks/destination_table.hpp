// The AVX2 kernel that lists a piece's moves on a board of up to 64 squares, on CPUs with fast
// PEXT. Extracting its targets by its pseudo-attacks gives indices into a row of its destinations.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/simd/kernels.hpp>
#include <anychess/rules/move.hpp>

#include <array>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// For pieces with at most `MaxCount` destinations.
template <unsigned Size, unsigned MaxCount>
class DestinationTable {
 public:
  using Squares = SquareSet<Size>;

  void fill(Square from, const Squares& pseudo_attacks) {
    for (PackedMoves& moves : rows_[from]) moves.pattern = Move(from, 0);
    unsigned index = 0;
    for (const Square to : pseudo_attacks) {
      rows_[from][index / 8].destinations[index % 8] = static_cast<std::uint8_t>(to);
      ++index;
    }
  }

  /// Bit `i` of `lane_mask` selects the `i`th lowest of the pseudo-attacks.
  template <class Sink>
  ANYCHESS_INLINE void add_moves(Square from, std::uint64_t lane_mask, Sink& sink) const {
    sink.add_packed(rows_[from], lane_mask);
  }

 private:
  alignas(64) std::array<std::array<PackedMoves, (MaxCount + 7) / 8>, Size> rows_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
