// The AVX-512 kernels. They write moves by byte compression. kernels.hpp has the contract.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/simd/dispatch.hpp>
#include <anychess/rules/move.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#if ANYCHESS_VECTOR_BITS != 0
namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail::avx512 {

// The compress instructions merge into their source. With zero masking, AMD CPUs have a false
// dependency on the destination register.

/// Byte `i` is `i * Multiplier / Divisor % Modulus`.
template <unsigned Multiplier, unsigned Divisor = 1, unsigned Modulus = 256>
ANYCHESS_INLINE ANYCHESS_TARGET_AVX512 inline __m512i make_byte_iota() {
  alignas(64) static constexpr auto bytes = [] {
    std::array<std::uint8_t, 64> values{};
    for (unsigned i = 0; i < 64; ++i)
      values[i] = static_cast<std::uint8_t>(i * Multiplier / Divisor % Modulus);
    return values;
  }();
  return _mm512_load_si512(&bytes);
}

ANYCHESS_INLINE ANYCHESS_TARGET_AVX512 inline __m512i widen(__m256i half) {
  return _mm512_castsi256_si512(half);
}

/// Writes the first `count` bytes of a vector, eight at a time.
template <unsigned MaxCount, std::uint32_t Scale>
ANYCHESS_INLINE ANYCHESS_TARGET_AVX512 inline Move* write_bytes(Move* output, std::uint32_t base,
                                                                __m512i squares, int count) {
  Move* const end = output + count;
  do {
    __m256i moves = _mm256_cvtepu8_epi32(__builtin_shufflevector(squares, squares, 0, 1));
    if constexpr (Scale != 1) moves = _mm256_madd_epi16(moves, _mm256_set1_epi32(Scale));
    _mm256_storeu_epi32(output, _mm256_add_epi32(moves, _mm256_set1_epi32(static_cast<int>(base))));
    squares = _mm512_maskz_alignr_epi64(0xff, squares, squares, 1);
    output += 8;
  } while (MaxCount > 8 && __builtin_expect(output < end, 0));
  return end;
}

/// Writes the elements of `squares` whose bits are set in `word`.
template <unsigned MaxCount, std::uint32_t Scale>
ANYCHESS_INLINE ANYCHESS_TARGET_AVX512 inline Move* write_word(Move* output, std::uint32_t base,
                                                               __m512i squares,
                                                               std::uint64_t word) {
  return write_bytes<MaxCount, Scale>(
      output, base, _mm512_mask_compress_epi8(squares, word, squares), std::popcount(word));
}

/// Compresses the non-zero bytes of the set, so that eight of them form one word.
template <unsigned MaxCount, std::uint32_t Scale>
ANYCHESS_INLINE ANYCHESS_TARGET_AVX512 inline Move* write_sparse(Move* output, std::uint32_t base,
                                                                 __m256i set) {
  const __m256i byte_offsets = __builtin_shufflevector(make_byte_iota<8>(), __m512i{}, 0, 1, 2, 3);
  for (std::uint32_t nonzero_bytes = _mm256_test_epi8_mask(set, set); nonzero_bytes != 0;
       nonzero_bytes = _pdep_u32(~0xffU, nonzero_bytes)) {
    const auto word = static_cast<std::uint64_t>(_mm256_maskz_compress_epi8(nonzero_bytes, set)[0]);
    const __m512i base_squares = _mm512_maskz_permutexvar_epi8(
        ~0ULL, make_byte_iota<1, 8>(),
        widen(_mm256_mask_compress_epi8(byte_offsets, nonzero_bytes, byte_offsets)));
    output =
        write_word<MaxCount, Scale>(output, base, base_squares | make_byte_iota<1, 1, 8>(), word);
  }
  return output;
}

template <unsigned MaxCount>
ANYCHESS_TARGET_AVX512 inline Move* write_row(Move* output, std::uint32_t base,
                                              const std::array<std::uint8_t, 32>& row,
                                              std::uint32_t lane_mask) {
  const auto squares = _mm256_loadu_epi8(row.data());
  return write_bytes<MaxCount, 1>(output, base,
                                  widen(_mm256_mask_compress_epi8(squares, lane_mask, squares)),
                                  std::popcount(lane_mask));
}

ANYCHESS_INLINE ANYCHESS_TARGET_AVX512 inline void write_sixteen(Move* output, std::uint32_t base,
                                                                 __m256i squares) {
  _mm512_storeu_si512(output, _mm512_maskz_cvtepu16_epi32(0xffff, squares) |
                                  _mm512_set1_epi32(static_cast<int>(base)));
}

template <unsigned MaxCount>
ANYCHESS_TARGET_AVX512 inline Move* write_row(Move* output, std::uint32_t base,
                                              const std::array<std::uint16_t, 32>& row,
                                              std::uint32_t lane_mask) {
  auto squares = _mm512_loadu_si512(row.data());
  squares = _mm512_mask_compress_epi16(squares, lane_mask, squares);
  write_sixteen(output, base, __builtin_shufflevector(squares, squares, 0, 1, 2, 3));
  if (MaxCount > 16 && std::popcount(lane_mask) > 16)
    write_sixteen(output + 16, base, __builtin_shufflevector(squares, squares, 4, 5, 6, 7));
  return output + std::popcount(lane_mask);
}

/// The words of a set of at most 256 squares, repeated to fill the vector.
template <unsigned Size>
ANYCHESS_INLINE ANYCHESS_TARGET_AVX512 inline __m256i broadcast_set(const SquareSet<Size>& set) {
  if constexpr (Size > 128) return _mm256_loadu_epi8(&set);
  else
    return _mm256_broadcastsi128_si256(
        std::bit_cast<__m128i>(set.bits().template broadcast_words<2>()));
}

template <unsigned MaxCount, std::uint32_t Scale, unsigned Size>
ANYCHESS_TARGET_AVX512 inline Move* write_set(Move* output, std::uint32_t base,
                                              const SquareSet<Size>& squares) {
  if constexpr (Size <= 128) {
    const __m512i indices = make_byte_iota<1>();
    output = write_word<MaxCount, Scale>(output, base, indices, squares.bits()[0]);
    if constexpr (Size > 64)
      output = write_word<std::min(MaxCount, Size - 64), Scale>(output, base + Scale * 64, indices,
                                                                squares.bits()[1]);
    return output;
  } else {
    return write_sparse<MaxCount, Scale>(output, base, broadcast_set(squares));
  }
}

/// A permutation reads only the low bits of each index.
template <unsigned Size, class SquareIndex>
ANYCHESS_TARGET_AVX512 inline std::uint32_t test_squares(const SquareSet<Size>& set,
                                                         const std::array<SquareIndex, 32>& row) {
  if constexpr (Size <= 256) {
    const auto squares = _mm256_loadu_epi8(row.data());
    const auto words = broadcast_set(set);
    const __m256i bits = _mm256_maskz_permutexvar_epi8(
        ~0U, squares, _mm256_set1_epi64x(std::bit_cast<long long>(0x8040201008040201ULL)));
    return _mm256_test_epi8_mask(
        _mm256_maskz_permutexvar_epi8(~0U, _mm256_srli_epi16(squares, 3), words), bits);
  } else {
    const auto squares = _mm512_loadu_si512(row.data());
    const __m512i bits = _mm512_shldv_epi16(_mm512_set1_epi16(1), _mm512_set1_epi16(0), squares);
    return _mm512_test_epi16_mask(_mm512_maskz_permutexvar_epi16(~0U, _mm512_srli_epi16(squares, 4),
                                                                 _mm512_loadu_si512(&set)),
                                  bits);
  }
}

}  // namespace detail::avx512
}  // namespace ANYCHESS_ISA
}  // namespace anychess
#endif
