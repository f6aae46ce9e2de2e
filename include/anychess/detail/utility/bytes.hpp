// Unaligned little-endian loads.
#pragma once

#include <anychess/core/config.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Loads `byte_count` bytes, at most 8. The first is the least significant.
ANYCHESS_INLINE inline std::uint64_t load_little_endian(const char* bytes,
                                                        std::size_t byte_count = 8) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, byte_count);
  return std::endian::native == std::endian::big ? std::byteswap(word) : word;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
