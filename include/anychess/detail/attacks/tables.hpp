// All attack tables of a rule set. They are immutable once built.
#pragma once

#include <anychess/detail/attacks/castling_table.hpp>
#include <anychess/detail/attacks/group_tables.hpp>
#include <anychess/detail/attacks/kogge_stone_fill.hpp>
#include <anychess/detail/attacks/shift_table.hpp>
#include <anychess/rules/variant.hpp>

#include <array>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

using MovementPredicate = bool (*)(const MovementFlags&);

constexpr bool is_any(const MovementFlags& /*movement*/) { return true; }
constexpr bool is_moving(const MovementFlags& movement) { return movement.moves; }
constexpr bool is_capturing(const MovementFlags& movement) { return movement.captures; }
constexpr bool is_attacking(const MovementFlags& movement) {
  return movement.captures || movement.checks;
}

/// A quiet movement with no condition on its origin or history, unlike a double step.
constexpr bool is_unconditional_quiet_move(const MovementFlags& movement) {
  return movement.moves && !movement.first_move && !movement.has_origin_region;
}

template <class Squares>
struct PromotionSquares {
  Squares possible;
  /// A subset of `possible`.
  Squares mandatory;
};

template <class R>
class Tables : public GroupTables<R>, public ShiftTable<R> {
 public:
  using Squares = typename R::Squares;
  using AttackFill = KoggeStoneFill<R, GroupUse::attacks>;
  using MoveFill = KoggeStoneFill<R, GroupUse::per_group_moves>;

  ANYCHESS_COLD explicit Tables(const R& rules)
      : GroupTables<R>(rules),
        ShiftTable<R>(rules),
        castling_(rules),
        board_squares_(get_region_squares<Squares>(rules, everywhere, 0)) {
    if constexpr (R::capacity.square_count <= max_king_zone_square_count && !AttackFill::is_usable)
      this->for_each_table(
          [zones = compute_king_zones(rules)](auto& table, const MovementGroup&, Player) {
            table.fill_king_zones(zones);
          });
    if constexpr (AttackFill::is_usable) attack_fill_.fill(*this);
    if constexpr (MoveFill::is_usable) move_fill_.fill(*this);
    for (Kind kind = 0; kind < rules.kind_count; ++kind) {
      const PieceType& piece = rules.pieces[kind];
      for (Player player = 0; player < rules.player_count; ++player) {
        KindSquares& squares = kinds_[kind][player];
        auto& [possible, mandatory] = squares.promotion;
        squares.zone = get_region_squares<Squares>(rules, piece.zone, player);
        mandatory = get_region_squares<Squares>(rules, piece.promotion_zone, player);
        possible =
            mandatory | get_region_squares<Squares>(rules, piece.optional_promotion_zone, player);
        squares.valid = piece.may_occupy_promotion_zone ? squares.zone : squares.zone - mandatory;
      }
    }
  }

  /// For each kind, the squares from which a piece of `attacker` would check a king on
  /// `king_square`. It is a superset for movements that are not reversible, and omits hoppers.
  ANYCHESS_INLINE std::array<Squares, R::capacity.kind_count> get_check_squares(
      Player attacker, Square king_square, const Squares& occupied) const {
    std::array<Squares, R::capacity.kind_count> by_kind;
    this->template for_each_group<GroupUse::attacks>([&](const auto& group) ANYCHESS_INLINE {
      if (group.movement.is_hopper()) return;
      const auto& table = group.get_table(attacker);
      const Squares squares = group.is_reversible ? table.get_attacks(king_square, occupied)
                                                  : table.get_origins(king_square);
      for_each_kind(group.kinds, [&](Kind kind) ANYCHESS_INLINE { by_kind[kind] |= squares; });
    });
    return by_kind;
  }

  /// The destinations from `from` on an empty board, by the movements that satisfy `predicate`.
  Squares get_pseudo_attacks(Kind kind, Player player, Square from,
                             MovementPredicate predicate = is_any) const {
    return union_over_groups(kind, player, predicate,
                             [from](const auto& table) { return table.get_pseudo_attacks(from); });
  }

