// The pieces of chess, in any dimension.
#pragma once

#include <anychess/pieces/piece_type.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType king{'K', leap(axes(1, all_axes)), Role::royal};
inline constexpr PieceType rook{'R', ride(axes(1)), Role::castling};
inline constexpr PieceType knight{'N', leap(gaps(1, 2))};

// In three or more dimensions a diagonal may span two axes, all axes, or any number from two. In
// two dimensions the three bishops are identical, as are the three queens.
inline constexpr PieceType bishop_2{'B', ride(axes(2))};
inline constexpr PieceType bishop_n{'B', ride(axes(all_axes))};
inline constexpr PieceType bishop_s{'B', ride(axes(2, all_axes))};
inline constexpr PieceType queen_2{'Q', rook.moves + bishop_2.moves};
inline constexpr PieceType queen_n{'Q', rook.moves + bishop_n.moves};
inline constexpr PieceType queen_s{'Q', rook.moves + bishop_s.moves};

inline constexpr const PieceType& bishop = bishop_2;
inline constexpr const PieceType& queen = queen_2;

/// Advances by rank, and captures one rank ahead and one step along any other axis.
inline constexpr PieceType pawn{.letter = 'P',
                                .moves = leap(exactly(0, 1)).move_only() +
                                         leap(exactly(0, 2)).double_step().from(rank(2)) +
                                         leap(axes(2).forward()).capture_only(),
                                .role = Role::pawn,
                                .zone = ranks(2, -1),
                                .promotion_zone = last_rank,
                                .is_zone_implied = true};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
