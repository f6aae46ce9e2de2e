// Three-check: the third check wins.
#pragma once

#include <anychess/modules/check_count.hpp>
#include <anychess/modules/material_draw.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr CheckCount three_checks{.limits = 3, .reason = "third check"};

struct ThreeCheck : Variant<chess_rules, Module<three_checks>, Module<lone_king_draws>> {
  static constexpr std::string_view name = "3check";
  static constexpr std::string_view title = "Three-Check Chess";
  using NameOwner = ThreeCheck;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"Three-check"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
