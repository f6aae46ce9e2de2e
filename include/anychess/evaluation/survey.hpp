// The attack maps of a position, computed once and shared by all evaluation parts.
#pragma once

#include <anychess/position/position.hpp>

#include <array>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A piece on the board, as an evaluation part receives it.
template <class V>
struct Sighting {
  Player owner;
  Kind kind;
  Square square;
  /// The squares on which it could capture.
  typename V::Squares attacks;
  /// The squares to which it could move if they were empty. It is empty for a pawn.
  typename V::Squares reach;
};

/// Pins are ignored. The enemies of a player are all players on other teams.
template <class V>
class Survey {
 public:
  using Squares = typename V::Squares;

  ANYCHESS_INLINE explicit Survey(const Position<V>& current)
      : position(current),
        tables_(detail::get_tables(current.rules())),
        occupied_(current.occupied()),
        grey_pieces_(current.get_grey_pieces()) {}

  /// Visits the pieces of `player` that have one of `kinds`, and records their attacks. The pawns
  /// of all players must be scanned before any other piece.
  template <class Kinds, class Visit>
  ANYCHESS_INLINE void scan_pieces(Player player, Kinds kinds, Visit visit) {
    Side& side = sides_[player];
    Squares once = side.once;
    Squares twice = side.twice;
    detail::for_each_kind(kinds, [&](auto kind) ANYCHESS_INLINE {
      Squares attacked;
      (position.pieces_of(player, kind) - grey_pieces_)
          .for_each([&](Square square) ANYCHESS_INLINE {
            const Sighting<V> piece = this->make_sighting(player, kind, square);
            twice |= (once | attacked) & piece.attacks;
            attacked |= piece.attacks;
            visit(piece);
          });
      once |= side.by_kind[kind] = attacked;
    });
    side.once = once;
    side.twice = twice;
    if (kinds == position.rules().pawn_kinds) side.by_pawns = once;
  }

  // These are valid once the pawns have been scanned.
  const Squares& attacked_by_pawns(Player player) const { return sides_[player].by_pawns; }
  ANYCHESS_INLINE Squares attacked_by_enemy_pawns(Player player) const {
    return get_enemy_union(player, &Side::by_pawns);
  }

  // These are valid only once every piece has been scanned.
  const Squares& attacked_by(Player player) const { return sides_[player].once; }
  const Squares& attacked_by(Player player, Kind kind) const {
    return sides_[player].by_kind[kind];
  }
  const Squares& attacked_twice_by(Player player) const { return sides_[player].twice; }
  ANYCHESS_INLINE Squares attacked_by_enemies(Player player) const {
    return get_enemy_union(player, &Side::once);
  }

  template <class Visit>
  ANYCHESS_INLINE void for_each_enemy(Player player, Visit visit) const {
    if (position.rules().player_count == 2) {
      visit(player ^ 1);
    } else {
      for (Player other = 0; other < position.rules().player_count; ++other)
        if (!position.are_allies(player, other)) visit(other);
    }
  }

  const Position<V>& position;

 private:
  struct Side {
    Squares by_pawns;
    Squares once;
    Squares twice;
    std::array<Squares, V::capacity.kind_count> by_kind;
  };

  template <class KindOrConstant>
  ANYCHESS_INLINE Sighting<V> make_sighting(Player player, KindOrConstant kind,
                                            Square square) const {
    Sighting<V> piece{player, kind, square, {}, {}};
    tables_.template for_each_group_of<detail::GroupUse::any>(
        kind, [&](const auto& group) ANYCHESS_INLINE {
          const bool has_quiet_move =
              group.movement.moves && !has_kind(position.rules().pawn_kinds, kind);
          if (group.movement.first_move || (!has_quiet_move && !group.movement.captures)) return;
          const Squares squares = group.get_table(player).get_attacks(square, occupied_);
          if (group.movement.captures) piece.attacks |= squares;
          if (has_quiet_move) piece.reach |= squares;
        });
    return piece;
  }

  ANYCHESS_INLINE Squares get_enemy_union(Player player, Squares Side::* member) const {
    Squares squares;
    for_each_enemy(player, [&](Player enemy) ANYCHESS_INLINE { squares |= sides_[enemy].*member; });
    return squares;
  }

  const detail::Tables<RulesOf<V>>& tables_;
  Squares occupied_;
  Squares grey_pieces_;
  std::array<Side, V::capacity.player_count> sides_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
