// Four-player chess as chess.com's free-for-all: for points, with grey pieces and walking kings.
#pragma once

#include <anychess/modules/points.hpp>
#include <anychess/variants/four_teams.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules four_ffa_rules{
    .board = four_rules.board,
    .players = four_rules.players,
    .pieces = {king, queen.named('D').written_as('Q'), queen, rook, bishop, knight,
               pawn.promotes_in(ranks(8, -1)).promotes_to("D")},
    .castling = four_rules.castling,
    .no_moves = NoMoves::eliminated,
    .start = four_teams_rules.start,
    .end_rules = {.move_count = 0,
                  .automatic_move_count = 50,
                  .repetition_count = 0,
                  .automatic_repetition_count = 3},
    .eliminated_pieces = EliminatedPieces::grey_with_walking_king};
inline constexpr Points four_ffa_points{
    .values = {{'D', 1}, {'Q', 9}, {'R', 5}, {'B', 5}, {'N', 3}, {'P', 1}}, .minor_pieces = "BN"};

struct FourPlayerFfa : Variant<four_ffa_rules, Module<four_ffa_points>> {
  static constexpr std::string_view name = "four-ffa";
  static constexpr std::string_view title = "Four-Player Free-for-All";
  using NameOwner = FourPlayerFfa;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"FFA"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
