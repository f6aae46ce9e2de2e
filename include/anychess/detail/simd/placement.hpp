// The kernel that expands the placement field of a FEN for an 8x8 board, with no loop over its
// characters. It requires `KernelSet::avx2_pext`.
#pragma once

#include <anychess/detail/simd/avx2.hpp>
#include <anychess/rules/piece.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The piece of each character from 0x40 to 0x7f.
using LetterPieces = std::array<Piece, 64>;

template <std::size_t PlaneCount>
struct ExpandedPlacement {
  std::array<Piece, 64> pieces;
  /// For each bit of the piece code, the squares on which it is set.
  Words<PlaneCount> bit_planes;
};

#if ANYCHESS_VECTOR_BITS != 0
namespace avx2 {

ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i match_bytes(__m256i bytes, char value) {
  return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(value));
}

ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline std::uint64_t get_top_bits(__m256i bytes) {
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes));
}

/// The top bits of two vectors, of which the second starts `offset` bytes into the first.
ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline std::uint64_t get_top_bits(__m256i low, __m256i high,
                                                                       std::size_t offset) {
  return get_top_bits(low) | get_top_bits(high) << offset;
}

/// `table[byte - first]` for each byte from `first` to `first + 15`, and 0 for the others.
ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i look_up_bytes(const void* table, __m256i bytes,
                                                                  char first) {
  // Saturation sets the top bit of an index that is out of range.
  return _mm256_shuffle_epi8(
      broadcast_bytes<16>(table),
      _mm256_adds_epu8(bytes ^ _mm256_set1_epi8(first), _mm256_set1_epi8(0x70)));
}

ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i look_up_pieces(const LetterPieces& pieces,
                                                                   __m256i text) {
  return look_up_bytes(pieces.data(), text, 0x40) | look_up_bytes(&pieces[16], text, 0x50) |
         look_up_bytes(&pieces[32], text, 0x60) | look_up_bytes(&pieces[48], text, 0x70);
}

/// Byte `i` is all ones if bit `i` of `bits` is set.
ANYCHESS_INLINE ANYCHESS_TARGET_AVX2 inline __m256i expand_bits(std::uint64_t bits) {
  const __m256i masks = _mm256_set1_epi64x(std::bit_cast<long long>(0x8040201008040201ULL));
  const __m256i bytes = _mm256_shuffle_epi8(
      _mm256_set1_epi32(static_cast<int>(bits)),
      _mm256_setr_epi64x(0, 0x0101010101010101, 0x0202020202020202, 0x0303030303030303));
  return _mm256_cmpeq_epi8(bytes & masks, masks);
}

/// Returns the length of the placement. It is 0 unless `text` has at least 34 bytes, and starts
/// with fewer than 64 letters, single digits and slashes that form a board, and then a space.
template <std::size_t PlaneCount>
ANYCHESS_TARGET_AVX2 inline std::size_t expand_placement(std::string_view text,
                                                         const LetterPieces& letter_pieces,
                                                         ExpandedPlacement<PlaneCount>& result) {
  if (text.size() < 34) return 0;
  // The second vector overlaps the first if the text is short.
  const std::size_t offsets[2]{0, text.size() < 65 ? text.size() - 33 : 32};
  const __m256i bytes[2]{load_vector(text.data()), load_vector(&text[offsets[1]])};
  const auto length = static_cast<std::size_t>(std::countr_zero(
      get_top_bits(match_bytes(bytes[0], ' '), match_bytes(bytes[1], ' '), offsets[1])));
  if (length == 64) return 0;

  // Each character becomes a byte with one high bit for each of its cells. PEXT by those bytes
  // turns a property of the characters into one of the cells.
  static constexpr std::uint8_t digit_cells[16]{0, 0x80, 0xc0, 0xe0, 0xf0, 0xf8, 0xfc, 0xfe, 0xff};
  const __m256i iota = _mm256_setr_epi64x(0x0706050403020100, 0x0f0e0d0c0b0a0908,
                                          0x1716151413121110, 0x1f1e1d1c1b1a1918);
  __m256i codes[2];
  __m256i cells[2];
  __m256i is_not_letter[2];
  __m256i ends_rank[2];
#pragma GCC unroll 2
  for (std::size_t half = 0; half < 2; ++half) {
    const __m256i indices =
        _mm256_add_epi8(iota, _mm256_set1_epi8(static_cast<char>(offsets[half])));
    const __m256i is_used =
        _mm256_cmpgt_epi8(_mm256_set1_epi8(static_cast<char>(length)), indices) &
        _mm256_cmpgt_epi8(indices, _mm256_set1_epi8(half == 0 ? -1 : 31));
    codes[half] = look_up_pieces(letter_pieces, bytes[half]);
    is_not_letter[half] = match_bytes(codes[half], 0);
    cells[half] = is_used & (look_up_bytes(digit_cells, bytes[half], '0') |
                             (~is_not_letter[half] & _mm256_set1_epi8(-0x80)));
    ends_rank[half] =
        match_bytes(load_vector(&text[offsets[half] + 1]), '/') & _mm256_set1_epi8(-0x80);
  }
  std::uint64_t empty_cells = 0;
  std::uint64_t rank_ends = 0;
  unsigned cell_count = 0;
#pragma GCC unroll 8
  for (std::size_t word = 0; word < 8; ++word) {
    const std::uint64_t mask = load_lanes<1>(cells, word);
    empty_cells |= extract_bits(load_lanes<1>(is_not_letter, word), mask) << cell_count % 64;
    rank_ends |= extract_bits(load_lanes<1>(ends_rank, word), mask) << cell_count % 64;
    cell_count += static_cast<unsigned>(std::popcount(mask));
  }

  const std::uint64_t with_cells = get_top_bits(cells[0], cells[1], offsets[1]);
  const std::uint64_t digits =
      with_cells & get_top_bits(is_not_letter[0], is_not_letter[1], offsets[1]);
  // Seven slashes end the ranks, so any other character with no cell is invalid.
  if (cell_count != 64 || rank_ends != 0x0080808080808080 || (digits & digits >> 1) != 0 ||
      static_cast<std::size_t>(std::popcount(with_cells)) + 7 != length)
    return 0;

  __m256i pieces[2]{};
#pragma GCC unroll 8
  for (std::size_t bit = 0; bit < PlaneCount; ++bit) {
    const auto shift = static_cast<int>(7 - bit);
    const std::uint64_t characters = get_top_bits(_mm256_slli_epi16(codes[0], shift),
                                                  _mm256_slli_epi16(codes[1], shift), offsets[1]);
    // The text starts with the last rank.
    const std::uint64_t squares =
        std::byteswap(deposit_bits(extract_bits(characters, with_cells - digits), ~empty_cells));
    result.bit_planes[bit] = squares;
    pieces[0] |= expand_bits(squares) & _mm256_set1_epi8(static_cast<char>(1 << bit));
    pieces[1] |= expand_bits(squares >> 32) & _mm256_set1_epi8(static_cast<char>(1 << bit));
  }
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(result.pieces.data()), pieces[0]);
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(&result.pieces[32]), pieces[1]);
  return length;
}

}  // namespace avx2

using avx2::expand_placement;
#else
/// It has no portable form, and is never instantiated.
template <std::size_t PlaneCount>
std::size_t expand_placement(std::string_view, const LetterPieces&, ExpandedPlacement<PlaneCount>&);
#endif

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
