// A bitboard of any size.
#pragma once

#include <anychess/board/square.hpp>
#include <anychess/detail/simd/bits.hpp>
#include <anychess/detail/utility/bytes.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A set of square indices in [0, Size). `a - b` is the set difference.
template <unsigned Size>
class SquareSet {
 public:
  using Word = std::uint64_t;
  /// A power of two up to 512 squares, so that the set fills a register exactly.
  static constexpr unsigned word_count =
      Size <= 512 ? std::bit_ceil((Size + 63) / 64) : (Size + 63) / 64;
  using Bits = detail::Bits<word_count>;

  constexpr SquareSet() = default;

  ANYCHESS_INLINE static constexpr SquareSet of(Square square) {
    SquareSet set;
    if constexpr (word_count > 1 && word_count <= 8) set.bits_ = singletons[square];
    else set.bits_.update_word(get_word_index(square), detail::bit_or, get_bit_mask(square));
    return set;
  }

  /// The squares `s` for which bit `bit_index` of `bytes[s]` is set.
  ANYCHESS_INLINE static SquareSet from_byte_bits(const void* bytes, unsigned bit_index) {
    detail::Words<word_count> words{};
    for (Square first = 0; first < Size; first += 8) {
      const Word eight_bytes = detail::load_little_endian(static_cast<const char*>(bytes) + first,
                                                          std::min(8U, Size - first));
      // The multiplication gathers the lowest bit of each byte into the top byte.
      words[first / 64] |=
          (eight_bytes >> bit_index & 0x0101010101010101) * 0x0102040810204080 >> 56 << first % 64;
    }
    return SquareSet(Bits::generate_words([&](std::size_t i) { return words[i]; }));
  }

  ANYCHESS_INLINE static constexpr SquareSet all() { return SquareSet(all_bits); }

  ANYCHESS_INLINE constexpr bool contains(Square square) const {
    return (bits_[get_word_index(square)] >> square % 64 & 1) != 0;
  }
  ANYCHESS_INLINE constexpr bool any() const { return bits_.any(); }
  ANYCHESS_INLINE constexpr bool empty() const { return !any(); }

  ANYCHESS_INLINE constexpr bool has_multiple() const {
    constexpr auto clear_lsb = [](auto a, auto b) ANYCHESS_INLINE { return a & (b - 1); };
    const Word nonzero_words = word_count == 1 ? 0 : bits_.get_nonzero_word_mask();
    return bits_.combine(clear_lsb, bits_).any() || clear_lsb(nonzero_words, nonzero_words) != 0;
  }

  ANYCHESS_INLINE constexpr unsigned size() const {
    int count = 0;
    for (unsigned i = 0; i < word_count; ++i) count += std::popcount(bits_[i]);
    return static_cast<unsigned>(count);
  }

  /// The lowest square. Requires a non-empty set.
  ANYCHESS_INLINE constexpr Square get_lsb() const {
    if constexpr (word_count <= 2) {
      return word_count == 1 || bits_[0] != 0 ? get_lsb_index(bits_[0])
                                              : 64 + get_lsb_index(bits_[word_count - 1]);
    } else {
      const unsigned i = get_lsb_index(bits_.get_nonzero_word_mask() | Word{1} << (word_count - 1));
      return i * 64 + get_lsb_index(bits_[i]);
    }
  }

  ANYCHESS_INLINE constexpr void insert(Square square) { update(detail::bit_or, square); }
  ANYCHESS_INLINE constexpr void erase(Square square) { update(detail::bit_and_not, square); }
  ANYCHESS_INLINE constexpr void flip(Square square) { update(detail::bit_xor, square); }

  /// Adds `Offset` to each square. The caller must mask out the squares that would cross an edge.
  template <int Offset>
  ANYCHESS_INLINE SquareSet shifted(std::integral_constant<int, Offset> /*offset*/) const {
    return SquareSet(bits_.template shifted<Offset>());
  }

  /// As above, for a `Size` that is a power of two. A square that leaves one end enters at the
  /// other.
  ANYCHESS_INLINE SquareSet shifted(int offset) const { return SquareSet(bits_.rotated(offset)); }

  /// Visits the squares in ascending order.
  template <class Visit>
  ANYCHESS_INLINE constexpr void for_each(Visit visit) const {
    if constexpr (word_count == 1) {
      for (Word word = bits_[0]; word != 0; word &= word - 1) visit(get_lsb_index(word));
    } else if constexpr (word_count == 2) {
      // A single loop over both words has only one exit branch to mispredict.
      for (Word low = bits_[0], high = bits_[1]; (low | high) != 0;) {
        const bool is_in_high = low == 0;
        visit(get_lsb_index(is_in_high ? high : low) + (is_in_high ? 64 : 0));
        high &= high - is_in_high;
        low &= low - 1;
      }
    } else {
      if (word_count > 8 && empty()) return;
      for (Word nonzero_words = bits_.get_nonzero_word_mask(); nonzero_words != 0;
           nonzero_words &= nonzero_words - 1) {
        const unsigned i = get_lsb_index(nonzero_words);
        Word word = bits_[i];
        do visit(i * 64 + get_lsb_index(word));
        while ((word &= word - 1) != 0);
      }
    }
  }

