// Cylinder chess: the a-file and the h-file are neighbours.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules cylinder_rules{
    .board = grid(8, 8).wrapping(0),
    .start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"};

struct CylinderChess : Variant<cylinder_rules> {
  static constexpr std::string_view name = "cylinder";
  static constexpr std::string_view title = "Cylinder Chess";
  using NameOwner = CylinderChess;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
