// Piece values, derived from the pieces' mobility.
#pragma once

#include <anychess/detail/attacks/tables.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// In centipawns. It gives the chess pieces approximately their conventional values.
inline constexpr int centipawns_per_move = 62;

/// The probability, in thousandths, that a path is unblocked if 70% of the squares are empty.
constexpr int get_unblocked_probability(BlockingRule blocking_rule, std::size_t between) {
  int probability = 1000;
  for (std::size_t i = 0; i < between && probability != 0; ++i) probability = probability * 7 / 10;
  const auto hurdle_square_count =
      static_cast<int>(blocking_rule == BlockingRule::hop ? between : 1);
  return blocking_rule == BlockingRule::hop || blocking_rule == BlockingRule::hop_just_over
             ? probability * hurdle_square_count * 3 / 7
             : probability;
}

/// A kind's value on each square, for player 0.
struct MobilityValue {
  std::vector<int> by_square;
  int mean = 0;

  /// A destination counts half as a quiet move and half as a capture.
  ANYCHESS_COLD void add(const RayTable& rays, const MovementFlags& movement) {
    const int modality_count = int{movement.moves} + int{movement.captures};
    for (Square from = 0; from < by_square.size(); ++from) {
      std::int64_t probability_sum = 0;
      rays.for_each_destination(from, [&](Square, std::span<const RaySquare> between) {
        probability_sum += get_unblocked_probability(movement.blocking_rule, between.size());
      });
      by_square[from] +=
          static_cast<int>(probability_sum * modality_count * centipawns_per_move / 2000);
    }
  }
};

template <class R>
struct MobilityValues : std::vector<MobilityValue> {
  ANYCHESS_COLD explicit MobilityValues(const R& rules) {
    const auto& tables = get_tables(rules);
    for (Kind kind = 0; kind < rules.kind_count; ++kind) {
      MobilityValue& value = emplace_back();
      value.by_square.resize(rules.square_count);
      tables.template for_each_group_of<GroupUse::any>(kind, [&](const auto& group) {
        if (!group.movement.first_move) value.add(group.get_table(0).get_rays(), group.movement);
      });
      const auto zone = tables.get_valid_squares(kind, 0);
      std::int64_t sum = 0;
      zone.for_each([&](Square square) { sum += value.by_square[square]; });
      if (zone.any()) value.mean = static_cast<int>(sum / zone.size());
    }
  }
};

template <class R>
const MobilityValue& get_mobility_value(const R& rules, Kind kind) {
  return get_table<MobilityValues<R>>(rules)[kind];
}

}  // namespace detail

/// In centipawns: `V::piece_values[kind]` if the variant declares that array, and otherwise
/// proportional to the piece's mean move count on a board that is 30% full. Where captured
/// pieces are dropped again, large values are compressed.
template <class V>
int piece_value(Kind kind, const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  if constexpr (!RulesOf<V>::is_static)
    if (rules.piece_values[kind] != 0) return rules.piece_values[kind];
  if constexpr (requires { V::piece_values; }) {
    static_assert(std::size(V::piece_values) == V::capacity.kind_count,
                  "piece_values needs one value for each kind of piece.");
    return V::piece_values[kind];
  } else {
    const int value = detail::get_mobility_value(rules, kind).mean;
    // A drop reaches any square, so mobility matters less. A value of 100 is unchanged.
    return detail::recycles_pieces<V>(rules) ? 600 * value / (500 + value) : value;
  }
}

namespace detail {

/// The value of every kind. A royal piece is never exchanged, so its value is 0.
template <class V>
std::array<int, V::capacity.kind_count> get_exchange_values(const RulesOf<V>& rules) {
  std::array<int, V::capacity.kind_count> values{};
  for (Kind kind = 0; kind < rules.kind_count; ++kind)
    if (!has_kind(rules.royal_kinds, kind)) values[kind] = piece_value<V>(kind, rules);
  return values;
}

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