  /// The underlying words, for the kernels.
  ANYCHESS_INLINE constexpr const Bits& bits() const { return bits_; }

  ANYCHESS_INLINE friend constexpr SquareSet operator&(const SquareSet& a, const SquareSet& b) {
    return SquareSet(detail::bit_and, a, b);
  }
  ANYCHESS_INLINE friend constexpr SquareSet operator|(const SquareSet& a, const SquareSet& b) {
    return SquareSet(detail::bit_or, a, b);
  }
  ANYCHESS_INLINE friend constexpr SquareSet operator^(const SquareSet& a, const SquareSet& b) {
    return SquareSet(detail::bit_xor, a, b);
  }
  ANYCHESS_INLINE friend constexpr SquareSet operator-(const SquareSet& a, const SquareSet& b) {
    return SquareSet(detail::bit_and_not, a, b);
  }
  ANYCHESS_INLINE friend constexpr bool operator==(const SquareSet& a, const SquareSet& b) {
    return (a ^ b).empty();
  }
  ANYCHESS_INLINE constexpr SquareSet& operator&=(const SquareSet& other) {
    return bits_.update(detail::bit_and, other.bits_), *this;
  }
  ANYCHESS_INLINE constexpr SquareSet& operator|=(const SquareSet& other) {
    return bits_.update(detail::bit_or, other.bits_), *this;
  }
  ANYCHESS_INLINE constexpr SquareSet& operator^=(const SquareSet& other) {
    return bits_.update(detail::bit_xor, other.bits_), *this;
  }
  ANYCHESS_INLINE constexpr SquareSet& operator-=(const SquareSet& other) {
    return bits_.update(detail::bit_and_not, other.bits_), *this;
  }

  class Iterator;
  constexpr Iterator begin() const { return Iterator(*this); }
  constexpr Iterator end() const { return Iterator(); }

 private:
  ANYCHESS_INLINE constexpr explicit SquareSet(const Bits& words) : bits_(words) {}

  /// Initialising the member directly avoids a copy of a large set.
  template <class Operation>
  ANYCHESS_INLINE constexpr SquareSet(Operation operation, const SquareSet& a, const SquareSet& b)
      : bits_(a.bits_.combine(operation, b.bits_)) {}

  static constexpr unsigned get_word_index(Square square) {
    return word_count == 1 ? 0 : square / 64;
  }
  static constexpr Word get_bit_mask(Square square) { return Word{1} << square % 64; }
  static constexpr Square get_lsb_index(Word word) {
    return static_cast<Square>(std::countr_zero(word));
  }

  /// A small set is rewritten whole: a vector load after a scalar store to the same memory would
  /// stall on store forwarding.
  template <class Operation>
  ANYCHESS_INLINE constexpr void update(Operation operation, Square square) {
    if constexpr (detail::is_vectorized<word_count>)
      bits_ = bits_.combine(operation, of(square).bits_);
    else bits_.update_word(get_word_index(square), operation, get_bit_mask(square));
  }

  static constexpr auto singletons = [] {
    std::array<Bits, word_count <= 8 ? Size : 0> table{};
    for (Square square = 0; square < table.size(); ++square)
      table[square].update_word(square / 64, detail::bit_or, Word{1} << square % 64);
    return table;
  }();

  static constexpr Bits all_bits = [] {
    detail::Words<word_count> words{};
    for (Square square = 0; square < Size; ++square) words[square / 64] |= Word{1} << square % 64;
    return Bits::generate_words([&](std::size_t i) { return words[i]; });
  }();

  Bits bits_;
};

template <unsigned Size>
class SquareSet<Size>::Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = Square;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = Square;

  constexpr Iterator() = default;
  constexpr explicit Iterator(const SquareSet& set) : remaining_(set) {}

  constexpr Square operator*() const { return remaining_.get_lsb(); }
  constexpr Iterator& operator++() {
    remaining_.flip(remaining_.get_lsb());
    return *this;
  }
  constexpr Iterator operator++(int) {
    const Iterator before = *this;
    ++*this;
    return before;
  }
  constexpr bool operator==(const Iterator&) const = default;

 private:
  SquareSet remaining_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
