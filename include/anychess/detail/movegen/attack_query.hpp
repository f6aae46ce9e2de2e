// The attacks of a set of pieces, and the check mask and king blockers that follow from them.
#pragma once

#include <anychess/detail/attacks/tables.hpp>
#include <anychess/detail/movegen/hook_events.hpp>
#include <anychess/detail/utility/static_for.hpp>
#include <anychess/position/setup.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The subset of `pieces` that may use `group`, which is a movement group or a setwise shift.
template <class V, class Group>
ANYCHESS_INLINE inline typename V::Squares get_group_pieces(const Setup<V>& state,
                                                            const Group& group,
                                                            const typename V::Squares& pieces) {
  auto group_pieces = pieces & state.board.pieces_of_kinds(group.kinds);
  if constexpr (V::capacity.has_first_moves)
    if (group.movement.first_move) [[unlikely]]
      group_pieces &= state.rules().first_move_start_squares - state.moved;
  return group_pieces;
}

/// The pieces of eliminated players, and those of walking players apart from their kings.
template <class V>
ANYCHESS_INLINE constexpr typename V::Squares get_grey_pieces(const Setup<V>& state) {
  typename V::Squares pieces;
  if (!has_grey_pieces<V>(state.rules())) return pieces;
  for (const Player player : state.get_walking_players())
    pieces |= state.board.pieces_of(player) - state.board.kings();
  for (const Player player : state.eliminated) pieces |= state.board.pieces_of(player);
  return pieces;
}

/// The pieces that have a movement which avoids peers.
template <class V>
ANYCHESS_INLINE inline typename V::Squares get_peers(const Setup<V>& state) {
  return state.board.pieces_of_kinds(state.rules().peer_kinds);
}

/// Returns `query(occupied)`, a query of `table`. A hop that avoids peers must also be possible
/// without them.
template <class V, class Table, class Query>
ANYCHESS_INLINE inline typename V::Squares apply_blockers(const Setup<V>& state,
                                                          const Table& /*table*/, bool avoids_peers,
                                                          const typename V::Squares& occupied,
                                                          Query query) {
  typename V::Squares result = query(occupied);
  if constexpr (Table::can_avoid_peers)
    if (avoids_peers && result.any()) result &= query(occupied - get_peers(state));
  return result;
}

template <class Squares>
struct CheckInfo {
  /// The destinations on which a piece other than the king leaves the king safe.
  Squares check_mask = Squares::all();
  /// The pieces, of any player, whose removal may change `check_mask`.
  Squares king_blockers;
};

template <class V>
class AttackQuery {
  static constexpr bool uses_kogge_stone = Tables<RulesOf<V>>::AttackFill::is_usable;

 public:
  using Squares = typename V::Squares;

  /// The attacks of the pieces of `attacker`.
  ANYCHESS_INLINE static AttackQuery from_attacker(const Setup<V>& state, Player attacker) {
    return {get_tables(state.rules()), state, state.board.pieces_of(attacker), attacker};
  }

  /// The attacks of all enemies of `defender`.
  ANYCHESS_INLINE static AttackQuery from_defender(const Setup<V>& state, Player defender) {
    return from_defender(state, defender, get_tables(state.rules()));
  }

  ANYCHESS_INLINE static AttackQuery from_defender(const Setup<V>& state, Player defender,
                                                   const Tables<RulesOf<V>>& tables) {
    return {tables, state, state.board.enemies_of(defender), defender ^ 1};
  }

  ANYCHESS_INLINE Squares get_attackers(Square square, const Squares& occupied) const {
    Squares result;
    for_each_group(
        [&](const auto& table, const Squares& group_pieces, bool avoids_peers) ANYCHESS_INLINE {
          result |= apply_blockers(state_, table, avoids_peers, occupied,
                                   [&](const Squares& blockers) ANYCHESS_INLINE {
                                     return table.get_attackers(square, group_pieces, blockers);
                                   });
        });
    return result;
  }

  ANYCHESS_INLINE Squares get_attacked_squares(const Squares& occupied) const {
    if constexpr (uses_kogge_stone)
      return tables_.get_attack_fill().get_attacks(
          owner_, occupied, [&](auto group_index) ANYCHESS_INLINE {
            return get_group_pieces(
                state_, tables_.template get_group<GroupUse::attacks, group_index>(), pieces_);
          });
    Squares result;
    for_each_group([&](const auto& table, const Squares& group_pieces,
                       bool avoids_peers) ANYCHESS_INLINE {
      group_pieces.for_each([&](Square from) ANYCHESS_INLINE {
        result |= apply_blockers(state_, table, avoids_peers, occupied,
                                 [&](const Squares& blockers)
                                     ANYCHESS_INLINE { return table.get_attacks(from, blockers); });
      });
    });
    return result;
  }

