// Nightrider chess: a knight repeats its leap in one direction until it is blocked.
#pragma once

#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr PieceType nightrider{'N', ride(gaps(1, 2))};

inline constexpr Rules nightrider_rules{.pieces = {king, queen, rook, bishop, nightrider, pawn},
                                        .castling = Castling::two_steps,
                                        .start = chess_rules.start};

struct NightriderChess : Variant<nightrider_rules> {
  static constexpr std::string_view name = "nightrider";
  static constexpr std::string_view title = "Nightrider Chess";
  using NameOwner = NightriderChess;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
