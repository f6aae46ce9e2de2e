// A variant's start positions.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/notation/fen.hpp>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

constexpr Error make_start_index_error(std::size_t index, std::size_t start_count) {
  return {Cause::range, 0,  "Start index ", index, " is out of range; start_count is ",
          start_count,  '.'};
}

/// Validates the fields of `Rules::start` that `validate_rules` does not parse.
template <class V>
constexpr Message validate_start_fields(const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  ParsedFen<V> fen{{rules}};
  const std::string_view text = rules.start;
  const auto describe = [text](std::size_t offset, std::string_view reason) {
    const std::string_view excerpt = text.substr(offset, 16);
    return make_message("Rules::start, at ",
                        excerpt.empty() ? make_message("its end") : make_message("'", excerpt, "'"),
                        ": ", reason);
  };
  if (const Result<> parsed = parse_fen(text, fen); !parsed)
    return describe(parsed.error().offset, parsed.error().message);
  if (fen.dropped_right_offset)
    return describe(*fen.dropped_right_offset,
                    rules.castling.allowed()
                        ? "a castling right lacks its king, its rook or a destination."
                        : "it has castling rights, but Rules::castling is not set.");
  if (rules.castling.allowed() && rules.castling.dropped_king_file == 0 &&
      fen.extensions.castling_files.empty() && fen.setup.castling == decltype(fen.setup.castling){})
    return make_message("Rules::castling is set, but Rules::start has no castling right.");
  return {};
}

template <auto Function>
struct FunctionTag {};

/// Validates the static members that the variant's type declares.
template <class V>
constexpr Message validate_variant_members() {
  if (V::start_count == 0) return make_message("start_count must be at least 1.");
  if constexpr (std::is_same_v<decltype(&V::start_fen), decltype(&V::VariantBase::start_fen)>)
    if (V::start_count > 1 &&
        std::is_same_v<FunctionTag<&V::start_fen>, FunctionTag<&V::VariantBase::start_fen>>)
      return make_message("start_count is ", V::start_count,
                          ", but the variant has no start_fen of its own.");
  return validate_letters(variant_info<V>);
}

template <class V>
constexpr ParsedFen<V> parse_start(std::string_view text, const RulesOf<V>& rules) {
  ParsedFen<V> fen{{rules}};
  [[maybe_unused]] const Result<> result = parse_fen(text, fen);
  if !consteval {
    assert(result && "The start position is invalid: read_fen reports the error.");
  }
  return fen;
}

/// A static variant's own start positions are not validated at run time. The test kit's laws check
/// them. Those of a dynamic variant are validated when it is created.
template <class V>
Position<V> complete_start_unchecked(ParsedFen<V> fen) {
  if constexpr (RulesOf<V>::is_static)
    static_assert(assert_no_error<validate_start_fields<V>()>() &&
                  assert_no_error<validate_variant_members<V>()>());
  [[maybe_unused]] const Result<> result = complete_setup(fen);
  assert(result && Position<V>::from_setup(fen.setup) &&
         "The start position is invalid: read_fen reports the error.");
  fen.setup.turn %= fen.rules().player_count;
  clear_invalid_rights(fen.setup);
  return MoveApplier<V>::from_setup_unchecked(fen.setup);
}

template <class V>
struct StartPosition {
  ANYCHESS_COLD explicit StartPosition(const RulesOf<V>& rules)
      : position(complete_start_unchecked(parse(rules))) {}

  /// For static rules it is a constant, so that a program need not compile the FEN parser.
  static ParsedFen<V> parse([[maybe_unused]] const RulesOf<V>& rules) {
    if constexpr (RulesOf<V>::is_static) {
      static constexpr ParsedFen<V> fen =
          parse_start<V>(RulesOf<V>::start, static_rules<RulesOf<V>>);
      return fen;
    } else {
      return parse_start<V>(rules.start, rules);
    }
  }

  Position<V> position;
};

template <class V>
std::size_t get_start_count([[maybe_unused]] const RulesOf<V>& rules) {
  if constexpr (RulesOf<V>::is_static) return V::start_count;
  else return rules.start_fens.size();
}

template <class V>
std::string get_start_fen([[maybe_unused]] const RulesOf<V>& rules, std::size_t index) {
  if constexpr (RulesOf<V>::is_static) return V::start_fen(index);
  else return rules.start_fens[index];
}

}  // namespace detail

/// The position of `Rules::start`.
template <class V>
Position<V> start_position(const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  return detail::get_table<detail::StartPosition<V>>(rules).position;
}

/// The start position with the given index, which is less than `V::start_count`.
template <class V>
Result<Position<V>> start_position(std::size_t index,
                                   const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  const std::size_t start_count = detail::get_start_count<V>(rules);
  if (index >= start_count) return detail::make_start_index_error(index, start_count);
  return read_fen<V>(detail::get_start_fen<V>(rules, index), rules);
}

/// The same `seed` gives the same start position on every platform.
template <class V>
Position<V> random_start(std::uint64_t seed,
                         const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  const std::size_t index = Random(seed).next_below(detail::get_start_count<V>(rules));
  const std::string text = detail::get_start_fen<V>(rules, index);
  return detail::complete_start_unchecked(detail::parse_start<V>(text, rules));
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
