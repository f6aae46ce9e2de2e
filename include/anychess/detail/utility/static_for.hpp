// Compile-time loops and conditional data members.
#pragma once

#include <anychess/core/config.hpp>

#include <type_traits>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// An `unsigned` whose value is part of its type. Bitwise operators preserve that.
template <unsigned Value>
struct Constant : std::integral_constant<unsigned, Value> {
  constexpr Constant<~Value> operator~() const { return {}; }
};

template <unsigned First, unsigned Second>
constexpr Constant<(First & Second)> operator&(Constant<First> /*first*/,
                                               Constant<Second> /*second*/) {
  return {};
}

template <unsigned First, unsigned Second>
constexpr Constant<(First | Second)> operator|(Constant<First> /*first*/,
                                               Constant<Second> /*second*/) {
  return {};
}

template <class Body, unsigned... Index>
ANYCHESS_INLINE constexpr void static_for(Body& body, std::integer_sequence<unsigned, Index...>) {
  (body(Constant<Index>{}), ...);
}

/// Calls `body` with the constants 0 to `Count - 1`.
template <unsigned Count, class Body>
ANYCHESS_INLINE constexpr void static_for(Body body) {
  static_for(body, std::make_integer_sequence<unsigned, Count>{});
}

/// Calls `body` with the constant that equals `value`, which must be less than `Count`.
template <unsigned Count, class Body>
ANYCHESS_INLINE constexpr void static_switch(unsigned value, Body body) {
  if constexpr (Count == 1) body(Constant<0>{});
  else if (value == Count - 1) body(Constant<Count - 1>{});
  else static_switch<Count - 1>(value, body);
}

template <class>
struct Empty {
  constexpr bool operator==(const Empty&) const = default;
};

/// `T` if `IsPresent`. Otherwise an empty type, which takes no space as a `[[no_unique_address]]`
/// member.
template <bool IsPresent, class T>
using ConditionalMember = std::conditional_t<IsPresent, T, Empty<T>>;

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
