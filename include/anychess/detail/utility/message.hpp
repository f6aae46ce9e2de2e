// Composes error messages without allocating, at run time or for a `static_assert`.
#pragma once

#include <anychess/core/config.hpp>

#include <charconv>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <string_view>
#include <type_traits>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Text past the capacity is truncated, and bytes that are not printable ASCII become '?'. The
/// members are public so that it can be a template argument.
struct Message {
  static constexpr std::size_t capacity = 255;

  char text[capacity + 1]{};
  std::size_t length = 0;

  constexpr const char* data() const { return text; }
  constexpr std::size_t size() const { return length; }
  constexpr bool empty() const { return length == 0; }
  constexpr std::string_view view() const { return {text, length}; }

  constexpr void append(char c) {
    if (length < capacity) text[length++] = c >= ' ' && c < '\x7f' ? c : '?';
  }
  constexpr void append(std::string_view part) {
    for (const char c : part) append(c);
  }
  template <class Text>
    requires requires(const Text& part) { part.view(); }
  constexpr void append(const Text& part) {
    append(part.view());
  }
  template <std::integral Number>
  constexpr void append(Number number) {
    char digits[24]{};
    append(std::string_view(digits, std::to_chars(digits, std::end(digits), +number).ptr));
  }
};

template <class... Part>
constexpr Message make_message(const Part&... parts) {
  Message message;
  (message.append(parts), ...);
  return message;
}

/// `input` in single quotes, truncated to 32 bytes.
constexpr Message quote(std::string_view input) {
  constexpr std::size_t max_length = 32;
  return make_message('\'', input.substr(0, max_length), input.size() > max_length ? "...'" : "'");
}

/// Fails to compile with `Error` as the message, unless it is empty. GCC and Clang accept C++26's
/// computed `static_assert` messages as an extension.
template <Message Error>
constexpr bool assert_no_error() {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wc++26-extensions"
  static_assert(Error.empty(), Error);
#pragma GCC diagnostic pop
  return true;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
