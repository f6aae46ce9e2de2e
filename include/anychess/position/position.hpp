// A valid position of a variant: its pieces, legal moves and Zobrist key.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/detail/movegen/check_detector.hpp>
#include <anychess/detail/movegen/legal_move_generator.hpp>
#include <anychess/detail/movegen/move_applier.hpp>
#include <anychess/detail/movegen/turn_sequence.hpp>
#include <anychess/detail/movegen/validate_setup.hpp>
#include <anychess/detail/movegen/zobrist.hpp>
#include <anychess/detail/utility/indirect_call.hpp>
#include <anychess/position/move_list.hpp>
#include <anychess/position/setup.hpp>
#include <anychess/rules/outcome.hpp>

#include <cstddef>
#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

/// The error for an illegal move between two squares, which may be any values.
ANYCHESS_COLD inline Error make_illegal_move_error(const Grid& board, Square from, Square to) {
  if (!board.contains(from) || !board.contains(to))
    return {Cause::illegal, 0, "Square index ", board.contains(from) ? to : from,
            " is not on the board."};
  return {Cause::illegal,
          0,
          "There is no such legal move from ",
          format_square(board, from),
          " to ",
          format_square(board, to),
          '.'};
}

ANYCHESS_COLD inline Error make_illegal_move_error(const Grid& board, Move move) {
  if (move.type() != MoveType::drop || !board.contains(move.to()))
    return make_illegal_move_error(board, move.from(), move.to());
  return {Cause::illegal, 0, "There is no such legal drop on ", format_square(board, move.to()),
          '.'};
}

}  // namespace detail

/// A trivially copyable value. To undo a move, keep a copy of the position or use `Game`. Square
/// and player arguments must be valid for the variant.
template <class V>
class alignas(64) Position {
  struct ConstructionTag {
    explicit ConstructionTag() = default;
  };

 public:
  using Variant = V;
  using Squares = typename V::Squares;
  /// For dynamic rules, an upper bound on `rules().player_count`.
  static constexpr unsigned player_count = V::capacity.player_count;

  /// For `from_setup` alone, since the tag is private.
  Position(ConstructionTag /*tag*/, const Setup<V>& setup) : Position(setup, 0) {}

  /// Clears invalid castling and en passant rights, and rejects an invalid setup. An error's offset
  /// is the offending square, or `no_square`.
  static Result<Position> from_setup(const Setup<V>& setup) {
    // Validates in the return slot, since copying memory that was just written stalls on store
    // forwarding.
    Result<Position> position(std::in_place, ConstructionTag(), setup);
    if (const auto result = position->normalize_and_validate(); !result) position = result.error();
    return position;
  }

  ANYCHESS_INLINE const RulesOf<V>& rules() const { return state_.rules(); }
  const Setup<V>& setup() const { return state_; }
  const Board<RulesOf<V>>& board() const { return state_.board; }

  Piece piece_on(Square square) const { return board().piece_on(square); }
  /// The squares of all pieces and walls.
  Squares occupied() const { return board().occupied(); }
  Squares get_walls() const { return board().get_walls(); }
  Squares pieces_of(Player player) const { return board().pieces_of(player); }
  Squares pieces_of(Player player, Kind kind) const { return board().pieces_of(player, kind); }
  Squares pieces_of_kind(Kind kind) const { return board().pieces_of_kind(kind); }
  /// `no_square` if the player has no king.
  Square king_of(Player player) const { return board().king_of(player); }

  Player turn() const { return state_.turn; }
  PlayerSet eliminated() const { return state_.eliminated; }
  /// The players who have left, and whose kings still move.
  PlayerSet get_walking_players() const { return state_.get_walking_players(); }
  /// The pieces that neither move nor attack: see `EliminatedPieces`.
  Squares get_grey_pieces() const { return detail::get_grey_pieces(state_); }
  /// It is 0 with two players.
  unsigned get_points([[maybe_unused]] Player player) const {
    if constexpr (player_count > 2) return state_.points[player];
    else return 0;
  }
  std::uint32_t halfmove_clock() const { return state_.halfmove_clock; }
  std::uint32_t move_number() const { return state_.move_number; }

  template <class Hook>
  const auto& hook() const {
    return state_.template hook<Hook>();
  }

