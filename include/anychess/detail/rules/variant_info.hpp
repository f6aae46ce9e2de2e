// The names and notation conventions of a variant, as run-time data.
#pragma once

#include <anychess/detail/rules/placement.hpp>
#include <anychess/detail/rules/static_rules.hpp>

#include <algorithm>
#include <span>
#include <string_view>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Its address is the variant's identity.
struct VariantInfo {
  const Rules* rules = nullptr;
  /// Identifies the C++ type. Dynamic variants of one size class have the same type.
  const void* type_id = nullptr;
  /// Empty if the variant has none.
  std::string_view name{};
  /// Its name for display. Empty if the variant has none.
  std::string_view title{};
  /// The aliases. The first is written in PGN's `Variant` tag.
  std::span<const std::string_view> pgn_names{};
  /// The name with Chess960 castling, if that is not `name` followed by "960".
  std::string_view shuffled_name{};
  /// Whether other programs number the ranks from 0.
  bool has_zero_based_ranks = false;
  /// Whether positions are also read as SFEN, and moves as USI.
  bool has_usi_notation = false;
  /// Upper-case aliases for pieces, and lower-case ones for players.
  LetterAliases other_letters{};
  /// The letter that SAN writes for each kind, or empty for those of FEN.
  std::string_view san_letters{};
  /// A hash of the rules of a dynamic variant, which its records store. Empty for a static one.
  std::string_view fingerprint{};
};

constexpr Message validate_letters(const VariantInfo& info) {
  const Rules& rules = *info.rules;
  for (const auto& [alias, target] : info.other_letters) {
    const auto is_known = [&, is_piece = is_upper(alias)](char letter) {
      return is_piece ? rules.kind_of(letter) != no_kind
                      : find_player(rules, letter) != max_players;
    };
    if (is_known(alias) || !is_known(target))
      return make_message("other_letters has '", alias, "' for '", target,
                          "', but the first must be unused and the second in the rules.");
  }
  for (Kind kind = 0; !info.san_letters.empty() && kind < rules.pieces.size(); ++kind)
    if (info.san_letters.size() != rules.pieces.size() ||
        resolve_letter(info.other_letters, info.san_letters[kind]) != rules.pieces[kind].letter)
      return make_message("san_letters needs one letter for each kind, and that for piece '",
                          rules.pieces[kind].letter, "' must be its own or in other_letters.");
  return {};
}

/// The default argument of every function that takes a variant's rule set.
template <class V>
  requires V::RuleSet::is_static
constexpr const typename V::RuleSet& get_static_rules() {
  return static_rules<typename V::RuleSet>;
}

/// Not deleted, since a type trait may instantiate a default argument that is never used.
template <class V>
[[gnu::error("A size class needs its rules as an argument.")]] const typename V::RuleSet&
get_static_rules();

template <class V>
inline constexpr char type_tag = 0;

/// Whether `V` derives from a variant that declares `using NameOwner = ...`.
template <class V>
concept DerivesFromNameOwner = !std::is_same_v<V, typename V::NameOwner>;

/// Omits inherited names, so that a derived variant's records are not mistaken for its base's.
template <class V>
constexpr VariantInfo compute_variant_info() {
  VariantInfo info{&V::rules, &type_tag<V>};
  if constexpr (requires { V::name; }) info.name = V::name;
  if constexpr (requires { V::title; }) info.title = V::title;
  if constexpr (requires { V::pgn_names; }) info.pgn_names = V::pgn_names;
  if constexpr (requires { V::shuffled_name; }) info.shuffled_name = V::shuffled_name;
  if constexpr (requires { V::has_zero_based_ranks; })
    info.has_zero_based_ranks = V::has_zero_based_ranks;
  if constexpr (requires { V::has_usi_notation; }) info.has_usi_notation = V::has_usi_notation;
  if constexpr (requires { V::other_letters; }) info.other_letters = V::other_letters;
  if constexpr (requires { V::san_letters; }) info.san_letters = V::san_letters;
  if constexpr (DerivesFromNameOwner<V>) {
    constexpr VariantInfo base = compute_variant_info<typename V::NameOwner>();
    if (info.name == base.name) info.name = {};
    if (info.title == base.title) info.title = {};
    if (std::ranges::equal(info.pgn_names, base.pgn_names)) info.pgn_names = {};
    if (info.shuffled_name == base.shuffled_name) info.shuffled_name = {};
  }
  return info;
}

template <class V>
inline constexpr VariantInfo variant_info = compute_variant_info<V>();

template <class V, class R>
constexpr const VariantInfo& get_variant_info([[maybe_unused]] const R& rules) {
  if constexpr (R::is_static) return variant_info<V>;
  else return rules.info;
}

/// The inverse of `get_variant_info`.
template <class V>
constexpr const typename V::RuleSet& get_rule_set([[maybe_unused]] const VariantInfo& info) {
  if constexpr (V::RuleSet::is_static) return get_static_rules<V>();
  else return static_cast<const typename V::RuleSet&>(*info.rules);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
