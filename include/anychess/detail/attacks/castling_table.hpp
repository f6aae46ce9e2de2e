// For each castling move, the squares that must be empty and those that must not be attacked.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/rules/castling_geometry.hpp>
#include <anychess/detail/rules/movement_groups.hpp>
#include <anychess/detail/rules/static_rules.hpp>
#include <anychess/detail/utility/sized_array.hpp>

#include <algorithm>
#include <array>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class Squares>
struct CastlingPath {
  Squares empty_mask;
  /// The king's origin, intermediate squares and destination.
  Squares king_path;
  CastlingSquares squares{};
  /// Whether moving the rook can discover or block an attack on the king.
  bool needs_full_legality_test = false;
};

template <class R>
class CastlingTable {
 public:
  using Squares = typename R::Squares;

  ANYCHESS_COLD explicit CastlingTable(const R& rules)
      : paths_(rules.castling.allowed() ? get_size(rules) : 0) {
    for (Player player = 0; rules.castling.allowed() && player < rules.player_count; ++player) {
      const BackRank& back_rank = rules.back_ranks[player];
      for (unsigned index = 0; index < back_rank.square_count; ++index) {
        const Square king_square = back_rank.get_square(index);
        if (!can_castle_from(rules, player, king_square, rules.castling.shuffled)) continue;
        for (unsigned column = 0; column < get_column_count(rules); ++column)
          paths_[get_row_start(rules, player, king_square) + column] =
              compute_path(rules, player, king_square,
                           rules.castling.shuffled ? back_rank.get_square(column)
                                                   : back_rank.rook_start_squares[column]);
      }
    }
  }

  /// Requires a king and a rook that have the castling right.
  ANYCHESS_INLINE const CastlingPath<Squares>& get_path(const R& rules, Player player, Wing wing,
                                                        Square king_square,
                                                        Square rook_square) const {
    return paths_[get_row_start(rules, player, king_square) +
                  (rules.castling.shuffled ? get_back_rank_index(rules, player, rook_square)
                                           : unsigned{wing})];
  }

  Squares get_king_paths(const R& rules, Player player, Square king_square) const {
    Squares squares;
    if (rules.castling.allowed() &&
        can_castle_from(rules, player, king_square, rules.castling.shuffled))
      for (unsigned column = 0; column < get_column_count(rules); ++column)
        squares |= paths_[get_row_start(rules, player, king_square) + column].king_path;
    return squares;
  }

 private:
  ANYCHESS_INLINE static constexpr unsigned get_max_back_rank_length(const R& rules) {
    return std::max(rules.board.extent(0), rules.board.extent(1));
  }

  /// One row for each possible king square, and one column for each possible rook square.
  ANYCHESS_INLINE static constexpr unsigned get_row_count(const R& rules) {
    return rules.castling.shuffled || !rules.castling.extra_start_region.get_ranges().empty()
               ? 1 + get_max_back_rank_length(rules)
               : 1;
  }
  ANYCHESS_INLINE static constexpr unsigned get_column_count(const R& rules) {
    return rules.castling.shuffled ? get_max_back_rank_length(rules) : 2;
  }
  static constexpr unsigned get_size(const R& rules) {
    return rules.player_count * get_row_count(rules) * get_column_count(rules);
  }

  ANYCHESS_INLINE static unsigned get_back_rank_index(const R& rules, Player player,
                                                      Square square) {
    const unsigned file_count = rules.board.extent(0);
    return rules.back_ranks[player].stride == 1 ? square % file_count
                                                : square / file_count % rules.board.extent(1);
  }

  ANYCHESS_INLINE static unsigned get_row_start(const R& rules, Player player, Square king_square) {
    unsigned row = 0;
    // A predictable branch avoids the division when the king is on its start square.
    if (get_row_count(rules) != 1 &&
        (rules.castling.shuffled || king_square != rules.back_ranks[player].king_start_square))
        [[unlikely]]
      row = 1 + get_back_rank_index(rules, player, king_square);
    return (row * rules.player_count + player) * get_column_count(rules);
  }

  /// An ordinary rider that the rook blocks from the king's destination must lie along the back
  /// rank.
  static bool has_only_ordinary_riders(const R& rules) {
    return !rules.board.wraps() &&
           std::ranges::all_of(rules.groups, [](const MovementGroup& group) {
             return !group.can_attack() || group.is_leap() ||
                    (group.movement.blocking_rule == BlockingRule::normal &&
                     group.movement.destination_region == everywhere);
           });
  }

  static constexpr unsigned get_inline_size() {
    if constexpr (R::is_static) return get_size(static_rules<R>);
    else return 0;
  }

  static CastlingPath<Squares> compute_path(const R& rules, Player player, Square king_square,
                                            Square rook_square) {
    const BackRank& back_rank = rules.back_ranks[player];
    CastlingPath<Squares> path;
    if (!back_rank.contains(rook_square) || rook_square == king_square) return path;
    path.squares =
        get_castling_squares(rules, player, king_square, rook_square, rules.castling.shuffled);
    if (path.squares.king_to == no_square) return path;
    const auto get_segment = [&](Square first, Square second) {
      Squares squares;
      for (Square square = std::min(first, second); square <= std::max(first, second);
           square += back_rank.stride)
        squares.insert(square);
      return squares;
    };
    path.king_path = get_segment(king_square, path.squares.king_to);
    path.empty_mask = (path.king_path | get_segment(rook_square, path.squares.rook_to)) -
                      Squares::of(king_square) - Squares::of(rook_square);
    const Square outer_square =
        rook_square > king_square ? rook_square + back_rank.stride : rook_square - back_rank.stride;
    bool can_block = false;
    for (Square square = outer_square; back_rank.contains(square);
         square += outer_square - rook_square)
      can_block = can_block || rules.board.contains(square);
    path.needs_full_legality_test = can_block || !has_only_ordinary_riders(rules) ||
                                    rules.castling.shuffled || rules.castling.king_files[0] != 0;
    return path;
  }

  SizedArray<CastlingPath<Squares>, get_inline_size(), R::is_static> paths_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
