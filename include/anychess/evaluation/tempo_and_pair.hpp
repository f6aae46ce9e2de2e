// The evaluation part for tempo and the bishop pair.
#pragma once

#include <anychess/evaluation/material.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Whether the player is to move, and whether they have two pieces that move as bishops.
template <class V>
class TempoAndPair {
  static constexpr bool is_bishop(const PieceType& piece) { return piece.moves == bishop.moves; }

 public:
  enum Feature : std::uint8_t { tempo, pair };

  static constexpr std::string_view name = "tempo_and_pair";
  static constexpr unsigned feature_count = 2;

  explicit TempoAndPair(const RulesOf<V>& rules = detail::get_static_rules<V>())
      : rules_(rules), bishop_kinds_(detail::select_kinds<is_bishop>(rules)) {}

  void set_defaults(std::span<Weight> weights) const {
    if (rules_->player_count == 2) weights[tempo] = {24, 12};
    if (!detail::is_misere(*rules_)) weights[pair] = {30, 50};
  }

  ANYCHESS_INLINE void count_side(const Survey<V>& survey, Player player, auto add) const {
    add(tempo, survey.position.turn() == player);

    add(pair,
        (survey.position.pieces_of(player) & survey.position.board().pieces_of_kinds(bishop_kinds_))
                .size() > 1);
  }

 private:
  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
  decltype(detail::select_kinds<is_bishop>(std::declval<RulesOf<V>>())) bishop_kinds_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
