// Applies moves to the board, and updates the castling, en passant and first-move state.
#pragma once

#include <anychess/detail/movegen/castling.hpp>
#include <anychess/detail/movegen/compound_moves.hpp>
#include <anychess/detail/movegen/en_passant.hpp>
#include <anychess/detail/movegen/hook_events.hpp>
#include <anychess/detail/movegen/transfer.hpp>
#include <anychess/detail/movegen/zobrist.hpp>
#include <anychess/position/setup.hpp>

#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The part of the key that rarely changes: castling rights, first moves and eliminations.
template <class V>
constexpr Key compute_rights_key(const Setup<V>& state) {
  Key key = 0;
  for (Player player = 0; player < state.rules().player_count; ++player) {
    if (state.eliminated.contains(player)) key ^= compute_feature_key(Feature::eliminated, player);
    if (state.get_walking_players().contains(player))
      key ^= compute_feature_key(Feature::walking, player);
    if constexpr (V::capacity.has_castling)
      for (const Square rook_square : state.castling[player])
        if (rook_square != no_square)
          key ^= compute_feature_key(Feature::castling, player, rook_square);
  }
  if constexpr (V::capacity.has_first_moves)
    for (const Square square : state.moved) key ^= compute_feature_key(Feature::moved, 0, square);
  return key;
}

template <class V>
class MoveApplier {
  using Squares = typename V::Squares;

 public:
  ANYCHESS_INLINE explicit MoveApplier(Position<V>& position)
      : rules_(position.rules()), position_(position), state_(position.state_) {}

  /// A position from an unvalidated setup. It may violate the rules, but playing it is memory-safe.
  static Position<V> from_setup_unchecked(const Setup<V>& setup) {
    return {setup, compute_rights_key(setup)};
  }

  /// Moves the pieces, without passing the turn or eliminating players. The target position is
  /// `before` or a copy of it.
  ANYCHESS_INLINE MoveRecord apply(const Setup<V>& before, Move move) {
    if constexpr (has_handler<V, EventType::amend>)
      if (is_compound_or_pass(move)) return apply_compound_move(position_, move);
    return apply_piece_move(before, move);
  }

  ANYCHESS_INLINE static constexpr bool is_compound_or_pass(Move move) {
    return !move.is_simple() && (move.is_compound() || move.is_pass());
  }

  /// As `apply`, for a move that is neither compound nor a pass.
  ANYCHESS_INLINE MoveRecord apply_piece_move(const Setup<V>& before, Move move) {
    const MoveRecord record = apply_without_transfer(before, move);
    if constexpr (may_have_transfers<V>)
      if (rules_.transfer_axis != 0) transfer(position_, move);
    return record;
  }

  ANYCHESS_INLINE MoveRecord apply_without_transfer(const Setup<V>& before, Move move) {
    MoveRecord record{move, before.turn, {}, {}};
    const std::uint32_t clock = before.halfmove_clock + 1;
    if (move.is_simple()) [[likely]] {
      const Square from = move.from();
      const Square to = move.to();
      record.piece = before.board.piece_on(from);
      record.captured = before.board.piece_on(to);
      update_rights(before, from, to);
      if (rules_.player_count > 2)
        if (record.captured) clear_en_passant_of_pawn(to);
      state_.board.move_piece(before.board, from, to, record.piece, record.captured);
      clear_en_passant(record.mover);
      if constexpr (V::capacity.has_en_passant)
        if (move.type() == MoveType::double_step)
          state_.en_passant[record.mover] = {get_passed_square(rules_, record.piece, from, to), to};
    } else {
      record = apply_complex_move(position_, move);
    }
    bool resets_clock = record.captured || has_kind(rules_.clock_kinds, record.piece.kind());
    if (rules_.end_rules.irreversible_pieces &&
        (!move.is_simple() || has_kind(rules_.reversing_clock_kinds, record.piece.kind())))
        [[unlikely]]
      resets_clock = is_irreversible(rules_, record);
    state_.halfmove_clock = resets_clock ? 0 : clock;
    if constexpr (has_handler<V, EventType::captured>)
      if (record.captured && is_handled<V, EventType::captured>(rules_))
        state_.hooks.dispatch_event(EditEvent<V, EventType::captured>(position_, record, *this));
    return record;
  }

