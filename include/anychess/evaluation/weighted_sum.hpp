// A linear evaluation: parts count features, and each feature has a weight.
#pragma once

#include <anychess/evaluation/piece_values.hpp>
#include <anychess/evaluation/survey.hpp>
#include <anychess/evaluation/weight.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A part also has `count_piece(survey, sighting, add)`, `count_side(survey, player, add)` or both.
/// They call `add(feature, count)` for the player's features, which are indexed from 0.
template <class Part>
concept EvaluationPart = requires(const Part& part, std::span<Weight> weights) {
  { Part::name } -> std::convertible_to<std::string_view>;
  { Part::feature_count } -> std::convertible_to<unsigned>;
  part.set_defaults(weights);
};

/// The range of one part's weights within those of a sum.
struct WeightRange {
  std::string_view name;
  unsigned first;
  unsigned count;
};

namespace detail {

/// The factors of the players' scores in a team's lead, which is then divided by `enemy_count`.
struct TeamWeights {
  ANYCHESS_INLINE TeamWeights(PlayerSet players, unsigned player_count)
      : team(players),
        team_size(player_count == 2 ? 1 : static_cast<int>(team.size())),
        enemy_count(static_cast<int>(player_count) - team_size) {}

  template <class R>
  ANYCHESS_INLINE TeamWeights(const R& rules, Player player)
      : TeamWeights(rules.teams[player], rules.player_count) {}

  ANYCHESS_INLINE int get_weight(Player player) const {
    return team.contains(player) ? enemy_count : -team_size;
  }

  PlayerSet team;
  int team_size;
  int enemy_count;
};

}  // namespace detail

/// A variant may declare `tuned_weights`: a list of pairs, each a part's name and its alternating
/// opening and ending values. Threads may share a sum.
template <class V, EvaluationPart... Part>
class WeightedSum {
 public:
  static constexpr unsigned feature_count = (Part::feature_count + ...);
  static constexpr auto ranges = [] {
    unsigned end = 0;
    return std::array{WeightRange{Part::name, (end += Part::feature_count) - Part::feature_count,
                                  Part::feature_count}...};
  }();

  ANYCHESS_COLD WeightedSum() : WeightedSum(detail::get_static_rules<V>()) {}

  /// A part that has a constructor for `rules` receives them.
  ANYCHESS_COLD explicit WeightedSum(const RulesOf<V>& rules)
      : parts_(make_part<Part>(rules)...),
        weights_(feature_count),
        values_(detail::get_exchange_values<V>(rules)) {
    reset_weights();
    if constexpr (requires { V::tuned_weights; }) load_tuned_weights();
    (void)detail::parse_start_placement(rules, [&](Square, Piece piece, const auto&) {
      if (!has_kind(rules.pawn_kinds, piece.kind())) opening_material_ += values_[piece.kind()];
    });
  }

  /// Restores the weights that are derived from the variant's geometry, discarding tuned ones.
  void reset_weights() {
    std::fill(weights_.begin(), weights_.end(), Weight());
    for_each_part([&](const auto& part, const WeightRange& range) {
      part.set_defaults(weights().subspan(range.first, range.count));
    });
  }

  std::span<Weight> weights() { return weights_; }
  std::span<const Weight> weights() const { return weights_; }
  /// The weights of the part named `name`, or an empty span.
  std::span<Weight> weights(std::string_view name) {
    for (const WeightRange& range : ranges)
      if (range.name == name) return weights().subspan(range.first, range.count);
    return {};
  }

  /// In centipawns: the score of the player's team minus the mean score of an enemy team of that
  /// size, plus `offset`.
  int operator()(const Position<V>& position, Player player, int offset = 0) const {
    const int lead = offset + detail::dispatch_instructions(
                                  [this, &position, player](KernelSet)
                                      ANYCHESS_INLINE { return compute_lead(position, player); });
    return is_drawish(position, lead > 0 ? player : player ^ 1) ? lead / 16 : lead;
  }

  /// Calls `visit(player, feature, count)` for each feature that the parts count.
  template <class Visit>
  void for_each_feature(const Position<V>& position, Visit visit) const {
    count_all_features(position, [&](Player owner, auto count_features) {
      count_features([&](unsigned feature, int count) { visit(owner, feature, count); });
    });
  }

  /// From `opening_phase` down to 0, in proportion to the non-pawn material. There is no ending if
  /// captured pieces are dropped again.
  ANYCHESS_INLINE int get_phase(const Position<V>& position) const {
    if (detail::recycles_pieces<V>(position.rules())) return opening_phase;
    return std::min(opening_phase,
                    opening_phase * get_non_pawn_material(position, position.board().get_pieces()) /
                        opening_material_);
  }

  /// Whether `leader` has too little material to mate: no pawn, and a lead of less than a rook. It
  /// applies only if mate is the only way to win.
  ANYCHESS_INLINE bool is_drawish(const Position<V>& position, Player leader) const {
    const auto& rules = position.rules();
    if (rules.player_count == 2 && rules.no_moves == NoMoves::mate_or_draw &&
        !detail::has_rule_hooks<V>(rules)) {
      const auto pieces = position.pieces_of(leader);
      return (pieces & position.board().pieces_of_kinds(rules.promoting_kinds)).empty() &&
             pieces.size() <= 4 &&
             get_non_pawn_material(position, pieces) -
                     get_non_pawn_material(position, position.pieces_of(leader ^ 1)) <
                 400;
    }
    return false;
  }