  /// The subset of `squares` that no piece attacks. `squares` must be within the zone of a king on
  /// `king_square`.
  ANYCHESS_INLINE Squares get_unattacked_squares(Square king_square, Squares squares,
                                                 const Squares& occupied,
                                                 KernelSet kernels = min_kernel_set) const {
    if constexpr (uses_kogge_stone) return squares - get_attacked_squares(occupied);
    for_each_group([&](const auto& table, const Squares& group_pieces,
                       bool avoids_peers) ANYCHESS_INLINE {
      table.filter_king_zone_attackers(king_square, group_pieces)
          .for_each([&](Square from) ANYCHESS_INLINE {
            squares -=
                apply_blockers(state_, table, avoids_peers, occupied,
                               [&](const Squares& blockers) ANYCHESS_INLINE {
                                 return table.get_attacks_among(from, blockers, squares, kernels);
                               });
          });
    });
    return squares;
  }

  /// `is_peer_moving` tells whether the mask is for a piece that hoppers may have to avoid.
  ANYCHESS_INLINE CheckInfo<Squares> compute_check_info(Square king_square, const Squares& occupied,
                                                        bool is_peer_moving = false) const {
    CheckInfo<Squares> check_info;
    Squares leaper_checkers;
    for_each_group([&]<class Table>(const Table& table, const Squares& group_pieces,
                                    [[maybe_unused]] bool avoids_peers) ANYCHESS_INLINE {
      if constexpr (Table::is_leap) {
        leaper_checkers |= table.get_attackers(king_square, group_pieces, occupied);
      } else {
        table.for_each_attack_path(
            king_square, group_pieces, [&](Square from, const auto& path) ANYCHESS_INLINE {
              if (Table::can_avoid_peers && avoids_peers)
                path.update_check_mask_with_peers(from, occupied, get_peers(state_), is_peer_moving,
                                                  check_info.check_mask, check_info.king_blockers);
              else
                path.update_check_mask(from, occupied, check_info.check_mask,
                                       check_info.king_blockers);
            });
      }
    });
    if (leaper_checkers.any())
      check_info.check_mask &= leaper_checkers.has_multiple() ? Squares() : leaper_checkers;
    return check_info;
  }

 private:
  ANYCHESS_INLINE AttackQuery(const Tables<RulesOf<V>>& tables, const Setup<V>& state,
                              const Squares& pieces, Player owner)
      : tables_(tables), state_(state), pieces_(pieces - get_grey_pieces(state)), owner_(owner) {}

  template <class Visit>
  ANYCHESS_INLINE void for_each_group(Visit visit) const {
    tables_.template for_each_group<GroupUse::attacks>([&](const auto& group) ANYCHESS_INLINE {
      const Squares group_pieces = get_group_pieces(state_, group, pieces_);
      if (V::capacity.player_count == 2 || group.is_player_independent)
        return visit(group.get_table(owner_), group_pieces, group.movement.avoids_peers);
      if constexpr (V::capacity.player_count > 2)
        for (Player player = 0; player < state_.rules().player_count; ++player)
          visit(group.get_table(player), group_pieces & state_.board.pieces_of(player),
                group.movement.avoids_peers);
    });
  }

  const Tables<RulesOf<V>>& tables_;
  const Setup<V>& state_;
  Squares pieces_;
  /// The owner of the pieces, in a two-player variant.
  Player owner_;
};

/// The squares on which `Threat` handlers protect the king of `player` from check.
template <class V>
ANYCHESS_INLINE inline typename V::Squares get_check_immune_squares(const Setup<V>& state,
                                                                    Player player) {
  const auto& rules = state.rules();
  typename V::Squares squares;
  if constexpr (has_handler<V, EventType::threat>)
    if (is_handled<V, EventType::threat>(rules))
      state.hooks.dispatch_event(ThreatEvent<V>(
          rules, player, state.board.kings() & state.board.enemies_of(player), squares));
  return squares;
}

/// Whether `player` has a king that can be checked on its current square.
template <class V>
ANYCHESS_INLINE inline bool can_be_checked(const Setup<V>& state, Player player,
                                           Square king_square) {
  return king_square != no_square &&
         !(has_grey_pieces<V>(state.rules()) && state.eliminated.contains(player)) &&
         !(is_handled<V, EventType::threat>(state.rules()) &&
           get_check_immune_squares(state, player).contains(king_square));
}