  /// The square of the rook with which `player` may still castle on `wing`, or `no_square`.
  Square castling_rook([[maybe_unused]] Player player, [[maybe_unused]] Wing wing) const {
    if constexpr (V::capacity.has_castling) return state_.castling[player][wing];
    else return no_square;
  }

  /// Whether castling is as in Chess960: see `CastlingMode`.
  bool has_shuffled_castling() const { return state_.has_shuffled_castling(); }

  /// The last move of `player`, if it was a double step that an enemy can capture: legally for the
  /// player to move, or pseudo-legally for a player who moves later. For a triple step, the target
  /// is the first passed square on which that is so. With a `TurnSchedule`, it is the first of the
  /// player's `Setup::double_stepped_pawns`.
  ANYCHESS_INLINE EnPassant en_passant([[maybe_unused]] Player player) const {
    if constexpr (V::capacity.has_turn_schedule)
      if (const Squares pawns = state_.double_stepped_pawns & pieces_of(player); pawns.any())
        return detail::find_capturable_step(state_, pawns.get_lsb());
    if constexpr (V::capacity.has_en_passant) {
      for (EnPassant step = state_.en_passant[player]; step;
           step = detail::get_remaining_step(rules(), step)) {
        for (Player distance = 0; distance + 1 < rules().player_count; ++distance) {
          const Player capturer = (turn() + distance) % rules().player_count;
          if (capturer == player) break;
          if (rules().player_count > 2 && are_allies(player, capturer)) continue;
          if (!state_.get_active_players().contains(capturer) &&
              detail::has_grey_pieces<V>(rules()))
            continue;
          const Squares pawns = detail::get_pawn_attackers(state_, capturer, step.target);
          if (pawns.any() && (distance != 0 || can_capture_en_passant(pawns, step.target)))
            return step;
        }
      }
    }
    return {};
  }

  /// The pieces of `attacker` whose own movements attack `square`, regardless of pins and of its
  /// contents.
  ANYCHESS_FLATTEN Squares attackers_of(Square square, Player attacker) const {
    return detail::AttackQuery<V>::from_attacker(state_, attacker)
        .get_attackers(square, occupied());
  }

  /// The attackers of all players.
  Squares attackers_of(Square square) const {
    Squares squares;
    for (Player player = 0; player < rules().player_count; ++player)
      squares |= attackers_of(square, player);
    return squares;
  }

  /// Every square that `attacker` attacks.
  ANYCHESS_FLATTEN Squares attacked_by(Player attacker) const {
    return detail::AttackQuery<V>::from_attacker(state_, attacker).get_attacked_squares(occupied());
  }

  /// The enemy pieces that check a player's royal and pseudo-royal pieces, with the checks that
  /// hooks add and veto.
  Squares checkers(Player player) const { return detail::get_checkers(state_, player); }
  Squares checkers() const { return checkers(turn()); }
  bool in_check(Player player) const { return checkers(player).any(); }
  bool in_check() const { return in_check(turn()); }

  /// The pieces of `player` whose removal would discover an attack on their king.
  Squares pinned(Player player) const { return detail::get_pinned_pieces(state_, player); }
  Squares pinned() const { return pinned(turn()); }

  /// Empty if the variant's own rules have decided the game. Draws by repetition, move count or
  /// insufficient material are detected by `Game`, and do not affect this list.
  ANYCHESS_ALWAYS_INLINE MoveList<V> legal_moves() const {
    return list_moves<detail::GenerationMode{}>();
  }
  ANYCHESS_ALWAYS_INLINE MoveList<V> legal_captures() const {
    return list_moves<detail::GenerationMode{.quiets = false}>();
  }
  /// The legal moves, and those that leave the king attacked or that a `Filter` hook forbids.
  ANYCHESS_ALWAYS_INLINE MoveList<V> pseudo_legal_moves() const {
    return list_moves<detail::GenerationMode{.legal = false}>();
  }
  std::size_t count_legal_moves() const {
    return detail::dispatch_kernels<V::capacity.square_count>(
        [this](KernelSet kernels) ANYCHESS_INLINE {
          return LegalMoveGenerator::template count_moves<false>(*this, kernels);
        });
  }
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN bool has_legal_move() const {
    return LegalMoveGenerator::template count_moves<true>(*this, detail::min_kernel_set) != 0;
  }

