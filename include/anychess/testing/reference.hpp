// A simple reference implementation of the rules. It keeps its own state through a game, and shares
// only the definitions, the hooks and the Zobrist numbers with the library.
#pragma once

#include <anychess/detail/testing/reference_moves.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace testing {

template <class V>
class Reference {
  using State = detail::ReferenceState<V>;
  using EventType = detail::EventType;

 public:
  explicit Reference(const Position<V>& start) : rules_(start.rules()), state_(start) {
    update_moves();
    keys_.push_back(compute_key());
  }

  const State& get_state() const { return state_; }
  /// Sorted, with no duplicates.
  const std::vector<Move>& pseudo_legal_moves() const { return pseudo_legal_moves_; }
  /// Sorted, with no duplicates.
  const std::vector<Move>& legal_moves() const { return legal_moves_; }
  Key get_key() const { return keys_.back(); }
  /// The number of occurrences of the position, including this one.
  std::size_t count_repetitions() const {
    return static_cast<std::size_t>(std::ranges::count(keys_, get_key()));
  }
  /// The outcome by elimination or by a `Judge` handler.
  const Outcome& get_variant_outcome() const { return variant_outcome_; }

  typename V::Squares find_checkers(Player player) const {
    return detail::ReferenceChecks<V>::find_checkers(state_, player);
  }

  /// Requires a pseudo-legal move.
  bool is_capture(Move move) const {
    if (move.is_special() || move.is_compound())
      return static_cast<bool>(State(state_).move_pieces(move).captured);
    return move.type() == MoveType::en_passant ||
           state_.board.has_enemy_of(state_.turn, move.to()) ||
           (move.type() == MoveType::normal && state_.board.is_grey(move.to()));
  }

  /// As `Position::outcome`.
  Outcome get_outcome() const {
    Outcome outcome = variant_outcome_.over() || !legal_moves_.empty()
                          ? variant_outcome_
                          : get_outcome_without_moves();
    detail::visit_handlers<EventType::ended>(*rules_, state_.hooks, [&](const auto& hook) {
      const Position<V> view = state_.to_position();
      if (outcome.over()) hook.on(detail::EndedEvent<V>(view, outcome));
    });
    return outcome;
  }

  /// As `Position::en_passant`.
  EnPassant get_en_passant(Player player) const {
    for (const EnPassant step : state_.scheduled_steps)
      if (state_.board.pieces[step.pawn].owner() == player) return step;
    for (const Square target : state_.list_en_passant_targets(player))
      if (player != state_.turn && can_capture_en_passant(player, target))
        return {target, state_.double_steps[player].pawn};
    return {};
  }

  /// Requires a legal move.
  void play(Move move) {
    const Position<V> previous = state_.to_position();
    const detail::MoveRecord record = state_.apply(move);
    for (Player player = 0; player < rules_->player_count; ++player)
      if (rules_->back_ranks[player].royal_count != 0 && state_.board.king_of(player) == no_square)
        eliminate(player);
    PlayerSet checked_players;
    for (const Player player : get_all_players() - PlayerSet::of(record.mover))
      if (detail::is_scored<V>(*rules_) && find_checkers(player).any())
        checked_players.insert(player);
    score(previous, {.cause = ScoreCause::move,
                     .mover = record.mover,
                     .move = record.move,
                     .captured = record.captured,
                     .checked_players = checked_players});
    if (state_.board.rules->has_grey_pieces()) eliminate_mated_players(previous, record.mover);
    if (!rules_->uses_turn_schedule || !continue_turn(record.move)) pass_turn();
    detail::visit_handlers<EventType::moved>(*rules_, state_.hooks, [&](auto& hook) {
      const Position<V> view = state_.to_position();
      hook.on(detail::MovedEvent<V>(view, record));
    });
    for (update_moves(); rules_->no_moves == NoMoves::eliminated && legal_moves_.empty() &&
                         !variant_outcome_.over();
         update_moves()) {
      score(previous, {find_checkers(state_.turn).any() ? ScoreCause::mate : ScoreCause::stalemate,
                       record.mover, state_.turn});
      eliminate(state_.turn);
      pass_turn(rules_->uses_turn_schedule);
    }
    if (variant_outcome_.over())
      score(previous,
            {.cause = ScoreCause::end, .mover = record.mover, .outcome = variant_outcome_});
    keys_.push_back(compute_key());
  }

 private:
  PlayerSet get_all_players() const { return PlayerSet::make_all(rules_->player_count); }

