// Shogi. A captured piece changes sides, and may be dropped. White is sente, who moves first.
#pragma once

#include <anychess/modules/pockets.hpp>
#include <anychess/pieces/shogi.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace shogi {
inline constexpr EndRules end_rules{.move_count = 0,
                                    .automatic_move_count = 0,
                                    .repetition_count = 4,
                                    .automatic_repetition_count = 0,
                                    .perpetual_check_loses = true};
inline constexpr Rules rules{
    .board = grid(9, 9),
    .pieces = {king, gold, make_piece('N', "ffN").promotes_in(ranks(8, 9)),
               make_piece('L', "fR").promotes_in(rank(9)),
               make_piece('P', "fW").promotes_in(rank(9)), make_piece('S', "FfW"),
               make_piece('R', "R"), make_piece('B', "B"), gold.promoted_from('N'),
               gold.promoted_from('L'), gold.promoted_from('P'), gold.promoted_from('S'),
               dragon.promoted_from('R'), horse.promoted_from('B')},
    .no_moves = NoMoves::loses,
    .start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] w - - 0 1",
    .end_rules = end_rules};
inline constexpr Pockets hands{.drops = {.file_limited_piece = 'P', .non_mating_pieces = "P"}};
}  // namespace shogi

struct Shogi : Variant<shogi::rules, Module<shogi::hands>> {
  static constexpr std::string_view name = "shogi";
  using NameOwner = Shogi;
  static constexpr bool has_usi_notation = true;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
