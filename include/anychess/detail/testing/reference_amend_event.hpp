// The reference's own `Amend` event. It adds pseudo-legal moves, and finds empty squares by
// playing.
#pragma once

#include <anychess/detail/testing/reference_checks.hpp>

#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct ReferenceMoveList : std::vector<Move> {
  template <class Predicate>
  void erase_if(Predicate predicate) {
    std::erase_if(static_cast<std::vector<Move>&>(*this), predicate);
  }
};

template <class V>
struct ReferenceAmendEvent : VariantEvent<V, EventType::amend> {
  using Squares = typename V::Squares;

  const Position<V>& position;
  Player player;
  ReferenceMoveList& moves;
  ReferenceState<V>& state;
  bool& is_pass_last_resort;

  void add_pass(PassCondition condition = PassCondition::not_in_check) const {
    if (find_passing_square() == no_square ||
        (condition != PassCondition::always &&
         ReferenceChecks<V>::find_checkers(state, player).any()))
      return;
    is_pass_last_resort = condition == PassCondition::no_other_move;
    moves.push_back(Move::pass(find_passing_square()));
  }

  void add_quiet(Square from, Square to, Kind promotion = no_kind) const {
    if (!this->rules.board.contains(from) || !this->rules.board.contains(to)) return;
    if (const Piece piece = state.board.pieces[from]; !piece || piece.owner() != player)
      return state.report_misuse(
          "add_quiet() was given an origin that has no piece of the player.");
    if (promotion != no_kind && promotion >= this->rules.kind_count)
      return state.report_misuse("add_quiet() was given a kind that the variant does not have.");
    if (state.board.is_empty(to) || (from == to && promotion != no_kind))
      moves.push_back(promotion == no_kind ? Move(from, to)
                                           : Move(from, to).promoting_to(promotion));
  }

  void add_gating(Kind kind, const Squares& gates) const {
    if (kind >= this->rules.kind_count || this->rules.pieces[kind].role == Role::royal)
      return state.report_misuse(
          "add_gating() was given a kind that is royal, or that the variant does not have.");
    for (const Move move : list_piece_moves()) {
      for (const auto& [gate, other] :
           {std::pair(move.from(), move.to()), std::pair(move.to(), move.from())})
        if (!move.promotes() && gates.contains(gate) &&
            can_stand_on(this->rules, this->rules.pieces[kind], gate, player) &&
            !get_occupied_after(move).contains(gate))
          moves.push_back(Move::gating(gate, other, kind));
    }
  }

  void add_walls(const Squares& squares) const {
    if (find_first_piece() != no_square) add_with_walls(Move::pass(find_first_piece()), squares);
  }

  template <class GetSquares>
  void require_walls(GetSquares get_squares) const {
    for (const Move move : list_piece_moves()) {
      std::erase(static_cast<std::vector<Move>&>(moves), move);
      add_with_walls(move, get_squares(move, get_occupied_after(move)));
    }
  }

  Square find_passing_square() const {
    return state.board.king_of(player) != no_square ? state.board.king_of(player)
                                                    : find_first_piece();
  }

  Square find_first_piece() const {
    for (const Square square : state.board.occupied())
      if (state.board.pieces[square].owner() == player) return square;
    return no_square;
  }

  std::vector<Move> list_piece_moves() const {
    std::vector<Move> piece_moves = moves;
    std::erase_if(piece_moves,
                  [](Move move) { return move.type() >= MoveType::drop || move.is_pass(); });
    return piece_moves;
  }

  Squares get_occupied_after(Move move) const {
    ReferenceState<V> after = state;
    after.move_pieces(move);
    Squares occupied;
    for (Square square = 0; square < this->rules.square_count; ++square)
      if (!after.board.is_empty(square)) occupied.insert(square);
    return occupied;
  }

  void add_with_walls(Move move, const Squares& squares) const {
    if (this->rules.walls == Walls::none || this->rules.square_count > max_squares_for_third_square)
      return state.report_misuse(
          "A move with a wall needs Rules::walls, and a board of at most 256 squares.");
    for (const Square square : squares - get_occupied_after(move))
      if (this->rules.board.contains(square)) moves.push_back(move.with_wall(square));
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
