// The rule set of a variant that is defined at run time. It has the members of `StaticRules`.
#pragma once

#include <anychess/detail/attacks/tables.hpp>
#include <anychess/detail/dynamic/group_tables.hpp>
#include <anychess/detail/movegen/zobrist.hpp>
#include <anychess/detail/rules/fingerprint.hpp>
#include <anychess/dynamic/definition.hpp>

#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <Capacity C>
class DynamicRules;

template <class Module, Capacity C>
struct DynamicBinding {
  using RuleSet = DynamicRules<C>;

  ANYCHESS_INLINE static const auto& get_parameters(const RuleSet& rules) {
    return *rules.template get_module<Module>().compiled;
  }
  static std::string describe(const RuleSet& rules) {
    return rules.template get_module<Module>().description;
  }
};

/// With two players the count is a constant, so that the tests for it fold away.
template <unsigned PlayerCapacity>
struct PlayerCount {
  explicit PlayerCount(unsigned count) : player_count(count) {}
  unsigned player_count;
};

template <>
struct PlayerCount<2> {
  explicit PlayerCount(unsigned /*count*/) {}
  static constexpr unsigned player_count = 2;
};

/// The tables that are built on first use, by type.
class TableCache {
 public:
  template <class T, class R>
  ANYCHESS_INLINE const T& get(const R& rules) {
    static const std::size_t index = slot_count<R> ++;
    Slot& slot = slots_.at(index);
    const void* table = slot.table.load(std::memory_order_acquire);
    if (table == nullptr) [[unlikely]]
      table = build<T>(slot, rules);
    return *static_cast<const T*>(table);
  }

 private:
  struct Slot {
    std::atomic<const void*> table = nullptr;
    std::mutex mutex;
    std::shared_ptr<const void> owner;
  };

  template <class R>
  static inline std::atomic<std::size_t> slot_count = 0;

  template <class T, class R>
  ANYCHESS_COLD static const void* build(Slot& slot, const R& rules) {
    const std::scoped_lock lock(slot.mutex);
    if (!slot.owner) slot.owner = std::make_shared<const T>(rules);
    slot.table.store(slot.owner.get(), std::memory_order_release);
    return slot.owner.get();
  }

  /// More than the library has table types.
  std::array<Slot, 16> slots_;
};

/// It is immutable once constructed, but for its cache, and is always owned by a `shared_ptr`.
template <Capacity C>
class DynamicRules : public CompiledRules<C>,
                     public PlayerCount<C.player_count>,
                     public Rules,
                     public std::enable_shared_from_this<DynamicRules<C>> {
  template <class Module>
  using BoundModule = ModuleHook<Module, DynamicBinding<Module, C>>;

  template <class Module>
  struct LoadedModule {
    std::optional<typename Module::template Compiled<C>> compiled;
    std::string description;
  };

 public:
  static constexpr bool is_static = false;
  static constexpr Capacity capacity = C;
  using Hooks = ModuleList<detail::Hooks, BoundModule>;

  /// Requires a valid definition that fits the capacity.
  DynamicRules(const VariantDefinition& definition, const void* type_id)
      : CompiledRules<C>(definition.rules),
        PlayerCount<C.player_count>(definition.rules.players.size()),
        Rules(definition.rules),
        start_fens(definition.start_fens),
        start_alias(definition.start_alias),
        piece_values(definition.piece_values),
        reads_wxf(definition.reads_wxf),
        other_letters_(definition.other_letters),
        storage_(definition.storage) {
    copy_strings();
    if (start_fens.empty()) start_fens.emplace_back(start);
    for (const std::string& name : definition.pgn_names) pgn_names_.push_back(store(name));
    Fingerprint hasher(definition.rules);
    definition.for_each_module([&](const auto& parameters) { hasher.add_module(parameters); });
    fingerprint = hasher.get_hash();
    info = {.rules = this,
            .type_id = type_id,
            .name = store(definition.name),
            .title = store(definition.title),
            .pgn_names = pgn_names_,
            .has_zero_based_ranks = definition.has_zero_based_ranks,
            .has_usi_notation = definition.has_usi_notation,
            .other_letters = other_letters_,
            .san_letters = store(definition.san_letters),
            .fingerprint = store(hasher.to_string())};
    definition.for_each_module([this](const auto& parameters) { this->enable(parameters); });
    if constexpr (has_piece_keys<DynamicRules>) fill_piece_keys(*this, piece_keys);
    tables = std::make_unique<const Tables<DynamicRules>>(*this);
  }

  template <class Module>
  ANYCHESS_INLINE const LoadedModule<Module>& get_module() const {
    return std::get<LoadedModule<Module>>(modules_);
  }

  template <class Module>
  ANYCHESS_INLINE bool is_enabled(std::type_identity<BoundModule<Module>> /*hook*/) const {
    return (enabled_modules_ & get_module_bit<Module>()) != 0;
  }

  template <class T>
  ANYCHESS_INLINE const T& get_table() const {
    return cache_.template get<T>(*this);
  }

  /// One bit for each `EventType` that an enabled module handles.
  unsigned handled_events = 0;
  std::unique_ptr<const Tables<DynamicRules>> tables;
  std::uint64_t fingerprint = 0;
  VariantInfo info;
  std::vector<std::string> start_fens;
  std::string start_alias;
  std::array<int, max_kinds> piece_values;
  bool reads_wxf;
  [[no_unique_address]] ConditionalMember<has_piece_keys<DynamicRules>, PieceKeys<DynamicRules>>
      piece_keys{};

 private:
  template <class Module>
  static constexpr unsigned get_module_bit() {
    return []<class... Listed>(std::type_identity<std::tuple<Listed...>>) {
      unsigned bit = 1;
      (void)((std::is_same_v<Listed, std::optional<Module>> || (bit <<= 1) == 0) || ...);
      return bit;
    }(std::type_identity<ModuleList<std::tuple, Optional>>());
  }

  std::string_view store(std::string_view text) { return strings_.emplace_back(text); }

  void copy_strings() {
    start = store(start);
    pseudo_royalty.pieces = store(pseudo_royalty.pieces);
    if (end_rules.irreversible_pieces)
      end_rules.irreversible_pieces = store(*end_rules.irreversible_pieces);
    for (PieceType& piece : pieces) {
      piece.promotions = store(piece.promotions);
      piece.name = store(piece.name);
      for (std::string_view& letters : piece.player_promotions) letters = store(letters);
    }
  }

  template <class Module>
  void enable(const Module& parameters) {
    auto& module = std::get<LoadedModule<Module>>(modules_);
    module.compiled.emplace(parameters, *this);
    module.description = parameters.describe(*this);
    enabled_modules_ |= get_module_bit<Module>();
    static_for<event_type_count>([this](auto index) {
      if constexpr (Handles<BoundModule<Module>, static_cast<EventType>(decltype(index)::value)>)
        handled_events |= 1U << index;
    });
  }

  unsigned enabled_modules_ = 0;
  ModuleList<std::tuple, LoadedModule> modules_;
  std::vector<std::pair<char, char>> other_letters_;
  std::vector<std::string_view> pgn_names_;
  std::deque<std::string> strings_;
  std::vector<std::shared_ptr<const void>> storage_;
  mutable TableCache cache_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
