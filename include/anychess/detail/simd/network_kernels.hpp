// The integer kernels of evaluation networks. Every kernel set gives the same results.
#pragma once

#include <anychess/detail/simd/dispatch.hpp>
#include <anychess/detail/simd/lanes.hpp>
#include <anychess/detail/utility/bytes.hpp>
#include <anychess/detail/utility/static_for.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline constexpr unsigned hidden_unit_count = 64;
/// The accumulator value at which a hidden unit saturates.
inline constexpr int max_activation = 128;
/// Its product with an activation fits 16 bits.
inline constexpr int max_output_weight = 255;

/// One value for each hidden unit. Operations take references, since the calling convention for a
/// vector depends on the target.
template <class T>
struct alignas(32) HiddenVector {
  static constexpr unsigned lane_count = 32 / sizeof(T);
  static constexpr unsigned block_count = hidden_unit_count / lane_count;
  using Block [[gnu::vector_size(32)]] = T;

  T get_unit(unsigned index) const { return blocks[index / lane_count][index % lane_count]; }
  void set_unit(unsigned index, T value) { blocks[index / lane_count][index % lane_count] = value; }

  template <class Visit>
  ANYCHESS_INLINE static void for_each_block(Visit visit) {
    static_for<block_count>(visit);
  }

  ANYCHESS_INLINE void operator+=(const HiddenVector& other) {
    for_each_block([&](unsigned index) ANYCHESS_INLINE { blocks[index] += other.blocks[index]; });
  }
  ANYCHESS_INLINE void operator-=(const HiddenVector& other) {
    for_each_block([&](unsigned index) ANYCHESS_INLINE { blocks[index] -= other.blocks[index]; });
  }

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a template argument would lose the vector attribute.
  Block blocks[block_count]{};
};

/// Two's complement values. Sums wrap, so an incremental update always equals a refresh.
using WeightRow = HiddenVector<std::uint16_t>;

#if ANYCHESS_VECTOR_BITS != 0
namespace avx2 {

ANYCHESS_TARGET_AVX2 inline std::uint64_t find_different_bytes(const void* first,
                                                               const void* second) {
  std::uint64_t equal_mask = 0;
  for (unsigned half = 0; half < 2; ++half)
    equal_mask |= std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(
                      _mm256_loadu_si256(static_cast<const __m256i*>(first) + half),
                      _mm256_loadu_si256(static_cast<const __m256i*>(second) + half))))}
                  << 32 * half;
  return ~equal_mask;
}

ANYCHESS_TARGET_AVX2 inline int compute_output(const WeightRow& accumulator,
                                               const WeightRow& weights) {
  __m256i sums = _mm256_setzero_si256();
  for (unsigned index = 0; index < WeightRow::block_count; ++index) {
    const __m256i activations =
        _mm256_min_epi16(_mm256_max_epi16(__m256i(accumulator.blocks[index]), __m256i{}),
                         _mm256_set1_epi16(max_activation));
    sums = _mm256_add_epi32(
        sums, _mm256_madd_epi16(_mm256_mullo_epi16(activations, __m256i(weights.blocks[index])),
                                activations));
  }
  __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
  return _mm_cvtsi128_si32(sum) + _mm_extract_epi32(sum, 1);
}

}  // namespace avx2
#endif

/// Compares 64 bytes. Bit `i` is set if byte `i` differs.
ANYCHESS_INLINE inline std::uint64_t find_different_bytes([[maybe_unused]] KernelSet kernels,
                                                          const std::uint8_t* first,
                                                          const std::uint8_t* second) {
#if ANYCHESS_VECTOR_BITS != 0
  if (has_kernels<KernelSet::avx2>(kernels)) return avx2::find_different_bytes(first, second);
#endif
  constexpr std::uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
  std::uint64_t mask = 0;
  for (unsigned offset = 0; offset < 64; offset += 8) {
    const std::uint64_t word = load_little_endian(reinterpret_cast<const char*>(first + offset)) ^
                               load_little_endian(reinterpret_cast<const char*>(second + offset));
    const std::uint64_t nonzero_bytes = (((word & low_bits) + low_bits) | word) & ~low_bits;
    mask |= nonzero_bytes * 0x0002040810204081 >> 56 << offset;
  }
  return mask;
}

/// The dot product of `weights` and the squared, clipped `accumulator` (SCReLU).
ANYCHESS_INLINE inline int compute_output([[maybe_unused]] KernelSet kernels,
                                          const WeightRow& accumulator, const WeightRow& weights) {
#if ANYCHESS_VECTOR_BITS != 0
  if (has_kernels<KernelSet::avx2>(kernels)) return avx2::compute_output(accumulator, weights);
#endif
  int sum = 0;
  for (unsigned unit = 0; unit < hidden_unit_count; ++unit) {
    const int activation =
        std::clamp<int>(static_cast<std::int16_t>(accumulator.get_unit(unit)), 0, max_activation);
    sum += activation * activation * static_cast<std::int16_t>(weights.get_unit(unit));
  }
  return sum;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
