// Players, piece kinds and pieces.
#pragma once

#include <anychess/core/config.hpp>

#include <bit>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The display colour of a player's pieces. It has no effect on the rules.
enum class Colour : std::uint8_t { white, black, red, blue, yellow, green, grey };

/// A zero-based index in the turn order.
using Player = unsigned;
inline constexpr unsigned max_players = 4;
inline constexpr Player white = 0;
inline constexpr Player black = 1;

/// A zero-based index into `Rules::pieces`.
using Kind = unsigned;
inline constexpr unsigned max_kinds = 30;
inline constexpr Kind no_kind = 31;

/// One bit for each kind.
using KindSet = std::uint32_t;
constexpr bool has_kind(KindSet kinds, Kind kind) { return (kinds >> kind & 1) != 0; }

class PlayerSet {
 public:
  constexpr PlayerSet() = default;
  static constexpr PlayerSet of(Player player) { return PlayerSet(1U << player); }
  /// The players in [0, player_count).
  static constexpr PlayerSet make_all(unsigned player_count) {
    return PlayerSet((1U << player_count) - 1);
  }

  constexpr bool contains(Player player) const {
    return player < max_players && (bits_ >> player & 1) != 0;
  }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr unsigned size() const { return static_cast<unsigned>(std::popcount(bits_)); }
  constexpr void insert(Player player) { *this = *this | of(player); }

  /// Iterates in turn order.
  struct Iterator {
    unsigned remaining_bits;

    constexpr Player operator*() const {
      return static_cast<Player>(std::countr_zero(remaining_bits));
    }
    constexpr Iterator& operator++() { return remaining_bits &= remaining_bits - 1, *this; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {0}; }

  constexpr PlayerSet operator|(PlayerSet other) const { return PlayerSet(bits_ | other.bits_); }
  constexpr PlayerSet operator&(PlayerSet other) const { return PlayerSet(bits_ & other.bits_); }
  constexpr PlayerSet operator-(PlayerSet other) const {
    return PlayerSet(bits_ & ~unsigned{other.bits_});
  }
  constexpr bool operator==(const PlayerSet&) const = default;

 private:
  constexpr explicit PlayerSet(unsigned bits) : bits_(static_cast<std::uint8_t>(bits)) {}

  std::uint8_t bits_ = 0;
};

/// The contents of a square. The default is an empty square, which converts to false.
class Piece {
 public:
  constexpr Piece() = default;
  /// An out-of-range `owner` or `kind` gives a piece that `Board::put` rejects.
  constexpr Piece(Player owner, Kind kind)
      : code_(static_cast<std::uint8_t>(
            owner < max_players && kind < no_kind ? (kind + 1) * max_players + owner : UINT8_MAX)) {
  }

  constexpr explicit operator bool() const { return code_ != 0; }
  constexpr Player owner() const { return code_ % max_players; }
  constexpr Kind kind() const { return code_ / max_players - 1; }
  /// A small unique integer, for indexing tables.
  constexpr unsigned code() const { return code_; }
  constexpr bool operator==(const Piece&) const = default;

 private:
  std::uint8_t code_ = 0;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
