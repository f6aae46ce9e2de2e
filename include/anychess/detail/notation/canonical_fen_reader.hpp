// The fast path for a FEN in the form that programs write: six fields, single spaces, and no en
// passant square. Any other input goes to `TwoPlayerFenReader`, which defines the format and
// reports the errors.
#pragma once

#include <anychess/detail/notation/castling_field.hpp>
#include <anychess/detail/notation/fast_placement_parser.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
inline constexpr bool has_canonical_fen = [] {
  if constexpr (can_parse_placement_fast<RulesOf<V>>)
    return !has_handler<V, EventType::read_fen> && !RulesOf<V>::castles_without_royal &&
           !RulesOf<V>::uses_turn_schedule && !variant_info<V>.has_usi_notation;
  else return false;
}();

/// The fields are unpredictable, so most steps use arithmetic in place of branches.
template <class V>
class CanonicalFenReader {
  using R = RulesOf<V>;

 public:
  /// Fills an empty `setup`. Its castling rights are as written, and may be invalid.
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static bool read(std::string_view text, Setup<V>& setup) {
    return CanonicalFenReader(text).read_fields(setup);
  }

 private:
  ANYCHESS_INLINE explicit CanonicalFenReader(std::string_view text) : text_(text) {}

  ANYCHESS_INLINE bool read_fields(Setup<V>& setup) {
    offset_ = FastPlacementParser<R>::read(text_, setup.board);
    // The castling field then starts within the text, and ends within it or is invalid.
    if (offset_ == 0 || text_.size() - offset_ < std::string_view(" w - - 0 1").size())
      return false;
    ++offset_;
    setup.turn = text_[offset_] == R::players[black].letter;
    return accept(R::players[setup.turn].letter) && accept(' ') && read_castling(setup) &&
           accept(' ') && accept('-') && text_.size() - offset_ >= 4 &&
           read_counter(setup.halfmove_clock) && read_counter(setup.move_number) &&
           offset_ == text_.size();
  }

  ANYCHESS_INLINE bool accept(char expected) {
    const bool is_match = text_[offset_] == expected;
    offset_ += is_match;
    return is_match;
  }

  ANYCHESS_INLINE bool read_castling([[maybe_unused]] Setup<V>& setup) {
    const std::size_t start = offset_;
    if constexpr (V::capacity.has_castling)
      static_for<4>([&](auto index) ANYCHESS_INLINE {
        constexpr Wing wing = index % 2 == 0 ? upper_wing : lower_wing;
        const Square rook_square = get_default_rook(setup, index / 2, wing);
        if (rook_square != no_square)
          setup.castling[index / 2][wing] = accept("KQkq"[index]) ? rook_square : no_square;
      });
    offset_ += (offset_ == start) & (text_[offset_] == '-');
    return offset_ != start;
  }

  /// Reads a space and at most four digits.
  ANYCHESS_INLINE bool read_counter(std::uint32_t& counter) {
    if (offset_ == text_.size() || !accept(' ')) return false;
    const std::size_t start = offset_;
    std::uint32_t value = 0;
    for (; offset_ < text_.size() && is_digit(text_[offset_]); ++offset_)
      value = value * 10 + static_cast<unsigned>(text_[offset_] - '0');
    counter = value;
    return offset_ - start - 1 < 4;
  }

  std::string_view text_;
  std::size_t offset_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
