// The evaluation part for mating a bare king in more than two dimensions.
#pragma once

#include <anychess/detail/evaluation/distances.hpp>
#include <anychess/evaluation/material.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Such a king has too many flight squares for a search to see a mate coming, and has the fewest in
/// a corner.
template <class V>
class BareKing {
  enum Feature : std::uint8_t { corner_distance, flight_squares, central_flight_squares };

 public:
  static constexpr std::string_view name = "bare_king";
  static constexpr unsigned feature_count = [] {
    if constexpr (RulesOf<V>::is_static) return RulesOf<V>::board.dimensions() > 2 ? 3 : 0;
    else return 3;
  }();

  explicit BareKing(const RulesOf<V>& rules = detail::get_static_rules<V>())
      : distances_(&detail::get_distances(rules)) {}

  static void set_defaults(std::span<Weight> weights) {
    if (weights.empty()) return;
    weights[corner_distance] = {-40, -40};
    weights[flight_squares] = {-5, -5};
    weights[central_flight_squares] = {-10, -10};
  }

  ANYCHESS_INLINE void count_side(const Survey<V>& survey, Player player, auto add) const {
    const Position<V>& position = survey.position;
    if (position.rules().board.dimensions() <= 2) return;
    survey.for_each_enemy(player, [&](Player enemy) ANYCHESS_INLINE {
      const Square king_square = position.king_of(enemy);
      if (king_square == no_square || position.pieces_of(enemy).has_multiple()) return;
      const int distance = distances_->compute_corner_distance(king_square);
      const auto flights = survey.attacked_by(enemy) - survey.attacked_by(player);
      int gain = 0;
      for (const Square square : flights)
        gain += std::max(0, distances_->compute_corner_distance(square) - distance);
      add(corner_distance, distance);
      add(flight_squares, flights.size());
      add(central_flight_squares, gain);
    });
  }

 private:
  const detail::Distances<RulesOf<V>>* distances_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
