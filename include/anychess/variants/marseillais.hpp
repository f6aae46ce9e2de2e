// Marseillais chess: two moves in each turn but White's first. A check ends the turn.
#pragma once

#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules marseillais_rules{
    .castling = Castling::two_steps,
    .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - m2 0 1",
    .turns = {.move_counts = {2}}};

struct Marseillais : Variant<marseillais_rules> {
  static constexpr std::string_view name = "marseillais";
  static constexpr std::string_view title = "Marseillais Chess";
  using NameOwner = Marseillais;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
