// The evaluation part for pawn structure. The spans are derived from the pawn's movements.
#pragma once

#include <anychess/detail/evaluation/distances.hpp>
#include <anychess/evaluation/piece_square.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Passed, doubled and connected pawns, and open files and outposts for other pieces. It has no
/// features on a board of more than 256 squares.
template <class V>
class PawnStructure {
  using Squares = typename V::Squares;

  static constexpr bool is_enabled(const RulesOf<V>& rules) {
    return rules.pawn_kinds != 0 && rules.square_count <= 256 && !detail::is_misere(rules);
  }
  static constexpr bool has_features = [] {
    if constexpr (RulesOf<V>::is_static) return is_enabled(detail::get_static_rules<V>());
    else return V::capacity.square_count <= 256;
  }();

  /// Each of these has a feature for each distance to promotion, from 1.
  enum RankFeature : std::uint8_t {
    passed,
    unblocked,
    unopposed,
    own_king,
    enemy_king,
    defended,
    phalanx,
    rank_feature_count
  };
  static constexpr unsigned max_step_count = 6;
  static constexpr unsigned doubled = rank_feature_count * max_step_count;

  static constexpr unsigned half_open = doubled + 1;
  static constexpr unsigned open = half_open + V::capacity.kind_count;
  /// Enemy pieces that a pawn defends, and that no pawn of the player can ever attack.
  static constexpr unsigned enemy_outposts = open + V::capacity.kind_count;

  /// The kinds that have open-file features: kings and orthogonal riders.
  static constexpr bool has_file_features(const PieceType& piece) {
    return piece.role == Role::royal || std::ranges::contains(piece.moves, ride(axes(1)));
  }

 public:
  static constexpr std::string_view name = "pawn_structure";
  static constexpr unsigned feature_count = has_features ? enemy_outposts + 1 : 0;

  ANYCHESS_COLD explicit PawnStructure(const RulesOf<V>& rules = detail::get_static_rules<V>())
      : rules_(rules),
        file_kinds_(detail::select_kinds<has_file_features>(rules)),
        distances_(&detail::get_distances(rules)) {
    if (has_features && is_enabled(rules))
      for (Player player = 0; player < rules.player_count; ++player) compute_spans(player);
  }

  void set_defaults(std::span<Weight> weights) const {
    if (!has_features) return;
    for (unsigned distance = 0; distance < max_step_count; ++distance) {
      const int rank_bonus = std::array{100, 60, 32, 14, 4, 2}[distance];
      weights[passed * max_step_count + distance] = {rank_bonus / 3, 10 + rank_bonus};
      weights[unblocked * max_step_count + distance] = {rank_bonus / 4, rank_bonus / 3};
      weights[unopposed * max_step_count + distance] = {rank_bonus / 4, rank_bonus};
      weights[own_king * max_step_count + distance] = {0, -4 - rank_bonus / 6};
      weights[enemy_king * max_step_count + distance] = {0, 4 + rank_bonus / 2};
      weights[defended * max_step_count + distance] = {10 + rank_bonus / 4, 8 + rank_bonus / 4};
      weights[phalanx * max_step_count + distance] = {5 + rank_bonus / 3, 3 + rank_bonus / 2};
    }
    weights[doubled] = {-14, -30};

    weights[enemy_outposts] = {-15, -10};
    for (Kind kind = 0; kind < rules_->kind_count; ++kind) {
      const Role role = rules_->pieces[kind].role;

      if (role == Role::castling) weights[half_open + kind] = weights[open + kind] = {15, 5};
      if (role == Role::royal) weights[half_open + kind] = weights[open + kind] = {-20, 0};
    }
  }

  ANYCHESS_INLINE void count_piece(const Survey<V>& survey, const Sighting<V>& piece,
                                   auto add) const {
    if constexpr (has_features) {
      if (!is_enabled(*rules_) || !has_kind(file_kinds_, piece.kind)) return;
      const Pawns pawns(survey.position, piece.owner);
      const Squares front_span = get_spans(piece.owner, piece.square).front_span;
      add(half_open + piece.kind, (front_span & pawns.own).empty());
      add(open + piece.kind, (front_span & (pawns.own | pawns.enemy)).empty());
    }
  }