  /// Calls the `Apply` handler of the hook that added `move`. Returns the captured enemy piece, if
  /// any.
  Piece apply_special(Move move) {
    if constexpr (has_handler<V, EventType::apply>) {
      const Board<RulesOf<V>> before = state_.board;
      const MoveRecord record{move, state_.turn, before.piece_on(move.from()), {}};
      // A move does not record its hook, so every hook but the last is asked whether it generates
      // the move.
      unsigned remaining_count = V::Hooks::template handler_count<EventType::apply>;
      state_.hooks.template for_each_handler<EventType::apply>(rules_, [&](auto& hook) {
        if (remaining_count == 0) return;
        --remaining_count;
        if (remaining_count != 0 && !is_generated_by(position_, std::as_const(hook), move)) return;
        remaining_count = 0;
        const EditEvent<V, EventType::apply> event(position_, record, *this);
        hook.on(event);
      });
      return find_captured_piece(before, move);
    }
    return {};
  }

  /// Implements `put` and `remove` for hooks.
  void replace(Square square, Piece piece) {
    if (!rules_.board.contains(square)) return;
    update_rights(square, square);
    clear_en_passant_of_pawn(square);
    (void)state_.board.put(square, piece);
  }

  void replace_with_wall(Square square) {
    replace(square, {});
    (void)state_.board.put_wall(square);
  }

  /// Removes the walls that the next placement would remove.
  void remove_movable_walls() {
    if (rules_.walls == Walls::movable)
      for (const Square square : state_.board.get_walls()) state_.board.toggle_wall(square);
  }

  /// An en passant right lasts until the player who made the double step moves again.
  ANYCHESS_INLINE void clear_en_passant([[maybe_unused]] Player mover) {
    if constexpr (V::capacity.has_en_passant) {
      if (rules_.player_count == 2) state_.en_passant = {};
      else state_.en_passant[mover] = {};
    }
  }

  /// Also clears the player's double step, since the pawn is grey in either case.
  void set_walking([[maybe_unused]] Player player, [[maybe_unused]] bool is_walking,
                   [[maybe_unused]] bool has_timed_out = false) {
    if constexpr (V::capacity.has_grey_pieces) {
      WalkingKings& walking = state_.walking;
      walking = {walking.players - PlayerSet::of(player),
                 walking.timed_out - PlayerSet::of(player)};
      if (is_walking) walking.players.insert(player);
      if (has_timed_out) walking.timed_out.insert(player);
      clear_en_passant(player);
      position_.rights_key_ = compute_rights_key(state_);
    }
  }

  void eliminate(Player player) {
    state_.eliminated.insert(player);
    if (has_grey_pieces<V>(rules_)) {
      set_walking(player, false);
      for (const Wing wing : wings) set_castling_right(player, wing, no_square);
    } else if (rules_.no_moves == NoMoves::eliminated) {
      const Squares pieces = state_.board.pieces_of(player);
      for (const Square square : pieces) {
        update_rights(square, square);
        remove_captured_piece(square);
      }
      state_.hooks.for_each_state(rules_, [&](auto& hook) {
        if constexpr (requires { hook.clear_squares(pieces); }) hook.clear_squares(pieces);
      });
    }
    position_.rights_key_ = compute_rights_key(state_);
  }

 private:
  static constexpr bool is_direct_quiet_move(const MovementFlags& movement) {
    return movement.moves && !movement.is_hopper();
  }

  /// Whether a move resets the halfmove clock under `EndRules::irreversible_pieces`.
  ANYCHESS_NOINLINE static bool is_irreversible(const RulesOf<V>& rules, MoveRecord record) {
    const Move move = record.move;
    const Kind kind = record.piece.kind();
    if (record.captured || move.type() == MoveType::drop) return true;
    // A piece that changes between two forms can change back.
    if (move.promotes() && !move.is_special() &&
        (rules.base_kinds[kind] != rules.base_kinds[move.promotion()] ||
         !has_kind(rules.promoting_kinds, move.promotion())))
      return true;
    return has_kind(rules.clock_kinds, kind) &&
           !get_tables(rules)
                .get_pseudo_attacks(kind, record.mover, move.to(), is_direct_quiet_move)
                .contains(move.from());
  }

