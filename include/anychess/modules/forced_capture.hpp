// A player who can capture must do so.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

#include <algorithm>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct ForcedCapture {
  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<ForcedCapture>;

  static constexpr detail::Message validate(const Rules& /*rules*/) { return {}; }
  static std::string describe(const Rules& /*rules*/) {
    return "A player who can capture must do so.";
  }
  static constexpr auto list_parameters() { return std::tuple(); }
};

inline constexpr ForcedCapture forced_capture{};

template <class Binding>
struct detail::ModuleHook<ForcedCapture, Binding> {
  void on(event::Filter auto e) const {
    const auto is_quiet = [&](Move move) { return !e.position.is_capture(move); };
    if (!std::ranges::all_of(e.moves, is_quiet)) e.moves.erase_if(is_quiet);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
