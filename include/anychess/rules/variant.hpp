// Combines `Rules` and hooks into the type on which positions, games and searches are instantiated.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/board/square_set.hpp>
#include <anychess/detail/rules/hook_set.hpp>
#include <anychess/detail/rules/static_rules.hpp>
#include <anychess/detail/rules/validate_rules.hpp>
#include <anychess/detail/rules/variant_info.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/rules/move.hpp>
#include <anychess/rules/rules.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The squares of `region`, relative to `viewer`.
template <const Rules& R>
constexpr SquareSet<R.board.size()> squares_in(const Region& region, Player viewer) {
  return detail::get_region_squares<SquareSet<R.board.size()>>(R, region, viewer);
}

/// A piece's FEN symbol: "N", "n" or "+p" with two players, and "rN" or "r+P" with more.
inline std::string piece_name(const Rules& rules, Piece piece) {
  std::string symbol = rules.pieces[piece.kind()].get_symbol();
  if (detail::uses_fen4(rules)) return rules.players[piece.owner()].letter + symbol;
  if (piece.owner() != white) symbol.back() = detail::to_lower(symbol.back());
  return symbol;
}

/// Adds a rule module to a variant, in place of a hook: `Variant<rules, Module<pockets>>`.
/// `Parameters` is a constant of one of the types in `modules/`.
template <const auto& Parameters>
struct Module {};

/// The type through which the library reads the rules of `V`. It has the members of `Rules`, and
/// `player_count`, `kind_count` and `square_count`.
template <class V>
using RulesOf = typename V::RuleSet;

namespace detail {

template <const auto& Parameters, class R>
struct StaticBinding {
  using RuleSet = R;
  using Type = std::remove_cvref_t<decltype(Parameters)>;
  using Compiled = typename Type::template Compiled<R::capacity>;
  static constexpr Message error = Parameters.validate(R::definition);
  static_assert(assert_no_error<
                error.empty() ? error : make_message(get_type_name<Type>(), ": ", error, '.')>());

  static constexpr const Type& parameters = Parameters;
  static constexpr Compiled compiled{Parameters, R::definition};
  ANYCHESS_INLINE static constexpr const Compiled& get_parameters(const R& /*rules*/) {
    return compiled;
  }
  static std::string describe(const R& rules) { return Parameters.describe(rules); }
};

template <class Hook, class R>
struct BoundHook {
  using Type = Hook;
};

template <const auto& Parameters, class R>
struct BoundHook<Module<Parameters>, R> {
  using Type = ModuleHook<std::remove_cvref_t<decltype(Parameters)>, StaticBinding<Parameters, R>>;
};

}  // namespace detail

/// The base of every static variant: `struct Chess : Variant<chess_rules> {};`. A variant with
/// several start positions declares its own `start_count` and `start_fen`.
template <const Rules& R, class... Hook>
struct Variant {
  static_assert(detail::assert_no_error<detail::rules_error<R>>());

  static constexpr const Rules& rules = detail::validated_rules<R>;
  static constexpr unsigned player_count = rules.players.size();
  static constexpr unsigned kind_count = rules.pieces.size();
  static constexpr unsigned square_count = rules.board.size();
  using Squares = SquareSet<square_count>;
  using RuleSet = detail::StaticRules<detail::validated_rules<R>>;

  static constexpr detail::Capacity capacity = detail::get_exact_capacity(rules);
  using Hooks = detail::Hooks<typename detail::BoundHook<Hook, RuleSet>::Type...>;
  using VariantBase = Variant;

  static constexpr std::size_t start_count = 1;
  /// The start position with the given index, which is less than `start_count`.
  static std::string start_fen(std::size_t /*index*/) { return std::string(R.start); }

  /// The square named `name`, such as "e4", or `no_square`.
  static constexpr Square square(std::string_view name) { return find_square(R.board, name); }
  static std::string square_name(Square square) { return anychess::square_name(R.board, square); }
  /// The squares of `region`, relative to `viewer`.
  static constexpr Squares squares(const Region& region, Player viewer = 0) {
    return squares_in<detail::validated_rules<R>>(region, viewer);
  }
  /// The kind with this letter, in either case, or `no_kind`.
  static constexpr Kind kind(char letter) { return R.kind_of(detail::to_upper(letter)); }
  /// The promoted form of the piece with this letter, or `no_kind`.
  static constexpr Kind promoted_kind(char letter) {
    return kind(letter) == no_kind ? no_kind : R.get_promoted_kind(kind(letter));
  }
};