  /// A `Captured` handler may have removed the piece.
  ANYCHESS_NOINLINE static void transfer(Position<V>& position, Move move) {
    Setup<V>& state = position.state_;
    for_each_transfer(state, move, [&](Square square) {
      if (const Piece piece = state.board.piece_on(square)) {
        state.board.remove(square);
        state.board.add(get_transfer_square(state.rules(), square), piece);
      }
    });
  }

  /// Applies a pass, or a move with a gated piece or a wall.
  ANYCHESS_NOINLINE static MoveRecord apply_compound_move(Position<V>& position, Move move) {
    MoveApplier applier(position);
    Setup<V>& state = position.state_;
    const Move base = move.is_pass() ? move : get_base_move(state, move);
    MoveRecord record{base, state.turn, state.board.piece_on(base.from()), {}};
    if (base.is_pass()) {
      applier.clear_en_passant(state.turn);
      ++state.halfmove_clock;
    } else {
      record = applier.apply_piece_move(state, base);
    }
    if (move.has_wall()) {
      record.has_wall = true;
      applier.remove_movable_walls();
      state.board.toggle_wall(move.get_third_square());
    } else if (!move.is_pass()) {
      record.gated = Piece(state.turn, move.gated());
      applier.replace(move.from(), record.gated);
    }
    return record;
  }

  ANYCHESS_NOINLINE static MoveRecord apply_complex_move(Position<V>& position, Move move) {
    MoveApplier applier(position);
    Setup<V>& state = position.state_;
    const bool is_drop = move.type() == MoveType::drop;
    MoveRecord record{
        move,
        state.turn,
        is_drop ? Piece(state.turn, move.dropped()) : state.board.piece_on(move.from()),
        {}};
    switch (move.type()) {
      case MoveType::drop:
        state.board.add(move.to(), record.piece);
        if (state.rules().castling.dropped_king_file != 0) applier.grant_castling_rights(move.to());
        break;
      case MoveType::special:
      case MoveType::with_square: record.captured = applier.apply_special(move); break;
      case MoveType::castling:
        applier.apply_castling(get_castling_squares(state, move.from(), move.to()));
        break;
      default: record.captured = applier.capture_and_promote(move, record.piece);
    }
    applier.clear_en_passant(record.mover);
    return record;
  }

  /// A move is a capture if it reduces the number of enemy pieces. Of several, the one on the
  /// destination is returned.
  Piece find_captured_piece(const Board<RulesOf<V>>& before, Move move) const {
    const Squares enemies = before.enemies_of(state_.turn);
    Piece captured;
    if (state_.board.enemies_of(state_.turn).size() >= enemies.size()) return captured;
    for (const Square square : enemies) {
      const Piece piece = before.piece_on(square);
      if ((!captured || square == move.to()) && state_.board.piece_on(square) != piece &&
          state_.board.pieces_of(piece.owner(), piece.kind()).size() <
              before.pieces_of(piece.owner(), piece.kind()).size())
        captured = piece;
    }
    return captured;
  }

  void apply_castling(const CastlingSquares& castling_squares) {
    auto& board = state_.board;
    const Piece king_piece = board.piece_on(castling_squares.king_from);
    const Piece rook_piece = board.piece_on(castling_squares.rook_from);
    update_rights(castling_squares.king_from, castling_squares.rook_from);
    board.remove(castling_squares.king_from);
    board.remove(castling_squares.rook_from);
    board.add(castling_squares.king_to, king_piece);
    board.add(castling_squares.rook_to, rook_piece);
    if (!rules_.castling.is_exclusive) return;
    for (const Player enemy : PlayerSet::make_all(rules_.player_count) - rules_.teams[state_.turn])
      set_castling_right(enemy, get_wing(castling_squares.king_from, castling_squares.rook_from),
                         no_square);
  }

  /// Grants the rights that a drop on `square` completes.
  void grant_castling_rights([[maybe_unused]] Square square) {
    if constexpr (V::capacity.has_castling_kings) {
      const BackRank& back_rank = rules_.back_ranks[state_.turn];
      for (const Wing wing : wings) {
        const Square rook_square = back_rank.rook_start_squares[wing];
        if ((square != back_rank.king_start_square && square != rook_square) ||
            !can_hold_right(state_, state_.turn, wing, rook_square))
          continue;
        state_.castling_kings[state_.turn] = get_castling_king(state_, state_.turn);
        set_castling_right(state_.turn, wing, rook_square);
      }
    }
  }

