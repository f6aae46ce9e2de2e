// The AVX2 kernels. They write moves eight at a time, by shuffles from a table. kernels.hpp has the
// contract.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/simd/dispatch.hpp>
#include <anychess/rules/move.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Eight moves from one origin, on at most 256 squares. One shuffle unpacks any subset of them.
struct alignas(16) PackedMoves {
  std::array<std::uint8_t, 8> destinations;
  /// The move to square 0.
  Move pattern;
};

#if ANYCHESS_VECTOR_BITS != 0
namespace avx2 {

/// For each 8-bit mask, `First + Step * index` for the index of each set bit.
template <std::uint32_t First, std::uint32_t Step>
alignas(64) inline constexpr auto compressed_sequences = [] {
  std::array<std::uint32_t[8], 256> table{};
  auto* lanes = table.data();
  for (unsigned mask = 0; mask < 256; ++mask)
    for (unsigned index = 0, lane = 0; index < 8; ++index)
      if ((mask >> index & 1) != 0) lanes[mask][lane++] = First + Step * index;
  return table;
}();

ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i load_vector(const void* address) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(address));
}

/// The `ByteCount` bytes at `address`, repeated.
template <std::size_t ByteCount>
ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i broadcast_bytes(const void* address) {
  if constexpr (ByteCount == 8)
    return _mm256_set1_epi64x(static_cast<long long>(load_lanes<1>(address)));
  else return _mm256_broadcastsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(address)));
}

ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i add_to_lanes(__m256i lanes,
                                                                 std::uint32_t value) {
  return _mm256_add_epi32(lanes, _mm256_set1_epi32(static_cast<int>(value)));
}

/// Writes the lanes of `moves` that `mask` has selected.
ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline Move* write_eight(Move* output, __m256i moves,
                                                              std::uint64_t mask) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(output), moves);
  return output + std::popcount(mask);
}

/// Writes those of `moves` whose bits are set in `lane_mask`, which has no others.
template <std::size_t Count>
ANYCHESS_TARGET_AVX2 inline Move* write_packed(Move* output,
                                               const std::array<PackedMoves, Count>& moves,
                                               std::uint64_t lane_mask) {
#pragma GCC unroll 4
  for (std::size_t part = 0; part < Count; ++part, lane_mask >>= 8) {
    const std::uint64_t mask = part + 1 < Count ? lane_mask & 0xff : lane_mask;
    // The low byte of each move is a destination, and the others are the pattern's.
    const __m256i shuffle = load_vector(&compressed_sequences<0x0b0a0900, 1>[mask]);
    output =
        write_eight(output, _mm256_shuffle_epi8(broadcast_bytes<16>(&moves[part]), shuffle), mask);
  }
  return output;
}

template <unsigned MaxCount, class SquareIndex>
ANYCHESS_TARGET_AVX2 inline Move* write_row(Move* output, std::uint32_t base,
                                            const std::array<SquareIndex, 32>& row,
                                            std::uint32_t lane_mask) {
  // The branch is faster only for a long row.
  if (MaxCount > 16 && lane_mask == 0) return output;
  // A shuffle index with its top bit set gives a zero byte.
  constexpr std::uint32_t first_shuffle = sizeof(SquareIndex) == 1 ? 0x80808000 : 0x80800100;
  constexpr std::uint32_t shuffle_step = sizeof(SquareIndex) == 1 ? 1 : 0x202;
  const auto& shuffles = compressed_sequences<first_shuffle, shuffle_step>;
#pragma GCC unroll 4
  for (unsigned first = 0; first < (MaxCount < 32 ? MaxCount : 32); first += 8) {
    const std::uint64_t mask = std::uint64_t{lane_mask} >> first & 0xff;
    const __m256i squares = _mm256_shuffle_epi8(
        broadcast_bytes<8 * sizeof(SquareIndex)>(&row[first]), load_vector(&shuffles[mask]));
    output = write_eight(output, add_to_lanes(squares, base), mask);
  }
  return output;
}

template <std::uint32_t Scale, unsigned Size>
ANYCHESS_TARGET_AVX2 inline Move* write_set(Move* output, std::uint32_t base,
                                            const SquareSet<Size>& squares) {
  if (Size > 128 && squares.empty()) return output;
#pragma GCC unroll 4
  for (unsigned index = 0; index < (Size + 63) / 64; ++index) {
    for (std::uint64_t word = squares.bits()[index]; word != 0;) {
      const auto first = static_cast<unsigned>(std::countr_zero(word));
      const std::uint64_t mask = word >> first & 0xff;
      output = write_eight(output,
                           add_to_lanes(load_vector(&compressed_sequences<0, Scale>[mask]),
                                        base + Scale * (64 * index + first)),
                           mask);
      word &= ~std::uint64_t{0xff} << first;
    }
  }
  return output;
}

/// `square >> Shift & Mask` for each square of `row`, as bytes.
template <int Shift, int Mask, class SquareIndex>
ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i extract_fields(
    const std::array<SquareIndex, 32>& row) {
  const __m256i mask = _mm256_set1_epi16(sizeof(SquareIndex) == 1 ? 0x101 * Mask : Mask);
  const __m256i low = _mm256_srli_epi16(load_vector(row.data()), Shift) & mask;
  if constexpr (sizeof(SquareIndex) == 1) return low;
  else
    return _mm256_permute4x64_epi64(
        _mm256_packus_epi16(low, _mm256_srli_epi16(load_vector(&row[16]), Shift) & mask),
        0b11'01'10'00);
}

/// The bytes at `byte_indices` within `Count` words of `set`. One shuffle covers two words.
template <unsigned Count, unsigned First = 0, unsigned Size>
ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i gather_bytes(const SquareSet<Size>& set,
                                                                 __m256i byte_indices) {
  if constexpr (Count <= 2) {
    const Lanes<2> words = set.bits().template broadcast_words<2, First>();
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(std::bit_cast<__m128i>(words)),
                               byte_indices);
  } else {
    return _mm256_blendv_epi8(gather_bytes<Count / 2, First>(set, byte_indices),
                              gather_bytes<Count / 2, First + Count / 2>(set, byte_indices),
                              _mm256_slli_epi16(byte_indices, Count == 4 ? 3 : 2));
  }
}

template <unsigned Size, class SquareIndex>
ANYCHESS_TARGET_AVX2 inline std::uint32_t test_squares(const SquareSet<Size>& set,
                                                       const std::array<SquareIndex, 32>& row) {
  // A shuffle ignores bits 4 to 6 of each index, and both halves of this table are the same.
  const __m256i bits =
      _mm256_shuffle_epi8(_mm256_set1_epi64x(std::bit_cast<long long>(0x8040201008040201ULL)),
                          Size <= 128 ? load_vector(row.data()) : extract_fields<0, 7>(row));
  const __m256i bytes = gather_bytes<SquareSet<Size>::word_count>(
      set, extract_fields<3, (Size <= 256 ? 31 : 63)>(row));
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes & bits, bits)));
}

ANYCHESS_TARGET_AVX2 inline std::uint64_t extract_bits(std::uint64_t word, std::uint64_t mask) {
  return _pext_u64(word, mask);
}

ANYCHESS_TARGET_AVX2 inline std::uint64_t deposit_bits(std::uint64_t word, std::uint64_t mask) {
  return _pdep_u64(word, mask);
}

}  // namespace avx2
#endif

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
