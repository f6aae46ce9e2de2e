// Selects variants by name at run time.
#pragma once

#include <anychess/detail/game/replay_cursor.hpp>
#include <anychess/game/any_game.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A type-erased variant, which creates games.
class AnyVariant {
 public:
  /// Instantiates all of the variant's code. A program with many variants builds fastest with each
  /// call in its own translation unit.
  template <class V>
  static AnyVariant of() {
    static_assert(
        !detail::variant_info<V>.name.empty(),
        "The variant needs a `name` of its own, or one as the argument of AnyVariant::of.");
    return of<V>(V::name);
  }

  template <class V>
  static AnyVariant of(std::string_view name,
                       const RulesOf<V>& variant_rules = detail::get_static_rules<V>()) {
    using detail::get_rule_set;
    using detail::VariantInfo;
    detail::VariantDescriptor descriptor = detail::make_replay_descriptor<V>(variant_rules);
    descriptor.name = name;
    descriptor.start_count = detail::get_start_count<V>(variant_rules);
    descriptor.get_start_fen = [](const VariantInfo& info, std::size_t index) {
      return detail::get_start_fen<V>(get_rule_set<V>(info), index);
    };
    descriptor.make_game = [](const VariantInfo& info) {
      return AnyGame(Game<V>(get_rule_set<V>(info)));
    };
    descriptor.read_game = [](const VariantInfo& info, std::string_view text,
                              CastlingMode mode) -> Result<Epd<AnyGame>> {
      auto record = read_epd<V>(text, mode, get_rule_set<V>(info));
      if (!record) return record.error();
      return Epd<AnyGame>{AnyGame(Game<V>(record->position)), std::move(record->operations)};
    };
    descriptor.describe_hooks = [](const VariantInfo& info) {
      return V::Hooks::describe(get_rule_set<V>(info));
    };
    return AnyVariant(std::move(descriptor));
  }

  const std::string& name() const { return descriptor_.name; }
  const Rules& rules() const { return descriptor_.get_rules(); }

  /// Its name for display: its `title`, or else its name with a capital.
  std::string get_title() const {
    if (const std::string title(descriptor_.info->title); !title.empty())
      return descriptor_.is_shuffled ? title + " 960" : title;
    std::string title = name();
    if (!title.empty()) title[0] = detail::to_upper(title[0]);
    return title;
  }

  /// For a dynamic variant, a hash of its rules that its records store. Empty for a static one.
  std::string_view get_fingerprint() const { return descriptor_.info->fingerprint; }
  std::size_t start_count() const { return descriptor_.start_count; }

  AnyGame start() const {
    return descriptor_.is_shuffled ? *from_fen(rules().start)
                                   : with_name(descriptor_.make_game(*descriptor_.info));
  }
  Result<AnyGame> start(std::size_t index) const {
    if (index >= start_count()) return detail::make_start_index_error(index, start_count());
    return from_fen(descriptor_.get_start_fen(*descriptor_.info, index));
  }

  /// The start position that `random_start<V>` returns for `seed`.
  Result<AnyGame> random_start(std::uint64_t seed) const {
    return start(Random(seed).next_below(start_count()));
  }
  Result<AnyGame> from_fen(std::string_view fen) const {
    auto record = from_epd(fen);
    if (!record) return record.error();
    return std::move(record->position);
  }
  Result<Epd<AnyGame>> from_epd(std::string_view text) const {
    auto record = descriptor_.read_game(*descriptor_.info, text, descriptor_.get_castling_mode());
    if (record) record->position = with_name(std::move(record->position));
    return record;
  }

 private:
  friend class Catalogue;
  friend const detail::VariantDescriptor& get_descriptor(const AnyVariant& variant) {
    return variant.descriptor_;
  }

  explicit AnyVariant(detail::VariantDescriptor descriptor) : descriptor_(std::move(descriptor)) {}

  AnyGame with_name(AnyGame game) const { return {std::move(game.game_), name()}; }

  detail::VariantDescriptor descriptor_;
};

/// A variant that a catalogue creates when it is first requested. Copies share the result.
class DeferredVariant {
 public:
  /// `check` is a quicker test than `load` of whether the variant is valid.
  DeferredVariant(std::string variant_name, std::function<Result<AnyVariant>()> load,
                  std::function<Result<>()> check)
      : name_(std::move(variant_name)),
        state_(std::make_shared<State>(std::move(load), std::move(check))) {}

  const std::string& name() const { return name_; }
  Result<> check() const { return state_->check(); }

  /// Any thread may call this.
  Result<AnyVariant> get_variant() const {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->result) state_->result = state_->load();
    return *state_->result;
  }

  /// Creates the variant again, without keeping it.
  Result<AnyVariant> load() const { return state_->load(); }

 private:
  struct State {
    std::function<Result<AnyVariant>()> load;
    std::function<Result<>()> check;
    std::mutex mutex{};
    std::optional<Result<AnyVariant>> result{};
  };

  std::string name_;
  std::shared_ptr<State> state_;
};

