// A string builder with no allocation and no bounds checks.
#pragma once

#include <anychess/core/config.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Requires that the text is shorter than `Capacity`.
template <std::size_t Capacity>
class TextBuffer {
 public:
  ANYCHESS_INLINE void push_back(char c) { push_if(true, c); }

  /// Branch-free.
  ANYCHESS_INLINE void push_if(bool condition, char c) {
    const std::size_t size = size_;
    bytes_[size] = static_cast<Byte>(c);
    size_ = size + condition;
  }

  ANYCHESS_INLINE void append(std::string_view text) {
    for (const char c : text) push_back(c);
  }

  ANYCHESS_INLINE void append_number(std::uint32_t number) {
    if (number >= 100) [[unlikely]]
      return append_long_number(number);
    push_if(number >= 10, static_cast<char>('0' + number / 10));
    push_back(static_cast<char>('0' + number % 10));
  }

  std::size_t size() const { return size_; }
  std::string_view view() const { return {reinterpret_cast<const char*>(bytes_.data()), size_}; }
  std::string str() const { return std::string(view()); }

 private:
  /// A store through `char` may alias anything, which would force a reload of `size_` after each
  /// one.
  enum class Byte : unsigned char {};

  ANYCHESS_COLD void append_long_number(std::uint32_t number) { append(std::to_string(number)); }

  std::array<Byte, Capacity> bytes_;
  std::size_t size_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
