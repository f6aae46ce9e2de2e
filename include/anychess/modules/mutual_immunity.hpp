// A piece may not capture one that has its letter.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Such pieces still give check.
struct MutualImmunity {
  /// The letters of the pieces to which the rule applies.
  std::string_view pieces{};

  template <detail::Capacity>
  struct Compiled {
    constexpr Compiled(const MutualImmunity& parameters, const Rules& rules)
        : kinds(rules.get_kinds_with(parameters.pieces)) {}

    KindSet kinds;
  };

  constexpr detail::Message validate(const Rules& rules) const {
    return detail::get_first_error({detail::require(!pieces.empty(), "pieces"),
                                    detail::validate_piece_letters(rules, "pieces", pieces)});
  }
  std::string describe(const Rules& /*rules*/) const {
    return detail::list_letters(pieces) + " may not capture a piece of its own type.";
  }
  constexpr auto list_parameters() const { return std::tuple(pieces); }
};

template <class Binding>
struct detail::ModuleHook<MutualImmunity, Binding> {
  void on(event::Amend auto e) const {
    const KindSet kinds = Binding::get_parameters(e.rules).kinds;
    const auto targets =
        e.position.board().pieces_of_kinds(kinds) & e.position.board().enemies_of(e.player);
    e.moves.erase_if([&](Move move) {
      return targets.contains(move.to()) &&
             has_kind(e.rules.same_letter_kinds[e.position.piece_on(move.to()).kind()],
                      e.position.piece_on(move.from()).kind());
    });
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
