// The attack tables of dynamic rules. Each movement group uses the first of a few fixed kernels
// that covers it. There is one loop for each kernel, with no switch or virtual call inside.
#pragma once

#include <anychess/detail/attacks/group_tables.hpp>

#include <array>
#include <deque>
#include <tuple>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// From the fastest to the most general. The last three cover every group.
template <unsigned Size>
inline constexpr std::array<AttackKernel, 5> dynamic_kernels{{
    {.is_leap = true, .max_target_count = Size <= 128 ? 8 : Size},
    {.is_reversible = true,
     .max_target_count = Size <= 64    ? 16U
                         : Size <= 128 ? 24U
                                       : 32U,
     .line_count = Size <= 128 ? 2U : 0U,
     .index_bits = Size <= 64    ? 6U
                   : Size <= 128 ? 8U
                                 : 0U},
    {.wraps = true, .max_target_count = Size},
    {.blocking_rule = BlockingRule::hop, .wraps = true, .max_target_count = Size},
    {.blocking_rule = BlockingRule::hop_just_over, .wraps = true, .max_target_count = Size},
}};

template <class Table, unsigned PlayerCount>
struct DynamicGroup {
  ANYCHESS_INLINE const Table& get_table(Player player) const { return *tables[player]; }

  std::array<const Table*, PlayerCount> tables;
  KindSet kinds;
  MovementFlags movement;
  bool is_player_independent;
  bool is_reversible;
};

/// The tables and groups of one kernel.
template <Capacity C, AttackKernel Kernel>
struct KernelGroups {
  using Table = AttackTable<C.square_count, Kernel>;
  using Group = DynamicGroup<Table, C.player_count>;

  struct OwnedTable {
    Table table;
    const MovementGroup* group;
    Player player;
  };

  void add_group(const Rules& rules, const CompiledRules<C>& compiled, const MovementGroup& group) {
    Group entry{
        {}, group.kinds, group.movement, group.is_player_independent(), group.is_reversible()};
    // Any index selects the table of a player-independent group, even one that is not a player's.
    for (Player player = 0; player < C.player_count; ++player)
      if (entry.is_player_independent || player < rules.players.size())
        entry.tables[player] = &get_table(rules, compiled.groups[group.table_index],
                                          entry.is_player_independent ? 0 : player);
    for_each_kind(group.kinds, [&](Kind kind) { by_kind[kind].push_back(entry); });
    for (unsigned use = 0; use < group_use_count; ++use) {
      entry.kinds = get_used_kinds(compiled, group, static_cast<GroupUse>(use));
      if (entry.kinds != 0) by_use[use].push_back(entry);
    }
  }

  const Table& get_table(const Rules& rules, const MovementGroup& group, Player player) {
    for (const OwnedTable& owned : tables)
      if (owned.group == &group && owned.player == player) return owned.table;
    OwnedTable& owned = tables.emplace_back();
    owned.group = &group;
    owned.player = player;
    owned.table.fill(rules, group, player);
    return owned.table;
  }

  std::array<std::vector<Group>, group_use_count> by_use;
  std::array<std::vector<Group>, C.kind_count> by_kind;
  std::deque<OwnedTable> tables;
};

/// It has the interface of the specialisation for `StaticRules`.
template <class R>
class GroupTables {
  static constexpr auto kernels = dynamic_kernels<R::capacity.square_count>;
  /// Most variants use only this many kernels, and one test skips the others.
  static constexpr unsigned common_kernel_count = 2;

 public:
  ANYCHESS_COLD explicit GroupTables(const R& rules) {
    for (const MovementGroup& group : rules.groups) {
      const AttackKernel exact = get_exact_kernel(rules, group);
      const auto index = static_cast<unsigned>(
          std::ranges::find_if(kernels,
                               [&](const AttackKernel& kernel) { return kernel.covers(exact); }) -
          kernels.begin());
      uses_general_kernels_ = uses_general_kernels_ || index >= common_kernel_count;
      static_switch<kernels.size()>(index, [&](auto kernel_index) {
        std::get<kernel_index>(by_kernel_).add_group(rules, rules, group);
      });
    }
  }

  template <GroupUse Use, class Visit>
  ANYCHESS_INLINE void for_each_group(Visit visit) const {
    for_each_used_kernel([&](const auto& groups) ANYCHESS_INLINE {
      for (const auto& group : groups.by_use[std::to_underlying(Use)]) visit(group);
    });
  }

  template <GroupUse Use, class Visit>
  ANYCHESS_INLINE void for_each_group_of(Kind kind, Visit visit) const {
    for_each_used_kernel([&](const auto& groups) ANYCHESS_INLINE {
      for (const auto& group : groups.by_kind[kind]) visit(group);
    });
  }

  template <class Visit>
  void for_each_table(Visit visit) {
    static_for<kernels.size()>([&](auto index) {
      for (auto& owned : std::get<index>(by_kernel_).tables)
        visit(owned.table, *owned.group, owned.player);
    });
  }

 private:
  template <class Visit>
  ANYCHESS_INLINE void for_each_used_kernel(Visit visit) const {
    static_for<common_kernel_count>([&](auto index)
                                        ANYCHESS_INLINE { visit(std::get<index>(by_kernel_)); });
    if (!uses_general_kernels_) return;
    static_for<kernels.size() - common_kernel_count>([&](auto index) ANYCHESS_INLINE {
      visit(std::get<index + common_kernel_count>(by_kernel_));
    });
  }

  template <std::size_t... Index>
  static std::tuple<KernelGroups<R::capacity, kernels[Index]>...> make_kernel_groups(
      std::index_sequence<Index...>);

  bool uses_general_kernels_ = false;
  decltype(make_kernel_groups(std::make_index_sequence<kernels.size()>())) by_kernel_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
