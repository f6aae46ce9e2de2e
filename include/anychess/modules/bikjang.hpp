// Janggi's rule for kings that face each other.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/modules/passing.hpp>
#include <anychess/position/position.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// While the kings face each other along an open line, the player to move must separate them, or
/// else pass, which draws the game. It requires `Passing`.
struct Bikjang {
  template <detail::Capacity>
  using Compiled = detail::CopiedParameters<Bikjang>;

  static constexpr detail::Message validate(const Rules& rules) {
    const auto back_ranks = detail::compute_back_ranks(rules);
    return detail::require(rules.players.size() == 2 && back_ranks[white].royal_count != 0 &&
                               back_ranks[black].royal_count != 0 && !rules.board.wraps(),
                           "two players with kings, on a board that does not wrap");
  }
  static std::string describe(const Rules& /*rules*/) {
    return "If the kings face each other along an open line, the player to move must separate them "
           "or pass. That pass draws the game.";
  }
  static constexpr auto list_parameters() { return std::tuple(); }
};

inline constexpr Bikjang bikjang{};

template <class Binding>
struct detail::ModuleHook<Bikjang, Binding> {
  void on(event::Amend auto e) const {
    if (are_kings_facing(e.position)) [[unlikely]]
      amend_facing_moves(e);
  }

  void on(event::Judge auto e) const {
    if (has_ended(e.position)) e.draw("bikjang");
  }

  void on(event::Validate auto e) const {
    if (has_ended(e.position)) e.allow_check();
  }

 private:
  template <class V>
  ANYCHESS_INLINE static bool has_ended(const Position<V>& position) {
    static_assert(V::Hooks::template has_module<Passing>, "Bikjang needs the module Passing.");
    return position.template hook<Passing>().pass_count != 0 && are_kings_facing(position);
  }

  ANYCHESS_NOINLINE static void amend_facing_moves(const auto& e) {
    e.moves.erase_if(
        [&](Move move) { return move.is_pass() || are_kings_facing(e.position.after(move)); });
    e.add_pass(PassCondition::always);
  }

  static bool are_kings_facing(const auto& position) {
    const Grid& board = position.rules().board;
    const auto [low, high] = std::minmax({position.king_of(white), position.king_of(black)});
    if (high == no_square) return false;
    // The kings share a line along the one axis whose stride divides their distance within it.
    for (unsigned axis = 0, stride = 1; axis < board.dimensions(); stride *= board.extent(axis++)) {
      const unsigned length = stride * board.extent(axis);
      if (high - low >= length) continue;
      if ((high - low) % stride != 0 || low / length != high / length) return false;
      const auto occupied = position.occupied();
      for (Square square = low + stride; square < high; square += stride)
        if (occupied.contains(square) || !board.contains(square)) return false;
      return true;
    }
    return false;
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
