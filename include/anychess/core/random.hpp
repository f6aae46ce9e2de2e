// A seeded pseudo-random generator whose output is the same on every platform.
#pragma once

#include <anychess/core/config.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The SplitMix64 generator of Steele, Lea and Flood. It is not cryptographically secure.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// A number in [0, bound), for a `bound` from 1 to 2^32. The standard distributions are not used,
  /// because their output is implementation-defined.
  constexpr std::size_t next_below(std::size_t bound) {
    return static_cast<std::size_t>(((next() >> 32) * bound) >> 32);
  }

  /// A random element of a non-empty list.
  template <class List>
  constexpr auto choose_element(const List& list) {
    return *(list.begin() + static_cast<std::ptrdiff_t>(next_below(list.size())));
  }

  /// As `choose_element`, but the result does not depend on the order of `list`. Move order may
  /// differ between releases.
  template <class List>
  constexpr auto choose_order_independent(List list) {
    const auto chosen = list.begin() + static_cast<std::ptrdiff_t>(next_below(list.size()));
    std::nth_element(list.begin(), chosen, list.end());
    return *chosen;
  }

 private:
  std::uint64_t state_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
