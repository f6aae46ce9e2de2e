// A move list with capacity for any position.
#pragma once

#include <anychess/detail/movegen/sinks.hpp>
#include <anychess/detail/rules/movement_groups.hpp>
#include <anychess/detail/utility/static_for.hpp>
#include <anychess/rules/move.hpp>
#include <anychess/rules/variant.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The bound of dynamic rules is tested once for each list, and few exceed this capacity.
template <class V>
constexpr std::size_t compute_inline_capacity() {
  using R = RulesOf<V>;
  if constexpr (V::capacity.square_count > 512) return 2048;
  else if constexpr (!R::is_static) return 40 * V::capacity.square_count;
  else
    return R::max_move_count +
           (has_handler<V, EventType::generate> ? R::kind_count * R::square_count : 0) +
           (has_handler<V, EventType::amend> ? 16 * R::square_count : 0);
}

/// Replaces a new `list` with another, and returns it. In C++26, GCC fills each local variable,
/// even one that a call initialises, and that takes as long as listing the moves. Ending the
/// lifetime makes the fill a dead store. Without `assume_aligned`, GCC drops that fact for a return
/// slot before it inlines the function.
template <class List>
ANYCHESS_ALWAYS_INLINE inline List& reconstruct_list(List& list) {
  List* const address = std::assume_aligned<alignof(List)>(&list);
  std::destroy_at(address);
  return *::new (address) List;
}

}  // namespace detail

/// On boards of up to 512 squares the moves are stored inline, with no allocation. Their order is
/// unspecified, but is the same on every platform.
template <class V>
class MoveList {
 public:
  using value_type = Move;

  // NOLINTNEXTLINE(modernize-use-equals-default): `MoveList{}` must not clear the whole buffer.
  MoveList() {}
  MoveList(const MoveList& other) { assign(other); }
  MoveList& operator=(const MoveList& other) {
    if (this != &other) assign(other);
    return *this;
  }
  ~MoveList() = default;

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  ANYCHESS_INLINE auto* begin(this auto&& self) {
    if constexpr (can_grow)
      if (self.heap_.moves)
        return static_cast<decltype(self.inline_.data())>(self.heap_.moves.get());
    return self.inline_.data();
  }
  ANYCHESS_INLINE auto* end(this auto&& self) { return self.begin() + self.size_; }
  Move operator[](std::size_t index) const { return begin()[index]; }
  Move& operator[](std::size_t index) { return begin()[index]; }
  bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }

  /// Removes the moves that satisfy `predicate`, and preserves the order of the others.
  template <class Predicate>
  void erase_if(Predicate predicate) {
    Move* output = begin();
    for (const Move move : *this) {
      *output = move;
      output += predicate(move) ? 0 : 1;
    }
    truncate(output);
  }

 private:
  friend class detail::ListSink<MoveList>;

  /// Unlike a `std::vector`, it is not cleared when it is allocated.
  struct HeapBuffer {
    std::unique_ptr<Move[]> moves;
    std::size_t capacity = 0;
  };

  static constexpr bool has_fixed_capacity = V::capacity.square_count <= 512;
  static constexpr bool can_grow = !has_fixed_capacity || !RulesOf<V>::is_static ||
                                   detail::has_handler<V, detail::EventType::generate> ||
                                   detail::has_handler<V, detail::EventType::amend>;
  static constexpr std::size_t inline_capacity =
      detail::compute_inline_capacity<V>() + detail::write_padding;

  ANYCHESS_INLINE void truncate(const Move* new_end) {
    size_ = static_cast<std::size_t>(new_end - begin());
  }

  /// Reserves capacity for `extra_count` moves after `last`. Returns `last`, relocated if the list
  /// grew.
  ANYCHESS_INLINE Move* reserve(Move* last, [[maybe_unused]] std::size_t extra_count) {
    if constexpr (can_grow) {
      const auto used_count = static_cast<std::size_t>(last - begin());
      if (used_count + extra_count > std::max(inline_capacity, heap_.capacity))
        return grow(used_count, extra_count);
    }
    return last;
  }

  ANYCHESS_NOINLINE Move* grow(std::size_t used_count, std::size_t extra_count) {
    const std::size_t capacity = 2 * (used_count + extra_count);
    auto larger = std::make_unique_for_overwrite<Move[]>(capacity);
    std::copy_n(begin(), used_count, larger.get());
    heap_ = {std::move(larger), capacity};
    return begin() + used_count;
  }

  void assign(const MoveList& other) {
    std::copy(other.begin(), other.end(), reserve(begin(), other.size_));
    size_ = other.size_;
  }

  // Vector stores that cross a page boundary are very slow. This keeps the first 128 moves in one
  // page.
  alignas(512) std::array<Move, inline_capacity> inline_;
  std::size_t size_ = 0;
  [[no_unique_address]] detail::ConditionalMember<can_grow, HeapBuffer> heap_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
