// The evaluation part for attacks on the king.
#pragma once

#include <anychess/detail/evaluation/distances.hpp>
#include <anychess/evaluation/material.hpp>
#include <anychess/position/holdings.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Attacks on the enemy king's ring, and safe checks. Their total is the pressure, whose default
/// weight is quadratic.
template <class V>
class KingAttack {
  using Squares = typename V::Squares;

  static constexpr unsigned max_pressure = 19;

  static constexpr unsigned ring_attacks = 0;
  static constexpr unsigned safe_checks = ring_attacks + V::capacity.kind_count;
  static constexpr unsigned pressures = safe_checks + V::capacity.kind_count;
  static constexpr unsigned pawn_shield = pressures + max_pressure + 1;
  /// The distance between the kings, once the enemy king is bare.
  static constexpr unsigned bare_king_distance = pawn_shield + 1;

  /// With drops: for each kind, a safe check by a drop, and the pressure while one is held.
  static constexpr unsigned drop_checks = bare_king_distance + 1;
  static constexpr unsigned drop_kind_count =
      detail::may_have_pockets<V> ? V::capacity.kind_count : 0;
  static constexpr unsigned held_pressures = drop_checks + drop_kind_count;

  /// With counted checks, these features for one, two, and more remaining checks.
  enum CheckFeature : std::uint8_t {
    checking_kinds,
    checking_kinds_to_move,
    check_pressure,
    open_squares,
    check_feature_count
  };
  static constexpr unsigned check_level_count = detail::may_count_checks<V> ? 3 : 0;
  static constexpr unsigned check_features = held_pressures + drop_kind_count;

 public:
  static constexpr std::string_view name = "king_attack";
  static constexpr unsigned feature_count =
      check_features + check_level_count * check_feature_count;

  explicit KingAttack(const RulesOf<V>& rules = detail::get_static_rules<V>())
      : rules_(rules), distances_(&detail::get_distances(rules)) {}

  void set_defaults(std::span<Weight> weights) const {
    for (Kind kind = 0; kind < V::capacity.kind_count; ++kind) {
      weights[ring_attacks + kind] = {3, 0};
      weights[safe_checks + kind] = {30, 8};
    }
    for (int pressure = 0; pressure <= int{max_pressure}; ++pressure)
      weights[pressures + static_cast<unsigned>(pressure)] = {pressure * pressure, 0};

    weights[pawn_shield] = {detail::recycles_pieces<V>(*rules_) ? -30 : -10, 0};
    weights[bare_king_distance] = {-25, -25};
    for (Kind kind = 0; kind < drop_kind_count; ++kind) {
      weights[drop_checks + kind] = {85, 85};
      weights[held_pressures + kind] = {3, 3};
    }
    for (unsigned level = 0; level < check_level_count; ++level) {
      const auto set = [&](CheckFeature feature, int value) {
        value /= static_cast<int>(level) + 1;
        weights[check_features + level * check_feature_count + feature] = {value, value};
      };
      set(checking_kinds, 140);
      set(checking_kinds_to_move, 160);
      set(check_pressure, 10);
      set(open_squares, 6);
    }
  }

  ANYCHESS_INLINE void count_side(const Survey<V>& survey, Player player, auto add) const {
    survey.for_each_enemy(player, [&](Player enemy) ANYCHESS_INLINE {
      const Square king_square = survey.position.king_of(enemy);
      if (king_square == no_square || survey.position.pieces_of(player).empty()) return;
      const Square own_king_square = survey.position.king_of(player);
      if (own_king_square != no_square && !survey.position.pieces_of(enemy).has_multiple())
        add(bare_king_distance, distances_->get_distance(own_king_square, king_square));
      count_attack(survey, player, enemy, king_square, add);
    });
  }