  Outcome get_outcome_without_moves() const {
    const bool is_mate = find_checkers(state_.turn).any();
    const PlayerSet team = rules_->get_team(state_.turn);
    const PlayerSet others = get_all_players() - team;
    const Status status = is_mate ? Status::checkmate : Status::stalemate;
    switch (rules_->no_moves) {
      case NoMoves::wins: return {status, team};
      case NoMoves::mate_or_win: return {status, is_mate ? others : team};
      case NoMoves::mate_or_draw: return {status, is_mate ? others : PlayerSet()};
      case NoMoves::mated_wins: return {status, is_mate ? team : PlayerSet()};
      default: return {status, others};
    }
  }

  /// Whether an enemy can capture the last step of `player` on `target`.
  bool can_capture_en_passant(Player player, Square target) const {
    const auto is_capture_of_step = [&](Move move) {
      return move.to() == target &&
             (move.is_compound() ? state_.find_base_move(move) : move).type() ==
                 MoveType::en_passant;
    };
    if (state_.board.are_enemies(player, state_.turn) &&
        std::ranges::any_of(legal_moves_, is_capture_of_step))
      return true;
    for (Player later = (state_.turn + 1) % rules_->player_count; later != player;
         later = (later + 1) % rules_->player_count)
      for (const Square from : state_.board.occupied())
        if (state_.board.pieces[from].owner() == later && state_.board.are_enemies(player, later) &&
            state_.board.has(Role::pawn, from) && state_.board.can_capture_en_passant(from, target))
          return true;
    return false;
  }

  void score([[maybe_unused]] const Position<V>& previous,
             [[maybe_unused]] const detail::ScoreRecord& record) {
    if constexpr (V::capacity.player_count > 2)
      detail::visit_handlers<EventType::score>(*rules_, state_.hooks, [&](const auto& hook) {
        const Position<V> view = state_.to_position();
        hook.on(detail::ScoreEvent<V>(previous, view, record, state_.points));
      });
  }

  void eliminate_mated_players(const Position<V>& previous, Player mover) {
    std::vector<Player> victims;
    for (const Player player : get_all_players() - PlayerSet::of(mover)) {
      if (find_checkers(player).empty()) continue;
      State probe = state_;
      probe.turn = player;
      detail::ReferenceMoves<V> generator(probe);
      if (generator.select_legal_moves(generator.list_pseudo_legal_moves()).empty())
        victims.push_back(player);
    }
    for (const Player victim : victims) score(previous, {ScoreCause::mate, mover, victim});
    for (const Player victim : victims) eliminate(victim);
  }

  std::uint64_t count_earlier_turns() const {
    return std::uint64_t{rules_->player_count} * (state_.move_number - 1) + state_.turn;
  }

  /// Whether the mover moves again.
  bool continue_turn(Move move) {
    const Player mover = state_.turn;
    bool continues = ++state_.move_index < rules_->turns.get_move_count(count_earlier_turns()) &&
                     !state_.eliminated.contains(mover);
    for (const Player player : get_all_players())
      for (const Square checker : find_checkers(player))
        continues = continues && state_.board.pieces[checker].owner() != mover;
    auto& steps = state_.scheduled_steps;
    if (const EnPassant step = std::exchange(state_.double_steps[mover], {})) steps.push_back(step);
    std::erase_if(steps, [&](EnPassant step) {
      const detail::ReferenceBoard& board = state_.board;
      const Player owner = board.pieces[step.pawn].owner();
      return (owner != mover && (!continues || move.type() != MoveType::en_passant)) ||
             !board.is_empty(step.target) ||
             std::ranges::none_of(board.occupied(), [&](Square from) {
               return board.has_enemy_of(owner, from) && board.has(Role::pawn, from) &&
                      board.can_capture_en_passant(from, step.target);
             });
    });
    std::ranges::sort(steps, {}, [](EnPassant step) { return Square{step.pawn}; });
    return continues;
  }

  void eliminate(Player player) {
    state_.eliminated.insert(player);
    if (state_.board.rules->has_grey_pieces()) {
      state_.board.dead_players.insert(player);
      state_.board.walking_players = state_.board.walking_players - PlayerSet::of(player);
      state_.castling_rooks[player].fill(no_square);
      state_.double_steps[player] = {};
      return;
    }
    if (rules_->no_moves != NoMoves::eliminated) return;
    typename V::Squares pieces;
    for (const Square square : state_.board.occupied())
      if (state_.board.pieces[square].owner() == player) pieces.insert(square);
    for (const Square square : pieces) state_.put(square, {});
    state_.hooks.for_each_state(*rules_, [&](auto& hook) {
      if constexpr (requires { hook.clear_squares(pieces); }) hook.clear_squares(pieces);
    });
  }