  void set_castling_right([[maybe_unused]] Player player, [[maybe_unused]] Wing wing,
                          [[maybe_unused]] Square rook_square) {
    if constexpr (V::capacity.has_castling) state_.castling[player][wing] = rook_square;
    position_.rights_key_ = compute_rights_key(state_);
  }

  /// Returns the captured piece: the one on the destination, or else the one captured en passant.
  Piece capture_and_promote(Move move, Piece piece) {
    auto& board = state_.board;
    // A piece may promote on its own square.
    Piece captured = move.from() == move.to() ? Piece() : board.piece_on(move.to());
    Squares captured_squares =
        move.type() == MoveType::en_passant ? get_en_passant_victims(state_, move.to()) : Squares();
    if (captured) captured_squares.insert(move.to());
    update_rights(move.from(), move.to());
    captured_squares.for_each([&](Square square) {
      if (!captured) captured = board.piece_on(square);
      update_rights(square, square);
      remove_captured_piece(square);
    });
    board.remove(move.from());
    board.add(move.to(), move.promotes() ? Piece(piece.owner(), move.promotion()) : piece);
    return captured;
  }

  ANYCHESS_INLINE void remove_captured_piece(Square square) {
    state_.board.remove(square);
    if (can_eliminate<V>(rules_)) clear_en_passant_of_pawn(square);
  }

  ANYCHESS_INLINE void clear_en_passant_of_pawn([[maybe_unused]] Square square) {
    if constexpr (V::capacity.has_en_passant)
      for (EnPassant& en_passant : state_.en_passant)
        if (en_passant.pawn == square) en_passant = {};
  }

  /// Clears the rights of the pieces on two squares, which are about to move or be captured.
  ANYCHESS_INLINE void update_rights(Square first, Square second) {
    update_rights(state_, first, second);
  }

  /// Reading `before` avoids a dependency on the copy.
  ANYCHESS_INLINE void update_rights(const Setup<V>& before, Square first, Square second) {
    if (before.has_shuffled_castling() == rules_.castling.shuffled) [[likely]]
      update_rights_among(rules_.squares_with_rights[rules_.castling.shuffled], first, second);
    else update_shuffled_rights(position_, first, second);
  }

  /// Not inlined, since selecting between two masks inline costs horde 15% of its perft speed.
  ANYCHESS_NOINLINE static void update_shuffled_rights(Position<V>& position, Square first,
                                                       Square second) {
    MoveApplier(position).update_rights_among(position.rules().squares_with_rights[1], first,
                                              second);
  }

  ANYCHESS_INLINE void update_rights_among(const Squares& squares, Square first, Square second) {
    if (!V::capacity.has_castling && !V::capacity.has_first_moves) return;
    if (((Squares::of(first) | Squares::of(second)) & squares).empty()) [[likely]]
      return;
    if (squares.contains(first)) clear_rights(position_, first);
    if (squares.contains(second)) clear_rights(position_, second);
  }

  ANYCHESS_NOINLINE static void clear_rights(Position<V>& position, Square square) {
    const auto& rules = position.rules();
    Setup<V>& state = position.state_;
    if constexpr (V::capacity.has_castling) {
      const Player owner = state.board.piece_on(square).owner();
      // A hook that moves a king may put it on its new square before it clears the old one.
      const bool is_king = rules.castles_without_royal ? square == get_castling_king(state, owner)
                                                       : state.board.kings().contains(square);
      for (StoredSquare& rook_square : state.castling[owner]) {
        if (rook_square == no_square || (!is_king && rook_square != square)) continue;
        position.rights_key_ ^= compute_feature_key(Feature::castling, owner, rook_square);
        rook_square = no_square;
      }
    }
    if constexpr (V::capacity.has_first_moves) {
      if (!rules.first_move_start_squares.contains(square) || state.moved.contains(square)) return;
      position.rights_key_ ^= compute_feature_key(Feature::moved, 0, square);
      state.moved.insert(square);
    }
  }

  const RulesOf<V>& rules_;
  Position<V>& position_;
  Setup<V>& state_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
