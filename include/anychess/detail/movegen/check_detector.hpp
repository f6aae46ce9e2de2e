// Detects checking moves with precomputed check squares and discovered check candidates.
#pragma once

#include <anychess/detail/movegen/attack_query.hpp>

#include <algorithm>
#include <array>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class CheckDetector {
 public:
  ANYCHESS_FLATTEN explicit CheckDetector(const Position<V>& position) : position_(position) {
    const Player us = position.turn();
    const Square king_square =
        can_use_check_squares(position.rules()) ? position.king_of(us ^ 1) : no_square;
    if (king_square == no_square) return;
    const auto& tables = get_tables(position.rules());
    const Squares occupied = position.occupied();
    const CheckInfo<Squares> check_info = AttackQuery<V>::from_attacker(position.setup(), us)
                                              .compute_check_info(king_square, occupied);
    if (check_info.check_mask != Squares::all()) return;
    discovered_check_candidates_ = check_info.king_blockers;
    check_squares_ = tables.get_check_squares(us, king_square, occupied);
  }

  ANYCHESS_INLINE bool operator()(Move move) const {
    if (move.is_simple() && !discovered_check_candidates_.contains(move.from())) {
      const Kind kind = position_.piece_on(move.from()).kind();
      if (!check_squares_[kind].contains(move.to())) return false;
      if (!has_kind(position_.rules().irreversible_attack_kinds, kind)) return true;
    }
    return position_.gives_check(move);
  }

 private:
  using Squares = typename V::Squares;

  /// Any piece can become a hopper's hurdle, and a hook can change any attack.
  static constexpr bool can_use_check_squares(const RulesOf<V>& rules) {
    return rules.player_count == 2 &&
           !is_handled<V, EventType::captured, EventType::threat>(rules) && !has_attack_hooks<V> &&
           !rules.has_hoppers && rules.pseudo_royal_kinds == 0 && rules.transfer_axis == 0;
  }

  const Position<V>& position_;
  Squares discovered_check_candidates_ = Squares::all();
  std::array<Squares, V::capacity.kind_count> check_squares_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
