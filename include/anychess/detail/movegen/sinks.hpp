// The consumers of generated moves, which count, match or list them. Moves arrive in bulk, as a
// pattern and a set of destinations, so that a sink can process them in a few instructions.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/simd/kernels.hpp>
#include <anychess/rules/move.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// With `StopsAtFirst`, the count only tells whether there is a move, and the generator may stop at
/// one.
template <bool StopsAtFirst>
struct CountingSink {
  static constexpr bool is_count_only = true;

  std::size_t count = 0;

  ANYCHESS_INLINE bool is_done() const { return StopsAtFirst && count != 0; }
  ANYCHESS_INLINE void reserve(std::size_t /*move_count*/) {}
  ANYCHESS_INLINE void reserve_extra(std::size_t /*move_count*/) {}
  ANYCHESS_INLINE void add(Move /*move*/) { ++count; }
  ANYCHESS_INLINE void add_if(bool condition, Move /*move*/) { count += condition; }

  template <unsigned MaxCount, class Squares>
  ANYCHESS_INLINE void add_all(Move /*pattern*/, const Squares& targets, KernelSet /*kernels*/) {
    add_set(targets);
  }

  template <unsigned MaxCount, class Squares>
  ANYCHESS_INLINE void add_setwise(Move /*pattern*/, int /*offset*/, const Squares& targets,
                                   KernelSet /*kernels*/) {
    add_set(targets);
  }

  template <unsigned MaxCount, unsigned Size>
  ANYCHESS_INLINE void add_row(Move /*pattern*/, const SquareRow<Size>& /*squares*/,
                               std::uint32_t lane_mask, KernelSet /*kernels*/) {
    count += StopsAtFirst ? lane_mask : static_cast<unsigned>(std::popcount(lane_mask));
  }

  template <class Squares>
  ANYCHESS_INLINE void add_set(const Squares& targets) {
    count += StopsAtFirst ? targets.any() : targets.size();
  }
};

/// Stores a move whose bits under `mask` equal those of `expected`.
struct MatchingSink {
  Move expected;
  std::uint32_t mask;
  Move match{};

  ANYCHESS_INLINE bool is_done() const { return match != Move{}; }
  ANYCHESS_INLINE void reserve_extra(std::size_t /*move_count*/) {}

  ANYCHESS_INLINE void add(Move move) {
    if (((move.bits() ^ expected.bits()) & mask) == 0 && move.dropped() == expected.dropped())
      match = move;
  }

  template <unsigned MaxCount, class Squares>
  ANYCHESS_INLINE void add_all(Move pattern, const Squares& targets, KernelSet /*kernels*/) {
    if (targets.contains(expected.to())) add(Move::from_bits(pattern.bits() | expected.to()));
  }
};

/// Appends to a list that has `reserve(end, move_count)`. Call `finish` after the last move.
template <class List>
class ListSink {
 public:
  static constexpr bool is_count_only = false;

  /// The list then has capacity for the generator's moves under `rules`.
  template <class R>
  ANYCHESS_INLINE ListSink(List& list, [[maybe_unused]] const R& rules)
      : list_(&list), end_(list.end()) {
    if constexpr (!R::is_static && List::has_fixed_capacity) reserve_extra(rules.max_move_count);
  }
  /// For moves whose capacity the caller reserves with `reserve_extra`.
  ANYCHESS_INLINE explicit ListSink(List& list) : list_(&list), end_(list.end()) {}

  ANYCHESS_INLINE void finish() const { list_->truncate(end_); }

  ANYCHESS_INLINE bool is_done() const { return false; }
  /// Reserves capacity for `move_count` calls of `add_if`.
  ANYCHESS_INLINE void reserve([[maybe_unused]] std::size_t move_count) {
    if constexpr (!List::has_fixed_capacity) reserve_extra(move_count);
  }
  /// Reserves capacity for hook moves, which follow the generator's.
  ANYCHESS_INLINE void reserve_extra(std::size_t move_count) {
    end_ = list_->reserve(end_, move_count + write_padding);
  }

  ANYCHESS_INLINE void add(Move move) {
    reserve(1);
    add_if(true, move);
  }

  ANYCHESS_INLINE void add_if(bool condition, Move move) {
    *end_ = move;
    end_ += condition;
  }

  /// Adds `pattern`, whose destination is square 0, for each of at most `MaxCount` `targets`.
  template <unsigned MaxCount, class Squares>
  ANYCHESS_INLINE void add_all(Move pattern, const Squares& targets, KernelSet kernels) {
    write<MaxCount, Move(0, 1).bits()>(pattern.bits(), targets, kernels);
  }

  /// As `add_all`, but each origin is the target minus `offset`. The origin of `pattern` is square
  /// 0.
  template <unsigned MaxCount, class Squares>
  ANYCHESS_INLINE void add_setwise(Move pattern, int offset, const Squares& targets,
                                   KernelSet kernels) {
    write<MaxCount, Move(1, 1).bits()>(
        pattern.bits() - Move(1, 0).bits() * static_cast<std::uint32_t>(offset), targets, kernels);
  }

  /// Adds `pattern` for each element of `squares` whose bit is set in `lane_mask`.
  template <unsigned MaxCount, unsigned Size>
  ANYCHESS_INLINE void add_row(Move pattern, const SquareRow<Size>& squares,
                               std::uint32_t lane_mask, KernelSet kernels) {
    end_ = write_row<MaxCount, Size>(kernels, end_, pattern.bits(), squares, lane_mask);
  }

  /// Adds those of `moves` whose bits are set in `lane_mask`.
  template <class Row>
  ANYCHESS_INLINE void add_packed(const Row& moves, std::uint64_t lane_mask) {
    end_ = write_packed(end_, moves, lane_mask);
  }

 private:
  /// Writes `base + Scale * square` for each square.
  template <unsigned MaxCount, std::uint32_t Scale, class Squares>
  ANYCHESS_INLINE void write(std::uint32_t base, const Squares& squares, KernelSet kernels) {
    reserve(squares.size());
    end_ = write_set<MaxCount, Scale>(kernels, end_, base, squares);
  }

  List* list_;
  Move* end_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
