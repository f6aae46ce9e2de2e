// Four-player chess as chess.com's Teams: Red and Yellow against Blue and Green.
#pragma once

#include <anychess/variants/four.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules four_teams_rules{
    .board = four_rules.board,
    .players = {{'r', north, 1}, {'b', east, 2}, {'y', south, 1}, {'g', west, 2}},
    .pieces = {king, queen, rook, bishop, knight, pawn.promotes_in(ranks(11, -1))},
    .castling = four_rules.castling,
    .start =
        "R-0,0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0-"
        "x,x,x,yR,yN,yB,yK,yQ,yB,yN,yR,x,x,x/x,x,x,yP,yP,yP,yP,yP,yP,yP,yP,x,x,x/x,x,x,8,x,x,x/"
        "bR,bP,10,gP,gR/bN,bP,10,gP,gN/bB,bP,10,gP,gB/bQ,bP,10,gP,gK/bK,bP,10,gP,gQ/"
        "bB,bP,10,gP,gB/bN,bP,10,gP,gN/bR,bP,10,gP,gR/x,x,x,8,x,x,x/"
        "x,x,x,rP,rP,rP,rP,rP,rP,rP,rP,x,x,x/x,x,x,rR,rN,rB,rQ,rK,rB,rN,rR,x,x,x"};

struct FourPlayerTeams : Variant<four_teams_rules> {
  static constexpr std::string_view name = "four-teams";
  static constexpr std::string_view title = "Four-Player Teams";
  using NameOwner = FourPlayerTeams;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"Teams"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
