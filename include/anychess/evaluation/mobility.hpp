// The evaluation part for mobility.
#pragma once

#include <anychess/evaluation/material.hpp>

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// For each kind but pawns and kings, one feature for each number of moves to squares that no enemy
/// pawn attacks. Large move counts share a bucket.
template <class V>
class Mobility {
  static constexpr unsigned max_bucket_count = 16;

  /// The features of each kind.
  struct Layout {
    constexpr explicit Layout(const RulesOf<V>& rules) {
      for (Kind kind = 0; kind < rules.kind_count; ++kind) {
        for (const detail::MovementGroup& group : rules.groups)
          if (has_kind(group.kinds & ~rules.pawn_kinds & ~rules.royal_kinds, kind) &&
              group.movement.moves)
            max_move_counts[kind] += group.max_target_count;
        offsets[kind + 1] = offsets[kind] + get_bucket_count(kind);
      }
    }

    constexpr unsigned get_bucket_count(Kind kind) const {
      return max_move_counts[kind] == 0 ? 0 : std::min(max_move_counts[kind] + 1, max_bucket_count);
    }

    std::array<unsigned, V::capacity.kind_count> max_move_counts{};
    std::array<unsigned, V::capacity.kind_count + 1> offsets{};
  };

 public:
  static constexpr std::string_view name = "mobility";
  static constexpr unsigned feature_count = [] {
    if constexpr (RulesOf<V>::is_static)
      return Layout(detail::get_static_rules<V>()).offsets.back();
    else return V::capacity.kind_count * max_bucket_count;
  }();

  explicit Mobility(const RulesOf<V>& rules = detail::get_static_rules<V>()) : rules_(rules) {}

  /// The first few moves have the largest effect.
  void set_defaults(std::span<Weight> weights) const {
    const Layout& layout = detail::get_table<Layout>(*rules_);
    for (Kind kind = 0; kind < rules_->kind_count && !detail::is_misere(*rules_); ++kind) {
      const int range = std::min(piece_value<V>(kind, *rules_) / 4, 90);
      const int last_bucket = static_cast<int>(layout.get_bucket_count(kind)) - 1;
      for (int bucket = 0; bucket <= last_bucket; ++bucket) {
        const int bonus = range * 3 * bucket / (2 * bucket + last_bucket) - range / 2;
        weights[layout.offsets[kind] + static_cast<unsigned>(bucket)] = {bonus, bonus};
      }
    }
  }

  ANYCHESS_INLINE void count_piece(const Survey<V>& survey, const Sighting<V>& piece,
                                   auto add) const {
    const Layout& layout = detail::get_table<Layout>(*rules_);
    if (layout.max_move_counts[piece.kind] == 0) return;
    const auto excluded =
        survey.position.pieces_of(piece.owner) | survey.attacked_by_enemy_pawns(piece.owner);
    add(layout.offsets[piece.kind] + (piece.reach - excluded).size() *
                                         layout.get_bucket_count(piece.kind) /
                                         (layout.max_move_counts[piece.kind] + 1),
        1);
  }

 private:
  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
