// The pieces that the shogi family shares.
#pragma once

#include <anychess/pieces/betza.hpp>
#include <anychess/pieces/piece_type.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace shogi {

/// A piece that may promote on a move into, within or out of `zone`.
constexpr PieceType make_piece(char letter, std::string_view moves,
                               const Region& zone = ranks(7, 9)) {
  return PieceType{letter, betza(moves)}.may_promote_in(zone).also_on_leaving();
}

inline constexpr PieceType gold{'G', betza("WfF")};
inline constexpr PieceType dragon{.letter = 'D', .moves = betza("RF"), .name = "dragon"};
inline constexpr PieceType horse{.letter = 'H', .moves = betza("BW"), .name = "dragon horse"};

}  // namespace shogi
}  // namespace ANYCHESS_ISA
}  // namespace anychess
