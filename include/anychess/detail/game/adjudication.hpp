// Applies a variant's `EndRules`, for both `Game` and the search.
//
// A `line` is the move sequence that led to a position. `line.get_position(distance)` is the
// position `distance` plies ago, and `line.get_move(distance)` is the move that led to that
// position, or the null move if it is unknown.
#pragma once

#include <anychess/position/position.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The smaller of two thresholds, where 0 means disabled.
constexpr unsigned get_first_threshold(unsigned claim, unsigned automatic) {
  return std::min(claim == 0 ? UINT_MAX : claim, automatic == 0 ? UINT_MAX : automatic);
}

/// The minimum move count and the minimum occurrence count that can end a game.
constexpr unsigned get_move_count_threshold(const EndRules& end_rules) {
  return get_first_threshold(end_rules.move_count, end_rules.automatic_move_count);
}
constexpr unsigned get_repetition_threshold(const EndRules& end_rules) {
  return get_first_threshold(end_rules.repetition_count, end_rules.automatic_repetition_count);
}

template <class V>
ANYCHESS_INLINE constexpr bool can_win_by_repetition(const RulesOf<V>& rules) {
  return rules.end_rules.perpetual_check_loses || is_handled<V, EventType::chase>(rules) ||
         rules.end_rules.repetition_result != RepetitionResult::draw;
}

/// The maximum number of checks by one player since the last capture or pawn move. The scan is
/// limited to twice the length of the move-count rule.
template <class V, class Line>
ANYCHESS_NOINLINE unsigned count_checks(const Position<V>& position, const Line& line) {
  const auto& rules = position.rules();
  const unsigned ply_count =
      std::min(position.halfmove_clock(),
               2 * rules.player_count * get_move_count_threshold(rules.end_rules));
  std::array<unsigned, V::capacity.player_count> counts{};
  for (unsigned distance = 0; distance < ply_count && line.get_move(distance) != Move{};
       ++distance) {
    const Player mover = line.get_position(distance + 1).turn();
    counts[mover] += is_giving_check(line.get_position(distance).setup(), mover) ? 1U : 0U;
  }
  return *std::ranges::max_element(counts);
}

/// Whether the move-count rule has reached `threshold`. A move is one ply for each active player.
template <class V, class Line>
ANYCHESS_INLINE inline bool has_reached_move_count(const Position<V>& position, const Line& line,
                                                   unsigned threshold) {
  const auto& rules = position.rules();
  const std::uint64_t active_count = position.setup().get_active_players().size();
  if (threshold == 0 || position.halfmove_clock() < threshold * active_count) return false;
  const unsigned max_checks = rules.end_rules.max_counted_checks;
  return max_checks == 0 ||
         position.halfmove_clock() >=
             (threshold + std::max(count_checks(position, line), max_checks) - max_checks) *
                 active_count;
}

/// The players who have checked with each of their moves in the last `ply_count` plies.
template <class V, class Line>
PlayerSet find_perpetual_checkers(const Line& line, unsigned ply_count) {
  const auto& rules = line.get_position(0).rules();
  PlayerSet players = PlayerSet::make_all(rules.player_count) - line.get_position(0).eliminated();
  for (unsigned distance = 0; distance < ply_count && !players.empty(); ++distance)
    if (const Player mover = line.get_position(distance + 1).turn();
        players.contains(mover) && !is_giving_check(line.get_position(distance).setup(), mover))
      players = players - PlayerSet::of(mover);
  return players;
}

/// The players who have chased the same piece with each of their moves in the last `ply_count`
/// plies, and with the move before those.
template <class V, class Line>
PlayerSet find_perpetual_chasers(const Line& line, unsigned ply_count) {
  const auto& rules = line.get_position(0).rules();
  using Squares = typename V::Squares;
  // For each player, the pieces that all their later moves have chased.
  std::array<Squares, V::capacity.player_count> targets;
  targets.fill(Squares::all());
  PlayerSet players = PlayerSet::make_all(rules.player_count) - line.get_position(0).eliminated();
  for (unsigned distance = 0; distance <= ply_count && line.get_move(distance) != Move{};
       ++distance) {
    const Move move = line.get_move(distance);
    const Position<V>& previous = line.get_position(distance + 1);
    if (const Player mover = previous.turn(); players.contains(mover)) {
      Squares chased;
      previous.setup().hooks.dispatch_event(
          ChaseEvent<V>(previous, move, line.get_position(distance), chased));
      targets[mover] &= chased;
      if (targets[mover].empty()) players = players - PlayerSet::of(mover);
    }
    for (Squares& squares : targets)
      if (squares.contains(move.to()) && move.type() != MoveType::drop)
        squares = (squares - Squares::of(move.to())) | Squares::of(move.from());
  }
  return players;
}

/// Whether the last mover has broken `EndRules::move_repetition_loses`. One pass may precede the
/// last move.
template <class V, class Line>
ANYCHESS_NOINLINE bool has_repeated_move(const Position<V>& position, const Line& line) {
  constexpr unsigned repetition_count = 4;
  const auto& rules = position.rules();
  Move later = line.get_move(0);
  if (later == Move{} || later.type() != MoveType::normal || !later.is_simple() ||
      !position.piece_on(later.to()))
    return false;
  const Player mover = line.get_position(1).turn();
  const auto& tables = get_tables(rules);
  typename V::Squares king_zones;
  for (const Square square : position.board().kings() & position.board().enemies_of(mover))
    king_zones |=
        tables.get_zone(position.piece_on(square).kind(), position.piece_on(square).owner());
  if (king_zones.any() &&
      (king_zones & tables.get_zone(position.piece_on(later.to()).kind(), mover)).empty())
    return false;

  unsigned count = 1;
  for (unsigned distance = 1;
       distance <= position.halfmove_clock() && line.get_move(distance) != Move{}; ++distance) {
    const Position<V>& before = line.get_position(distance + 1);
    const Move move = line.get_move(distance);
    if (before.turn() != mover) continue;
    if (before.in_check() || line.get_position(1).in_check()) return false;
    if (count == repetition_count) return move.to() == later.from() && !before.is_capture(move);
    if (move.is_pass() && count == 1 && distance <= rules.player_count) continue;
    if (move != Move(later.to(), later.from())) return false;
    later = move;
    ++count;
  }
  return false;
}

