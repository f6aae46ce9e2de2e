// A king in check may not flee.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The king may still capture a piece that alone gives check.
struct Makpong {
  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<Makpong>;

  static constexpr detail::Message validate(const Rules& rules) {
    return detail::require(rules.get_kinds_with(Role::royal) != 0, "a royal piece");
  }
  static std::string describe(const Rules& /*rules*/) {
    return "A king in check may move only to capture the piece that gives check.";
  }
  static constexpr auto list_parameters() { return std::tuple(); }
};

inline constexpr Makpong makpong{};

template <class Binding>
struct detail::ModuleHook<Makpong, Binding> {
  void on(event::Amend auto e) const {
    const auto checkers = e.position.checkers();
    if (checkers.empty()) return;
    e.moves.erase_if([&](Move move) {
      return move.type() != MoveType::drop && move.from() == e.position.king_of(e.player) &&
             (checkers.has_multiple() || !checkers.contains(move.to()));
    });
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
