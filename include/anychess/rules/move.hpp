// A move of any variant, in 32 bits.
#pragma once

#include <anychess/board/square.hpp>
#include <anychess/rules/piece.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>  // For std::hash.

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Only hooks generate `drop` and the types after it. A move `with_square` has a third square: for
/// a wall, or for the hook that added it. A pass has the type `normal`.
enum class MoveType : std::uint8_t {
  normal,
  double_step,
  en_passant,
  castling,
  drop,
  special,
  with_square,
  gating
};

/// The largest board for which a move can encode a third square.
inline constexpr unsigned max_squares_for_third_square = 256;

/// Obtain moves from a position's move lists, `Position::find_move` or a notation parser. Castling
/// is encoded as king takes rook, which is never ambiguous. Default initialisation leaves the value
/// indeterminate; `Move{}` is the null move, which is never legal.
class Move {
 public:
  Move() = default;
  constexpr Move(Square from, Square to, MoveType type = MoveType::normal)
      : bits_(to | from << from_shift | static_cast<unsigned>(type) << type_shift) {}

  /// A new piece placed on an empty square.
  static constexpr Move drop(Kind kind, Square to) { return {kind, to, MoveType::drop}; }
  /// A pass, which is written as a move of the piece on `square` to that square.
  static constexpr Move pass(Square square) { return Move(square, square).promoting_to(marker); }
  /// The move of the piece on `gate` to `to`, after which a new piece of `kind` enters on `gate`.
  /// In castling, `to` is the square of the other piece.
  static constexpr Move gating(Square gate, Square to, Kind kind) {
    return Move(gate, to, MoveType::gating).promoting_to(kind);
  }
  /// A hook's move with a third square.
  static constexpr Move with_third_square(Square from, Square to, Square third) {
    return Move(from, to).with_wall(third).promoting_to(marker);
  }

  constexpr Move promoting_to(Kind kind) const {
    return from_bits(bits_ | (kind + 1) << kind_shift);
  }
  /// This move, followed by the placement of a wall on `square`. After a pass, it is the placement
  /// alone. The square occupies the high four bits of the origin and of the destination.
  constexpr Move with_wall(Square square) const {
    const std::uint32_t kept = bits_ & ~(7U << type_shift) & ~(is_pass() ? ~0U << kind_shift : 0U);
    return from_bits(kept | Move(0, 0, MoveType::with_square).bits_ | (square & 15) << 8 |
                     (square >> 4) << (from_shift + 8));
  }

  /// Unspecified for a drop.
  constexpr Square from() const { return bits_ >> from_shift & get_square_mask(); }
  constexpr Square to() const { return bits_ & get_square_mask(); }
  constexpr MoveType type() const { return static_cast<MoveType>(bits_ >> type_shift & 7); }

  constexpr bool is_pass() const { return bits_ >> type_shift == (marker + 1) << 3; }
  /// Whether a hook's `Apply` handler applies it.
  constexpr bool is_special() const {
    return type() == MoveType::special || (has_third_square() && get_kind_field() == marker);
  }
  constexpr bool has_third_square() const { return type() == MoveType::with_square; }
  /// Whether it places a wall on its third square.
  constexpr bool has_wall() const { return has_third_square() && get_kind_field() != marker; }
  /// Whether a gated piece or a wall follows the move of its piece.
  constexpr bool is_compound() const { return type() == MoveType::gating || has_wall(); }
  /// `no_square` if it has none.
  constexpr Square get_third_square() const {
    return has_third_square() ? (bits_ >> 8 & 15) | (bits_ >> (from_shift + 8) & 15) << 4
                              : no_square;
  }

  constexpr bool promotes() const {
    return get_kind_field() < marker && type() != MoveType::gating;
  }
  /// The promotion kind, or the kind that a special move carries, or `no_kind`.
  constexpr Kind promotion() const { return promotes() ? get_kind_field() : no_kind; }
  /// The kind that a drop places, or `no_kind`.
  constexpr Kind dropped() const { return type() == MoveType::drop ? from() : no_kind; }
  /// The kind that a gating move places, or `no_kind`.
  constexpr Kind gated() const { return type() == MoveType::gating ? get_kind_field() : no_kind; }
  /// `promotion()` or `gated()`: the kind that notation writes after the squares.
  constexpr Kind get_suffix_kind() const {
    return get_kind_field() < marker ? get_kind_field() : no_kind;
  }

  /// Whether it is a normal move with no promotion, or a double step.
  constexpr bool is_simple() const {
    return bits_ >> type_shift <= static_cast<unsigned>(MoveType::double_step);
  }

  /// Bits 0 to 11 are the destination, and bits 12 to 23 the origin.
  constexpr std::uint32_t bits() const { return bits_; }
  static constexpr Move from_bits(std::uint32_t bits) {
    Move move{};
    move.bits_ = bits;
    return move;
  }

  constexpr bool operator==(const Move&) const = default;
  constexpr auto operator<=>(const Move& other) const { return bits_ <=> other.bits_; }

 private:
  static constexpr unsigned from_shift = 12;
  static constexpr unsigned type_shift = 24;
  static constexpr unsigned kind_shift = 27;
  /// The value of the kind field that is not a kind. It marks a pass, and a hook's third square.
  static constexpr Kind marker = max_kinds;

  constexpr Kind get_kind_field() const { return ((bits_ >> kind_shift) - 1) & no_kind; }
  constexpr unsigned get_square_mask() const {
    return (has_third_square() ? max_squares_for_third_square : max_squares) - 1;
  }

  std::uint32_t bits_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess

namespace std {
template <>
struct hash<anychess::Move> {
  size_t operator()(anychess::Move move) const noexcept { return move.bits(); }
};
}  // namespace std