 private:
  ANYCHESS_INLINE static void count_attack(const Survey<V>& survey, Player player, Player enemy,
                                           Square king_square, auto add) {
    const auto& rules = survey.position.rules();
    const Position<V>& position = survey.position;
    const Squares ring = survey.attacked_by(enemy, position.piece_on(king_square).kind());
    const Squares weak = ring & (survey.attacked_by(player) - survey.attacked_twice_by(enemy));
    const Squares safe =
        (survey.attacked_by(player) - survey.attacked_by(enemy) - position.pieces_of(player)) |
        (weak & survey.attacked_twice_by(player));
    const auto checks =
        detail::get_tables(rules).get_check_squares(player, king_square, position.occupied());
    unsigned pressure = weak.size();
    detail::for_each_kind(rules.all_kinds & ~rules.royal_kinds, [&](Kind kind) ANYCHESS_INLINE {
      const unsigned attacks = (survey.attacked_by(player, kind) & ring).size();
      const bool can_check = (survey.attacked_by(player, kind) & checks[kind] & safe).any();
      add(ring_attacks + kind, attacks);
      add(safe_checks + kind, can_check);
      pressure += attacks + (can_check ? 2 : 0);
    });
    if constexpr (detail::may_have_pockets<V>)
      if (detail::recycles_pieces<V>(rules))
        pressure =
            count_drops(position, player, checks,
                        (weak | (Squares::all() - survey.attacked_by(enemy))) - position.occupied(),
                        pressure, add);
    const unsigned ring_scale = std::max(1U, rules.max_royal_target_count / 16);
    pressure = std::min(pressure / ring_scale, max_pressure);
    add(pressures + pressure, 1);
    if constexpr (detail::may_count_checks<V>)
      if (detail::counts_checks<V>(rules))
        count_check_threats(survey, player, checks, pressure, add);
    add(pawn_shield,
        (ring & position.pieces_of(enemy) & position.board().pieces_of_kinds(rules.pawn_kinds))
            .size());
  }

  using CheckSquares = std::array<Squares, V::capacity.kind_count>;

  /// Returns `pressure`, with that of the drops on `safe` squares that give check.
  ANYCHESS_INLINE static unsigned count_drops(const Position<V>& position, Player player,
                                              const CheckSquares& checks, const Squares& safe,
                                              unsigned pressure, auto add) {
    const auto& rules = position.rules();
    unsigned check_count = 0;
    detail::for_each_kind(
        rules.all_kinds & ~(rules.royal_kinds | rules.promoted_kinds),
        [&](Kind kind) ANYCHESS_INLINE {
          const bool is_held = count_in_pocket(position, Piece(player, kind)) != 0;
          const bool can_check = is_held && (checks[kind] & safe).any();
          add(drop_checks + kind, can_check);
          add(held_pressures + kind, is_held ? std::min(pressure, max_pressure) : 0);
          check_count += can_check;
        });
    return pressure + 2 * check_count;
  }

  /// Unsafe checks count too, since a sacrifice may win.
  ANYCHESS_INLINE static void count_check_threats(const Survey<V>& survey, Player player,
                                                  const CheckSquares& checks, unsigned pressure,
                                                  auto add) {
    const Position<V>& position = survey.position;
    const auto& rules = position.rules();
    const unsigned level =
        std::clamp(detail::get_remaining_checks(position, player), 1U, check_level_count) - 1;
    const unsigned first = check_features + level * check_feature_count;
    unsigned kind_count = 0;
    unsigned square_count = 0;
    detail::for_each_kind(rules.all_kinds & ~rules.royal_kinds, [&](Kind kind) ANYCHESS_INLINE {
      const Squares squares = checks[kind] - position.pieces_of(player);
      kind_count += (survey.attacked_by(player, kind) & squares).any();
      square_count += position.pieces_of(player, kind).any() ? squares.size() : 0;
    });
    add(first + (position.turn() == player ? checking_kinds_to_move : checking_kinds), kind_count);
    add(first + check_pressure, pressure);
    add(first + open_squares, square_count);
  }

  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
  const detail::Distances<RulesOf<V>>* distances_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
