// The mutable, unvalidated state from which a position is created.
#pragma once

#include <anychess/detail/rules/castling_geometry.hpp>
#include <anychess/detail/utility/static_for.hpp>
#include <anychess/position/board.hpp>
#include <anychess/rules/variant.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

template <class V>
class Position;

/// See `EliminatedPieces::grey_with_walking_king`.
struct WalkingKings {
  PlayerSet players{};
  /// Those of `players` who ran out of time, instead of resigning.
  PlayerSet timed_out{};

  constexpr bool operator==(const WalkingKings&) const = default;
};

/// The state that a double step creates.
struct EnPassant {
  /// The square that the pawn passed.
  StoredSquare target;
  /// The square that the pawn occupies.
  StoredSquare pawn;

  constexpr explicit operator bool() const { return target != no_square; }
  constexpr bool operator==(const EnPassant& other) const {
    return std::bit_cast<std::uint32_t>(*this) == std::bit_cast<std::uint32_t>(other);
  }
};

namespace detail {
struct AttackProbe {
  bool is_active = false;
};
}  // namespace detail

/// Fill one in, then call `Position<V>::from_setup`. For dynamic rules, start from
/// `Setup<V>{rules}`. Fields for rules that the variant lacks have
/// an empty type.
template <class V>
struct Setup {
  template <class T>
  using ByPlayer = std::array<T, V::capacity.player_count>;

  Board<RulesOf<V>> board;
  /// For each player and `Wing`, the square of the rook that may castle, or `no_square`.
  [[no_unique_address]] detail::ConditionalMember<V::capacity.has_castling,
                                                  ByPlayer<std::array<StoredSquare, 2>>> castling{};
  /// Each player's last move, if it was a double step.
  [[no_unique_address]] detail::ConditionalMember<V::capacity.has_en_passant, ByPlayer<EnPassant>>
      en_passant{};
  /// Start squares whose pieces have lost their first-move-only movements.
  [[no_unique_address]] detail::ConditionalMember<V::capacity.has_first_moves, typename V::Squares>
      moved{};
  /// The scores of FEN4. Only `Score` handlers change them.
  [[no_unique_address]] detail::ConditionalMember<(V::capacity.player_count > 2),
                                                  ByPlayer<std::uint16_t>> points{};
  /// With a `TurnSchedule`, the pawns that can be captured en passant, in place of `en_passant`.
  [[no_unique_address]] detail::ConditionalMember<V::capacity.has_turn_schedule,
                                                  typename V::Squares> double_stepped_pawns{};
  Player turn = 0;
  /// Plies since the last capture or pawn move.
  std::uint32_t halfmove_clock = 0;
  /// Incremented after Black's move. FEN4 has no such field, so with more players it stays 1.
  std::uint32_t move_number = 1;
  PlayerSet eliminated{};
  /// With a `TurnSchedule`, the number of moves that have been made in this turn.
  [[no_unique_address]] detail::ConditionalMember<V::capacity.has_turn_schedule, std::uint16_t>
      move_index{};
  [[no_unique_address]] detail::ConditionalMember<V::capacity.has_grey_pieces, WalkingKings>
      walking{};
  /// Selects Chess960 castling in a variant with standard castling: see `CastlingMode`.
  [[no_unique_address]] detail::ConditionalMember<V::capacity.has_shuffled_flag, bool> shuffled{};
  /// If the castling piece is not royal, the square of each player's piece that has the rights.
  /// `from_setup` fills in a `no_square`.
  [[no_unique_address]] detail::ConditionalMember<V::capacity.has_castling_kings,
                                                  ByPlayer<StoredSquare>> castling_kings{};
  [[no_unique_address]] typename V::Hooks hooks{};
  /// Set only in the copy that hooks receive during check detection. That copy reports only the
  /// checks of the pieces' own movements, which prevents recursion.
  [[no_unique_address]] detail::ConditionalMember<detail::has_attack_hooks<V>, detail::AttackProbe>
      probe{};

  ANYCHESS_INLINE constexpr const RulesOf<V>& rules() const { return board.rules(); }

  /// The players who have left, and whose kings still move.
  ANYCHESS_INLINE constexpr PlayerSet get_walking_players() const {
    if constexpr (V::capacity.has_grey_pieces) return walking.players;
    else return {};
  }

  /// The players who are neither eliminated nor walking.
  ANYCHESS_INLINE constexpr PlayerSet get_active_players() const {
    return PlayerSet::make_all(rules().player_count) - eliminated - get_walking_players();
  }

  ANYCHESS_INLINE constexpr unsigned get_move_index() const {
    if constexpr (V::capacity.has_turn_schedule) return move_index;
    else return 0;
  }

  /// The number of turns before this one, as `move_number` implies it.
  constexpr std::uint64_t get_turn_index() const {
    return (std::uint64_t{move_number} - 1) * rules().player_count + turn;
  }

  /// Whether castling is as in Chess960, by the rules or by `shuffled`.
  ANYCHESS_INLINE constexpr bool has_shuffled_castling() const {
    if constexpr (V::capacity.has_shuffled_flag)
      if (shuffled) return true;
    return rules().castling.shuffled;
  }

  /// The state of a hook, or of the module whose parameters have the type `Hook`.
  template <class Hook>
  constexpr auto& hook(this auto& self) {
    return self.hooks.template get_state<Hook>();
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
