// A fixed-capacity vector for constant expressions.
#pragma once

#include <anychess/core/config.hpp>

#include <algorithm>
#include <array>
#include <initializer_list>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Elements past the capacity are discarded and `has_overflowed()` becomes true, so that validation
/// can reject a definition with a message instead of an out-of-bounds access.
template <class T, unsigned Capacity>
class StaticVector {
 public:
  static constexpr unsigned capacity = Capacity;

  constexpr StaticVector() = default;
  constexpr StaticVector(std::initializer_list<T> elements) {
    for (const T& element : elements) push_back(element);
  }

  constexpr void push_back(const T& element) {
    if (size_ == Capacity) has_overflowed_ = true;
    else elements_[size_++] = element;
  }

  constexpr void append(const StaticVector& other) {
    for (const T& element : other) push_back(element);
    has_overflowed_ |= other.has_overflowed_;
  }

  constexpr unsigned size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr bool has_overflowed() const { return has_overflowed_; }

  constexpr auto& operator[](this auto&& self, unsigned index) { return self.elements_[index]; }
  constexpr auto* begin(this auto&& self) { return self.elements_.data(); }
  constexpr auto* end(this auto&& self) { return self.elements_.data() + self.size_; }

  constexpr bool operator==(const StaticVector& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }

 private:
  std::array<T, Capacity> elements_{};
  unsigned size_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
