// Makruk, the chess of Thailand. An ending must be won within a count.
#pragma once

#include <anychess/modules/counting.hpp>
#include <anychess/pieces/betza.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules makruk_rules{
    .pieces = {king, PieceType{'M', betza("F")}.called("met"), rook.as(Role::ordinary),
               PieceType{'S', betza("FfW")}.called("khon"), knight,
               pawn.without_double_step().promotes_in(ranks(6, 8)).promotes_to("M")},
    .start = "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - - 0 1",
    .end_rules = {.move_count = 0, .automatic_move_count = 0, .automatic_repetition_count = 0}};

struct Makruk : Variant<makruk_rules, Module<counting>> {
  static constexpr std::string_view name = "makruk";
  using NameOwner = Makruk;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
