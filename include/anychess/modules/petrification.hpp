// A piece that captures turns into a wall.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// It requires `Walls::permanent`. It must follow `Explosions`, if the variant has them.
struct Petrification {
  /// The letters of the pieces to which the rule applies.
  std::string_view pieces{};

  template <detail::Capacity>
  struct Compiled {
    constexpr Compiled(const Petrification& parameters, const Rules& rules)
        : kinds(rules.get_kinds_with(parameters.pieces)) {}

    KindSet kinds;
  };

  constexpr detail::Message validate(const Rules& rules) const {
    return detail::get_first_error(
        {detail::require(!pieces.empty(), "pieces"),
         detail::validate_piece_letters(rules, "pieces", pieces),
         detail::require(rules.walls == Walls::permanent, "Walls::permanent")});
  }
  std::string describe(const Rules& /*rules*/) const {
    return detail::list_letters(pieces) + " turns into a wall when it captures.";
  }
  constexpr auto list_parameters() const { return std::tuple(pieces); }
};

template <class Binding>
struct detail::ModuleHook<Petrification, Binding> {
  void on(event::Captured auto e) const {
    if (has_kind(Binding::get_parameters(e.rules).kinds, e.piece.kind())) e.put_wall(e.move.to());
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