/// Iterates over the variants given to `add`, in insertion order. `list_names` includes the
/// deferred ones.
class Catalogue {
 public:
  /// Rejects a name that is already registered.
  Result<> add(AnyVariant variant) {
    if (variants_.find_by_name(variant.name()).match == detail::NameMatch::exact)
      return Error{Cause::illegal, 0, "The catalogue already has a variant named ",
                   detail::quote(variant.name()), '.'};
    variants_.add(std::move(variant));
    return {};
  }

  /// Adds `variant`, in place of any that has its name.
  void replace(DeferredVariant variant) {
    const auto has_name = [&](const auto& other) { return other.name() == variant.name(); };
    variants_.erase_if(has_name);
    std::erase_if(replacements_, has_name);
    replacements_.push_back(std::move(variant));
  }

  /// Adds `variant` for the names that match no other.
  void add_fallback(DeferredVariant variant) { fallbacks_.push_back(std::move(variant)); }

  /// Matches a name or an alias, ignoring case, spaces and hyphens. The suffix "960" selects
  /// Chess960 castling. The error for an invalid deferred variant is that of loading it.
  Result<AnyVariant> find(std::string_view name) const {
    const auto [found, match] = variants_.find_by_name(name);
    if (match == detail::NameMatch::exact) return *found;
    if (auto replacement = find_deferred(replacements_, name)) return *std::move(replacement);
    if (found != nullptr) return select_castling(*found, match);
    if (auto fallback = find_deferred(fallbacks_, name)) return *std::move(fallback);
    return detail::make_unknown_variant_error(name);
  }

  /// `variant` with Chess960 castling, or `variant` itself if it does not support that.
  AnyVariant find_shuffled(const AnyVariant& variant) const {
    if (!variant.descriptor_.can_shuffle()) return variant;
    const auto shuffled = find(variant.descriptor_.get_shuffled_name());
    return shuffled ? *shuffled : variant;
  }

  /// The names of all variants, except deferred ones that fail their `check`.
  std::vector<std::string> list_names() const {
    std::vector<std::string> names;
    for (const AnyVariant& variant : variants_) names.push_back(variant.name());
    for_each_deferred([&](const DeferredVariant& variant) { names.push_back(variant.name()); });
    return names;
  }

  /// Calls `visit(name, Result<AnyVariant>)` for each of `list_names`. Unlike `find`, it keeps no
  /// deferred variant in memory.
  template <class Visit>
  void for_each_variant(Visit visit) const {
    for (const AnyVariant& variant : variants_) visit(variant.name(), Result<AnyVariant>(variant));
    for_each_deferred(
        [&](const DeferredVariant& variant) { visit(variant.name(), variant.load()); });
  }

  auto begin() const { return variants_.begin(); }
  auto end() const { return variants_.end(); }

 private:
  template <class Visit>
  void for_each_deferred(Visit visit) const {
    for (const DeferredVariant& variant : replacements_)
      if (variant.check()) visit(variant);
    for (const DeferredVariant& variant : fallbacks_)
      if (variants_.find_by_name(variant.name()).entry == nullptr &&
          !std::ranges::contains(replacements_, variant.name(), &DeferredVariant::name) &&
          variant.check())
        visit(variant);
  }

  static AnyVariant select_castling(const AnyVariant& variant, detail::NameMatch match) {
    return match == detail::NameMatch::shuffled ? AnyVariant(variant.descriptor_.to_shuffled())
                                                : variant;
  }

  /// Loads only the variants whose name `name` starts with, since a match depends on their rules.
  static std::optional<Result<AnyVariant>> find_deferred(
      const std::vector<DeferredVariant>& deferred, std::string_view name) {
    if (const auto exact = std::ranges::find(deferred, name, &DeferredVariant::name);
        exact != deferred.end())
      return exact->get_variant();
    const std::string normalized = detail::normalize_variant_name(name);
    for (const DeferredVariant& candidate : deferred)
      if (normalized == detail::normalize_variant_name(candidate.name()))
        return candidate.get_variant();
    for (const DeferredVariant& candidate : deferred) {
      if (!normalized.starts_with(detail::normalize_variant_name(candidate.name()))) continue;
      const Result<AnyVariant> variant = candidate.get_variant();
      const auto match = variant ? variant->descriptor_.match_name(name) : detail::NameMatch::none;
      if (match != detail::NameMatch::none) return select_castling(*variant, match);
    }
    return std::nullopt;
  }

  detail::VariantRegistry<AnyVariant> variants_;
  std::vector<DeferredVariant> replacements_;
  std::vector<DeferredVariant> fallbacks_;
};

/// A catalogue of the variants `V`, whose names must differ.
template <class... V>
Catalogue catalogue_of() {
  static_assert(
      [] {
        std::array<std::string_view, sizeof...(V)> names{detail::variant_info<V>.name...};
        std::ranges::sort(names);
        return std::adjacent_find(names.begin(), names.end()) == names.end();
      }(),
      "Two variants have the same name.");
  Catalogue catalogue;
  ((void)catalogue.add(AnyVariant::of<V>()), ...);
  return catalogue;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
