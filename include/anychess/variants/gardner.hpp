// Gardner's minichess, on five files and ranks.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules gardner_rules{
    .board = grid(5, 5),
    .pieces = {king, queen, rook, bishop, knight, pawn.without_double_step()},
    .start = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"};

struct Gardner : Variant<gardner_rules> {
  static constexpr std::string_view name = "gardner";
  static constexpr std::string_view title = "Gardner's Minichess";
  using NameOwner = Gardner;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
