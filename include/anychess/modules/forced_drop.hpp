// A set-up phase: a player who can drop a piece must do so.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

#include <algorithm>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// It requires `Pockets`.
struct ForcedDrop {
  /// The letters of the pieces that must be dropped, or `*` for all.
  std::string_view pieces = "*";

  template <detail::Capacity>
  struct Compiled {
    constexpr Compiled(const ForcedDrop& parameters, const Rules& rules)
        : kinds(parameters.pieces == "*" ? ~KindSet{0} : rules.get_kinds_with(parameters.pieces)) {}

    KindSet kinds;
  };

  constexpr detail::Message validate(const Rules& rules) const {
    return pieces == "*"
               ? detail::Message()
               : detail::get_first_error({detail::require(!pieces.empty(), "pieces"),
                                          detail::validate_piece_letters(rules, "pieces", pieces)});
  }
  std::string describe(const Rules& /*rules*/) const {
    return "A player who can drop " + (pieces == "*" ? "a piece" : detail::list_letters(pieces)) +
           " must do so.";
  }
  constexpr auto list_parameters() const { return std::tuple(pieces); }
};

inline constexpr ForcedDrop forced_drop{};

template <class Binding>
struct detail::ModuleHook<ForcedDrop, Binding> {
  static constexpr bool allows_pruning = true;

  void on(event::Filter auto e) const {
    static_assert(decltype(e)::Variant::Hooks::template handler_count<EventType::generate> != 0,
                  "ForcedDrop needs the module Pockets.");
    const auto is_other = [&](Move move) {
      return move.type() != MoveType::drop ||
             !has_kind(Binding::get_parameters(e.rules).kinds, e.rules.base_kinds[move.dropped()]);
    };
    if (!std::ranges::all_of(e.moves, is_other)) e.moves.erase_if(is_other);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