namespace detail {

/// Whether the variant's type has a handler for `T`. It decides which code is instantiated.
template <class V, EventType T>
inline constexpr bool has_handler = V::Hooks::template handler_count<T> != 0;

/// Whether an enabled hook handles one of the events `T`. It is a constant for static rules.
template <class V, EventType... T>
ANYCHESS_INLINE constexpr bool is_handled([[maybe_unused]] const RulesOf<V>& rules) {
  if constexpr (RulesOf<V>::is_static) return (has_handler<V, T> || ...);
  else return (rules.handled_events & ((1U << std::to_underlying(T)) | ...)) != 0;
}

/// Whether a hook changes move legality, move application or the result. Proofs from the board's
/// geometry hold only if none does.
template <class V>
ANYCHESS_INLINE constexpr bool has_rule_hooks(const RulesOf<V>& rules) {
  using enum EventType;
  return is_handled<V, generate, captured, threat, attack, amend, filter, judge, ended>(rules);
}

/// Whether the generator's list may change afterwards: by `Amend` handlers, or by the test of the
/// pseudo-royal pieces or of transfers.
template <class V>
ANYCHESS_INLINE constexpr bool has_amended_moves(const RulesOf<V>& rules) {
  return is_handled<V, EventType::amend>(rules) || rules.pseudo_royal_kinds != 0 ||
         rules.transfer_axis != 0;
}

template <class V>
inline constexpr bool may_have_amended_moves = [] {
  if constexpr (RulesOf<V>::is_static) return has_amended_moves<V>(static_rules<RulesOf<V>>);
  else return true;
}();

template <class V>
inline constexpr bool may_have_transfers = [] {
  if constexpr (RulesOf<V>::is_static) return RulesOf<V>::transfer_axis != 0;
  else return true;
}();

template <class V>
ANYCHESS_INLINE constexpr bool has_grey_pieces(const RulesOf<V>& rules) {
  return V::capacity.has_grey_pieces && rules.eliminated_pieces != EliminatedPieces::removed;
}

/// Whether hooks award points, which then decide the game.
template <class V>
ANYCHESS_INLINE constexpr bool is_scored(const RulesOf<V>& rules) {
  return V::capacity.player_count > 2 && is_handled<V, EventType::score>(rules);
}

/// Whether `TurnSequence` plays the moves.
template <class V>
ANYCHESS_INLINE constexpr bool has_turn_sequence(const RulesOf<V>& rules) {
  return rules.uses_turn_schedule || has_grey_pieces<V>(rules) || is_scored<V>(rules);
}

template <class V>
inline constexpr bool may_have_turn_sequence =
    V::capacity.has_turn_schedule || V::capacity.has_grey_pieces ||
    has_handler<V, EventType::score>;

/// Whether a move can place a wall, which may be what makes it legal.
template <class V>
ANYCHESS_INLINE constexpr bool has_wall_moves(const RulesOf<V>& rules) {
  return is_handled<V, EventType::amend>(rules) && rules.walls != Walls::none;
}

/// Whether hooks can add or veto checks. Pin masks then do not apply, and each move is tested by
/// copy-make. No module does that.
template <class V>
inline constexpr bool has_attack_hooks =
    has_handler<V, EventType::apply> || has_handler<V, EventType::attack>;

template <class V>
inline constexpr bool has_hooks = !std::is_same_v<typename V::Hooks, Hooks<>>;

template <class Hook>
concept CountsChecks = requires { &Hook::get_remaining_checks; };

template <class Hooks>
struct HookProperties;

template <class... Hook>
struct HookProperties<Hooks<Hook...>> {
  static constexpr bool may_count_checks = (CountsChecks<Hook> || ...);
  static constexpr bool may_have_pockets = (HasPockets<Hook> || ...);
};

template <class V>
inline constexpr bool may_count_checks = HookProperties<typename V::Hooks>::may_count_checks;
template <class V>
inline constexpr bool may_have_pockets = HookProperties<typename V::Hooks>::may_have_pockets;

/// Whether a player wins by giving a number of checks.
template <class V>
ANYCHESS_INLINE constexpr bool counts_checks(const RulesOf<V>& rules) {
  return V::Hooks::has_enabled(
      rules, []<class Hook>(std::type_identity<Hook>) { return CountsChecks<Hook>; });
}

/// Whether a captured piece can return to the board for its capturer.
template <class V>
ANYCHESS_INLINE constexpr bool recycles_pieces(const RulesOf<V>& rules) {
  return V::Hooks::has_enabled(rules, [&]<class Hook>(std::type_identity<Hook>) {
    if constexpr (requires { Hook::takes_captures(rules); })
      return is_enabled<Hook>(rules) && Hook::takes_captures(rules);
    else return false;
  });
}

/// Whether a move can remove a king. With two players, only a hook can cause that.
template <class V>
ANYCHESS_INLINE constexpr bool can_eliminate(const RulesOf<V>& rules) {
  return rules.player_count > 2 || rules.no_moves == NoMoves::eliminated ||
         is_handled<V, EventType::captured, EventType::apply>(rules);
}

/// Whether capturing a king ends the game, which makes the capture legal even in check.
template <class V>
ANYCHESS_INLINE constexpr bool does_king_capture_win(const RulesOf<V>& rules) {
  return can_eliminate<V>(rules) && rules.no_moves != NoMoves::eliminated;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
