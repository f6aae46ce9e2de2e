// The fast path for the placement field of a canonical FEN: a two-dimensional board of at most nine
// files, with only letters, digits and slashes. Its loop is branch-free. Any other input goes to
// `parse_placement`, which defines the format and reports the errors.
#pragma once

#include <anychess/detail/rules/placement.hpp>
#include <anychess/detail/simd/placement.hpp>
#include <anychess/position/board.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The parser's tables are constants, so it requires static rules.
template <class R>
inline constexpr bool can_parse_placement_fast = [] {
  if constexpr (R::is_static)
    return R::board.dimensions() == 2 && R::board.extent(0) < 10 && R::board.size() <= 128 &&
           R::board.is_unmasked() && R::player_count == 2;
  else return false;
}();

template <class R>
class FastPlacementParser {
  static constexpr unsigned file_count = R::board.extent(0);
  /// The input is treated as rows of `file_count + 1` cells, the last being the slash.
  static constexpr unsigned cell_count = (file_count + 1) * R::board.extent(1) - 1;

 public:
  /// Fills an empty `board`, and returns the number of bytes consumed. Unless `text` starts with a
  /// valid placement and a space, returns 0 and leaves `board` empty.
  ANYCHESS_INLINE static std::size_t read(std::string_view text, Board<R>& board) {
    if constexpr (file_count == 8 && R::square_count == 64 &&
                  may_use_kernels<KernelSet::avx2_pext, 64>)
      if (has_kernels<KernelSet::avx2_pext>(get_kernel_set()))
        if (const std::size_t length =
                call_with_avx2<KernelSet::avx2_pext>([&text, &board](KernelSet) ANYCHESS_INLINE {
                  return read_vectorized(text, board);
                }))
          return length;
    return read_by_character(text, board);
  }

 private:
  ANYCHESS_INLINE static std::size_t read_vectorized(std::string_view text, Board<R>& board) {
    using BitPlanes = typename Board<R>::BitPlanes;
    ExpandedPlacement<std::tuple_size_v<BitPlanes>> expanded;
    const std::size_t length = expand_placement(text, letter_pieces, expanded);
    if (length != 0)
      board.fill(expanded.pieces.data(), std::bit_cast<BitPlanes>(expanded.bit_planes));
    return length;
  }

  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static std::size_t read_by_character(std::string_view text,
                                                                          Board<R>& board) {
    std::array<Piece, cell_count> cells{};
    std::size_t length = 0;
    std::size_t cell = 0;
    unsigned error_mask = 0;
    for (unsigned forbidden = 0; cell < cell_count && length < text.size(); ++length) {
      const CharEntry entry = char_entries[static_cast<unsigned char>(text[length])];
      error_mask |= entry.char_class & (forbidden_classes[cell] | forbidden);
      forbidden = entry.forbidden_next;
      cells[cell] = entry.piece;
      cell += entry.width;
    }
    if (error_mask != 0 || cell != cell_count || !text.substr(length).starts_with(' ')) return 0;
    std::array<Piece, R::board.size()> pieces;
    for (unsigned row = 0; row < R::board.extent(1); ++row)
      std::copy_n(&cells[row * (file_count + 1)], file_count,
                  &pieces[pieces.size() - (row + 1) * file_count]);
    board.fill(pieces.data());
    return length;
  }

  /// The digit `n` is bit `n`.
  // NOLINTNEXTLINE(performance-enum-size): a false positive, since the values need 12 bits.
  enum CharClass : std::uint16_t { letter = 1, digits = 0x3fe, slash = 0x400, other = 0x800 };

  struct alignas(8) CharEntry {
    Piece piece;
    std::uint8_t width;
    std::uint16_t char_class;
    std::uint16_t forbidden_next;
  };

  static constexpr auto char_entries = [] {
    std::array<CharEntry, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
      const auto c = static_cast<char>(byte);
      const Kind kind = R::kind_of(to_upper(c));
      if (kind != no_kind) table[byte] = {Piece(is_lower(c) ? black : white, kind), 1, letter, 0};
      else if (c >= '1' && c <= '9')
        table[byte] = {Piece(), static_cast<std::uint8_t>(c - '0'),
                       static_cast<std::uint16_t>(1 << (c - '0')), digits};
      else table[byte] = {Piece(), 1, c == '/' ? slash : other, 0};
    }
    return table;
  }();

  static constexpr auto letter_pieces = [] {
    LetterPieces pieces;
    for (unsigned index = 0; index < pieces.size(); ++index)
      pieces[index] = char_entries[0x40 + index].piece;
    return pieces;
  }();

  static constexpr auto forbidden_classes = [] {
    std::array<std::uint16_t, cell_count> table{};
    for (unsigned cell = 0; cell < table.size(); ++cell) {
      const unsigned remaining_count = file_count - cell % (file_count + 1);
      table[cell] = static_cast<std::uint16_t>(
          ~(remaining_count == 0 ? unsigned{slash} : (2U << remaining_count) - 1));
    }
    return table;
  }();
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
