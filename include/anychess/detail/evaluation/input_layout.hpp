// The inputs of an evaluation network. They are part of the network file format.
//
// A position is encoded as an array of one-byte *cells*: the contents of each square, and then each
// player's state features. A *view* is a player and whether the files are mirrored. In each view, a
// non-zero cell selects one *row* of weights.
#pragma once

#include <anychess/position/position.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Calls `add(value, max_value)` for each feature of a player that the board does not show. Their
/// number and their maxima depend only on the rules.
template <class V, class Add>
ANYCHESS_INLINE inline void list_state_features(const Position<V>& position, Player player,
                                                Add add) {
  const auto& rules = position.rules();
  if (rules.castling.allowed())
    add(unsigned{position.castling_rook(player, wings[0]) != no_square} +
            2 * unsigned{position.castling_rook(player, wings[1]) != no_square},
        3U);
  if (rules.player_count > 2)
    add(unsigned{position.setup().get_active_players().contains(player)}, 1U);
  position.setup().hooks.for_each_state(rules, [&](const auto& hook) ANYCHESS_INLINE {
    if constexpr (requires { hook.list_features(position, player, add); })
      hook.list_features(position, player, add);
  });
}

class InputLayout {
 public:
  /// A cell has a `Piece::code`, `wall_code`, or `state_code` plus a feature's value.
  static constexpr unsigned wall_code = 1;
  static constexpr unsigned state_code = 128;
  static constexpr unsigned max_state_value = 127;

  /// `position` is any position of the variant.
  template <class V>
  explicit InputLayout(const Position<V>& position) {
    list_state_features(position, 0, [&](unsigned /*value*/, unsigned max_value) {
      state_sizes_.push_back(std::min(max_value, max_state_value) + 1);
    });
    assign_rows(position.rules());
  }

  unsigned get_player_count() const { return player_count_; }
  unsigned get_axis_count() const { return axis_count_; }
  /// A multiple of 64.
  unsigned get_cell_count() const { return cell_count_; }

  /// The rows are: one for each piece type and relative square; one for each relative player, state
  /// feature and value; and one bias for each view. A piece type is a kind with a relative owner,
  /// or a wall.
  unsigned get_row_count() const { return get_bias_row(2 * player_count_); }
  unsigned get_piece_type_count() const { return piece_type_count_; }
  /// The coordinates of each relative square.
  std::span<const Vector> get_points() const { return points_; }
  /// The number of values of each state feature.
  std::span<const unsigned> get_state_sizes() const { return state_sizes_; }
  unsigned get_bias_row(unsigned view) const { return first_bias_row_ + view; }

  /// Bit `player` of `mirror_mask` tells whether that player's files are mirrored.
  static unsigned get_view(Player player, unsigned mirror_mask) {
    return 2 * player + (mirror_mask >> player & 1);
  }

  ANYCHESS_INLINE unsigned get_row(unsigned view, unsigned cell, unsigned code) const {
    return cell_rows_[view * cell_count_ + cell] + code_rows_[view / 2][code];
  }

  /// Writes the cells of `position`, and returns its mirror mask. Files are mirrored so that each
  /// player's king is on the left. The bias tells the views apart, so asymmetric rules lose
  /// nothing.
  template <class V>
  ANYCHESS_INLINE unsigned encode(const Position<V>& position, std::uint8_t* cells) const {
    const auto& rules = position.rules();
    std::memcpy(cells, position.board().by_square().data(), rules.square_count);
    position.get_walls().for_each([&](Square square)
                                      ANYCHESS_INLINE { cells[square] = wall_code; });
    std::uint8_t* state_cell = cells + rules.square_count;
    unsigned mirror_mask = 0;
    for (Player player = 0; player < rules.player_count; ++player) {
      list_state_features(position, player,
                          [&](unsigned value, unsigned max_value) ANYCHESS_INLINE {
                            *state_cell++ = static_cast<std::uint8_t>(
                                state_code + std::min(value, std::min(max_value, max_state_value)));
                          });
      if (const Square king_square = position.king_of(player); king_square != no_square)
        mirror_mask |= mirror_masks_[king_square] & 1U << player;
    }
    return mirror_mask;
  }

 private:
  ANYCHESS_COLD void assign_rows(const Rules& rules) {
    player_count_ = rules.players.size();
    axis_count_ = rules.board.dimensions();
    const unsigned square_count = rules.board.size();
    const auto state_count = static_cast<unsigned>(state_sizes_.size());
    cell_count_ = (square_count + player_count_ * state_count + 63) / 64 * 64;
    cell_rows_.resize(std::size_t{2} * player_count_ * cell_count_);
    assign_square_rows(rules);

    const auto point_count = static_cast<unsigned>(points_.size());
    const unsigned kind_count = rules.pieces.size();
    piece_type_count_ = player_count_ * kind_count + (rules.walls == Walls::none ? 0 : 1);
    unsigned row = piece_type_count_ * point_count;
    for (Player distance = 0; distance < player_count_; ++distance) {
      for (unsigned feature = 0; feature < state_count; row += state_sizes_[feature++])
        for (unsigned view = 0; view < 2 * player_count_; ++view)
          cell_rows_[view * cell_count_ + square_count +
                     (view / 2 + distance) % player_count_ * state_count + feature] = row;
      for (Player viewer = 0; viewer < player_count_; ++viewer)
        for (Kind kind = 0; kind < kind_count; ++kind)
          code_rows_[viewer][Piece((viewer + distance) % player_count_, kind).code()] =
              (distance * kind_count + kind) * point_count;
    }
    first_bias_row_ = row;
    for (auto& rows : code_rows_) {
      rows[wall_code] = player_count_ * kind_count * point_count;
      for (unsigned value = 0; value <= max_state_value; ++value) rows[state_code + value] = value;
    }
  }

  void assign_square_rows(const Rules& rules) {
    const Grid& board = rules.board;
    mirror_masks_.resize(board.size());
    // A relative square's key has a digit for each axis. The first two may be swapped.
    const auto radix = std::uint64_t{std::max(board.extent(0), board.extent(1))};
    std::map<std::uint64_t, unsigned> indices;
    for (unsigned view = 0; view < 2 * player_count_; ++view) {
      const Orientation facing = rules.players[view / 2].facing;
      const int width = board.get_relative_extents(facing)[0];
      for (Square square = 0; square < board.size(); ++square) {
        if (!board.contains(square)) continue;
        Vector point = board.to_relative_coordinates(facing, square);
        if (2 * point[0] >= width)
          mirror_masks_[square] |= static_cast<std::uint8_t>(1U << view / 2);
        if (view % 2 != 0) point[0] = width - 1 - point[0];
        std::uint64_t key = 0;
        for (unsigned axis = 0; axis < max_axes; ++axis)
          key = key * (axis < 2 ? radix : board.extent(axis)) + static_cast<unsigned>(point[axis]);
        const auto [entry, is_new] = indices.try_emplace(key, points_.size());
        if (is_new) points_.push_back(point);
        cell_rows_[view * cell_count_ + square] = entry->second;
      }
    }
  }

  unsigned player_count_ = 0;
  unsigned axis_count_ = 0;
  unsigned cell_count_ = 0;
  unsigned piece_type_count_ = 0;
  unsigned first_bias_row_ = 0;
  std::vector<unsigned> state_sizes_;
  std::vector<Vector> points_;
  /// For each square, the players for whom it is on the right half.
  std::vector<std::uint8_t> mirror_masks_;
  std::vector<unsigned> cell_rows_;
  std::array<std::array<unsigned, 256>, max_players> code_rows_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