  void pass_turn(bool counts_turn = true) {
    if (counts_turn && rules_->player_count == 2 && state_.turn == black) ++state_.move_number;
    state_.move_index = 0;
    const bool skips_eliminated =
        rules_->player_count > 2 || rules_->no_moves == NoMoves::eliminated;
    do state_.turn = (state_.turn + 1) % rules_->player_count;
    while (skips_eliminated && state_.eliminated.contains(state_.turn));
  }

  Outcome get_elimination_outcome() const {
    PlayerSet active_players = get_all_players() - state_.eliminated;
    if (const PlayerSet living_players = active_players - state_.board.walking_players;
        state_.board.rules->has_grey_pieces())
      return living_players.size() > 1 ? Outcome{} : Outcome{Status::last_standing, living_players};
    if (rules_->no_moves == NoMoves::eliminated)
      return (active_players - rules_->get_team(state_.turn)).empty()
                 ? Outcome{Status::last_standing, rules_->get_team(state_.turn)}
                 : Outcome{};
    for (const Player player : state_.eliminated)
      active_players = active_players - rules_->get_team(player);
    return state_.eliminated.empty() ? Outcome{} : Outcome{Status::king_captured, active_players};
  }

  void update_moves() {
    detail::Adjudication adjudication{get_elimination_outcome()};
    detail::visit_handlers<EventType::judge>(*rules_, state_.hooks, [&](const auto& hook) {
      const Position<V> view = state_.to_position();
      hook.on(detail::JudgeEvent<V>(view, adjudication));
    });
    if (adjudication.has_invalid_winner)
      state_.report_misuse("win() was given a player that the variant does not have.");
    variant_outcome_ = adjudication.outcome;
    detail::ReferenceMoves<V> generator(state_);
    pseudo_legal_moves_ =
        variant_outcome_.over() ? std::vector<Move>() : generator.list_pseudo_legal_moves();
    legal_moves_ = variant_outcome_.over() ? std::vector<Move>()
                                           : generator.select_legal_moves(pseudo_legal_moves_);
  }

  Key compute_key() const {
    using detail::compute_feature_key;
    using detail::Feature;
    Key key = compute_feature_key(Feature::turn, state_.turn);
    for (const Square square : state_.board.occupied())
      key ^= detail::compute_piece_key(*rules_, state_.board.pieces[square], square);
    for (Square square = 0; square < rules_->square_count; ++square)
      if (state_.board.walls[square]) key ^= compute_feature_key(Feature::wall, 0, square);
    if constexpr (V::capacity.has_first_moves)
      for (const Square square : state_.get_first_move_start_squares())
        if (!state_.board.unmoved[square]) key ^= compute_feature_key(Feature::moved, 0, square);
    for (Player player = 0; player < rules_->player_count; ++player) {
      if (state_.board.walking_players.contains(player))
        key ^= compute_feature_key(Feature::walking, player);
      if (state_.eliminated.contains(player))
        key ^= compute_feature_key(Feature::eliminated, player);
      for (const Square rook_square : state_.castling_rooks[player])
        if (rook_square != no_square)
          key ^= compute_feature_key(Feature::castling, player, rook_square);
      if (const EnPassant step = get_en_passant(player); step && !rules_->uses_turn_schedule)
        key ^=
            compute_feature_key(Feature::en_passant, player, step.pawn * max_squares + step.target);
    }
    for (const EnPassant step : state_.scheduled_steps)
      key ^= compute_feature_key(Feature::en_passant, state_.board.pieces[step.pawn].owner(),
                                 step.pawn * max_squares + step.target);
    if (rules_->uses_turn_schedule)
      key ^= compute_feature_key(Feature::move_index, 0, state_.move_index) ^
             compute_feature_key(Feature::turn_phase, 0,
                                 rules_->turns.get_phase(count_earlier_turns()));
    state_.hooks.for_each_state(
        *rules_, [&](const auto& state) { key = detail::mix_state(*rules_, key, state); });
    return key;
  }

  detail::RulesHandle<RulesOf<V>> rules_;
  State state_;
  Outcome variant_outcome_;
  std::vector<Move> pseudo_legal_moves_;
  std::vector<Move> legal_moves_;
  std::vector<Key> keys_;
};

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