  /// Accepts any value, such as a move from another position.
  bool is_legal(Move move) const {
    return move != Move{} && LegalMoveGenerator::find_match(*this, {move, ~0U}) == move;
  }

  /// The legal move between two squares. For castling, `to` is the rook's square. `promotion` also
  /// matches a gated kind, `third` a wall, and both what a hook's move carries. Several matches
  /// give `Cause::ambiguous`.
  Result<Move> find_move(Square from, Square to, Kind promotion = no_kind,
                         Square third = no_square) const {
    const auto [move, is_ambiguous] =
        LegalMoveGenerator::find_by_squares(*this, from, to, promotion, third);
    if (is_ambiguous)
      return Error{Cause::ambiguous,
                   0,
                   "A hook adds a second move from ",
                   detail::format_square(rules().board, from),
                   " to ",
                   detail::format_square(rules().board, to),
                   '.'};
    if (move == Move{}) return detail::make_illegal_move_error(rules().board, from, to);
    return move;
  }

  /// Requires a pseudo-legal move. A hook's move is a capture if it reduces the number of enemy
  /// pieces.
  bool is_capture(Move move) const {
    if constexpr (detail::has_handler<V, detail::EventType::apply>)
      if (move.is_special()) return is_special_capture(move);
    if constexpr (detail::has_handler<V, detail::EventType::amend> && V::capacity.has_en_passant)
      if (move.is_compound() &&
          (rules().uses_turn_schedule || state_.en_passant != decltype(state_.en_passant){}))
        move = detail::get_base_move(state_, move);
    if (detail::has_grey_pieces<V>(rules()) && move.type() == MoveType::castling) return false;
    return move.type() == MoveType::en_passant ||
           (board().enemies_of(turn()) | get_grey_pieces()).contains(move.to());
  }

  /// Whether a piece of the mover attacks an enemy king after the legal `move`.
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN bool gives_check(Move move) const {
    Position next = *this;
    detail::MoveApplier<V>(next).apply(state_, move);
    return detail::is_giving_check(next.state_, turn());
  }

  /// A predicate equivalent to `gives_check`, and several times faster over a whole move list. It
  /// references this position.
  auto check_test() const { return detail::CheckDetector<V>(*this); }

  /// Plays `move` and any resulting eliminations. An illegal move changes nothing.
  Result<Eliminations> play(Move move) {
    if (!is_legal(move)) return detail::make_illegal_move_error(rules().board, move);
    return play_unchecked(move);
  }

  /// Requires a legal move.
  ANYCHESS_INLINE ANYCHESS_FLATTEN Eliminations play_unchecked(Move move) {
    return apply_move(state_, move);
  }

  /// The position after a move, which must be legal.
  ANYCHESS_INLINE ANYCHESS_FLATTEN Position after(Move move) const {
    Position next = *this;
    next.apply_move(state_, move);
    return next;
  }

  /// The position after a null move, for searches and annotators. Requires that the player is not
  /// in check. No hook event is dispatched.
  Position after_null_move() const {
    Position next = *this;
    detail::MoveApplier<V>(next).clear_en_passant(turn());
    ++next.state_.halfmove_clock;
    if (rules().player_count == 2) next.state_.move_number += turn();
    next.state_.move_index = {};
    next.state_.double_stepped_pawns = {};
    next.pass_turn(turn());
    Eliminations eliminations;
    next.eliminate_immobile_players(eliminations);
    return next;
  }

  /// Eliminates `player`, who need not be the player to move. The others continue. It is an error
  /// unless the rules have `NoMoves::eliminated`. If the player's king is to walk, the player is
  /// not eliminated, and `king_move` may be its first move, in place of the loss of a turn.
  Result<Eliminations> resign(Player player, Move king_move = {}) {
    return withdraw(player, king_move, false);
  }

  /// As `resign`, which FEN4 distinguishes from it.
  Result<Eliminations> time_out(Player player, Move king_move = {}) {
    return withdraw(player, king_move, true);
  }

