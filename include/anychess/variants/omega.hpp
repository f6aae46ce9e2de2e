// Omega chess: ten by ten squares and four corners, with champions, wizards and triple steps.
#pragma once

#include <anychess/pieces/betza.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules omega_rules{
    .board = grid(12, 12).without(((file(1) | file(12)) & ranks(2, 11)) |
                                  ((rank(1) | rank(12)) & files(2, 11))),
    .pieces = {king,
               {'W', betza("FC")},
               {'C', betza("WDA")},
               queen,
               rook,
               bishop,
               knight,
               pawn.confined_to(ranks(3, 11))
                   .promotes_in(rank(11))
                   .double_step_from(3)
                   .triple_step_from(3)},
    .castling = Castling::two_steps,
    .start =
        "w**********w/*crnbqkbnrc*/*pppppppppp*/*10*/*10*/*10*/*10*/*10*/*10*/*PPPPPPPPPP*/"
        "*CRNBQKBNRC*/W**********W w KQkq - 0 1",
    .writes_en_passant_pawn = true};

struct Omega : Variant<omega_rules> {
  static constexpr std::string_view name = "omega";
  static constexpr std::string_view title = "Omega Chess";
  using NameOwner = Omega;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
