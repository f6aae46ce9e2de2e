// The storage of a square set: an array of 64-bit words, held in vector registers if it has at most
// eight.
#pragma once

#include <anychess/detail/simd/lanes.hpp>
#include <anychess/detail/utility/static_for.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// Precedes a loop whose iterations are independent.
#if defined(__clang__)
#define ANYCHESS_VECTORIZE
#else
#define ANYCHESS_VECTORIZE _Pragma("GCC ivdep") _Pragma("GCC unroll 4")
#endif

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A `Count` of at most 8 is a power of two.
template <std::size_t Count>
inline constexpr bool is_vectorized = ANYCHESS_VECTOR_BITS != 0 && Count >= 2 && Count <= 8;

/// GCC copies an array of words through scalar registers, which Clang avoids.
template <std::size_t Count>
#if defined(__clang__)
inline constexpr bool is_stored_as_vectors = false;
#else
inline constexpr bool is_stored_as_vectors = is_vectorized<Count>;
#endif

/// A vector's natural alignment would add padding to positions and hooks. Template argument
/// deduction restores that alignment, so never bind a reference parameter to an object of this
/// type.
template <std::size_t Count>
struct UnalignedVectorOf {
  using Type [[gnu::vector_size(Count * 8), gnu::aligned(8)]] = std::uint64_t;
};

template <>
struct UnalignedVectorOf<1> {
  using Type = std::uint64_t;
};

template <std::size_t Count>
class Bits {
  static constexpr std::size_t lane_count =
      is_vectorized<Count> ? std::min(Count, max_lane_count) : 1;
  static constexpr unsigned vector_count = Count / lane_count;
  static constexpr std::size_t element_word_count = is_stored_as_vectors<Count> ? lane_count : 1;
  using Vector = Lanes<lane_count>;

 public:
  constexpr Bits() : data_{} {}

  /// Word `i` is `get_word(i)`.
  template <class GetWord>
  ANYCHESS_INLINE static constexpr Bits generate_words(GetWord get_word) {
    return Bits(get_word, std::make_index_sequence<Count>());
  }

  ANYCHESS_INLINE constexpr std::uint64_t operator[](std::size_t index) const {
    if constexpr (!is_stored_as_vectors<Count>) return data_[index];
    else if constexpr (vector_count == 1) return data_[0][index];
    else if consteval {
      return data_[index / lane_count][index % lane_count];
    } else {
      return load_lanes<1>(data_, index);
    }
  }

  /// Replaces word `index` with `operation(word, other)`.
  template <class Operation>
  ANYCHESS_INLINE constexpr void update_word(std::size_t index, Operation operation,
                                             std::uint64_t other) {
    if constexpr (is_stored_as_vectors<Count>)
      *this = generate_words(
          [&](std::size_t i) { return i == index ? operation((*this)[i], other) : (*this)[i]; });
    else data_[index] = operation(data_[index], other);
  }

  /// Applies `operation` to each pair of words.
  template <class Operation>
  ANYCHESS_INLINE constexpr Bits combine(Operation operation, const Bits& other) const {
    if constexpr (is_vectorized<Count>) {
      if consteval {
        return generate_words([&](std::size_t i) { return operation((*this)[i], other[i]); });
      }
      return generate_vectors([&](auto i) ANYCHESS_INLINE {
        return operation(get_vector<i>(), other.get_vector<i>());
      });
    } else {
      Bits result{Uninitialized()};
      // It is vectorised for the target of its caller.
      ANYCHESS_VECTORIZE
      for (std::size_t i = 0; i < Count; ++i) result.data_[i] = operation(data_[i], other.data_[i]);
      return result;
    }
  }

  /// As `*this = combine(operation, other)`, without a copy of a long array.
  template <class Operation>
  ANYCHESS_INLINE constexpr void update(Operation operation, const Bits& other) {
    if constexpr (is_vectorized<Count>) {
      *this = combine(operation, other);
    } else {
      ANYCHESS_VECTORIZE
      for (std::size_t i = 0; i < Count; ++i) data_[i] = operation(data_[i], other.data_[i]);
    }
  }

  ANYCHESS_INLINE constexpr bool any() const {
    if constexpr (is_vectorized<Count>) {
      if !consteval {
        Vector all_bits{};
        static_for<vector_count>([&](auto i) ANYCHESS_INLINE { all_bits |= get_vector<i>(); });
        return is_nonzero(all_bits);
      }
    }
    std::uint64_t bits = 0;
    ANYCHESS_VECTORIZE
    for (std::size_t i = 0; i < Count; ++i) bits |= (*this)[i];
    return bits != 0;
  }

  /// Bit `i` is set if word `i` is not zero.
  ANYCHESS_INLINE constexpr std::uint64_t get_nonzero_word_mask() const {
    std::uint64_t mask = 0;
    std::size_t first = 0;
    if !consteval {
      if constexpr (is_vectorized<Count> && vector_count == 1) {
        return get_nonzero_lane_mask(get_vector<0>());
      } else if constexpr (is_vectorized<Count>) {
        static_for<vector_count / 2>([&](auto i) ANYCHESS_INLINE {
          mask |= get_nonzero_lane_mask(get_vector<2 * i>(), get_vector<2 * i + 1>())
                  << 2 * i * lane_count;
        });
        return mask;
      } else if constexpr (ANYCHESS_VECTOR_BITS != 0 && Count > 8) {
        for (; first + 2 * max_lane_count <= Count; first += 2 * max_lane_count)
          mask |= get_nonzero_lane_mask(load_lanes<max_lane_count>(data_, first),
                                        load_lanes<max_lane_count>(data_, first + max_lane_count))
                  << first;
      }
    }
    for (std::size_t i = first; i < Count; ++i) mask |= std::uint64_t{(*this)[i] != 0} << i;
    return mask;
  }

