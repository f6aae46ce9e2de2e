// The first moves of the king and its counsellor in Cambodian chess.
#pragma once

#include <anychess/detail/modules/gates.hpp>
#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Neither leap captures. The start position lists the pieces that have the right, as for `Gating`.
struct OpeningLeaps {
  /// It may first leap two squares forward.
  char counsellor = 'M';
  /// The king may first leap one rank forward and two files sideways, unless it is in check or
  /// this enemy piece has moved to its rank or file.
  char rook = 'R';

  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<OpeningLeaps>;

  constexpr detail::Message validate(const Rules& rules) const {
    const std::array letters{counsellor, rook};
    return detail::get_first_error(
        {detail::validate_piece_letters(rules, "the rule", {letters.data(), letters.size()}),
         detail::require(rules.get_kinds_with(Role::royal) != 0 && !rules.castling.allowed(),
                         "a king that does not castle")});
  }
  std::string describe(const Rules& /*rules*/) const {
    return std::string("On its first move, ") + counsellor +
           " may leap by (0,2), and the king by (2,1) or (-2,1), to an empty square. The king may "
           "not if it is in check, or once an enemy " +
           rook + " has moved to its rank or file.";
  }
  constexpr auto list_parameters() const { return std::tuple(counsellor, rook); }
};

inline constexpr OpeningLeaps opening_leaps{};

template <class Binding>
struct detail::ModuleHook<OpeningLeaps, Binding> : Gates<typename Binding::RuleSet> {
  void on(event::Amend auto e) const {
    for (const Square from : this->gates & e.position.pieces_of(e.player)) {
      const auto add_leap = [&](int right, int forward) {
        e.add_quiet(from, e.get_offset_square(from, {{right, forward}}, e.player));
      };
      if (from == e.position.king_of(e.player)) {
        if (!e.position.in_check()) add_leap(-2, 1), add_leap(2, 1);
      } else if (e.rules.pieces[e.position.piece_on(from).kind()].letter ==
                 Binding::get_parameters(e.rules).counsellor) {
        add_leap(0, 2);
      }
    }
  }

  void on(event::Moved auto e) {
    if (this->gates.empty()) return;
    this->close_vacated_gates(e);
    if (e.move.is_pass() ||
        e.rules.pieces[e.piece.kind()].letter != Binding::get_parameters(e.rules).rook)
      return;
    const auto& board = e.position.board();
    for (const Square square : this->gates & board.kings() & board.enemies_of(e.mover))
      if (e.get_attacks(e.piece, e.move.to(), {}).contains(square)) this->gates.erase(square);
  }

  void on(event::ReadFen auto e) { this->read_gates(e); }
  void on(event::WriteFen auto e) const { this->write_gates(e); }

  void normalize(const auto& setup) { this->gates &= setup.board.get_pieces(); }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
