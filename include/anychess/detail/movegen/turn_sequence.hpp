// What follows a move or a resignation in a variant with a turn schedule, grey pieces or points.
#pragma once

#include <anychess/detail/movegen/legal_move_generator.hpp>
#include <anychess/detail/movegen/score_event.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class TurnSequence {
  using Squares = typename V::Squares;
  using MoveGenerator = LegalMoveGenerator<V>;

 public:
  /// Requires a legal move.
  ANYCHESS_NOINLINE static Eliminations play(Position<V>& position, Move move) {
    TurnSequence sequence(position);
    sequence.play_move(move);
    return sequence.eliminations_;
  }

  /// Requires an active player of an ongoing game, and `NoMoves::eliminated`.
  ANYCHESS_NOINLINE static Eliminations withdraw(Position<V>& position, Player player,
                                                 bool has_timed_out) {
    TurnSequence sequence(position);
    if (position.rules().eliminated_pieces != EliminatedPieces::grey_with_walking_king) {
      position.eliminate(player, sequence.eliminations_);
    } else {
      MoveApplier<V>(position).set_walking(player, true, has_timed_out);
      if (sequence.is_mated(player))
        sequence.eliminate_immobile(player,
                                    position.piece_on(position.checkers(player).get_lsb()).owner());
    }
    if (player == position.turn()) sequence.end_turn();
    sequence.finish(max_players, player);
    return sequence.eliminations_;
  }

  /// Awards the points for an `outcome` that the game's history has decided.
  static void score_end(Position<V>& position, const Outcome& outcome) {
    TurnSequence(position).score({.cause = ScoreCause::end, .outcome = outcome});
  }

 private:
  explicit TurnSequence(Position<V>& position)
      : rules_(position.rules()),
        previous_(position),
        position_(position),
        state_(position.state_) {}

  ANYCHESS_FLATTEN void play_move(Move move) {
    const MoveRecord record = MoveApplier<V>(position_).apply(previous_.setup(), move);
    if (can_eliminate<V>(rules_) && (record.captured || move.is_special()))
      position_.eliminate_players_without_royal(eliminations_);
    if (has_grey_pieces<V>(rules_)) correct_clock(record);
    PlayerSet checked_players;
    if (has_grey_pieces<V>(rules_) || is_scored<V>(rules_))
      for (const Player player :
           PlayerSet::make_all(rules_.player_count) - PlayerSet::of(record.mover))
        if (position_.in_check(player)) checked_players.insert(player);
    score({.cause = ScoreCause::move,
           .mover = record.mover,
           .move = record.move,
           .captured = record.captured,
           .checked_players = checked_players});
    if (has_grey_pieces<V>(rules_)) eliminate_mated_players(record.mover, checked_players);
    if (!continue_turn(record.move)) end_turn();
    state_.hooks.dispatch_event(MovedEvent<V>(position_, record));
    finish(record.mover, max_players);
  }

  /// The capture of a grey piece is no progress, and a walking king's other moves are not counted.
  void correct_clock(const MoveRecord& record) {
    const bool captures_grey =
        record.captured && previous_.get_grey_pieces().contains(record.move.to());
    if (record.captured && !captures_grey) return;
    if (previous_.get_walking_players().contains(record.mover))
      state_.halfmove_clock = previous_.halfmove_clock();
    else if (captures_grey && !has_kind(rules_.pawn_kinds, record.piece.kind()))
      state_.halfmove_clock = previous_.halfmove_clock() + 1;
  }

  /// Whether the mover moves again. An enemy's double step stays capturable only after en passant.
  bool continue_turn([[maybe_unused]] Move move) {
    if constexpr (V::capacity.has_turn_schedule) {
      if (!rules_.uses_turn_schedule) return false;
      const bool continues =
          ++state_.move_index < rules_.turns.get_move_count(state_.get_turn_index()) &&
          !is_giving_check(state_, state_.turn) && !state_.eliminated.contains(state_.turn);
      Squares& pawns = state_.double_stepped_pawns;
      if (!continues || move.type() != MoveType::en_passant)
        pawns &= previous_.pieces_of(state_.turn);
      if (move.type() == MoveType::double_step) pawns.insert(move.to());
      state_.en_passant = {};
      if (pawns.any()) clear_uncapturable_steps(state_);
      return continues;
    }
    return false;
  }

  void end_turn() {
    if (rules_.player_count == 2) state_.move_number += state_.turn;
    state_.move_index = {};
    position_.pass_turn(state_.turn);
  }

  ANYCHESS_NOINLINE bool is_mated(Player player) const {
    if (!position_.in_check(player)) return false;
    Position<V> probe = position_;
    probe.state_.turn = player;
    return MoveGenerator::list_moves_ignoring_outcome(probe).empty();
  }

  /// The mates are simultaneous, so none of them lifts the check of another.
  void eliminate_mated_players(Player mover, PlayerSet checked_players) {
    PlayerSet victims;
    for (const Player player : checked_players)
      if (is_mated(player)) victims.insert(player);
    for (const Player victim : victims) score({ScoreCause::mate, mover, victim});
    for (const Player victim : victims) position_.eliminate(victim, eliminations_);
  }

  ANYCHESS_NOINLINE void eliminate_immobile(Player player, Player mover) {
    score({position_.in_check(player) ? ScoreCause::mate : ScoreCause::stalemate, mover, player});
    position_.eliminate(player, eliminations_);
  }

  void finish(Player mover, Player withdrawn_player) {
    while (position_.must_be_eliminated()) {
      eliminate_immobile(state_.turn, mover);
      end_turn();
    }
    if (!is_scored<V>(rules_)) return;
    if (const Outcome outcome = MoveGenerator::get_variant_outcome(position_); outcome.over())
      score({.cause = ScoreCause::end,
             .mover = mover,
             .victim = withdrawn_player,
             .outcome = outcome});
  }

  void score([[maybe_unused]] const ScoreRecord& record) {
    if constexpr (V::capacity.player_count > 2)
      if (is_scored<V>(rules_))
        state_.hooks.dispatch_event(ScoreEvent<V>(previous_, position_, record, state_.points));
  }

  const RulesOf<V>& rules_;
  const Position<V> previous_;
  Position<V>& position_;
  Setup<V>& state_;
  Eliminations eliminations_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
