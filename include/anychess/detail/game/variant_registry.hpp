// The run-time description of a variant, and the registry that finds one by name or identity.
// `Catalogue` and `Pgn` both use them.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/detail/rules/castling_geometry.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/notation/fen_options.hpp>
#include <anychess/rules/variant.hpp>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
class AnyGame;
template <class P>
struct Epd;

namespace detail {

class ReplayCursor;

/// Keeps the rules of a dynamic variant alive. It owns nothing for a static one.
using SharedVariantInfo = std::shared_ptr<const VariantInfo>;

template <class V>
SharedVariantInfo share_variant_info(const RulesOf<V>& rules) {
  if constexpr (RulesOf<V>::is_static) return {SharedVariantInfo(), &variant_info<V>};
  else return {rules.shared_from_this(), &rules.info};
}

/// How well a name matches a variant, in ascending order.
enum class NameMatch : std::uint8_t {
  none,
  shuffled,  ///< It names the variant with Chess960 castling.
  alias,
  normalized,
  exact,
};

/// Converts to lower case, and removes spaces, hyphens and underscores.
inline std::string normalize_variant_name(std::string_view name) {
  std::string letters;
  for (Cursor text(name); !text.is_at_end();) {
    const std::string_view remaining = text.get_remaining();
    const std::size_t offset = text.offset();
    const char c = text.take();
    if (c == '?') letters += remaining.substr(0, text.offset() - offset);
    else if (c != ' ' && c != '-') letters += to_lower(c);
  }
  return letters;
}

ANYCHESS_COLD inline Error make_unknown_variant_error(std::string_view name,
                                                      std::size_t offset = 0) {
  return {Cause::variant, offset, "Unknown variant ", quote(name), '.'};
}

ANYCHESS_COLD inline Error make_other_rules_error(std::string_view name, std::size_t offset = 0) {
  return {Cause::variant, offset,
          "The game was recorded under other rules than those of the variant ", quote(name),
          " here."};
}

struct VariantDescriptor {
  SharedVariantInfo info{};
  /// The registered name, which may differ from `info->name`.
  std::string name{};
  /// Whether its games use `CastlingMode::shuffled`.
  bool is_shuffled = false;

  // Each group of factories is null unless its owner has instantiated it.

  /// Set by `AnyVariant::of`.
  std::size_t start_count = 0;
  std::string (*get_start_fen)(const VariantInfo& info, std::size_t index) = nullptr;
  AnyGame (*make_game)(const VariantInfo& info) = nullptr;
  Result<Epd<AnyGame>> (*read_game)(const VariantInfo& info, std::string_view epd,
                                    CastlingMode mode) = nullptr;
  HookSummary (*describe_hooks)(const VariantInfo& info) = nullptr;
  /// Set by `AnyVariant::of` and `Pgn::of`.
  std::unique_ptr<ReplayCursor> (*make_cursor)(const VariantInfo& info) = nullptr;

  const Rules& get_rules() const { return *info->rules; }
  CastlingMode get_castling_mode() const {
    return is_shuffled ? CastlingMode::shuffled : CastlingMode::standard;
  }
  /// The aliases name the variant with its own castling, so a shuffled one has none.
  std::span<const std::string_view> get_aliases() const {
    return info->pgn_names.first(is_shuffled ? 0 : info->pgn_names.size());
  }

  bool can_shuffle() const { return !is_shuffled && can_shuffle_castling(get_rules()); }
  std::string get_shuffled_name() const {
    return info->shuffled_name.empty() ? name + "960" : std::string(info->shuffled_name);
  }

  VariantDescriptor to_shuffled() const {
    VariantDescriptor shuffled = *this;
    shuffled.name = get_shuffled_name();
    shuffled.is_shuffled = true;
    return shuffled;
  }

  /// A name or an alias may be followed by "chess", and then by "960".
  NameMatch match_name(std::string_view input) const {
    if (input == name) return NameMatch::exact;
    const std::string normalized = normalize_variant_name(input);
    if (normalized == normalize_variant_name(name)) return NameMatch::normalized;
    const auto matches_with = [&](std::string_view suffix) {
      const auto matches = [&](std::string_view alias) {
        std::string stem = normalize_variant_name(alias);
        return normalized == std::string(stem).append(suffix) ||
               (!stem.empty() && normalized == stem.append("chess").append(suffix));
      };
      return matches(name) || std::ranges::any_of(get_aliases(), matches);
    };
    if (matches_with("")) return NameMatch::alias;
    return can_shuffle() && (matches_with("960") ||
                             normalized == normalize_variant_name(get_shuffled_name()))
               ? NameMatch::shuffled
               : NameMatch::none;
  }
};

/// A descriptor with no factories.
template <class V>
VariantDescriptor make_descriptor(const RulesOf<V>& rules = get_static_rules<V>()) {
  return {share_variant_info<V>(rules), std::string(get_variant_info<V>(rules).name)};
}

inline const VariantDescriptor& get_descriptor(const VariantDescriptor& descriptor) {
  return descriptor;  // NOLINT(bugprone-return-const-ref-from-parameter): an entry of a registry.
}

/// Entries in insertion order, at stable addresses. `get_descriptor(entry)` is found by ADL.
template <class Entry>
class VariantRegistry {
 public:
  Entry& add(Entry entry) { return entries_.emplace_back(std::move(entry)); }

  /// Invalidates the addresses of all entries.
  template <class Predicate>
  void erase_if(Predicate predicate) {
    std::erase_if(entries_, predicate);
  }

  /// The first entry for the variant `id`, or null.
  auto* find_by_id(this auto& self, const VariantInfo* id) {
    const auto found = std::ranges::find(
        self.entries_, id, [](const Entry& entry) { return get_descriptor(entry).info.get(); });
    return found == self.entries_.end() ? nullptr : &*found;
  }

  /// The first of the entries that `name` matches best. `entry` is null if `match` is `none`.
  auto find_by_name(this auto& self, std::string_view name) {
    struct {
      decltype(&self.entries_.front()) entry = nullptr;
      NameMatch match = NameMatch::none;
    } best;
    for (auto& entry : self.entries_)
      if (get_descriptor(entry).name == name) return best = {&entry, NameMatch::exact};
    for (auto& entry : self.entries_)
      if (const NameMatch match = get_descriptor(entry).match_name(name); match > best.match)
        best = {&entry, match};
    return best;
  }

  auto begin(this auto& self) { return self.entries_.begin(); }
  auto end(this auto& self) { return self.entries_.end(); }

 private:
  std::deque<Entry> entries_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
