// Proves from the geometry of the board and the pieces that a win is impossible. Without a proof,
// the material counts as sufficient.
#pragma once

#include <anychess/detail/game/helpmate.hpp>
#include <anychess/detail/game/mating_geometry.hpp>
#include <anychess/position/position.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Requires two active players, each with a king, and no piece that can promote.
template <class V>
bool is_mate_impossible(const Position<V>& position) {
  const auto& rules = position.rules();
  const auto& geometry = get_table<MatingGeometry<RulesOf<V>>>(rules);
  using Squares = typename V::Squares;
  const bool needs_check =
      rules.no_moves == NoMoves::mate_or_draw || rules.no_moves == NoMoves::mated_wins;
  const Squares pieces = position.occupied() - position.board().kings();
  if (needs_check && pieces.size() == 1 &&
      !geometry.can_mate_alone(position.piece_on(pieces.get_lsb())))
    return true;
  Squares covered;
  pieces.for_each([&](Square square) {
    covered |= geometry.get_reachable_squares(position.piece_on(square), square);
  });
  return !geometry.can_trap(needs_check ? covered : Squares::all(), covered);
}

/// The players who cannot win, according to hooks.
template <class V>
PlayerSet get_non_winners(const Position<V>& position) {
  PlayerSet players;
  if (LegalMoveGenerator<V>::adjudicate(position).is_insufficient_material)
    players = PlayerSet::make_all(position.rules().player_count);
  position.setup().hooks.dispatch_event(MaterialEvent<V>(position, players));
  return players | position.eliminated();
}

/// Whether the proofs from the board's geometry hold in the variant.
template <class V>
constexpr bool has_material_proofs(const RulesOf<V>& rules) {
  return rules.has_simple_kings && rules.walls == Walls::none && !has_grey_pieces<V>(rules) &&
         rules.transfer_axis == 0 && !rules.end_rules.move_repetition_loses &&
         !has_rule_hooks<V>(rules) && rules.end_rules.repetition_result == RepetitionResult::draw;
}

}  // namespace detail

/// True only if no sequence of moves can end in a win. In chess that is bare kings, a lone knight,
/// or bishops that are all on one colour. If hooks change the rules, only a `Material` handler can
/// make it true.
template <class V>
bool has_insufficient_material(const Position<V>& position) {
  const auto& rules = position.rules();
  if constexpr (detail::has_hooks<V>)
    if (detail::get_non_winners(position).size() == rules.player_count) return true;
  if (detail::has_material_proofs<V>(rules)) {
    const auto& board = position.board();
    if (board.pieces_of_kinds(rules.promoting_kinds).any()) return false;
    const unsigned active_count = rules.player_count - position.eliminated().size();
    if (board.kings().size() != active_count) return false;
    for (Player player = 0; rules.player_count > 2 && player < rules.player_count; ++player)
      if (position.in_check(player)) return false;
    if (rules.no_moves == NoMoves::mate_or_draw && board.occupied() == board.kings()) return true;
    return active_count == 2 && detail::is_mate_impossible(position);
  }
  return false;
}

/// False only if no sequence of moves can end in the defeat of `player`. In chess that is against a
/// bare king, or against a lone knight or same-coloured bishops when the player's own pieces cannot
/// block their king. If hooks change the rules, stalemate loses or there are more than two players,
/// only a `Material` handler can make it false.
template <class V>
bool has_mating_material_against(const Position<V>& position, Player player) {
  const auto& rules = position.rules();
  if (has_insufficient_material(position)) return false;
  if ((detail::get_non_winners(position) | rules.teams[player]).size() == rules.player_count)
    return false;
  if (rules.player_count == 2 && rules.no_moves == NoMoves::mate_or_draw &&
      detail::has_material_proofs<V>(rules)) {
    const auto kings = position.board().kings();
    if (kings.size() != 2) return true;
    const auto attackers = position.pieces_of(player ^ 1) - kings;
    return attackers.any() &&
           (!detail::gives_only_single_checks(position, attackers) ||
            detail::Helpmate<V>(position, attackers, position.pieces_of(player) - kings)
                .can_exist());
  }
  return true;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
