// An array for per-square and per-player tables, whose storage depends on its capacity.
#pragma once

#include <anychess/core/config.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Inline storage for `Capacity` elements if `IsInline`. Otherwise it allocates only the `size`
/// elements that it is constructed with.
template <class T, std::size_t Capacity, bool IsInline>
struct SizedArray : std::array<T, Capacity> {
  explicit SizedArray(std::size_t /*size*/) : std::array<T, Capacity>() {}
};

template <class T, std::size_t Capacity>
struct SizedArray<T, Capacity, false> : std::vector<T> {
  explicit SizedArray(std::size_t size) : std::vector<T>(size) {}
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