  ANYCHESS_INLINE void count_side(const Survey<V>& survey, Player player, auto add) const {
    if constexpr (has_features) {
      if (!is_enabled(*rules_)) return;
      const Pawns pawns(survey.position, player);
      const Squares guarded = survey.attacked_by_pawns(player);
      Squares front_span;

      Squares attack_spans;
      pawns.own.for_each([&](Square square) ANYCHESS_INLINE {
        const PawnSpans& spans = get_spans(player, square);
        front_span |= spans.front_span;

        attack_spans |= spans.attack_span;
        add(defended * max_step_count + spans.promotion_distance, guarded.contains(square));
        add(phalanx * max_step_count + spans.promotion_distance,
            (spans.stop_squares & guarded).any());
        if ((((spans.front_span | spans.attack_span) & pawns.enemy) |
             (spans.front_span & pawns.own))
                .empty() &&
            spans.stop_squares.any())
          count_passed_pawn(survey, player, spans, add);
      });
      add(doubled, (pawns.own & front_span).size());

      const Squares outposts =
          (survey.attacked_by_enemy_pawns(player) & survey.position.board().enemies_of(player)) -
          attack_spans;
      add(enemy_outposts, (outposts & survey.position.board().pieces_of_kinds(
                                          rules_->all_kinds & ~(file_kinds_ | rules_->pawn_kinds)))
                              .size());
    }
  }

 private:
  /// The spans of a pawn on one square.
  struct PawnSpans {
    Squares stop_squares;
    Squares front_span;
    /// The squares that it attacks from its square or from its front span.
    Squares attack_span;
    /// Zero-based, and less than `max_step_count`.
    unsigned promotion_distance = 0;
  };

  struct Pawns {
    ANYCHESS_INLINE Pawns(const Position<V>& position, Player player)
        : own(position.board().pieces_of_kinds(position.rules().pawn_kinds)),
          enemy(own & position.board().enemies_of(player)) {
      own &= position.pieces_of(player);
    }

    Squares own;
    Squares enemy;
  };

  ANYCHESS_INLINE const PawnSpans& get_spans(Player player, Square square) const {
    return spans_[player * rules_->square_count + square];
  }

  ANYCHESS_INLINE void count_passed_pawn(const Survey<V>& survey, Player player,
                                         const PawnSpans& spans, auto add) const {
    const Position<V>& position = survey.position;
    const auto add_king = [&](RankFeature feature, Player owner) ANYCHESS_INLINE {
      if (const Square king_square = position.king_of(owner); king_square != no_square)
        add(feature * max_step_count + spans.promotion_distance,
            std::min(distances_->get_distance(king_square, spans.stop_squares.get_lsb()), 6) - 3);
    };
    add(passed * max_step_count + spans.promotion_distance, 1);
    add(unblocked * max_step_count + spans.promotion_distance,
        (spans.stop_squares - position.occupied() - survey.attacked_by_enemies(player)).any());
    add(unopposed * max_step_count + spans.promotion_distance,
        (spans.front_span &
         (position.board().enemies_of(player) | survey.attacked_by_enemies(player)))
            .empty());
    add_king(own_king, player);
    if (rules_->player_count == 2) add_king(enemy_king, player ^ 1);
  }

  ANYCHESS_COLD void compute_spans(Player player) {
    const auto& tables = detail::get_tables(*rules_);
    const Kind pawn_kind = rules_->implicit_kind;
    const std::vector<int> distances =
        detail::compute_promotion_distances(*rules_, pawn_kind, player);
    std::vector<PawnSpans> square_spans(rules_->square_count);
    for (Square square = 0; square < rules_->square_count; ++square) {
      PawnSpans& spans = square_spans[square];
      spans.stop_squares = spans.front_span =
          tables.get_pseudo_attacks(pawn_kind, player, square, detail::is_unconditional_quiet_move);
      spans.attack_span =
          tables.get_pseudo_attacks(pawn_kind, player, square, detail::is_capturing);
      spans.promotion_distance =
          std::min(static_cast<unsigned>(distances[square] - 1), max_step_count - 1);
    }
    for (Square via = 0; via < rules_->square_count; ++via) {
      for (PawnSpans& spans : square_spans) {
        if (!spans.front_span.contains(via)) continue;
        spans.front_span |= square_spans[via].front_span;
        spans.attack_span |= square_spans[via].attack_span;
      }
    }
    spans_.insert(spans_.end(), square_spans.begin(), square_spans.end());
  }

  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
  decltype(detail::select_kinds<has_file_features>(std::declval<RulesOf<V>>())) file_kinds_;
  std::vector<PawnSpans> spans_;
  const detail::Distances<RulesOf<V>>* distances_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
