// Atomic chess: a capture destroys the capturer and every piece next to it but pawns.
#pragma once

#include <anychess/modules/explosions.hpp>
#include <anychess/modules/material_draw.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr MaterialDraw atomic_draws{MaterialDraw::atomic};

struct Atomic : Variant<chess_rules, Module<explosions>, Module<atomic_draws>> {
  static constexpr std::string_view name = "atomic";
  static constexpr std::string_view title = "Atomic Chess";
  using NameOwner = Atomic;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"Atomic", "Atom"});
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
