// The kernels' contract, and the selection of each by a `KernelSet`. Only this directory uses
// intrinsics or instruction set macros.
//
// Sets are passed by value. A reference would let the caller's address escape into a kernel that
// is not selected, and so keep the caller's state in memory, the kernel set included.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/simd/avx2.hpp>
#include <anychess/detail/simd/avx512.hpp>
#include <anychess/detail/simd/dispatch.hpp>
#include <anychess/rules/move.hpp>

#include <array>
#include <cstdint>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A kernel may write up to `write_padding` elements past the returned end pointer.
inline constexpr unsigned write_padding = 16;

inline constexpr unsigned row_length = 32;

/// Squares that one vector operation tests or writes.
template <unsigned Size>
using SquareRow =
    std::array<std::conditional_t<Size <= 256, std::uint8_t, std::uint16_t>, row_length>;

/// Writes the move `base + Scale * square` for each of at most `MaxCount` `squares`, in ascending
/// order. Returns the new end of the list.
template <unsigned MaxCount, std::uint32_t Scale, unsigned Size>
ANYCHESS_INLINE inline Move* write_set([[maybe_unused]] KernelSet kernels, Move* output,
                                       std::uint32_t base, SquareSet<Size> squares) {
#if ANYCHESS_VECTOR_BITS != 0
  if constexpr (may_use_kernels<KernelSet::avx512, Size> && Size <= 256)
    if (has_kernels<KernelSet::avx512>(kernels))
      return avx512::write_set<MaxCount, Scale>(output, base, squares);
  // With AVX2, vectorising is faster only where the squares are adjacent, as for pawns and drops.
  if constexpr (Size <= MaxCount && Size <= 256)
    if (has_kernels<KernelSet::avx2>(kernels)) return avx2::write_set<Scale>(output, base, squares);
#endif
  squares.for_each([&](Square square)
                       ANYCHESS_INLINE { *output++ = Move::from_bits(base + Scale * square); });
  return output;
}

#if ANYCHESS_VECTOR_BITS != 0
// These require `KernelSet::avx2_pext`.
using avx2::deposit_bits;
using avx2::extract_bits;
using avx2::write_packed;

/// Writes the move `base + square` for each square of `row` whose bit is set in `lane_mask`, which
/// selects only among the first `MaxCount`. Requires `KernelSet::avx2`.
template <unsigned MaxCount, unsigned Size>
ANYCHESS_INLINE inline Move* write_row([[maybe_unused]] KernelSet kernels, Move* output,
                                       std::uint32_t base, const SquareRow<Size>& row,
                                       std::uint32_t lane_mask) {
  if constexpr (may_use_kernels<KernelSet::avx512, Size>)
    if (has_kernels<KernelSet::avx512>(kernels))
      return avx512::write_row<MaxCount>(output, base, row, lane_mask);
  return avx2::write_row<MaxCount>(output, base, row, lane_mask);
}

/// A mask of the squares of `row` that are in `set`. Requires `KernelSet::avx2`.
template <unsigned Size>
ANYCHESS_INLINE inline std::uint32_t test_squares([[maybe_unused]] KernelSet kernels,
                                                  SquareSet<Size> set, const SquareRow<Size>& row) {
  if constexpr (may_use_kernels<KernelSet::avx512, Size>)
    if (has_kernels<KernelSet::avx512>(kernels)) return avx512::test_squares(set, row);
  return avx2::test_squares(set, row);
}
#else
// These have no portable form, and are never instantiated.
std::uint64_t extract_bits(std::uint64_t word, std::uint64_t mask);
std::uint64_t deposit_bits(std::uint64_t word, std::uint64_t mask);
template <std::size_t Count>
Move* write_packed(Move*, const std::array<PackedMoves, Count>&, std::uint64_t);
template <unsigned MaxCount, unsigned Size>
Move* write_row(KernelSet, Move*, std::uint32_t, const SquareRow<Size>&, std::uint32_t);
template <unsigned Size>
std::uint32_t test_squares(KernelSet, SquareSet<Size>, const SquareRow<Size>&);
#endif

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
