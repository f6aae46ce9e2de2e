// Los Alamos chess: six files and ranks, and no bishops.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules los_alamos_rules{
    .board = grid(6, 6),
    .pieces = {king, queen, rook, knight, pawn.without_double_step()},
    .start = "rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1"};

struct LosAlamos : Variant<los_alamos_rules> {
  static constexpr std::string_view name = "losalamos";
  static constexpr std::string_view title = "Los Alamos Chess";
  using NameOwner = LosAlamos;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
