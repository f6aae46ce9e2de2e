// The Asian Xiangqi Federation's rule against perpetual chase.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/detail/modules/xiangqi_chase.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// It needs the pieces of xiangqi, with the letters K, A, B, N, R, C and P.
struct PerpetualChase {
  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<PerpetualChase>;

  static constexpr detail::Message validate(const Rules& rules) {
    for (Player player = 0; player < rules.players.size(); ++player)
      if (detail::compute_back_ranks(rules)[player].royal_count == 0)
        return detail::make_message("it needs a royal piece for each player");
    return detail::validate_home_game(rules, "KABNRCP");
  }
  static std::string describe(const Rules& /*rules*/) {
    return "A player who repeats a position by chasing one piece loses, by the Asian Xiangqi "
           "Federation's rules.";
  }
  static constexpr auto list_parameters() { return std::tuple(); }
};

inline constexpr PerpetualChase perpetual_chase{};

template <class Binding>
struct detail::ModuleHook<PerpetualChase, Binding> {
  void on(event::Chase auto e) const {
    if (e.position.eliminated().empty()) e.chase(ChaseDetector(e).find_chased_pieces());
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
