// FICS's wild/0 and wild/1: a king starts on the d-file or the e-file, and castles two steps.
#pragma once

#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules wildcastle_rules{
    .castling = Castling::two_steps.also_from(files(4, 5)).with_short_by_distance(),
    .start = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"};

struct Wildcastle : Variant<wildcastle_rules> {
  static constexpr std::string_view name = "wildcastle";
  static constexpr std::string_view title = "Wild Castle Chess";
  using NameOwner = Wildcastle;
  static constexpr auto pgn_names =
      std::to_array<std::string_view>({"Wildcastle", "wild/0", "wild/1"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