/// A win for every team that has none of the `losers`, or `ongoing` if there is no such team.
template <class V>
Outcome make_repetition_loss(const Position<V>& position, PlayerSet losers,
                             std::string_view reason) {
  const auto& rules = position.rules();
  PlayerSet winners;
  for (const Player player : PlayerSet::make_all(rules.player_count))
    if ((rules.teams[player] & losers).empty() && !position.is_out(player)) winners.insert(player);
  return winners.empty() ? Outcome{} : Outcome{Status::variant_win, winners, reason};
}

/// The win that results from repeating the position of `ply_count` plies ago, or `ongoing` if that
/// repetition is a draw. Perpetual check takes precedence over perpetual chase.
template <class V, class Line>
ANYCHESS_NOINLINE Outcome adjudicate_repetition(const Position<V>& position, const Line& line,
                                                unsigned ply_count) {
  const auto& rules = position.rules();
  const EndRules& end_rules = rules.end_rules;
  if (end_rules.perpetual_check_loses)
    if (const PlayerSet checkers = find_perpetual_checkers<V>(line, ply_count); !checkers.empty())
      return make_repetition_loss(position, checkers, "perpetual check");
  if (is_handled<V, EventType::chase>(rules))
    if (const PlayerSet chasers = find_perpetual_chasers<V>(line, ply_count); !chasers.empty())
      return make_repetition_loss(position, chasers, "perpetual chase");
  if (end_rules.repetition_result == RepetitionResult::draw) return {};
  const RepetitionResult result = end_rules.repetition_result;
  const bool is_by_mover =
      result == RepetitionResult::mover_loses || result == RepetitionResult::mover_wins;
  const bool is_loss =
      result == RepetitionResult::mover_loses || result == RepetitionResult::first_player_loses;
  const PlayerSet team = rules.teams[is_by_mover ? line.get_position(1).turn() : 0];
  return make_repetition_loss(
      position, is_loss ? team : PlayerSet::make_all(rules.player_count) - team, "repetition");
}

/// The outcome for a move-count or repetition `status`. Its reason names the chess rule only if the
/// variant has the same threshold.
constexpr Outcome make_counted_draw(const EndRules& rules, Status status) {
  constexpr EndRules chess_end_rules;
  const auto make_outcome = [status](bool has_chess_threshold, std::string_view reason) {
    return has_chess_threshold ? Outcome{status} : Outcome{status, {}, reason};
  };
  switch (status) {
    case Status::claim_fifty:
    case Status::fifty:
      return make_outcome(rules.move_count == chess_end_rules.move_count, "move-count rule");
    case Status::seventyfive:
      return make_outcome(rules.automatic_move_count == chess_end_rules.automatic_move_count,
                          "move-count rule");
    case Status::fivefold:
      return make_outcome(
          rules.automatic_repetition_count == chess_end_rules.automatic_repetition_count,
          "repetition");
    default:
      return make_outcome(rules.repetition_count == chess_end_rules.repetition_count, "repetition");
  }
}

/// Applies the move-count and repetition rules to a position that has occurred `occurrence_count`
/// times. `line.get_cycle_length(n)` is the distance to the first of its last `n` occurrences.
template <class V, class Line>
Outcome adjudicate_history(const Position<V>& position, const Line& line,
                           unsigned occurrence_count) {
  const auto& rules = position.rules();
  const EndRules& end_rules = rules.end_rules;
  const auto has_repeated = [&](unsigned threshold) {
    return threshold != 0 && occurrence_count >= threshold;
  };
  if (has_reached_move_count(position, line, end_rules.automatic_move_count))
    return make_counted_draw(end_rules, Status::seventyfive);
  const bool has_move_claim = has_reached_move_count(position, line, end_rules.move_count);
  if (end_rules.move_repetition_loses && !has_move_claim && has_repeated_move(position, line))
    return make_repetition_loss(position, rules.teams[line.get_position(1).turn()],
                                "move repetition");
  if (const unsigned threshold = get_repetition_threshold(end_rules);
      can_win_by_repetition<V>(rules) && !has_move_claim && has_repeated(threshold))
    if (const Outcome outcome =
            adjudicate_repetition(position, line, line.get_cycle_length(threshold));
        outcome.over())
      return outcome;
  if (has_repeated(end_rules.automatic_repetition_count))
    return make_counted_draw(end_rules, Status::fivefold);
  if (has_move_claim) return make_counted_draw(end_rules, Status::claim_fifty);
  if (has_repeated(end_rules.repetition_count))
    return make_counted_draw(end_rules, Status::claim_threefold);
  if (is_handled<V, EventType::judge>(rules))
    if (const std::string_view reason = LegalMoveGenerator<V>::adjudicate(position).claim_reason;
        !reason.empty())
      return {Status::claim_fifty, {}, reason};
  return {};
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
