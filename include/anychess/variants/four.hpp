// Four-player chess with no teams: the last remaining player wins.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Player red = 0;
inline constexpr Player blue = 1;
inline constexpr Player yellow = 2;
inline constexpr Player green = 3;

inline constexpr Rules four_rules{
    .board = grid(14, 14).without_corners(3),
    .players = {{'r', north}, {'b', east}, {'y', south}, {'g', west}},
    // Older start positions have the king and queen swapped.
    .castling = Castling::two_steps.also_from(files(7, 8)),
    .no_moves = NoMoves::eliminated,
    .start =
        "R-0,0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0-"
        "x,x,x,yR,yN,yB,yQ,yK,yB,yN,yR,x,x,x/x,x,x,yP,yP,yP,yP,yP,yP,yP,yP,x,x,x/x,x,x,8,x,x,x/"
        "bR,bP,10,gP,gR/bN,bP,10,gP,gN/bB,bP,10,gP,gB/bK,bP,10,gP,gK/bQ,bP,10,gP,gQ/"
        "bB,bP,10,gP,gB/bN,bP,10,gP,gN/bR,bP,10,gP,gR/x,x,x,8,x,x,x/"
        "x,x,x,rP,rP,rP,rP,rP,rP,rP,rP,x,x,x/x,x,x,rR,rN,rB,rQ,rK,rB,rN,rR,x,x,x"};

struct FourPlayer : Variant<four_rules> {
  static constexpr std::string_view name = "four";
  static constexpr std::string_view title = "Four-Player Elimination";
  using NameOwner = FourPlayer;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"Elimination"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