  /// The position in which the player to move has left, and the king is about to walk.
  Result<Position> with_walking_king(bool has_timed_out = false) const {
    if (rules().eliminated_pieces != EliminatedPieces::grey_with_walking_king ||
        !state_.get_active_players().contains(turn()))
      return Error{Cause::illegal, 0, "The king of player ", turn(), " cannot begin to walk."};
    Position next = *this;
    detail::MoveApplier<V>(next).set_walking(turn(), true, has_timed_out);
    return next;
  }

  /// The outcome without history. `Game::outcome` adds repetition, move count and material draws.
  Outcome outcome() const {
    const Outcome result = LegalMoveGenerator::get_variant_outcome(*this);
    return detail::finalize_outcome(
        *this, result.over() || has_legal_move() ? result : get_outcome_without_moves());
  }

  /// 1 if the player has won, -1 if they have lost, and otherwise 0.
  int payoff(Player player) const {
    return detail::payoff(outcome(), player, is_out(player) && !detail::is_scored<V>(rules()));
  }
  /// Whether the player and all their partners are eliminated or walking.
  bool is_out(Player player) const {
    return (rules().teams[player] - eliminated() - get_walking_players()).empty();
  }
  bool are_allies(Player first, Player second) const {
    return rules().teams[first].contains(second);
  }

  /// The Zobrist key. It covers everything that `repeats` compares.
  ANYCHESS_INLINE ANYCHESS_FLATTEN Key key() const {
    return finalize_key(board().piece_key() ^ rights_key_);
  }

  /// Computes the key from scratch. It is slow, and always equals `key()`.
  Key compute_key() const {
    Key key = detail::compute_rights_key(state_);
    for (Square square = 0; square < rules().square_count; ++square)
      if (const Piece piece = piece_on(square))
        key ^= detail::compute_piece_key(rules(), piece, square);
    for (const Square square : get_walls())
      key ^= detail::compute_feature_key(detail::Feature::wall, 0, square);
    return finalize_key(key);
  }

  /// Whether two positions are equal for repetition, which ignores move counters and points.
  bool repeats(const Position& second) const {
    bool is_equal = board() == second.board() && turn() == second.turn() &&
                    eliminated() == second.eliminated() &&
                    state_.castling == second.state_.castling &&
                    state_.moved == second.state_.moved &&
                    get_walking_players() == second.get_walking_players() &&
                    state_.double_stepped_pawns == second.state_.double_stepped_pawns &&
                    get_schedule_key() == second.get_schedule_key();
    for (Player player = 0; is_equal && player < rules().player_count; ++player)
      is_equal = en_passant(player) == second.en_passant(player);
    return is_equal && has_same_hook_state(second, false);
  }

  bool operator==(const Position& second) const {
    return halfmove_clock() == second.halfmove_clock() && move_number() == second.move_number() &&
           state_.points == second.state_.points && state_.shuffled == second.state_.shuffled &&
           state_.walking == second.state_.walking && repeats(second) &&
           has_same_hook_state(second, true);
  }

 private:
  friend class detail::MoveApplier<V>;
  friend class detail::TurnSequence<V>;
  using LegalMoveGenerator = detail::LegalMoveGenerator<V>;

  Position(const Setup<V>& state, Key rights_key) : state_(state), rights_key_(rights_key) {}

  /// Compares the hooks that are counters, or else the others.
  bool has_same_hook_state(const Position& second, bool compares_counters) const {
    bool is_equal = true;
    state_.hooks.for_each_state(rules(), [&]<class Hook>(const Hook& own_state) {
      is_equal = is_equal &&
                 (detail::IsCounter<Hook> != compares_counters ||
                  detail::to_bytes(own_state) == detail::to_bytes(second.template hook<Hook>()));
    });
    return is_equal;
  }

