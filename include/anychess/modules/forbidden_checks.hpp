// No move, or no drop, may give check.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct ForbiddenChecks {
  /// Whether only drops may not give check.
  bool drops_only = false;

  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<ForbiddenChecks>;

  static constexpr detail::Message validate(const Rules& rules) {
    return detail::require(rules.has_checks(), "a royal piece");
  }
  std::string describe(const Rules& /*rules*/) const {
    return drops_only ? "No drop may give check." : "No move may give check.";
  }
  constexpr auto list_parameters() const { return std::tuple(drops_only); }
};

inline constexpr ForbiddenChecks forbidden_checks{};

template <class Binding>
struct detail::ModuleHook<ForbiddenChecks, Binding> {
  void on(event::Filter auto e) const {
    const auto gives_check = e.position.check_test();
    if (!Binding::get_parameters(e.rules).drops_only) return e.moves.erase_if(gives_check);
    e.moves.erase_if([&](Move move) { return move.type() == MoveType::drop && gives_check(move); });
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
