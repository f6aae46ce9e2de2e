// The origins of each setwise shift, and the iteration over a player's shifts: unrolled for static
// rules, and as a loop for dynamic ones.
//
// A visitor receives a shift with `kinds`, `movement`, `offset`, `origins` and
// `for_each_intermediate(visit)`. That passes the offset from each square that must be empty back
// to the origin.
#pragma once

#include <anychess/detail/attacks/ray_table.hpp>
#include <anychess/detail/rules/static_rules.hpp>

#include <array>
#include <type_traits>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class R, Kind K, Player P>
inline constexpr SetwiseShifts setwise_shifts =
    compute_setwise_shifts(R::definition, R::groups, K, P);

template <class R, Kind K, Player P, unsigned Index>
struct StaticShift {
  static constexpr const SetwiseShift& shift = setwise_shifts<R, K, P>[Index];
  static constexpr Constant<KindSet{1} << K> kinds{};
  static constexpr MovementFlags movement = R::groups[shift.group_index].movement;
  static constexpr std::integral_constant<int, shift.offset> offset{};

  template <class Visit>
  ANYCHESS_INLINE static void for_each_intermediate(Visit visit) {
    static_for<shift.intermediate_offsets.size()>([&](auto index) ANYCHESS_INLINE {
      visit(std::integral_constant<int, -shift.intermediate_offsets[index]>());
    });
  }

  const typename R::Squares& origins;
};

template <class Squares>
struct DynamicShift {
  template <class Visit>
  ANYCHESS_INLINE void for_each_intermediate(Visit visit) const {
    for (const int intermediate_offset : intermediate_offsets) visit(-intermediate_offset);
  }

  Squares origins;
  KindSet kinds;
  int offset;
  MovementFlags movement;
  StaticVector<int, 4> intermediate_offsets;
};

template <class R>
class ShiftTable {
  using Squares = typename R::Squares;

 public:
  ANYCHESS_COLD explicit ShiftTable(const R& rules) {
    for_each_kind(KindSet{rules.setwise_kinds}, [&](Kind kind) {
      for (Player player = 0; player < rules.player_count; ++player) fill(rules, kind, player);
    });
  }

  /// The squares from which a setwise kind may promote.
  ANYCHESS_INLINE const Squares& get_promotion_origins(Kind kind, Player player) const {
    return promotion_origins_[kind][player];
  }

  template <class Visit>
  ANYCHESS_INLINE void for_each_shift(Player player, [[maybe_unused]] Visit visit) const {
    if constexpr (!R::is_static) {
      for (const DynamicShift<Squares>& shift : shifts_[player]) visit(shift);
    } else if constexpr (R::setwise_kinds != 0) {
      static_switch<R::player_count>(player, [&](auto owner) ANYCHESS_INLINE {
        this->template for_each_static_shift<owner>(visit);
      });
    }
  }

 private:
  template <class T>
  using ByPlayer = std::array<T, R::capacity.player_count>;
  using StaticOrigins =
      std::array<std::array<Squares, SetwiseShifts::capacity>, R::capacity.kind_count>;

  template <Player P, class Visit>
  ANYCHESS_INLINE void for_each_static_shift(Visit& visit) const {
    for_each_kind(R::setwise_kinds, [&]<Kind K>(Constant<K>) ANYCHESS_INLINE {
      static_for<setwise_shifts<R, K, P>.size()>([&](auto index) ANYCHESS_INLINE {
        visit(StaticShift<R, K, P, index>{shifts_[P][K][index]});
      });
    });
  }

  void fill(const R& rules, Kind kind, Player player) {
    const SetwiseShifts shifts = compute_setwise_shifts(rules, rules.groups, kind, player);
    for (unsigned index = 0; index < shifts.size(); ++index) {
      const SetwiseShift& shift = shifts[index];
      const Movement& movement = rules.groups[shift.group_index].movement;
      const RayTable rays(rules.board, movement, rules.players[player].facing);
      Squares origins;
      for (Square from = 0; from < rules.square_count; ++from) {
        rays.for_each_destination(from, [&](Square to, std::span<const RaySquare>) {
          if (to != rules.board.square_at(rules.board.point(from) + shift.leap)) return;
          origins.insert(from);
          if (const PieceType& piece = rules.pieces[kind];
              can_promote_on(rules, piece, to, player) ||
              (piece.promotes_on_leaving && can_promote_on(rules, piece, from, player)))
            promotion_origins_[kind][player].insert(from);
        });
      }
      if constexpr (R::is_static) shifts_[player][kind][index] = origins;
      else
        shifts_[player].push_back(
            {origins, KindSet{1} << kind, shift.offset, movement, shift.intermediate_offsets});
    }
  }

  std::array<ByPlayer<Squares>, R::capacity.kind_count> promotion_origins_{};
  ByPlayer<std::conditional_t<R::is_static, StaticOrigins, std::vector<DynamicShift<Squares>>>>
      shifts_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
