// Chess in four dimensions of side 4, with bishops that use two or more axes.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules tesseract_rules{
    .board = grid(4, 4, 4, 4),
    .pieces = {king, queen_s, rook, bishop_s, knight},
    .start =
        "4/4/4/4//4/4/4/4//4/4/4/4//4/4/4/4///rqkr/4/4/4//1bn1/4/4/4//4/4/4/4//4/4/4/4///4/4/4/"
        "4//4/4/4/4//4/4/4/1BN1//4/4/4/RQKR///4/4/4/4//4/4/4/4//4/4/4/4//4/4/4/4 w - - 0 1"};

struct Tesseract : Variant<tesseract_rules> {
  static constexpr std::string_view name = "tesseract";
  static constexpr std::string_view title = "Tesseract Chess";
  using NameOwner = Tesseract;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
