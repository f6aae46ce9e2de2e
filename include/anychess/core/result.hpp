// The return type of every call that can fail.
#pragma once

#include <anychess/core/error.hpp>

#include <expected>
#include <optional>
#include <type_traits>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A `std::expected<T, Error>` that converts implicitly from `Error`. `*` and `->` require a value,
/// and `error()` requires an error.
template <class T = void>
class [[nodiscard]] Result : public std::expected<T, Error> {
  using Expected = std::expected<T, Error>;

 public:
  constexpr Result()
    requires std::is_void_v<T>
  = default;
  template <class Value = T>
    requires std::is_convertible_v<Value, T> &&
             (!std::is_base_of_v<Expected, std::remove_cvref_t<Value>>)
  constexpr Result(Value&& value) : Expected(std::in_place, std::forward<Value>(value)) {}
  template <class... Argument>
  constexpr explicit Result(std::in_place_t tag, Argument&&... arguments)
      : Expected(tag, std::forward<Argument>(arguments)...) {}
  constexpr Result(const Error& failure) : Expected(std::unexpect, failure) {}
  constexpr Result(Expected other) : Expected(std::move(other)) {}

  /// A temporary returns its value by value, so that a reference bound to it does not dangle.
  template <class Self>
    requires(!std::is_void_v<T>)
  constexpr decltype(auto) operator*(this Self&& self) {
    if constexpr (std::is_lvalue_reference_v<Self>) return self.Expected::operator*();
    else return T(std::move(self.Expected::operator*()));
  }

  /// A temporary returns its error by value.
  template <class Self>
  constexpr decltype(auto) error(this Self&& self) {
    if constexpr (std::is_lvalue_reference_v<Self>) return self.Expected::error();
    else return Error(self.Expected::error());
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
