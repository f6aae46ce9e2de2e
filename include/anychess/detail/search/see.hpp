// Static exchange evaluation: the material balance of a move after all recaptures on its
// destination.
#pragma once

#include <anychess/detail/search/score.hpp>
#include <anychess/evaluation/piece_values.hpp>
#include <anychess/position/position.hpp>

#include <array>
#include <climits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class StaticExchangeEvaluator {
 public:
  explicit StaticExchangeEvaluator(const RulesOf<V>& rules = get_static_rules<V>())
      : values_(get_exchange_values<V>(rules)) {}
  /// The material that the legal `move` gains by capture and promotion.
  ANYCHESS_INLINE int get_gain(const Position<V>& position, Move move) const {
    if (move.is_simple()) [[likely]]
      return get_value_on(position, move.to());
    if constexpr (has_handler<V, EventType::apply>)
      if (move.is_special()) return get_special_gain(position, move);
    move = get_piece_move(position.setup(), move);
    const int captured_value = move.type() == MoveType::en_passant
                                   ? get_value_on(position, move.from())
                               : position.is_capture(move) ? get_value_on(position, move.to())
                                                           : 0;
    const Kind promotion = move.promotion();
    return captured_value +
           (promotion < max_kinds ? values_[promotion] - get_value_on(position, move.from()) : 0);
  }

  /// Whether the exchange after the legal `move` gains at least `threshold` centipawns. Each player
  /// may recapture with their least valuable attacker, ignoring pins. It is true wherever SEE does
  /// not apply.
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN bool see_ge(const Position<V>& position, Move move,
                                                 int threshold) const {
    // Wherever a wall stands, the opponent may move it.
    if (!get_pruning_traits<V>(position.rules()).can_use_see || move.is_special() ||
        move.has_wall() || (!move.is_simple() && !move.promotes() && move.type() != MoveType::drop))
      return true;
    const bool is_drop = move.type() == MoveType::drop;
    const Kind moved_kind = is_drop           ? move.dropped()
                            : move.promotes() ? move.promotion()
                                              : position.piece_on(move.from()).kind();
    int balance = get_gain(position, move) - threshold;
    if (balance < 0) return false;
    auto occupied = position.occupied();
    if (!is_drop) occupied.erase(move.from());
    // `balance` is for the player who has just captured, who succeeds if the opponent cannot
    // reverse it.
    Player capturer = position.turn();
    for (int value_at_risk = values_[moved_kind]; balance < value_at_risk; capturer ^= 1) {
      const auto attackers = get_attackers(position, capturer ^ 1, move.to(), occupied);
      if (attackers.empty()) break;
      const Square least_valuable = find_least_valuable(position, attackers);
      balance = value_at_risk - balance - 1;
      value_at_risk = get_risk_on(position, least_valuable);
      occupied.erase(least_valuable);
    }
    return capturer == position.turn();
  }

  /// 0 for an empty square or a king.
  ANYCHESS_INLINE int get_value_on(const Position<V>& position, Square square) const {
    const Piece piece = position.piece_on(square);
    return piece ? values_[piece.kind()] : 0;
  }

 private:
  using Squares = typename V::Squares;

  int get_special_gain(const Position<V>& position, Move move) const {
    Position<V> next = position;
    const Piece captured = MoveApplier<V>(next).apply_special(move);
    return captured ? values_[captured.kind()] : 0;
  }

  /// The value at risk after a capture with the piece on `square`. A king may only recapture last.
  ANYCHESS_INLINE int get_risk_on(const Position<V>& position, Square square) const {
    const Kind kind = position.piece_on(square).kind();
    return has_kind(position.rules().royal_kinds, kind) ? INT_MAX / 2 : values_[kind];
  }

  ANYCHESS_INLINE static Squares get_attackers(const Position<V>& position, Player player,
                                               Square square, const Squares& occupied) {
    return AttackQuery<V>::from_attacker(position.setup(), player).get_attackers(square, occupied) &
           occupied;
  }

  ANYCHESS_INLINE Square find_least_valuable(const Position<V>& position,
                                             const Squares& pieces) const {
    Square least_valuable = pieces.get_lsb();
    pieces.for_each([&](Square square) ANYCHESS_INLINE {
      if (get_risk_on(position, square) < get_risk_on(position, least_valuable))
        least_valuable = square;
    });
    return least_valuable;
  }

  std::array<int, V::capacity.kind_count> values_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
