// Square sets for boards whose size is known only at run time.
#pragma once

#include <anychess/board/grid.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

using Bitmap = std::vector<std::uint64_t>;

/// Maps each square to a bit. A row holds the files, and as many more axes as fit in one word. Rows
/// are word-aligned, so a step along any further axis moves whole words.
class BitmapLayout {
 public:
  explicit BitmapLayout(const Grid& board) : extents_(board.extents()) {
    const unsigned dimensions = std::min(board.dimensions(), max_axes);
    do {
      strides_[row_axis_count_] = row_bit_count_;
      row_bit_count_ *= extent(row_axis_count_++);
    } while (row_axis_count_ < dimensions && row_bit_count_ * extent(row_axis_count_) <= 64);
    word_count_ = row_word_count_ = (row_bit_count_ + 63) / 64;
    for (unsigned axis = row_axis_count_; axis < dimensions; ++axis) {
      strides_[axis] = word_count_;
      word_count_ *= extent(axis);
    }
    for (unsigned axis = 0; axis < row_axis_count_ && row_word_count_ == 1; ++axis)
      for (std::size_t bit = 0; bit < row_bit_count_; bit += strides_[axis] * extent(axis))
        line_starts_[axis] |= std::uint64_t{1} << bit;
  }

  std::size_t get_word_count() const { return word_count_; }

  std::size_t get_bit_index(Square square) const {
    return square / row_bit_count_ * row_word_count_ * 64 + square % row_bit_count_;
  }

  void insert(Bitmap& set, Square square) const {
    const std::size_t bit = get_bit_index(square);
    set[bit / 64] |= std::uint64_t{1} << bit % 64;
  }

  bool contains(const Bitmap& set, Square square) const {
    const std::size_t bit = get_bit_index(square);
    return (set[bit / 64] >> bit % 64 & 1) != 0;
  }

  template <class Visit>
  void for_each(const Bitmap& set, Visit visit) const {
    for (std::size_t word = 0; word < word_count_; ++word) {
      if (set[word] == 0) continue;
      const std::size_t first =
          word / row_word_count_ * row_bit_count_ + word % row_word_count_ * 64;
      for (std::uint64_t bits = set[word]; bits != 0; bits &= bits - 1)
        visit(static_cast<Square>(first + static_cast<unsigned>(std::countr_zero(bits))));
    }
  }

  /// Adds the squares of `from` to `to`, shifted along `axis` by a `distance` less than its extent.
  /// Squares that cross the edge are discarded.
  void add_shifted(const Bitmap& from, unsigned axis, int distance, Bitmap& to) const {
    const std::size_t shift = static_cast<unsigned>(std::abs(distance)) * strides_[axis];
    const std::size_t line = extent(axis) * strides_[axis];
    if (distance == 0) add_words(from.data(), to.data(), word_count_);
    else if (axis >= row_axis_count_) add_shifted_rows(from, to, line, shift, distance > 0);
    else if (row_word_count_ > 1) add_shifted_in_long_rows(from, to, shift, distance > 0);
    else {
      const std::uint64_t source_mask =
          line_starts_[axis] * ((std::uint64_t{1} << (line - shift)) - 1);
      add_shifted_in_words(from.data(), to.data(), word_count_, source_mask, shift, distance > 0);
    }
  }

 private:
  using Word = std::uint64_t;

  std::size_t extent(unsigned axis) const { return static_cast<unsigned>(extents_[axis]); }

  static void add_words(const Word* __restrict from, Word* __restrict to, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) to[i] |= from[i];
  }

  static void add_shifted_in_words(const Word* __restrict from, Word* __restrict to,
                                   std::size_t count, Word source_mask, std::size_t shift,
                                   bool is_upward) {
    if (is_upward)
      for (std::size_t i = 0; i < count; ++i) to[i] |= (from[i] & source_mask) << shift;
    else
      for (std::size_t i = 0; i < count; ++i) to[i] |= from[i] >> shift & source_mask;
  }

  void add_shifted_rows(const Bitmap& from, Bitmap& to, std::size_t line, std::size_t shift,
                        bool is_upward) const {
    const Word* const source = from.data() + (is_upward ? 0 : shift);
    Word* const target = to.data() + (is_upward ? shift : 0);
    for (std::size_t first = 0, last = word_count_; first < last; first += line)
      add_words(source + first, target + first, line - shift);
  }

  void add_shifted_in_long_rows(const Bitmap& from, Bitmap& to, std::size_t shift,
                                bool is_upward) const {
    const std::size_t word_shift = shift / 64;
    const std::size_t bit_shift = shift % 64;
    for (std::size_t first = 0; first < word_count_; first += row_word_count_) {
      const std::size_t last = first + row_word_count_ - 1;
      Word carry = 0;
      for (std::size_t i = 0; i + word_shift < row_word_count_; ++i) {
        const Word word = from[is_upward ? first + i : last - i];
        to[is_upward ? first + i + word_shift : last - i - word_shift] |=
            carry | (is_upward ? word << bit_shift : word >> bit_shift);
        carry = is_upward ? word >> 1 >> (63 - bit_shift) : word << 1 << (63 - bit_shift);
      }
      to[last] &= ~Word{0} >> (row_word_count_ * 64 - row_bit_count_);
    }
  }

  Vector extents_;
  unsigned row_axis_count_ = 0;
  std::size_t row_bit_count_ = 1;
  std::size_t row_word_count_ = 1;
  std::size_t word_count_ = 1;
  /// In bits for the axes of a row, and in words for the rest.
  std::array<std::size_t, max_axes> strides_{};
  /// For each axis of a row, the first bit of each run in which it takes all its values.
  std::array<Word, max_axes> line_starts_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
