// The event through which hooks add passes, quiet moves, gating and walls to the generated moves.
#pragma once

#include <anychess/detail/movegen/generator.hpp>
#include <anychess/detail/movegen/royal_safety.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
void append_move(MoveList<V>& moves, Move move) {
  ListSink sink(moves);
  sink.reserve_extra(1);
  sink.add_if(true, move);
  sink.finish();
}

/// `moves` may be any subset of the position's moves, so a handler must decide on each move alone.
template <class V>
class AmendEvent : public VariantEvent<V, EventType::amend> {
 public:
  using Squares = typename V::Squares;

  AmendEvent(const Position<V>& current, MoveList<V>& generated, GenerationMode mode,
             Move& last_resort)
      : VariantEvent<V, EventType::amend>(current.rules()),
        position(current),
        player(current.turn()),
        moves(generated),
        mode_(mode),
        last_resort_(last_resort) {}

  void add_pass(PassCondition condition = PassCondition::not_in_check) const {
    if (!mode_.quiets || position.pieces_of(player).empty() ||
        (condition != PassCondition::always && position.in_check()))
      return;
    if (condition == PassCondition::no_other_move) last_resort_ = make_pass();
    else append_move(moves, make_pass());
  }

  /// Adds a move of the player's piece on `from` to the empty square `to`, if it is legal. With a
  /// `promotion`, `to` may be `from`.
  void add_quiet(Square from, Square to, Kind promotion = no_kind) const {
    const Move move = promotion < this->rules.kind_count ? Move(from, to).promoting_to(promotion)
                                                         : Move(from, to);
    if (!mode_.quiets || !this->rules.board.contains(from) || !this->rules.board.contains(to) ||
        !position.pieces_of(player).contains(from) ||
        (position.occupied().contains(to) && (from != to || !move.promotes())))
      return;
    if (!mode_.legal || RoyalSafety<V>(position, true).is_safe(move)) append_move(moves, move);
  }

  /// For each move that vacates one of `gates` without promoting, adds the same move with the entry
  /// of a piece of `kind` there.
  void add_gating(Kind kind, const Squares& gates) const {
    if (kind >= this->rules.kind_count || has_kind(this->rules.royal_kinds, kind)) return;
    const Squares valid_gates = gates & get_tables(this->rules).get_valid_squares(kind, player);
    for (std::size_t index = 0, size = moves.size(); index < size; ++index) {
      const Move move = moves[index];
      if (move.is_simple() || (move.type() == MoveType::en_passant && !move.promotes())) {
        if (valid_gates.contains(move.from()))
          append_move(moves, Move::gating(move.from(), move.to(), kind));
      } else if (move.type() == MoveType::castling) {
        const Squares vacated = valid_gates - get_occupied_after(move);
        if (vacated.contains(move.from()))
          append_move(moves, Move::gating(move.from(), move.to(), kind));
        if (vacated.contains(move.to()))
          append_move(moves, Move::gating(move.to(), move.from(), kind));
      }
    }
  }

  /// Adds the placement of a wall on each empty square of `squares`, as a whole move of the first
  /// piece to its own square.
  void add_walls(const Squares& squares) const {
    if (mode_.quiets && position.pieces_of(player).any())
      append_walls(moves, Move::pass(position.pieces_of(player).get_lsb()),
                   squares - position.occupied());
  }

  /// Replaces each move of a piece with one for each wall that may follow it: on the squares that
  /// `get_squares(move, occupied)` returns, if the move leaves them empty.
  template <class GetSquares>
  void require_walls(GetSquares get_squares) const {
    const MoveList<V> bases = moves;
    const auto takes_wall = [](Move move) {
      return move.type() <= MoveType::castling && !move.is_pass();
    };
    moves.erase_if(takes_wall);
    for (const Move move : bases) {
      if (!takes_wall(move)) continue;
      const Squares occupied = get_occupied_after(move);
      append_walls(moves, move, get_squares(move, occupied) - occupied);
    }
  }

  const Position<V>& position;
  Player player;
  MoveList<V>& moves;

 private:
  /// A pass is a move of the king, or else of the first piece.
  Move make_pass() const {
    const Square king_square = position.king_of(player);
    return Move::pass(king_square != no_square ? king_square
                                               : position.pieces_of(player).get_lsb());
  }

  /// It ignores `Captured` handlers.
  Squares get_occupied_after(Move move) const {
    Squares occupied = position.occupied() - Squares::of(move.from());
    if (move.type() == MoveType::castling) {
      const CastlingSquares squares =
          get_castling_squares(position.setup(), move.from(), move.to());
      return (occupied - Squares::of(move.to())) | Squares::of(squares.king_to) |
             Squares::of(squares.rook_to);
    }
    if (move.type() == MoveType::en_passant)
      occupied -= get_en_passant_victims(position.setup(), move.to());
    return occupied | Squares::of(move.to());
  }

  void append_walls(MoveList<V>& list, Move base, Squares squares) const {
    if (this->rules.walls == Walls::none || this->rules.square_count > max_squares_for_third_square)
      return;
    squares &= this->get_board_squares();
    const std::uint32_t pattern = base.with_wall(0).bits();
    ListSink sink(list);
    sink.reserve_extra(squares.size());
    squares.for_each([&](Square square) ANYCHESS_INLINE {
      sink.add_if(true, Move::from_bits(pattern | Move(0, 0).with_wall(square).bits()));
    });
    sink.finish();
  }

  GenerationMode mode_;
  Move& last_resort_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