  Result<Eliminations> withdraw(Player player, Move king_move, bool has_timed_out) {
    if (rules().no_moves != NoMoves::eliminated)
      return Error{Cause::unsupported, 0,
                   "A position allows resignation only with NoMoves::eliminated."};
    if (player >= rules().player_count || !state_.get_active_players().contains(player) ||
        LegalMoveGenerator::get_variant_outcome(*this).over())
      return Error{Cause::illegal, 0, "Player ", player,
                   " cannot resign: not an active player of an ongoing game."};
    if (king_move != Move{}) {
      Result<Position> next = player == turn()
                                  ? with_walking_king(has_timed_out)
                                  : Error{Cause::illegal, 0, "Player ", player, " is not to move."};
      const Result<Move> move =
          next ? next->find_move(king_move.from(), king_move.to()) : next.error();
      if (!move) return move.error();
      return (*this = *next).play_unchecked(*move);
    }
    if constexpr (detail::may_have_turn_sequence<V>)
      if (detail::has_turn_sequence<V>(rules()))
        return detail::TurnSequence<V>::withdraw(*this, player, has_timed_out);
    Eliminations eliminations;
    eliminate(player, eliminations);
    if (player == turn()) pass_turn(turn());
    eliminate_immobile_players(eliminations);
    return eliminations;
  }

  /// The part of the key for the progress of a `TurnSchedule`.
  ANYCHESS_INLINE Key get_schedule_key() const {
    if (!rules().uses_turn_schedule) return 0;
    return detail::compute_feature_key(detail::Feature::move_index, 0, state_.get_move_index()) ^
           detail::compute_feature_key(detail::Feature::turn_phase, 0,
                                       rules().turns.get_phase(state_.get_turn_index()));
  }

  Outcome get_outcome_without_moves() const {
    const PlayerSet team = rules().teams[turn()];
    const bool is_mate = in_check();
    const Status status = is_mate ? Status::checkmate : Status::stalemate;
    const NoMoves rule = rules().no_moves;
    if (rule == NoMoves::wins || rule == (is_mate ? NoMoves::mated_wins : NoMoves::mate_or_win))
      return {status, team};
    if (!is_mate && (rule == NoMoves::mate_or_draw || rule == NoMoves::mated_wins)) return {status};
    if (!is_mate && rules().end_rules.has_partial_stalemate)
      return {status, PlayerSet::make_all(rules().player_count) - team,
              "stalemate, for 3/4 of the point"};
    return {status, PlayerSet::make_all(rules().player_count) - team};
  }

  Result<> normalize_and_validate() {
    if (state_.has_shuffled_castling() && !rules().castling.shuffled &&
        !detail::can_shuffle_castling(rules()))
      return Error{Cause::castling, no_square,
                   "Setup::shuffled is set, but the variant cannot use Chess960 castling."};
    detail::infer_elimination(state_);
    detail::clear_invalid_rights(state_);
    if (const auto validation = detail::validate_players(state_); !validation) return validation;
    rights_key_ = detail::compute_rights_key(state_);
    Result<> result;
    bool allows_check = false;
    state_.hooks.dispatch_event(detail::ValidateEvent<V>(*this, result, allows_check));
    if (!allows_check)
      if (const auto validation = detail::validate_opponent_safety(state_); !validation)
        return validation;
    if (const auto validation = detail::validate_zones(state_); !validation) return validation;
    if (result && must_be_eliminated())
      return Error{Cause::eliminated, no_square, "Player '", rules().players[turn()].letter,
                   "' has no legal move, but is not marked as eliminated."};
    return result;
  }

  template <detail::GenerationMode Mode>
  ANYCHESS_ALWAYS_INLINE MoveList<V> list_moves() const {
    MoveList<V> moves;
    LegalMoveGenerator::template list_moves<Mode>(*this, detail::reconstruct_list(moves));
    return moves;
  }

  ANYCHESS_NOINLINE bool is_special_capture(Move move) const {
    Position next = *this;
    return static_cast<bool>(detail::MoveApplier<V>(next).apply_special(move));
  }

  ANYCHESS_NOINLINE bool can_capture_en_passant(Squares pawns, Square target) const {
    if (detail::has_amended_moves<V>(rules()))
      return std::ranges::any_of(legal_captures(), [&](Move move) {
        return move.to() == target &&
               detail::get_piece_move(state_, move).type() == MoveType::en_passant;
      });
    for (const Square from : pawns) {
      const Move any_promotion(from, target, MoveType::en_passant);
      if (LegalMoveGenerator::find_match(
              *this, {any_promotion, ~Move(0, 0).promoting_to(no_kind - 1).bits()}) != Move{})
        return true;
    }
    return false;
  }

