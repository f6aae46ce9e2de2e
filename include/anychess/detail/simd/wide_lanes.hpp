// Operations on vectors of eight words. They are defined only if the compiler's target has AVX-512,
// and instantiated only then.
#pragma once

#include <anychess/detail/simd/lanes.hpp>

#include <bit>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

#if ANYCHESS_VECTOR_BITS == 512
ANYCHESS_INLINE inline Lanes<8> rotate_lanes(Lanes<8> lanes, Lanes<8> counts) {
  return std::bit_cast<Lanes<8>>(
      _mm512_maskz_rolv_epi64(0xff, std::bit_cast<__m512i>(lanes), std::bit_cast<__m512i>(counts)));
}

ANYCHESS_INLINE inline Lanes<8> count_lane_bits(Lanes<8> lanes) {
  return std::bit_cast<Lanes<8>>(_mm512_popcnt_epi64(std::bit_cast<__m512i>(lanes)));
}

/// Sets the lanes of `LaneMask` to `word`. Call it in ascending order of lanes: a mask that
/// includes lane 0 sets all of them.
template <unsigned LaneMask>
ANYCHESS_INLINE inline Lanes<8> broadcast_to_lanes([[maybe_unused]] Lanes<8> lanes,
                                                   std::uint64_t word) {
  const auto value = static_cast<long long>(word);
  if constexpr ((LaneMask & 1) != 0) return std::bit_cast<Lanes<8>>(_mm512_set1_epi64(value));
  else
    return std::bit_cast<Lanes<8>>(
        _mm512_mask_set1_epi64(std::bit_cast<__m512i>(lanes), LaneMask, value));
}

template <class Operation>
ANYCHESS_INLINE inline std::uint64_t reduce_lanes(Operation operation, Lanes<8> lanes) {
  const Lanes<4> four = operation(__builtin_shufflevector(lanes, lanes, 0, 1, 2, 3),
                                  __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7));
  const Lanes<2> two = operation(__builtin_shufflevector(four, four, 0, 1),
                                 __builtin_shufflevector(four, four, 2, 3));
  return operation(two, __builtin_shufflevector(two, two, 1, 0))[0];
}
#else
Lanes<8> rotate_lanes(Lanes<8> lanes, Lanes<8> counts);
Lanes<8> count_lane_bits(Lanes<8> lanes);
template <unsigned LaneMask>
Lanes<8> broadcast_to_lanes(Lanes<8> lanes, std::uint64_t word);
template <class Operation>
std::uint64_t reduce_lanes(Operation operation, Lanes<8> lanes);
#endif

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
