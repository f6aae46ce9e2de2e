// The rule set of a variant whose rules are a constant.
//
// The library reads all rules through a rule set. `StaticRules` is empty, and its members are
// constants, so a test of one folds away. `DynamicRules` has the same members as variables.
#pragma once

#include <anychess/detail/rules/compiled_rules.hpp>
#include <anychess/detail/rules/kind_sets.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <const Rules& R>
struct StaticRules {
  static constexpr bool is_static = true;
  static constexpr Capacity capacity = get_exact_capacity(R);
  using Squares = SquareSet<R.board.size()>;

  static constexpr const Rules& definition = R;
  constexpr operator const Rules&() const { return R; }
  static constexpr const auto& board = R.board;
  static constexpr const auto& players = R.players;
  static constexpr const auto& pieces = R.pieces;
  static constexpr const auto& castling = R.castling;
  static constexpr const auto& no_moves = R.no_moves;
  static constexpr const auto& start = R.start;
  static constexpr const auto& end_rules = R.end_rules;
  static constexpr const auto& pseudo_royalty = R.pseudo_royalty;
  static constexpr const auto& walls = R.walls;
  static constexpr const auto& turns = R.turns;
  static constexpr auto transfer_axis = R.transfer_axis;
  static constexpr auto eliminated_pieces = R.eliminated_pieces;
  static constexpr auto writes_en_passant_pawn = R.writes_en_passant_pawn;
  static constexpr Kind kind_of(char letter) { return R.kind_of(letter); }
  static constexpr PlayerSet get_team(Player player) { return R.get_team(player); }
  static constexpr bool is_in_region(Square square, const Region& region, Player viewer) {
    return R.is_in_region(square, region, viewer);
  }

  /// Its members are copied, so that a program contains only those that it indexes at run time.
  static constexpr auto compiled = CompiledRules<capacity>(R);
  static constexpr unsigned player_count = R.players.size();
  static constexpr auto all_kinds = Constant<compiled.all_kinds>();
  static constexpr auto royal_kinds = Constant<compiled.royal_kinds>();
  static constexpr auto pawn_kinds = Constant<compiled.pawn_kinds>();
  static constexpr auto promoting_kinds = Constant<compiled.promoting_kinds>();
  static constexpr auto promoted_kinds = Constant<compiled.promoted_kinds>();
  static constexpr auto leaving_promotion_kinds = Constant<compiled.leaving_promotion_kinds>();
  static constexpr auto capture_promotion_kinds = Constant<compiled.capture_promotion_kinds>();
  static constexpr auto limited_kinds = Constant<compiled.limited_kinds>();
  static constexpr auto pseudo_royal_kinds = Constant<compiled.pseudo_royal_kinds>();
  static constexpr auto peer_kinds = Constant<compiled.peer_kinds>();
  static constexpr auto castling_king_kinds = Constant<compiled.castling_king_kinds>();
  static constexpr auto clock_kinds = Constant<compiled.clock_kinds>();
  static constexpr auto reversing_clock_kinds = Constant<compiled.reversing_clock_kinds>();
  static constexpr auto slow_path_kinds = Constant<compiled.slow_path_kinds>();
  static constexpr auto setwise_kinds = Constant<compiled.setwise_kinds>();
  static constexpr auto kind_count = compiled.kind_count;
  static constexpr auto square_count = compiled.square_count;
  static constexpr auto implicit_kind = compiled.implicit_kind;

  static constexpr auto uses_first_moves = compiled.uses_first_moves;
  static constexpr auto uses_turn_schedule = compiled.uses_turn_schedule;
  static constexpr auto castles_without_royal = compiled.castles_without_royal;
  static constexpr auto has_triple_steps = compiled.has_triple_steps;
  static constexpr auto irreversible_attack_kinds = compiled.irreversible_attack_kinds;
  static constexpr auto has_hoppers = compiled.has_hoppers;
  static constexpr auto has_shared_letters = compiled.has_shared_letters;
  static constexpr auto has_simple_kings = compiled.has_simple_kings;
  static constexpr auto double_step_count = compiled.double_step_count;
  static constexpr auto max_royal_target_count = compiled.max_royal_target_count;
  static constexpr auto max_move_count = compiled.max_move_count;
  static constexpr auto teams = compiled.teams;
  static constexpr auto partners = compiled.partners;
  static constexpr auto max_partner_count = compiled.max_partner_count;
  static constexpr auto first_move_start_squares = compiled.first_move_start_squares;
  static constexpr auto squares_with_rights = compiled.squares_with_rights;
  static constexpr auto back_ranks = compiled.back_ranks;
  static constexpr auto promotions = compiled.promotions;
  static constexpr auto base_kinds = compiled.base_kinds;
  static constexpr auto same_letter_kinds = compiled.same_letter_kinds;
  static constexpr auto groups = compiled.groups;
};

template <class R>
inline constexpr R static_rules{};

/// Refers to a rule set. It is empty for static rules, and a pointer otherwise.
template <class R, bool IsStatic = R::is_static>
class RulesHandle {
 public:
  constexpr RulesHandle() = default;
  constexpr RulesHandle(const R& /*rules*/) {}
  ANYCHESS_INLINE constexpr const R& operator*() const { return static_rules<R>; }
  ANYCHESS_INLINE constexpr const R* operator->() const { return &static_rules<R>; }
};

template <class R>
class RulesHandle<R, false> {
 public:
  constexpr RulesHandle(const R& rules) : rules_(&rules) {}
  ANYCHESS_INLINE constexpr const R& operator*() const { return *rules_; }
  ANYCHESS_INLINE constexpr const R* operator->() const { return rules_; }

 private:
  const R* rules_;
};

/// The immutable `T(rules)`, which is built on first use and shared by all threads.
template <class T, class R>
ANYCHESS_INLINE inline const T& get_table([[maybe_unused]] const R& rules) {
  if constexpr (R::is_static) {
    static const T table(static_rules<R>);
    return table;
  } else {
    return rules.template get_table<T>();
  }
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
