// The evaluation part for threatened pieces.
#pragma once

#include <anychess/evaluation/material.hpp>

#include <array>
#include <span>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// For each kind, the enemy pieces that a less valuable piece attacks, and those that are attacked
/// and undefended. Both have separate features for when the attacker is to move.
template <class V>
class LoosePieces {
  using Squares = typename V::Squares;

  static constexpr unsigned attacked_by_lesser = 0;
  static constexpr unsigned hanging = V::capacity.kind_count;
  static constexpr unsigned to_move_offset = 2 * V::capacity.kind_count;

 public:
  static constexpr std::string_view name = "loose_pieces";
  static constexpr unsigned feature_count = 2 * to_move_offset;

  explicit LoosePieces(const RulesOf<V>& rules = detail::get_static_rules<V>()) : rules_(rules) {
    const auto values = detail::get_exchange_values<V>(rules);
    const auto kinds = rules.all_kinds & ~rules.royal_kinds;
    detail::for_each_kind(kinds, [&](Kind kind) {
      unsigned index = 0;
      detail::for_each_kind(kinds, [&](Kind other) {
        index += std::pair(values[other], other) < std::pair(values[kind], kind) ? 1U : 0U;
        lesser_counts_[kind] += 4 * values[other] < 3 * values[kind] ? 1U : 0U;
      });
      kinds_by_value_[index] = kind;
    });
  }

  void set_defaults(std::span<Weight> weights) const {
    const auto values = detail::get_exchange_values<V>(*rules_);
    for (Kind kind = 0; kind < rules_->kind_count && !detail::is_misere(*rules_); ++kind) {
      weights[attacked_by_lesser + kind] = {55, 25};
      weights[hanging + kind] = {20, 20};
      weights[to_move_offset + attacked_by_lesser + kind] = {values[kind] / 5, values[kind] / 5};
      weights[to_move_offset + hanging + kind] = {values[kind] / 5, values[kind] / 5};
    }
  }

  ANYCHESS_INLINE void count_side(const Survey<V>& survey, Player player, auto add) const {
    const Position<V>& position = survey.position;
    const unsigned offset = position.turn() == player ? to_move_offset : 0;
    const Squares undefended = survey.attacked_by(player) - survey.attacked_by_enemies(player);

    const auto kinds = rules_->all_kinds & ~rules_->royal_kinds;
    // Element `i` has the attacks of the `i` least valuable kinds.
    std::array<Squares, V::capacity.kind_count + 1> attacks;
    unsigned count = 0;
    detail::for_each_kind(kinds, [&](Kind /*kind*/) ANYCHESS_INLINE {
      attacks[count + 1] = attacks[count] | survey.attacked_by(player, kinds_by_value_[count]);
      ++count;
    });
    detail::for_each_kind(kinds, [&](Kind victim) ANYCHESS_INLINE {
      const Squares victims = position.pieces_of_kind(victim) & position.board().enemies_of(player);
      add(offset + attacked_by_lesser + victim, (victims & attacks[lesser_counts_[victim]]).size());
      add(offset + hanging + victim, (victims & undefended).size());
    });
  }

 private:
  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
  /// The kinds that are not royal, in ascending order of value.
  std::array<Kind, V::capacity.kind_count> kinds_by_value_{};
  /// For each kind, the number of those that are clearly less valuable.
  std::array<unsigned, V::capacity.kind_count> lesser_counts_{};
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