  /// Shifts left by `Offset` bits, or right if it is negative.
  template <int Offset>
  ANYCHESS_INLINE Bits shifted() const {
    constexpr int word_shift = Offset >> 6;
    constexpr int bit_shift = Offset & 63;
    if constexpr (is_vectorized<Count>) {
      return generate_vectors([&](auto i) ANYCHESS_INLINE {
        constexpr int first = int{i * lane_count} - word_shift;
        constexpr auto lanes = std::make_index_sequence<lane_count>();
        return get_words<first>(lanes) << bit_shift |
               get_words<first - 1>(lanes) >> (63 - bit_shift) >> 1;
      });
    } else {
      const auto word = [this](int i) ANYCHESS_INLINE {
        return i >= 0 && i < int{Count} ? data_[static_cast<unsigned>(i)] : 0;
      };
      Bits result;
      for (int i = 0; i < int{Count}; ++i)
        result.data_[static_cast<unsigned>(i)] =
            word(i - word_shift) << bit_shift | word(i - word_shift - 1) >> (63 - bit_shift) >> 1;
      return result;
    }
  }

  /// Rotates left by `offset` bits, or right if it is negative. Requires that `Count` is a power of
  /// two.
  ANYCHESS_INLINE Bits rotated(int offset) const {
    if constexpr (Count == 1) {
      return generate_words([&](std::size_t) { return std::rotl(data_[0], offset); });
    } else {
      const auto word_shift = static_cast<std::size_t>(offset >> 6);
      const int bit_shift = offset & 63;
      const auto words = std::bit_cast<Words<Count>>(*this);
      return generate_words([&](std::size_t i) ANYCHESS_INLINE {
        return words[(i - word_shift) % Count] << bit_shift |
               words[(i - word_shift - 1) % Count] >> (63 - bit_shift) >> 1;
      });
    }
  }

  /// A vector of `Width` words, repeating cyclically from word `First`, which is a multiple of
  /// `Width`.
  template <std::size_t Width, std::size_t First = 0>
  ANYCHESS_INLINE Lanes<Width> broadcast_words() const {
    if constexpr (is_vectorized<Count> && Width > Count)
      return repeat_lanes<Width>(get_vector<0>());
    else return shuffle_cyclic<First>(std::make_index_sequence<Width>());
  }

  /// For each of `Rows` consecutive sets: `output = (input & ~cleared) | (added & masks)`.
  template <std::size_t Rows, std::size_t First = 0>
  ANYCHESS_INLINE static void update_all(void* output, const void* input, const Bits& cleared,
                                         const Bits& added, const void* masks) {
    if constexpr (First < Rows * Count) {
      constexpr std::size_t width = std::min(max_lane_count, std::bit_floor(Rows * Count - First));
      store_lanes(
          output, First,
          (load_lanes<width>(input, First) & ~cleared.template broadcast_words<width, First>()) |
              (load_lanes<width>(masks, First) & added.template broadcast_words<width, First>()));
      update_all<Rows, First + width>(output, input, cleared, added, masks);
    }
  }

 private:
  template <class GetWord, std::size_t... Index>
  ANYCHESS_INLINE constexpr Bits(GetWord get_word, std::index_sequence<Index...> /*words*/)
      : data_{get_word(Index)...} {}

  struct Uninitialized {};
  ANYCHESS_INLINE constexpr explicit Bits(Uninitialized /*tag*/) {}

  /// It is zero if `Index` is out of range.
  template <int Index>
  ANYCHESS_INLINE Vector get_vector() const {
    if constexpr (Index < 0 || Index >= int{vector_count}) return Vector{};
    else if constexpr (is_stored_as_vectors<Count>) return data_[Index];
    else return load_lanes<lane_count>(data_, Index * lane_count);
  }

  template <class GetVector>
  ANYCHESS_INLINE static Bits generate_vectors(GetVector get_vector) {
    Bits bits;
    static_for<vector_count>([&](auto i) ANYCHESS_INLINE {
      if constexpr (is_stored_as_vectors<Count>) bits.data_[i] = get_vector(i);
      else store_lanes(bits.data_, i * lane_count, get_vector(i));
    });
    return bits;
  }

  /// A vector of the words from `First`. Those that are out of range are zero.
  template <int First, std::size_t... Lane>
  ANYCHESS_INLINE Vector get_words(std::index_sequence<Lane...> /*lanes*/) const {
    constexpr int index = First >> std::countr_zero(lane_count);
    return __builtin_shufflevector(get_vector<index>(), get_vector<index + 1>(),
                                   static_cast<std::size_t>(First) % lane_count + Lane...);
  }

  template <std::size_t First, std::size_t... Lane>
  ANYCHESS_INLINE auto shuffle_cyclic(std::index_sequence<Lane...> /*lanes*/) const {
    if constexpr (is_vectorized<Count> && sizeof...(Lane) > 1) {
      const Vector words = get_vector<First % Count / lane_count>();
      return __builtin_shufflevector(words, words, (First + Lane) % lane_count...);
    } else {
      return Lanes<sizeof...(Lane)>{(*this)[(First + Lane) % Count]...};
    }
  }

  typename UnalignedVectorOf<element_word_count>::Type data_[Count / element_word_count];
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