 private:
  ANYCHESS_INLINE int compute_lead(const Position<V>& position, Player player) const {
    const auto& rules = position.rules();
    Weight own_score;
    Weight enemy_score;
    count_all_features(position, [&](Player owner, auto count_features) ANYCHESS_INLINE {
      Weight sum;
      count_features([&, weights = weights_.data()](unsigned feature, int count)
                         ANYCHESS_INLINE { sum += weights[feature] * count; });
      const bool is_ally =
          rules.player_count == 2 ? owner == player : position.are_allies(player, owner);
      own_score += is_ally ? sum : Weight();
      enemy_score += is_ally ? Weight() : sum;
    });
    const detail::TeamWeights sizes(rules, player);
    return (own_score * sizes.enemy_count - enemy_score * sizes.team_size).at(get_phase(position)) /
           sizes.enemy_count;
  }

  template <class T>
  static T make_part(const RulesOf<V>& rules) {
    if constexpr (std::is_constructible_v<T, const RulesOf<V>&> && !std::is_aggregate_v<T>)
      return T(rules);
    else return T();
  }

  template <class Visit>
  ANYCHESS_INLINE void for_each_part(Visit visit) const {
    detail::static_for<sizeof...(Part)>(
        [&](auto i) ANYCHESS_INLINE { visit(std::get<i>(parts_), ranges[i]); });
  }

  template <class Kinds, class Accumulate>
  ANYCHESS_INLINE void count_pieces(Survey<V>& survey, Kinds kinds, Accumulate accumulate) const {
    for (Player player = 0; player < survey.position.rules().player_count; ++player)
      accumulate(player, [&](auto add) ANYCHESS_INLINE {
        survey.scan_pieces(player, kinds, [&](const Sighting<V>& piece) ANYCHESS_INLINE {
          this->count_piece(survey, piece, add);
        });
      });
  }

  /// Calls `accumulate(player, count_features)` repeatedly, until all features are counted.
  template <class Accumulate>
  ANYCHESS_INLINE void count_all_features(const Position<V>& position,
                                          Accumulate accumulate) const {
    const auto& rules = position.rules();
    Survey<V> survey(position);
    count_pieces(survey, rules.pawn_kinds, accumulate);
    count_pieces(survey, rules.all_kinds & ~rules.pawn_kinds, accumulate);
    for (Player player = 0; player < rules.player_count; ++player)
      accumulate(player, [&](auto add) ANYCHESS_INLINE { this->count_side(survey, player, add); });
  }

  template <class Add>
  ANYCHESS_INLINE static auto make_offset_adder(const WeightRange& range, const Add& add) {
    return [&add, first = range.first](unsigned feature, auto count)
               ANYCHESS_INLINE { add(first + feature, static_cast<int>(count)); };
  }

  template <class Add>
  ANYCHESS_INLINE void count_piece(const Survey<V>& survey, const Sighting<V>& piece,
                                   const Add& add) const {
    for_each_part([&](const auto& part, const WeightRange& range) ANYCHESS_INLINE {
      const auto add_to_part = make_offset_adder(range, add);
      if constexpr (requires { part.count_piece(survey, piece, add_to_part); })
        part.count_piece(survey, piece, add_to_part);
    });
  }

  template <class Add>
  ANYCHESS_INLINE void count_side(const Survey<V>& survey, Player player, const Add& add) const {
    for_each_part([&](const auto& part, const WeightRange& range) ANYCHESS_INLINE {
      const auto add_to_part = make_offset_adder(range, add);
      if constexpr (requires { part.count_side(survey, player, add_to_part); })
        part.count_side(survey, player, add_to_part);
    });
  }

  ANYCHESS_INLINE int get_non_pawn_material(const Position<V>& position,
                                            const typename V::Squares& squares) const {
    const auto& rules = position.rules();
    int sum = 0;
    detail::for_each_kind(
        rules.all_kinds & ~(rules.pawn_kinds | rules.royal_kinds), [&](Kind kind) ANYCHESS_INLINE {
          sum += values_[kind] * static_cast<int>((position.pieces_of_kind(kind) & squares).size());
        });
    return sum;
  }

  /// A part with a tuned part's name but a different size keeps its default weights.
  void load_tuned_weights() {
    for (const auto& [name, values] : V::tuned_weights) {
      const std::span<Weight> part_weights = weights(name);
      for (std::size_t i = 0; i < part_weights.size() && 2 * part_weights.size() == values.size();
           ++i)
        part_weights[i] = {values[2 * i], values[2 * i + 1]};
    }
  }

  std::tuple<Part...> parts_;
  std::vector<Weight> weights_;
  std::array<int, V::capacity.kind_count> values_;
  int opening_material_ = 1;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
