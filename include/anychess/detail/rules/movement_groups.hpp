// Groups a variant's movements. A group is one movement and all the kinds that have
// it: in chess, one group has the orthogonal ride of the rook and the queen.
#pragma once

#include <anychess/detail/rules/bent_paths.hpp>
#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <bit>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The properties of a `Movement` that its attack table does not encode.
struct MovementFlags {
  constexpr MovementFlags(const Movement& movement)
      : moves(movement.moves),
        captures(movement.captures),
        checks(movement.checks),
        first_move(movement.first_move),
        allows_en_passant(movement.allows_en_passant),
        captures_en_passant(movement.can_capture_en_passant()),
        has_origin_region(movement.origin_region != everywhere),
        avoids_peers(movement.avoids_peers),
        blocking_rule(movement.blocking_rule) {}

  constexpr bool is_hopper() const {
    return blocking_rule == BlockingRule::hop || blocking_rule == BlockingRule::hop_just_over;
  }

  bool moves;
  bool captures;
  bool checks;
  bool first_move;
  bool allows_en_passant;
  bool captures_en_passant;
  bool has_origin_region;
  bool avoids_peers;
  BlockingRule blocking_rule;
};

struct MovementGroup {
  /// Its destination region is intersected with the zone of its pieces.
  Movement movement{};
  KindSet kinds = 0;
  /// The index of the first group with the same geometry, whose tables this one shares.
  unsigned table_index = 0;
  /// Upper bounds for one piece.
  unsigned direction_count = 0;
  unsigned max_target_count = 0;

  constexpr bool is_player_independent() const {
    return movement.directions.is_isotropic() &&
           std::ranges::all_of(movement.legs,
                               [](const Leg& leg) { return leg.directions.is_isotropic(); }) &&
           movement.origin_region == everywhere && movement.destination_region == everywhere;
  }
  constexpr bool can_attack() const { return movement.captures || movement.checks; }
  /// Whether it cannot be blocked.
  constexpr bool is_leap() const {
    return movement.max_step_count == 1 && !movement.is_bent() &&
           movement.blocking_rule == BlockingRule::normal;
  }
  /// Whether it connects a to b exactly when it connects b to a.
  constexpr bool is_reversible() const {
    return is_player_independent() && !movement.is_bent() &&
           (movement.blocking_rule == BlockingRule::normal ||
            movement.blocking_rule == BlockingRule::hop);
  }
};

using MovementGroups = StaticVector<MovementGroup, 64>;

/// The largest counts for any player. Each path counts as a direction.
constexpr void compute_bent_bounds(MovementGroup& group, const Rules& rules) {
  for (const PlayerDefinition& player : rules.players) {
    unsigned path_count = 0;
    unsigned target_count = 0;
    for_each_board_path(rules.board, group.movement, player.facing, [&](const BentPath& path) {
      ++path_count, target_count += path[path.size() - 1].count;
    });
    group.direction_count = std::max(group.direction_count, path_count);
    group.max_target_count =
        std::max(group.max_target_count, std::min(target_count, rules.board.size()));
  }
}

constexpr void compute_bounds(MovementGroup& group, const Grid& board) {
  const Directions& directions = group.movement.directions;
  const int max_extent = *std::ranges::max_element(board.extents().components);
  directions.for_each_shape(board, [&](const Vector& shape) {
    const bool is_exact = directions.form == Directions::Form::exact;
    const auto vector_count = static_cast<unsigned>(directions.count_vectors(shape, board));
    const unsigned step_count =
        board.wraps() ? board.size() : static_cast<unsigned>((max_extent - 1) / shape[0]);
    group.direction_count += vector_count;
    // Two opposite rays share the length of one line.
    group.max_target_count +=
        is_exact ? std::min(group.movement.max_step_count, step_count)
                 : vector_count / 2 * std::min(2 * group.movement.max_step_count, step_count);
  });
  group.max_target_count = std::min(group.max_target_count, board.size());
}

/// A check-only movement has a smaller table than one that makes moves.
constexpr bool can_share_table(const Movement& a, const Movement& b) {
  return (a.moves || a.captures) == (b.moves || b.captures) && a.directions == b.directions &&
         a.max_step_count == b.max_step_count && a.blocking_rule == b.blocking_rule &&
         a.legs == b.legs && a.origin_region == b.origin_region &&
         a.destination_region == b.destination_region;
}

constexpr MovementGroups compute_movement_groups(const Rules& rules) {
  MovementGroups groups;
  for (Kind kind = 0; kind < rules.pieces.size(); ++kind) {
    for (const Movement& piece_movement : rules.pieces[kind].moves) {
      const Movement movement = piece_movement.moves || piece_movement.captures
                                    ? piece_movement.to(rules.pieces[kind].zone)
                                    : piece_movement;
      const auto find_index = [&](auto predicate) {
        return static_cast<unsigned>(std::ranges::find_if(groups, predicate) - groups.begin());
      };
      const unsigned same_index =
          find_index([&](const MovementGroup& group) { return group.movement == movement; });
      if (same_index < groups.size()) {
        groups[same_index].kinds |= KindSet{1} << kind;
        continue;
      }
      MovementGroup group{movement, KindSet{1} << kind, find_index([&](const MovementGroup& other) {
                            return can_share_table(other.movement, movement);
                          })};
      if (movement.is_bent()) compute_bent_bounds(group, rules);
      else compute_bounds(group, rules.board);
      if (group.direction_count != 0) groups.push_back(group);
    }
  }
  return groups;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
