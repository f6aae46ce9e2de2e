// A piece from the pocket may enter on a square that a piece leaves for the first time, as in
// Seirawan chess.
#pragma once

#include <anychess/detail/modules/gates.hpp>
#include <anychess/detail/modules/parameters.hpp>
#include <anychess/modules/pockets.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// It requires `Pockets`, before it in the variant's list. The start position lists the gates, and
/// a castling right implies those of its king and rook.
struct Gating {
  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<Gating>;

  static constexpr detail::Message validate(const Rules& rules) {
    return detail::require(rules.walls == Walls::none, "a board with no walls");
  }
  static std::string describe(const Rules& /*rules*/) {
    return "When a piece first leaves its start square, a piece from the pocket may enter there.";
  }
  static constexpr auto list_parameters() { return std::tuple(); }
};

inline constexpr Gating gating{};

template <class Binding>
struct detail::ModuleHook<Gating, Binding> : Gates<typename Binding::RuleSet> {
  void on(event::Amend auto e) const {
    static_assert(decltype(e)::Variant::Hooks::template has_module<Pockets>,
                  "Gating needs the module Pockets.");
    const auto own_gates = this->gates & e.position.pieces_of(e.player);
    if (own_gates.empty()) return;
    const auto& pocket_state = e.position.template hook<Pockets>();
    for (Kind kind = 0; kind < e.rules.kind_count; ++kind)
      if (pocket_state.held[e.player][kind] != 0)
        e.add_gating(kind,
                     own_gates & pocket_state.get_drop_squares(e.rules, Piece(e.player, kind)));
  }

  void on(event::Moved auto e) {
    this->close_vacated_gates(e);
    if (e.gated || e.move.type() == MoveType::drop) close_useless_gates(e.position.setup());
  }

  /// A rook's file is a castling right too if its king has a gate, or if gates are useless.
  void on(event::ReadFen auto e) {
    this->read_gates(e);
    for (const Square square : e.take_castling_files()) {
      const Player owner = e.board.piece_on(square).owner();
      const Square king_square = get_castling_king(e.get_setup(), owner);
      if (!can_use_gates(e.get_setup(), owner) ||
          (king_square != no_square && this->gates.contains(king_square)))
        e.grant_castling_right(square);
    }
  }

  void on(event::WriteFen auto e) const { this->write_gates(e); }

  template <class V>
  void normalize(const Setup<V>& setup) {
    if constexpr (V::capacity.has_castling)
      for (Player player = 0; player < setup.rules().player_count; ++player)
        for (const Square rook_square : setup.castling[player])
          if (rook_square != no_square)
            this->gates |=
                V::Squares::of(rook_square) | V::Squares::of(get_castling_king(setup, player));
    this->gates &= setup.board.get_pieces();
    close_useless_gates(setup);
  }

 private:
  /// Whether the player has a piece in the pocket, or can get one.
  static bool can_use_gates(const auto& setup, Player player) {
    const auto& pocket_state = setup.template hook<Pockets>();
    return pocket_state.can_gain_pieces(setup.rules()) ||
           std::ranges::any_of(pocket_state.held[player], std::identity());
  }

  void close_useless_gates(const auto& setup) {
    for (Player player = 0; player < setup.rules().player_count; ++player)
      if (!can_use_gates(setup, player)) this->gates -= setup.board.pieces_of(player);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