  ANYCHESS_INLINE Key finalize_key(Key key) const {
    key ^= detail::turn_keys[turn()] ^ get_schedule_key();
    const auto add_step = [&](Player player, EnPassant step) ANYCHESS_INLINE {
      if (step)
        key ^= detail::compute_feature_key(detail::Feature::en_passant, player,
                                           step.pawn * max_squares + step.target);
    };
    const auto add_double_step = [&](Player player)
                                     ANYCHESS_INLINE { add_step(player, en_passant(player)); };
    detail::for_each_scheduled_step(state_, Squares::all(), [&](EnPassant step) ANYCHESS_INLINE {
      add_step(piece_on(step.pawn).owner(), step);
    });
    if (state_.en_passant != decltype(state_.en_passant){})
      for (Player distance = 1; distance < rules().player_count; ++distance)
        add_double_step((turn() + distance) % rules().player_count);
    state_.hooks.for_each_state(rules(), [&](const auto& state) ANYCHESS_INLINE {
      key = detail::mix_state(rules(), key, state);
    });
    return key;
  }

  /// Plays a move. This position is `before` or a copy of it.
  ANYCHESS_INLINE Eliminations apply_move(const Setup<V>& before, Move move) {
    using Applier = detail::MoveApplier<V>;
    if constexpr (detail::may_have_turn_sequence<V>)
      if (detail::has_turn_sequence<V>(rules())) return detail::TurnSequence<V>::play(*this, move);
    if constexpr (detail::has_handler<V, detail::EventType::amend>)
      if (Applier::is_compound_or_pass(move)) return apply_compound_move(move);
    const std::uint32_t move_number = before.move_number;
    return finish_move(move, Applier(*this).apply_piece_move(before, move), move_number);
  }

  /// Separate from `apply_move`, whose record would otherwise be kept in memory.
  ANYCHESS_NOINLINE Eliminations apply_compound_move(Move move) {
    return finish_move(move, detail::MoveApplier<V>(*this).apply(state_, move), state_.move_number);
  }

  ANYCHESS_INLINE Eliminations finish_move(Move move, const detail::MoveRecord& record,
                                           std::uint32_t move_number) {
    Eliminations eliminations;
    if (detail::can_eliminate<V>(rules()))
      if (record.captured || move.is_special()) eliminate_players_without_royal(eliminations);
    if (rules().player_count == 2) state_.move_number = move_number + record.mover;
    pass_turn(record.mover);
    if (detail::is_handled<V, detail::EventType::moved>(rules()))
      state_.hooks.dispatch_event(detail::MovedEvent<V>(*this, record));
    eliminate_immobile_players(eliminations);
    return eliminations;
  }

  ANYCHESS_INLINE void pass_turn(Player player) {
    const bool skips_eliminated =
        rules().player_count > 2 || rules().no_moves == NoMoves::eliminated;
    do player = rules().player_count == 2 ? player ^ 1 : (player + 1) % rules().player_count;
    while (skips_eliminated && eliminated().contains(player));
    state_.turn = player;
  }

  ANYCHESS_NOINLINE void eliminate(Player player, Eliminations& eliminations) {
    detail::MoveApplier<V>(*this).eliminate(player);
    eliminations.push_back(player);
  }

  ANYCHESS_INLINE void eliminate_players_without_royal(Eliminations& eliminations) {
    for (Player player = 0; player < rules().player_count; ++player) {
      if (rules().back_ranks[player].royal_count == 0 || eliminated().contains(player)) continue;
      if (king_of(player) == no_square) eliminate(player, eliminations);
    }
  }

  ANYCHESS_INLINE bool must_be_eliminated() const {
    if (rules().no_moves == NoMoves::eliminated)
      return !detail::call_indirectly([this] { return has_legal_move(); }) &&
             !LegalMoveGenerator::get_variant_outcome(*this).over();
    else return false;
  }

  ANYCHESS_INLINE void eliminate_immobile_players(Eliminations& eliminations) {
    while (must_be_eliminated()) {
      eliminate(turn(), eliminations);
      pass_turn(turn());
    }
  }

  Setup<V> state_;
  Key rights_key_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess

template <class V>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): a specialisation for a library type.
struct std::hash<anychess::Position<V>> {
  std::size_t operator()(const anychess::Position<V>& position) const {
    return static_cast<std::size_t>(position.key());
  }
};
