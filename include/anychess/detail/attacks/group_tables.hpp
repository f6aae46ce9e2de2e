// The attack tables of all movement groups, and the iteration over them. This is the unrolled form
// for static rules; detail/dynamic/group_tables.hpp has the loops for dynamic ones.
//
// A visitor receives a group with `kinds`, `movement`, `is_player_independent`, `is_reversible` and
// `get_table(player)`.
#pragma once

#include <anychess/detail/attacks/attack_table.hpp>
#include <anychess/detail/rules/static_rules.hpp>

#include <array>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A purpose for which groups are visited.
enum class GroupUse : std::uint8_t {
  any,
  attacks,
  king_moves,
  piece_moves,
  per_group_moves,
  en_passant_captures,
  double_steps
};

inline constexpr unsigned group_use_count = 7;

/// The kinds that may have a group for `use`.
template <Capacity C>
constexpr KindSet get_eligible_kinds(const CompiledRules<C>& rules, GroupUse use) {
  switch (use) {
    case GroupUse::king_moves: return rules.royal_kinds;
    case GroupUse::piece_moves: return rules.all_kinds & ~rules.royal_kinds;
    case GroupUse::per_group_moves: return rules.per_group_kinds;
    case GroupUse::en_passant_captures: return rules.pawn_kinds;
    default: return rules.all_kinds;
  }
}

/// The kinds of `group` that `use` applies to. If there are none, the group is not visited.
template <Capacity C>
constexpr KindSet get_used_kinds(const CompiledRules<C>& rules, const MovementGroup& group,
                                 GroupUse use) {
  const Movement& movement = group.movement;
  const bool is_used = use == GroupUse::any                   ? true
                       : use == GroupUse::attacks             ? group.can_attack()
                       : use == GroupUse::en_passant_captures ? movement.can_capture_en_passant()
                       : use == GroupUse::double_steps        ? movement.allows_en_passant
                                                              : movement.moves || movement.captures;
  return is_used ? group.kinds & get_eligible_kinds(rules, use) : 0;
}

/// A group's tables: one per player, one for all players, or none if it shares another group's.
template <class R, unsigned GroupIndex>
struct PlayerTables {
  static constexpr const MovementGroup& group = R::groups[GroupIndex];
  static constexpr unsigned count = group.table_index != GroupIndex ? 0
                                    : group.is_player_independent() ? 1
                                                                    : R::player_count;
  using Table = AttackTable<R::square_count, get_exact_kernel(R::definition, group)>;

  [[no_unique_address]] ConditionalMember<count != 0, std::array<Table, count>> by_player;
};

template <class R, class = std::make_integer_sequence<unsigned, R::groups.size()>>
struct AllPlayerTables;

template <class R, unsigned... GroupIndex>
struct AllPlayerTables<R, std::integer_sequence<unsigned, GroupIndex...>>
    : PlayerTables<R, GroupIndex>... {};

template <class R, unsigned GroupIndex, KindSet Kinds>
struct StaticGroup {
  static constexpr Constant<Kinds> kinds{};
  static constexpr MovementFlags movement = R::groups[GroupIndex].movement;
  static constexpr bool is_player_independent = R::groups[GroupIndex].is_player_independent();
  static constexpr bool is_reversible = R::groups[GroupIndex].is_reversible();

  ANYCHESS_INLINE const auto& get_table(Player player) const {
    using Owner = PlayerTables<R, R::groups[GroupIndex].table_index>;
    return static_cast<const Owner&>(tables).by_player[Owner::count == 1 ? 0 : player];
  }

  const AllPlayerTables<R>& tables;
};

template <class R>
class GroupTables;

template <const Rules& Definition>
class GroupTables<StaticRules<Definition>> {
  using R = StaticRules<Definition>;
  static_assert(!R::groups.has_overflowed(),
                "The pieces have more than 64 different movements between them.");

  template <GroupUse Use, unsigned GroupIndex>
  static constexpr KindSet used_kinds = get_used_kinds(R::compiled, R::groups[GroupIndex], Use);

 public:
  ANYCHESS_COLD explicit GroupTables(const R& /*rules*/) {
    for_each_table([](auto& table, const MovementGroup& group, Player player) {
      table.fill(Definition, group, player);
    });
  }

  template <GroupUse Use, unsigned GroupIndex>
  ANYCHESS_INLINE StaticGroup<R, GroupIndex, used_kinds<Use, GroupIndex>> get_group() const {
    return {tables_};
  }

  template <GroupUse Use, class Visit>
  ANYCHESS_INLINE void for_each_group(Visit visit) const {
    static_for<R::groups.size()>([&](auto group_index) ANYCHESS_INLINE {
      if constexpr (used_kinds<Use, group_index> != 0)
        visit(this->template get_group<Use, group_index>());
    });
  }

  /// Visits the groups of `kind`, which is eligible for `Use`. Those that `Use` does not apply to
  /// may be omitted.
  template <GroupUse Use, class KindOrConstant, class Visit>
  ANYCHESS_INLINE void for_each_group_of([[maybe_unused]] KindOrConstant kind, Visit visit) const {
    for_each_group<Use>([&]<class Group>(const Group& group) ANYCHESS_INLINE {
      if constexpr (std::is_integral_v<KindOrConstant>) {
        constexpr bool has_all_kinds = Group::kinds == get_eligible_kinds(R::compiled, Use);
        if (has_all_kinds || has_kind(Group::kinds, kind)) visit(group);
      } else if constexpr (has_kind(Group::kinds, KindOrConstant::value)) {
        visit(group);
      }
    });
  }

  /// Calls `visit(table, group, player)` once for each distinct table.
  template <class Visit>
  void for_each_table(Visit visit) {
    static_for<R::groups.size()>([&](auto group_index) {
      using Owner = PlayerTables<R, group_index>;
      if constexpr (Owner::count != 0)
        for (Player player = 0; player < Owner::count; ++player)
          visit(static_cast<Owner&>(tables_).by_player[player], Owner::group, player);
    });
  }

 private:
  AllPlayerTables<R> tables_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
