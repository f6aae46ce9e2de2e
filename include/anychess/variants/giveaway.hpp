// Antichess with castling.
#pragma once

#include <anychess/variants/antichess.hpp>
#include <anychess/variants/chess.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules giveaway_rules{.pieces = antichess_rules.pieces,
                                      .castling = Castling::two_steps.with_king('K'),
                                      .no_moves = NoMoves::wins,
                                      .start = chess_rules.start};

struct Giveaway : Variant<giveaway_rules, Module<forced_capture>, Module<antichess_extinction>,
                          Module<antichess_draws>> {
  static constexpr std::string_view name = "giveaway";
  static constexpr std::string_view title = "Giveaway Chess";
  using NameOwner = Giveaway;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
