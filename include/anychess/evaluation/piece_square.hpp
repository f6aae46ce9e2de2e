// The evaluation part for piece-square tables.
#pragma once

#include <anychess/evaluation/material.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// For each square, the number of quiet moves to the promotion zone, or -1.
template <class R>
ANYCHESS_COLD std::vector<int> compute_promotion_distances(const R& rules, Kind kind,
                                                           Player player) {
  const auto& tables = get_tables(rules);
  std::vector<int> distances(rules.square_count, -1);
  auto frontier = tables.get_promotion_squares(kind, player).possible;
  for (int count = 0; frontier.any(); ++count) {
    frontier.for_each([&](Square square) { distances[square] = count; });
    decltype(frontier) next;
    frontier.for_each([&](Square square) {
      tables.get_origins(kind, player, square, is_unconditional_quiet_move)
          .for_each([&](Square from) {
            if (distances[from] < 0) next.insert(from);
          });
    });
    frontier = next;
  }
  return distances;
}

}  // namespace detail

/// One feature for each kind and square. Squares are relative to the owner, and mirrored across the
/// files.
template <class V>
class PieceSquare {
 public:
  static constexpr std::string_view name = "piece_square";
  static constexpr unsigned table_size = [] {
    if constexpr (RulesOf<V>::is_static) {
      const unsigned width =
          RulesOf<V>::board.extent(is_sideways(RulesOf<V>::players[0].facing) ? 1 : 0);
      return V::capacity.square_count / width * ((width + 1) / 2);
    } else {
      return V::capacity.square_count;
    }
  }();
  static constexpr unsigned feature_count = V::capacity.kind_count * table_size;

  ANYCHESS_COLD explicit PieceSquare(const RulesOf<V>& rules = detail::get_static_rules<V>())
      : rules_(rules) {
    for (Player player = 0; player < rules.player_count; ++player)
      for (Square square = 0; square < rules.square_count; ++square)
        if (!rules.board.is_hexagonal() || rules.board.contains(square))
          table_indices_[player][square] =
              static_cast<std::uint16_t>(compute_table_index(player, square));
  }

  unsigned get_feature_index(Player owner, Kind kind, Square square) const {
    return kind * table_size + table_indices_[owner][square];
  }

  /// A piece's weight increases with its mobility on the square, and a pawn's with its proximity to
  /// promotion. The king prefers its back rank in the opening and the centre in the ending.
  ANYCHESS_COLD void set_defaults(std::span<Weight> weights) const {
    for (Kind kind = 0; kind < rules_->kind_count && !detail::is_misere(*rules_); ++kind) {
      const detail::MobilityValue& mobility_value = detail::get_mobility_value(*rules_, kind);
      const std::vector<int> distances = detail::compute_promotion_distances(*rules_, kind, 0);
      for (Square square = 0; square < rules_->square_count; ++square) {
        if (rules_->board.is_hexagonal() && !rules_->board.contains(square)) continue;
        const int mobility_delta = mobility_value.by_square[square] - mobility_value.mean;
        const int centre = get_centrality(square);
        Weight& weight = weights[get_feature_index(0, kind, square)];
        if (has_kind(rules_->royal_kinds, kind))
          weight = {-std::min(40 * get_rank(square), 90) - centre / 2, centre};
        else if (distances[square] > 0)
          weight = {centre / 3 + 40 / (distances[square] * distances[square]),
                    25 + 60 / (distances[square] * distances[square])};
        else weight = {mobility_delta / 14 + centre / 6, mobility_delta / 12 + centre / 6};
      }
    }
  }

  ANYCHESS_INLINE void count_piece(const Survey<V>& /*survey*/, const Sighting<V>& piece,
                                   auto add) const {
    add(get_feature_index(piece.owner, piece.kind, piece.square), 1);
  }

 private:
  int get_rank(Square square) const {
    return rules_->board.to_relative_coordinates(rules_->players[0].facing, square)[1];
  }

  /// From -50 in a corner to 50 in the centre.
  int get_centrality(Square square) const {
    const Grid& board = rules_->board;
    if (board.is_hexagonal()) {
      const int radius = board.extents()[0] / 2;
      const Vector offset = board.point(square) + Vector{{-radius, -radius}};
      return 50 - static_cast<int>(50 * Space(board).compute_inner_product(offset, offset) /
                                   (radius * radius));
    }
    int sum = 0;
    for (unsigned axis = 0; axis < board.dimensions(); ++axis) {
      const int last = board.extents()[axis] - 1;
      const int coordinate = board.point(square)[axis];
      sum += board.wraps(axis) || last == 0
                 ? 50
                 : 400 * coordinate * (last - coordinate) / (last * last);
    }
    return sum / static_cast<int>(board.dimensions()) - 50;
  }

  /// For a sideways player on a board that is not square, the coordinates are scaled to those of
  /// player 0.
  unsigned compute_table_index(Player player, Square square) const {
    const Grid& board = rules_->board;
    const Orientation facing = rules_->players[player].facing;
    const Vector relative = board.to_relative_coordinates(facing, square);
    const Vector own_extents = board.get_relative_extents(facing);
    const Vector first_extents = board.get_relative_extents(rules_->players[0].facing);
    int row = 0;
    for (unsigned axis = board.dimensions() - 1; axis > 0; --axis)
      row = row * first_extents[axis] + relative[axis] * first_extents[axis] / own_extents[axis];
    const int file =
        std::min(relative[0], own_extents[0] - 1 - relative[0]) * first_extents[0] / own_extents[0];
    return static_cast<unsigned>(row * ((first_extents[0] + 1) / 2) + file);
  }

  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
  std::array<std::array<std::uint16_t, V::capacity.square_count>, V::capacity.player_count>
      table_indices_{};
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
