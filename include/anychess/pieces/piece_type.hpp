// A piece type: its letter, movements, role, zone and promotion.
#pragma once

#include <anychess/board/region.hpp>
#include <anychess/pieces/movement.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

enum class Role : std::uint8_t {
  ordinary,
  royal,     ///< May not be left in check, and castles.
  castling,  ///< Castles with the royal piece.
  pawn,      ///< Resets the halfmove clock, and captures en passant.
};

struct PieceType {
  /// Its upper-case letter in SAN, and in FEN unless it is a promoted form. In a list of letters,
  /// it stands for every type that has it.
  char letter = '?';
  MoveSet moves{};
  Role role = Role::ordinary;
  /// The squares that it may occupy.
  Region zone = everywhere;
  /// A move that ends here must promote.
  Region promotion_zone = nowhere;
  /// The letters of its promotion choices, besides its promoted form. If it has neither, every
  /// piece that is not royal and does not promote. A promoted form with none returns to its base.
  std::string_view promotions{};
  /// Whether `zone` only restates what the movements imply, as for `pawn`. `moving` removes such a
  /// zone if the new movements can retreat.
  bool is_zone_implied = false;
  /// Set by a builder function that received an invalid argument. Validation rejects the piece.
  std::string_view builder_error{};
  /// For each player in turn order, a replacement for `promotions`, unless it is empty.
  std::array<std::string_view, 4> player_promotions{};
  /// Confirms that a piece with no movement is intended. Validation otherwise rejects it.
  bool is_immobile = false;
  /// A move that ends here may promote.
  Region optional_promotion_zone = nowhere;
  /// Whether the promotion zones also apply to the square on which a move starts.
  bool promotes_on_leaving = false;
  /// Whether they apply only to captures.
  bool promotes_only_by_capture = false;
  /// Whether `optional_promotion_zone` excludes en passant captures.
  bool declines_promotion_en_passant = false;
  /// Whether it may occupy `promotion_zone` unpromoted, as it can after a drop.
  bool may_occupy_promotion_zone = false;
  /// No piece promotes to it while its owner has this many with its letter. 0 is no limit.
  unsigned promotion_limit = 0;
  /// If not 0, it is the promoted form of the piece with this letter: `+P` in FEN, for `P`.
  char base_letter = '\0';
  /// If not 0, SAN writes its moves with the letter of this other piece.
  char move_letter = '\0';
  /// Its name for display, in lower case. If it is empty, `list_piece_names` derives one.
  std::string_view name{};

  /// Returns a copy with `member` set to `value`.
  template <class T>
  constexpr PieceType with(T PieceType::* member, const T& value) const {
    PieceType copy = *this;
    copy.*member = value;
    return copy;
  }

  constexpr PieceType named(char new_letter) const { return with(&PieceType::letter, new_letter); }
  constexpr PieceType called(std::string_view new_name) const {
    return with(&PieceType::name, new_name);
  }
  constexpr PieceType moving(const MoveSet& new_moves) const {
    const PieceType copy = with(&PieceType::moves, new_moves);
    return is_zone_implied && copy.can_retreat() ? copy.confined_to(everywhere) : copy;
  }
  /// Limits every movement to these zero-based axes.
  template <std::integral... Axis>
  constexpr PieceType along(Axis... axis) const {
    PieceType copy = *this;
    for (Movement& movement : copy.moves) movement = movement.along(axis...);
    return copy;
  }
  constexpr PieceType written_as(char other_letter) const {
    return with(&PieceType::move_letter, other_letter);
  }
  constexpr PieceType as(Role new_role) const { return with(&PieceType::role, new_role); }
  constexpr PieceType confined_to(const Region& region) const {
    return with(&PieceType::zone, region).with(&PieceType::is_zone_implied, false);
  }
  constexpr PieceType promotes_in(const Region& region) const {
    return with(&PieceType::promotion_zone, region);
  }
  constexpr PieceType may_promote_in(const Region& region) const {
    return with(&PieceType::optional_promotion_zone, region);
  }
  constexpr PieceType also_on_leaving() const {
    return with(&PieceType::promotes_on_leaving, true);
  }
  constexpr PieceType only_by_capture() const {
    return with(&PieceType::promotes_only_by_capture, true).allowed_in_promotion_zone();
  }
  constexpr PieceType allowed_in_promotion_zone() const {
    return with(&PieceType::may_occupy_promotion_zone, true);
  }
  /// It changes between its two forms with every move.
  constexpr PieceType flipping() const {
    return promotes_in(everywhere).allowed_in_promotion_zone();
  }
  constexpr PieceType limited_to(unsigned count) const {
    return count == 0 ? with_builder_error("limited_to needs a count of at least 1")
                      : with(&PieceType::promotion_limit, count);
  }
  /// A piece with this letter and these movements, as the promoted form of the piece `base`.
  constexpr PieceType promoted_from(char base) const { return with(&PieceType::base_letter, base); }
  constexpr PieceType promotes_to(std::string_view letters) const {
    return letters.empty() ? with_builder_error("promotes_to needs at least one letter")
                           : with(&PieceType::promotions, letters);
  }

  /// Adds a step of three squares forward from a one-based rank, relative to the owner.
  constexpr PieceType triple_step_from(int rank_number) const {
    return moving(moves + leap(exactly(0, 3)).double_step().from(rank(rank_number)));
  }

  /// Sets the one-based rank of the double step, relative to the owner.
  constexpr PieceType double_step_from(int rank_number) const {
    PieceType copy = *this;
    bool has_double_step = false;
    for (Movement& movement : copy.moves) {
      if (!movement.allows_en_passant || movement.directions == exactly(0, 3)) continue;
      movement.origin_region = rank(rank_number);
      has_double_step = true;
    }
    return has_double_step
               ? copy
               : with_builder_error("double_step_from needs a piece with a double step");
  }

  /// Keeps the double step, but no pawn can capture it en passant.
  constexpr PieceType without_en_passant() const {
    PieceType copy = *this;
    for (Movement& movement : copy.moves) movement.allows_en_passant = false;
    return copy;
  }

  constexpr PieceType without_double_step() const {
    if (moves.has_betza_error || moves.has_overflowed()) return *this;
    MoveSet kept;
    for (const Movement& movement : moves)
      if (!movement.allows_en_passant) kept.push_back(movement);
    return moving(kept);
  }

  constexpr std::string_view get_promotions(unsigned player) const {
    return player_promotions[player].empty() ? promotions : player_promotions[player];
  }

  constexpr bool promotes() const {
    return promotion_zone != nowhere || optional_promotion_zone != nowhere;
  }
  constexpr bool is_promoted() const { return base_letter != '\0'; }
  constexpr char get_move_letter() const { return move_letter != '\0' ? move_letter : letter; }

  /// The letter that FEN writes, after a `+` if it is a promoted form.
  constexpr char get_fen_letter() const { return is_promoted() ? base_letter : letter; }
  /// "P", or "+P" for its promoted form.
  constexpr std::string get_symbol() const {
    return is_promoted() ? std::string{'+', base_letter} : std::string{letter};
  }

  constexpr bool can_retreat() const {
    return std::ranges::any_of(moves,
                               [](const Movement& movement) { return movement.can_retreat(); });
  }

 private:
  constexpr PieceType with_builder_error(std::string_view message) const {
    return with(&PieceType::builder_error, message);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