/// Defined in hook_checks.hpp.
template <class V>
typename V::Squares apply_attack_hooks(const Setup<V>& state, Player player,
                                       typename V::Squares checkers);

/// The attackers of `square` among the enemies of `defender`, for the callers that need no
/// inlining.
template <class V>
ANYCHESS_NOINLINE ANYCHESS_FLATTEN typename V::Squares find_enemy_attackers(
    const Setup<V>& state, Player defender, Square square, typename V::Squares occupied) {
  return AttackQuery<V>::from_defender(state, defender).get_attackers(square, occupied);
}

/// The pieces of `player` that `Rules::pseudo_royalty` lists, and those that are royal now.
template <class V>
struct PseudoRoyalPieces {
  using Squares = typename V::Squares;

  ANYCHESS_INLINE PseudoRoyalPieces(const Setup<V>& state, Player player) {
    const auto& rules = state.rules();
    for_each_kind(rules.pseudo_royal_kinds, [&](Kind kind) ANYCHESS_INLINE {
      const Squares pieces = state.board.pieces_of(player) &
                             state.board.pieces_of_kinds(rules.same_letter_kinds[kind]);
      candidates |= pieces;
      if (pieces.size() <= rules.pseudo_royalty.max_count) royals |= pieces;
    });
  }

  /// The enemy pieces on `enemies` that give check, with blockers on `occupied`.
  Squares find_checkers(const Setup<V>& state, Player player, const Squares& occupied,
                        const Squares& enemies) const {
    Squares checkers;
    for (const Square square : royals)
      checkers |= find_enemy_attackers(state, player, square, occupied) & enemies;
    if (!state.rules().pseudo_royalty.has_duple_check || royals == candidates) return checkers;
    Squares duple_checkers;
    for (const Square square : candidates) {
      const Squares attackers = find_enemy_attackers(state, player, square, occupied) & enemies;
      if (attackers.empty()) return checkers;
      duple_checkers |= attackers;
    }
    return duple_checkers;
  }

  Squares candidates;
  Squares royals;
};

template <class V>
ANYCHESS_INLINE inline typename V::Squares get_king_checkers(const Setup<V>& state, Player player) {
  const Square king_square = state.board.king_of(player);
  if (!can_be_checked(state, player, king_square)) return {};
  const auto attackers = AttackQuery<V>::from_defender(state, player)
                             .get_attackers(king_square, state.board.occupied());
  if constexpr (has_attack_hooks<V>)
    if (!state.probe.is_active) return apply_attack_hooks(state, player, attackers);
  return attackers;
}

template <class V>
ANYCHESS_NOINLINE typename V::Squares get_pseudo_royal_checkers(const Setup<V>& state,
                                                                Player player) {
  return PseudoRoyalPieces<V>(state, player)
      .find_checkers(state, player, state.board.occupied(), V::Squares::all());
}

template <class V>
ANYCHESS_NOINLINE ANYCHESS_FLATTEN typename V::Squares get_checkers(const Setup<V>& state,
                                                                    Player player) {
  typename V::Squares checkers = get_king_checkers(state, player);
  if constexpr (may_have_amended_moves<V>)
    if (state.rules().pseudo_royal_kinds != 0) checkers |= get_pseudo_royal_checkers(state, player);
  return checkers;
}

/// Whether a piece of `mover` checks an enemy.
template <class V>
ANYCHESS_INLINE inline bool is_giving_check(const Setup<V>& state, Player mover) {
  const auto& rules = state.rules();
  for (Player player = 0; player < rules.player_count; ++player)
    if (!rules.teams[mover].contains(player) &&
        (get_checkers(state, player) & state.board.pieces_of(mover)).any())
      return true;
  return false;
}

/// The pieces of `player` whose removal would discover an attack on their king.
template <class V>
typename V::Squares get_pinned_pieces(const Setup<V>& state, Player player) {
  using Squares = typename V::Squares;
  const Square king_square = state.board.king_of(player);
  if (!can_be_checked(state, player, king_square)) return {};
  const auto attack_query = AttackQuery<V>::from_defender(state, player);
  const Squares occupied = state.board.occupied();
  const Squares checking_pieces = attack_query.get_attackers(king_square, occupied);
  Squares result;
  (attack_query.compute_check_info(king_square, occupied).king_blockers &
   state.board.pieces_of(player))
      .for_each([&](Square square) {
        if ((attack_query.get_attackers(king_square, occupied - Squares::of(square)) -
             checking_pieces)
                .any())
          result.insert(square);
      });
  return result;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
