// The evaluation part for king tropism.
#pragma once

#include <anychess/detail/evaluation/distances.hpp>
#include <anychess/evaluation/material.hpp>

#include <algorithm>
#include <span>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// For each kind, its pieces' proximity to enemy kings: 3 when adjacent, down to 0 at distance 4. A
/// variant may declare the opening weight of each kind in an array `danger_to_king`.
template <class V>
class KingSafety {
 public:
  static constexpr std::string_view name = "king_safety";
  static constexpr unsigned feature_count = V::capacity.kind_count;

  explicit KingSafety(const RulesOf<V>& rules = detail::get_static_rules<V>())
      : rules_(rules), distances_(&detail::get_distances(rules)) {}

  void set_defaults(std::span<Weight> weights) const {
    for (Kind kind = 0; kind < rules_->kind_count; ++kind) {
      if constexpr (requires { V::danger_to_king; }) {
        static_assert(std::size(V::danger_to_king) == V::capacity.kind_count,
                      "danger_to_king needs one value for each kind of piece.");
        weights[kind] = {V::danger_to_king[kind], 0};
      } else weights[kind] = {std::min(piece_value<V>(kind, *rules_) / 50, 10), 0};
    }
  }

  ANYCHESS_INLINE void count_piece(const Survey<V>& survey, const Sighting<V>& piece,
                                   auto add) const {
    if (has_kind(rules_->royal_kinds, piece.kind)) return;
    survey.for_each_enemy(piece.owner, [&](Player enemy) ANYCHESS_INLINE {
      if (const Square king_square = survey.position.king_of(enemy); king_square != no_square)
        add(piece.kind, std::max(0, 4 - distances_->get_distance(king_square, piece.square)));
    });
  }

 private:
  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
  const detail::Distances<RulesOf<V>>* distances_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
