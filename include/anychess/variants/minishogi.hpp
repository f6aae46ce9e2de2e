// Shogi on five by five squares. A repetition loses for the first player.
#pragma once

#include <anychess/variants/shogi.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules minishogi_rules{
    .board = grid(5, 5),
    .pieces = {king, shogi::gold, PieceType{'P', betza("fW")}.promotes_in(last_rank),
               shogi::make_piece('S', "FfW", last_rank), shogi::make_piece('R', "R", last_rank),
               shogi::make_piece('B', "B", last_rank), shogi::gold.promoted_from('P'),
               shogi::gold.promoted_from('S'), shogi::dragon.promoted_from('R'),
               shogi::horse.promoted_from('B')},
    .no_moves = NoMoves::loses,
    .start = "rbsgk/4p/5/P4/KGSBR[] w - - 0 1",
    .end_rules = {.move_count = 0,
                  .automatic_move_count = 0,
                  .repetition_count = 4,
                  .automatic_repetition_count = 0,
                  .repetition_result = RepetitionResult::first_player_loses,
                  .perpetual_check_loses = true}};

struct Minishogi : Variant<minishogi_rules, Module<shogi::hands>> {
  static constexpr std::string_view name = "minishogi";
  using NameOwner = Minishogi;
  static constexpr bool has_usi_notation = true;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
