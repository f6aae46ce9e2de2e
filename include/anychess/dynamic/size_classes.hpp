// The variant types that play rules which are defined at run time. Each holds any rules up to a
// capacity, and can be used wherever a static variant can, given its `RulesOf`.
#pragma once

#include <anychess/detail/dynamic/dynamic_rules.hpp>
#include <anychess/detail/dynamic/validate_definition.hpp>
#include <anychess/notation/start.hpp>
#include <anychess/notation/wxf.hpp>

#include <memory>

namespace anychess {
inline namespace ANYCHESS_ISA {

template <unsigned MaxSquareCount, unsigned MaxKindCount, unsigned MaxPlayerCount>
struct SizeClass {
  static constexpr detail::Capacity capacity{MaxSquareCount, MaxKindCount, MaxPlayerCount};
  using RuleSet = detail::DynamicRules<capacity>;
  using Squares = SquareSet<MaxSquareCount>;
  using Hooks = typename RuleSet::Hooks;

  struct MoveReader {
    static std::optional<Result<Move>> read_move(const Position<SizeClass>& position,
                                                 std::string_view text) {
      return position.rules().reads_wxf ? WxfReader::read_move(position, text) : std::nullopt;
    }
  };

  static constexpr bool can_hold(const Rules& rules) {
    return rules.board.size() <= MaxSquareCount && rules.pieces.size() <= MaxKindCount &&
           rules.players.size() <= MaxPlayerCount;
  }
};

/// A smaller class is faster.
using Dynamic64 = SizeClass<64, 14, 2>;
using Dynamic128 = SizeClass<128, 14, 2>;
using Dynamic256 = SizeClass<256, max_kinds, max_players>;
using Dynamic512 = SizeClass<512, max_kinds, max_players>;
using Dynamic4096 = SizeClass<max_squares, max_kinds, max_players>;

/// Validates `definition` and builds its tables. The rules must outlive every position, game and
/// engine that is created from them.
template <class V>
Result<std::shared_ptr<const RulesOf<V>>> compile_rules(const VariantDefinition& definition) {
  if (const detail::Message error = detail::validate_definition(definition); !error.empty())
    return Error{Cause::variant, 0, error.view()};
  if (!V::can_hold(definition.rules))
    return Error{Cause::length,
                 0,
                 "The size class holds at most ",
                 V::capacity.square_count,
                 " squares, ",
                 V::capacity.kind_count,
                 " kinds and ",
                 V::capacity.player_count,
                 " players."};
  auto rules = std::make_shared<const RulesOf<V>>(definition, &detail::type_tag<V>);
  for (std::size_t index = 0; index <= definition.start_fens.size(); ++index) {
    const std::string_view fen = index == 0 ? rules->start : definition.start_fens[index - 1];
    detail::ParsedFen<V> parsed{{*rules}};
    const auto start = detail::read_position(fen, CastlingMode::standard, parsed);
    if (!start)
      return Error{Cause::fen, start.error().offset, definition.start_location,
                   start.error().message};
    if (parsed.dropped_right_offset)
      return Error{Cause::fen, *parsed.dropped_right_offset, definition.start_location,
                   "A castling right lacks its king, its rook or a destination."};
  }
  return rules;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