  /// The squares whose pseudo-attacks include `to`.
  Squares get_origins(Kind kind, Player player, Square to,
                      MovementPredicate predicate = is_any) const {
    return union_over_groups(kind, player, predicate,
                             [to](const auto& table) { return table.get_origins(to); });
  }

  /// The squares that `piece` attacks from `from`, by the movements that satisfy `predicate`. This
  /// is the attack query for a single piece, used by hooks, notation, evaluation and search.
  Squares get_attacks(Piece piece, Square from, const Squares& occupied,
                      MovementPredicate predicate = is_capturing) const {
    return union_over_groups(piece.kind(), piece.owner(), predicate,
                             [&](const auto& table) { return table.get_attacks(from, occupied); });
  }

  /// Calls `visit(destination, between)` for each pseudo-attack of `piece` from `from`, by the
  /// movements that satisfy `predicate`.
  template <class Visit>
  void for_each_destination(Piece piece, Square from, MovementPredicate predicate,
                            Visit visit) const {
    for_each_matching_table(piece.kind(), piece.owner(), predicate, [&](const auto& table) {
      table.get_rays().for_each_destination(from, visit);
    });
  }

  ANYCHESS_INLINE const Squares& get_board_squares() const { return board_squares_; }
  ANYCHESS_INLINE const Squares& get_zone(Kind kind, Player player) const {
    return kinds_[kind][player].zone;
  }
  ANYCHESS_INLINE const PromotionSquares<Squares>& get_promotion_squares(Kind kind,
                                                                         Player player) const {
    return kinds_[kind][player].promotion;
  }
  /// The squares that the piece may occupy.
  ANYCHESS_INLINE const Squares& get_valid_squares(Kind kind, Player player) const {
    return kinds_[kind][player].valid;
  }

  ANYCHESS_INLINE const CastlingTable<R>& get_castling_table() const { return castling_; }
  ANYCHESS_INLINE const AttackFill& get_attack_fill() const { return attack_fill_; }
  ANYCHESS_INLINE const MoveFill& get_move_fill() const { return move_fill_; }

 private:
  struct KindSquares {
    Squares zone;
    Squares valid;
    PromotionSquares<Squares> promotion;
  };

  template <class Visit>
  ANYCHESS_INLINE void for_each_matching_table(Kind kind, Player player,
                                               MovementPredicate predicate, Visit visit) const {
    this->template for_each_group_of<GroupUse::any>(kind, [&](const auto& group) ANYCHESS_INLINE {
      if (predicate(group.movement)) visit(group.get_table(player));
    });
  }

  template <class GetSquares>
  ANYCHESS_INLINE Squares union_over_groups(Kind kind, Player player, MovementPredicate predicate,
                                            GetSquares get_squares) const {
    Squares result;
    for_each_matching_table(kind, player, predicate, [&](const auto& table) ANYCHESS_INLINE {
      result |= get_squares(table);
    });
    return result;
  }

  /// For each square, the squares that a king on it can move to or cross by castling.
  std::vector<Squares> compute_king_zones(const R& rules) const {
    std::vector<Squares> zones(rules.square_count);
    for (Square square = 0; square < rules.square_count; ++square) {
      for (Player player = 0; player < rules.player_count; ++player) {
        this->template for_each_group<GroupUse::king_moves>([&](const auto& group) {
          zones[square] |= group.get_table(player).get_pseudo_attacks(square);
        });
        zones[square] |= castling_.get_king_paths(rules, player, square);
      }
    }
    return zones;
  }

  CastlingTable<R> castling_;
  Squares board_squares_;
  AttackFill attack_fill_;
  MoveFill move_fill_;
  std::array<std::array<KindSquares, R::capacity.player_count>, R::capacity.kind_count> kinds_;
};

template <class R>
ANYCHESS_INLINE inline const Tables<R>& get_tables(const R& rules) {
  if constexpr (R::is_static) return get_table<Tables<R>>(rules);
  else return *rules.tables;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
