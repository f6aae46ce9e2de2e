// Vectors of 64-bit words, using the GCC and Clang vector extension.
#pragma once

#include <anychess/core/config.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if ANYCHESS_VECTOR_BITS != 0
#include <immintrin.h>
#endif

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <std::size_t Count>
using Words = std::array<std::uint64_t, Count>;

/// At least 2: on a target with no SIMD the compiler emulates the vector.
inline constexpr std::size_t max_lane_count = std::max(ANYCHESS_VECTOR_BITS / 64, 2);

template <std::size_t Count>
struct VectorOf {
  using Type [[gnu::vector_size(Count * 8)]] = std::uint64_t;
};

template <>
struct VectorOf<1> {
  using Type = std::uint64_t;
};

template <std::size_t Count>
using Lanes = typename VectorOf<Count>::Type;

template <std::size_t Count>
ANYCHESS_INLINE inline Lanes<Count> load_lanes(const void* address, std::size_t word_index = 0) {
  Lanes<Count> lanes;
  std::memcpy(&lanes, static_cast<const char*>(address) + 8 * word_index, sizeof lanes);
  return lanes;
}

template <class Vector>
ANYCHESS_INLINE inline void store_lanes(void* address, std::size_t word_index, Vector lanes) {
  std::memcpy(static_cast<char*>(address) + 8 * word_index, &lanes, sizeof lanes);
}

#if ANYCHESS_VECTOR_BITS != 0
template <class Vector>
ANYCHESS_INLINE inline bool is_nonzero(Vector lanes) {
  if constexpr (sizeof lanes == 64)
    return _mm512_test_epi64_mask(__m512i(lanes), __m512i(lanes)) != 0;
  else if constexpr (sizeof lanes == 32)
    return _mm256_testz_si256(__m256i(lanes), __m256i(lanes)) == 0;
  else if constexpr (max_lane_count > 2)
    return _mm_testz_si128(__m128i(lanes), __m128i(lanes)) == 0;
  else return _mm_movemask_epi8(_mm_cmpeq_epi8(__m128i(lanes), __m128i{})) != 0xffff;
}

/// Bit `i` is set if lane `i` is not zero.
template <class Vector>
ANYCHESS_INLINE inline std::uint64_t get_nonzero_lane_mask(Vector lanes) {
  if constexpr (sizeof lanes == 64) return _mm512_test_epi64_mask(__m512i(lanes), __m512i(lanes));
  else if constexpr (sizeof lanes == 32 && max_lane_count == 8)
    return _mm256_test_epi64_mask(__m256i(lanes), __m256i(lanes));
  else if constexpr (sizeof lanes == 32)
    return 15U ^ static_cast<unsigned>(_mm256_movemask_pd(__m256d(lanes == 0)));
  else return std::uint64_t{lanes[0] != 0} | std::uint64_t{lanes[1] != 0} << 1;
}

/// The same, for the lanes of `low` and then those of `high`.
template <class Vector>
ANYCHESS_INLINE inline std::uint64_t get_nonzero_lane_mask(Vector low, Vector high) {
  if constexpr (sizeof low == 16) {
    // Saturation keeps a half-word non-zero.
    const __m128i packed = _mm_packs_epi32(__m128i(low), __m128i(high));
    return 15U ^ static_cast<unsigned>(_mm_movemask_ps(__m128(_mm_cmpeq_epi32(packed, __m128i{}))));
  } else {
    return get_nonzero_lane_mask(low) | get_nonzero_lane_mask(high) << sizeof low / 8;
  }
}

/// Repeats `lanes` to fill a wider vector. GCC would do a generic shuffle through memory.
template <std::size_t Width, class Vector>
ANYCHESS_INLINE inline Lanes<Width> repeat_lanes(Vector lanes) {
  if constexpr (Width == 4) return Lanes<Width>(_mm256_broadcastsi128_si256(__m128i(lanes)));
  else if constexpr (sizeof lanes == 16)
    return Lanes<Width>(_mm512_maskz_broadcast_i32x4(0xffff, __m128i(lanes)));
  else return Lanes<Width>(_mm512_maskz_broadcast_i64x4(0xff, __m256i(lanes)));
}
#else
// Sets are not vectorised, so these are never instantiated.
template <class Vector>
bool is_nonzero(Vector lanes);
template <class... Vector>
std::uint64_t get_nonzero_lane_mask(Vector... lanes);
template <std::size_t Width, class Vector>
Lanes<Width> repeat_lanes(Vector lanes);
#endif

// Function objects that accept words and vectors.
inline constexpr auto bit_and = [](auto a, auto b) ANYCHESS_INLINE { return a & b; };
inline constexpr auto bit_or = [](auto a, auto b) ANYCHESS_INLINE { return a | b; };
inline constexpr auto bit_xor = [](auto a, auto b) ANYCHESS_INLINE { return a ^ b; };
inline constexpr auto bit_and_not = [](auto a, auto b) ANYCHESS_INLINE { return a & ~b; };

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
