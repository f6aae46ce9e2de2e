// `Movement`, one way in which a piece moves, and `MoveSet`, all of a piece's movements.
#pragma once

#include <anychess/board/region.hpp>
#include <anychess/board/square.hpp>
#include <anychess/core/static_vector.hpp>
#include <anychess/pieces/directions.hpp>

#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// How the occupancy of intermediate squares affects a movement.
enum class BlockingRule : std::uint8_t {
  normal,         ///< Every step before the last must end on an empty square.
  lame,           ///< In addition, every square that a step crosses must be empty.
  hop,            ///< Exactly one step before the last ends on an occupied square: the hurdle.
  hop_just_over,  ///< As `hop`, and the move ends directly behind the hurdle.
};

/// The directions that a leg may take, relative to the previous leg.
enum class Turn : std::uint8_t {
  outward,  ///< Those at the smallest angle to it.
  perpendicular,
  any,
};

/// A further part of a movement, which starts on the empty square where the previous one has ended.
struct Leg {
  Directions directions{};
  unsigned max_step_count = 1;
  Turn turn = Turn::outward;

  constexpr bool operator==(const Leg&) const = default;
};

/// Created by `leap` or `ride`, and modified by the builder functions.
struct Movement {
  Directions directions{};
  unsigned max_step_count = 1;
  BlockingRule blocking_rule = BlockingRule::normal;
  bool moves = true;
  bool captures = true;
  bool checks = true;
  bool first_move = false;
  bool allows_en_passant = false;
  /// Whether a piece with `Role::pawn` may also use this capture en passant.
  bool captures_en_passant = true;
  Region origin_region = everywhere;
  Region destination_region = everywhere;
  /// Whether two of `lame`, `hop` and `hop_just_over` were applied. Validation rejects that.
  bool has_conflicting_blocking_rules = false;
  /// Whether it can neither hop over nor capture a peer: a piece that has such a movement too.
  bool avoids_peers = false;
  /// The legs after the first. A move ends only on the last.
  StaticVector<Leg, 2> legs{};
  /// Whether `then` received more than directions, a range and legs. Validation rejects that.
  bool has_invalid_leg = false;

  constexpr bool operator==(const Movement&) const = default;

  /// Returns a copy with `member` set to `value`.
  template <class T>
  constexpr Movement with(T Movement::* member, const T& value) const {
    Movement copy = *this;
    copy.*member = value;
    return copy;
  }

  constexpr Movement with_blocking_rule(BlockingRule rule) const {
    return with(&Movement::blocking_rule, rule)
        .with(&Movement::has_conflicting_blocking_rules,
              has_conflicting_blocking_rules ||
                  (blocking_rule != BlockingRule::normal && blocking_rule != rule));
  }

  constexpr Movement range(unsigned step_count) const {
    return with(&Movement::max_step_count, step_count < max_squares ? step_count : max_squares);
  }
  constexpr Movement move_only() const {
    return with(&Movement::captures, false).with(&Movement::checks, false);
  }
  constexpr Movement capture_only() const { return with(&Movement::moves, false); }
  /// Gives check but never moves, as between xiangqi's generals.
  constexpr Movement check_only() const { return capture_only().with(&Movement::captures, false); }
  /// Only for a piece that has not moved from its start square.
  constexpr Movement first_move_only() const { return with(&Movement::first_move, true); }
  /// For a ride: passes over exactly one piece, as in a cannon's capture.
  constexpr Movement hop() const { return with_blocking_rule(BlockingRule::hop); }
  /// As `hop`, but never over a piece that hops in this way, nor to capture one: janggi's cannon.
  constexpr Movement hop_avoiding_peers() const {
    return hop().with(&Movement::avoids_peers, true);
  }
  /// For a ride: ends directly behind the first blocker, as a grasshopper does.
  constexpr Movement hop_just_over() const {
    return with_blocking_rule(BlockingRule::hop_just_over);
  }
  /// Cannot jump. Each step is traced one square at a time along its longest axes, so a lame knight
  /// moves orthogonally and then diagonally.
  constexpr Movement lame() const { return with_blocking_rule(BlockingRule::lame); }
  /// Continues with `next`, a plain `leap` or `ride`. A gryphon's is
  /// `leap(axes(2)).then(ride(axes(1)))`.
  constexpr Movement then(const Movement& next, Turn turn = Turn::outward) const {
    Movement bent = *this;
    bent.legs.push_back({next.directions, next.max_step_count, turn});
    bent.legs.append(next.legs);
    bent.has_invalid_leg |= next != Movement{.directions = next.directions,
                                             .max_step_count = next.max_step_count,
                                             .legs = next.legs};
    return bent;
  }

  /// Limits every leg to these zero-based axes.
  template <std::integral... Axis>
  constexpr Movement along(Axis... axis) const {
    return with_axis_mask(Directions().along(axis...).axis_mask);
  }

  /// As `along`, with one bit for each axis.
  constexpr Movement with_axis_mask(unsigned axis_mask) const {
    Movement limited = *this;
    limited.directions.axis_mask &= axis_mask;
    for (Leg& leg : limited.legs) leg.directions.axis_mask &= axis_mask;
    return limited;
  }

  /// Only from a square of `region`.
  constexpr Movement from(const Region& region) const {
    return with(&Movement::origin_region, origin_region & region);
  }
  /// Only to a square of `region`.
  constexpr Movement to(const Region& region) const {
    return with(&Movement::destination_region, destination_region & region);
  }
  /// A pawn's double or triple step: a lame, non-capturing leap of two or three squares. Enemy
  /// pawns may then capture en passant on a square that it has passed.
  constexpr Movement double_step() const {
    return lame().move_only().with(&Movement::allows_en_passant, true);
  }

  constexpr Movement without_en_passant() const {
    return with(&Movement::captures_en_passant, false);
  }

  constexpr bool can_capture_en_passant() const { return captures && captures_en_passant; }

  /// Whether it may end on a lower rank.
  constexpr bool can_retreat() const {
    return (moves || captures) &&
           (is_bent() || (directions.get_headings(max_axes) & headings::backward) != 0);
  }

  constexpr bool is_bent() const { return !legs.empty(); }

  /// Whether the ride has no range limit.
  constexpr bool is_unlimited() const { return max_step_count == max_squares; }
  constexpr bool is_hopper() const {
    return blocking_rule == BlockingRule::hop || blocking_rule == BlockingRule::hop_just_over;
  }
};

/// A single step, which cannot be blocked.
constexpr Movement leap(const Directions& directions) { return {.directions = directions}; }

/// Any number of steps in one direction, until blocked.
constexpr Movement ride(const Directions& directions) {
  return leap(directions).range(max_squares);
}

/// Movements combined with `+`. A move that several of them allow is generated once.
struct MoveSet : StaticVector<Movement, 16> {
  constexpr MoveSet() = default;
  constexpr MoveSet(const Movement& movement) { push_back(movement); }

  /// Whether it comes from an invalid Betza string.
  bool has_betza_error = false;
  /// The invalid term of that string, and the reason.
  std::string_view betza_term{};
  std::string_view betza_error{};
  /// One bit for each movement that a Betza string marks with `e`.
  std::uint16_t en_passant_mask = 0;
};

constexpr MoveSet operator+(MoveSet sum, const MoveSet& other) {
  sum.en_passant_mask |= static_cast<std::uint16_t>(unsigned{other.en_passant_mask} << sum.size());
  sum.append(other);
  if (!other.has_betza_error) return sum;
  sum.has_betza_error = true;
  sum.betza_term = other.betza_term;
  sum.betza_error = other.betza_error;
  return sum;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
