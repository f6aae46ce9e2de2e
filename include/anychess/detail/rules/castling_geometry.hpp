// Castling geometry, derived from the start position: the back ranks, start squares and
// destinations.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/rules/placement.hpp>
#include <anychess/rules/rules.hpp>

#include <array>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

constexpr Wing get_wing(Square king_square, Square rook_square) {
  return rook_square > king_square ? upper_wing : lower_wing;
}

struct BackRank {
  /// The number of royal pieces in the start position.
  unsigned royal_count = 0;
  /// The start square of the piece that castles.
  Square king_start_square = no_square;
  /// The back rank passes through `king_start_square`. It has `square_count` squares, `stride`
  /// apart.
  Square first_square = 0;
  unsigned stride = 1;
  unsigned square_count = 0;
  /// The outermost rook of each wing, or `no_square`.
  std::array<Square, 2> rook_start_squares{no_square, no_square};

  constexpr Square get_square(unsigned index) const { return first_square + index * stride; }

  constexpr bool contains(Square square) const {
    return square >= first_square && square < get_square(square_count) &&
           (stride == 1 || (square - first_square) % stride == 0);
  }

  /// The destination of a king that castles from `king_square`, or `no_square` if it is off the
  /// board.
  constexpr Square get_king_destination(const Castling& castling, Square king_square,
                                        Wing wing) const {
    if (const unsigned file = castling.king_files[wing]; file != 0) {
      const unsigned rook_file = wing == lower_wing ? file + 1 : file - 1;
      return rook_file == 0 || std::max(file, rook_file) > square_count ? no_square
                                                                        : get_square(file - 1);
    }
    if (castling.shuffled)
      return square_count < 4 ? no_square : get_square(wing == lower_wing ? 2 : square_count - 2);
    const unsigned distance = castling.king_steps * stride;
    if (wing == lower_wing)
      return king_square >= first_square + distance ? king_square - distance : no_square;
    return king_square + distance < get_square(square_count) ? king_square + distance : no_square;
  }

  constexpr Square get_rook_destination(Square king_destination, Wing wing) const {
    return wing == lower_wing ? king_destination + stride : king_destination - stride;
  }
};

constexpr void set_king_start_square(const Rules& rules, Player player, Square square,
                                     BackRank& back_rank) {
  const unsigned axis = is_sideways(rules.players[player].facing) ? 1 : 0;
  back_rank.king_start_square = square;
  back_rank.stride = axis == 0 ? 1 : rules.board.extent(0);
  back_rank.square_count = rules.board.extent(axis);
  back_rank.first_square =
      square - square / back_rank.stride % back_rank.square_count * back_rank.stride;
}

/// For `Castling::dropped_king_file`. The back rank contains the player's first square.
constexpr void set_drop_squares(const Rules& rules, Player player, BackRank& back_rank) {
  Square corner = 0;
  while (rules.board.to_relative_coordinates(rules.players[player].facing, corner) != Vector())
    ++corner;
  set_king_start_square(rules, player, corner, back_rank);
  back_rank.king_start_square = back_rank.get_square(rules.castling.dropped_king_file - 1);
  back_rank.rook_start_squares = {back_rank.first_square,
                                  back_rank.get_square(back_rank.square_count - 1)};
}

constexpr std::array<BackRank, max_players> compute_back_ranks(const Rules& rules) {
  // With an empty initialiser list, GCC 16 loses the default member initialisers at compile time.
  std::array<BackRank, max_players> back_ranks{BackRank(), BackRank(), BackRank(), BackRank()};
  const KindSet castling_kings = rules.get_castling_king_kinds();
  (void)parse_start_placement(rules, [&](Square square, Piece piece, const PieceToken&) {
    BackRank& back_rank = back_ranks[piece.owner()];
    back_rank.royal_count += rules.pieces[piece.kind()].role == Role::royal ? 1U : 0U;
    if (has_kind(castling_kings, piece.kind()))
      set_king_start_square(rules, piece.owner(), square, back_rank);
  });
  if (rules.castling.dropped_king_file != 0) {
    for (Player player = 0; player < rules.players.size(); ++player)
      set_drop_squares(rules, player, back_ranks[player]);
    return back_ranks;
  }
  if (!rules.castling.allowed()) return back_ranks;
  (void)parse_start_placement(rules, [&](Square square, Piece piece, const PieceToken&) {
    BackRank& back_rank = back_ranks[piece.owner()];
    if (rules.pieces[piece.kind()].role != Role::castling || !back_rank.contains(square)) return;
    const Wing wing = get_wing(back_rank.king_start_square, square);
    Square& start_square = back_rank.rook_start_squares[wing];
    if (start_square == no_square || get_wing(start_square, square) == wing) start_square = square;
  });
  return back_ranks;
}

struct CastlingSquares {
  Square king_from;
  Square rook_from;
  Square king_to;
  Square rook_to;
};

/// Whether a position may use Chess960 castling although the rules do not. FEN can identify an
/// inner rook only for two players and at most ten files.
constexpr bool can_shuffle_castling(const Rules& rules) {
  return rules.castling.allowed() && !rules.castling.shuffled && !uses_fen4(rules) &&
         rules.board.extent(is_sideways(rules.players[0].facing) ? 1 : 0) <= 10;
}

/// With `is_shuffled`, the king's destination is that from its start square. `king_to` is
/// `no_square` if it is off the board.
template <class R>
ANYCHESS_INLINE constexpr CastlingSquares get_castling_squares(const R& rules, Player player,
                                                               Square king_square,
                                                               Square rook_square,
                                                               bool is_shuffled) {
  const BackRank& back_rank = rules.back_ranks[player];
  const Wing wing = get_wing(king_square, rook_square);
  const Square king_to = back_rank.get_king_destination(
      rules.castling, is_shuffled ? back_rank.king_start_square : king_square, wing);
  return {king_square, rook_square, king_to, back_rank.get_rook_destination(king_to, wing)};
}

template <class R>
constexpr bool can_castle_from(const R& rules, Player player, Square king_square,
                               bool is_shuffled) {
  const BackRank& back_rank = rules.back_ranks[player];
  return back_rank.contains(king_square) &&
         (is_shuffled || king_square == back_rank.king_start_square ||
          rules.is_in_region(king_square, rules.castling.extra_start_region, player));
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
