// Parses a decimal integer that fills a whole string.
#pragma once

#include <anychess/core/config.hpp>

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// `nullopt` if `text` has any other character, or if the value is outside the range of `Integer`.
template <std::integral Integer>
std::optional<Integer> parse_integer(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
