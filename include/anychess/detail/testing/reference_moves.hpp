// The reference's move generator, which tests each move on a copy of the state.
#pragma once

#include <anychess/detail/testing/reference_amend_event.hpp>
#include <anychess/detail/testing/reference_checks.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Its lists are sorted, with no duplicates. It records invalid calls by hooks in the state.
template <class V>
class ReferenceMoves {
  using Checks = ReferenceChecks<V>;

 public:
  explicit ReferenceMoves(ReferenceState<V>& state)
      : rules_(state.rules()), state_(state), board_(state.board) {}

  std::vector<Move> list_pseudo_legal_moves() {
    for (const Square from : board_.occupied())
      if (board_.pieces[from].owner() == state_.turn) add_moves_of(from);
    for (const Square rook_square : state_.castling_rooks[state_.turn])
      if (rook_square != no_square)
        add_castling(Move(state_.castling_kings[state_.turn], rook_square, MoveType::castling));
    const bool is_walking = board_.walking_players.contains(state_.turn);
    visit_handlers<EventType::generate>(rules_, state_.hooks, [&](const auto& hook) {
      if (!is_walking) generate_hook_moves(state_.to_position(), hook, *this);
    });
    visit_handlers<EventType::amend>(rules_, state_.hooks, [&](const auto& hook) {
      if (is_walking) return;
      const Position<V> view = state_.to_position();
      hook.on(ReferenceAmendEvent<V>{
          {rules_}, view, state_.turn, moves_, state_, is_pass_last_resort_});
    });
    std::erase_if(moves_, [&](Move move) { return Checks::is_transfer_blocked(state_, move); });
    std::ranges::sort(moves_);
    moves_.erase(std::unique(moves_.begin(), moves_.end()), moves_.end());
    return moves_;
  }

  std::vector<Move> select_legal_moves(const std::vector<Move>& candidates) const {
    MoveList<V> list;
    ListSink list_sink(list, rules_);
    list_sink.reserve_extra(candidates.size());
    for (const Move move : candidates)
      if (Checks::is_safe(state_, move)) list_sink.add(move);
    list_sink.finish();
    if (is_pass_last_resort_ && list.size() > 1) list.erase_if(std::mem_fn(&Move::is_pass));
    visit_handlers<EventType::filter>(rules_, state_.hooks, [&](const auto& hook) {
      const Position<V> view = state_.to_position();
      hook.on(FilterEvent<V>(view, list));
    });
    std::ranges::sort(list);
    return {list.begin(), list.end()};
  }

  /// For `Generate` handlers.
  void drop(Kind kind, const typename V::Squares& squares) {
    if (kind >= rules_.kind_count || rules_.pieces[kind].role == Role::royal)
      return state_.report_misuse(
          "drop() was given a kind that is royal, or that the variant does not have.");
    for (const Square square : squares)
      if (rules_.board.contains(square) && board_.is_empty(square) &&
          can_stand_on(rules_, rules_.pieces[kind], square, state_.turn))
        moves_.push_back(Move::drop(kind, square));
  }

  /// For `Generate` handlers.
  void add(Move move) {
    if (const Piece piece = board_.pieces[move.from()]; !piece || piece.owner() != state_.turn)
      state_.report_misuse("add() was given the origin " + square_name(rules_.board, move.from()) +
                           ", which has no piece of the player.");
    else if (!has_valid_kind(rules_, move))
      state_.report_misuse("add_with_kind() was given a kind that the variant does not have.");
    else moves_.push_back(move);
  }

 private:
  bool can_capture(Square square) const {
    if (board_.is_grey(square)) return true;
    return board_.has_enemy_of(state_.turn, square) &&
           !(board_.has(Role::royal, square) &&
             Checks::is_protected(state_, board_.pieces[square].owner()));
  }

  void add_moves_of(Square from) {
    std::map<Square, MoveType> types;
    for (const Destination& destination : board_.get_destinations(from)) {
      const Square to = destination.to;
      if (!board_.is_empty(to) &&
          (!can_capture(to) || (destination.movement->avoids_peers && board_.has_peer(to))))
        continue;
      if (const auto type = state_.get_move_type(from, destination))
        types[to] = std::max(types[to], *type);
    }
    for (const auto& [to, type] : types) add_with_promotions(Move(from, to, type));
  }

  void add_with_promotions(Move move) {
    const PieceType& piece = board_.get_type(move.from());
    const bool is_en_passant = move.type() == MoveType::en_passant;
    const auto applies = [&](const Region& zone) {
      return (!piece.promotes_only_by_capture || is_en_passant || board_.pieces[move.to()]) &&
             (rules_.is_in_region(move.to(), zone, state_.turn) ||
              (piece.promotes_on_leaving && rules_.is_in_region(move.from(), zone, state_.turn)));
    };
    if (!applies(piece.promotion_zone)) moves_.push_back(move);
    const bool may_promote = applies(piece.optional_promotion_zone) &&
                             !(is_en_passant && piece.declines_promotion_en_passant);
    if (!applies(piece.promotion_zone) && !may_promote) return;
    for (const Kind choice :
         board_.rules->get_promotion_choices(board_.pieces[move.from()].kind(), state_.turn))
      if (const PieceType& result = rules_.pieces[choice];
          result.promotion_limit == 0 ||
          board_.list_pieces(state_.turn, result.letter).size() < result.promotion_limit)
        moves_.push_back(
            (is_en_passant ? move : Move(move.from(), move.to())).promoting_to(choice));
  }

  /// The squares of the back rank from `first` to `last`, inclusive.
  std::vector<Square> list_squares_between(Square first, Square last) const {
    std::vector<Square> squares;
    for (Square square = std::min(first, last); square <= std::max(first, last);
         square += state_.get_back_rank_axis() == 0 ? 1 : rules_.board.extent(0))
      squares.push_back(square);
    return squares;
  }

  void add_castling(Move move) {
    const auto [king_to, rook_to] = state_.get_castling_targets(move);
    const std::vector<Square> king_path = list_squares_between(move.from(), king_to);
    for (const auto& path : {king_path, list_squares_between(move.to(), rook_to)})
      for (const Square square : path)
        if (!board_.is_empty(square) && square != move.from() && square != move.to()) return;
    const bool is_pseudo_royal =
        std::ranges::contains(Checks::list_pseudo_royals(state_, state_.turn, false), move.from());
    for (const Square square : king_path) {
      if ((!board_.has(Role::royal, move.from()) && !is_pseudo_royal) ||
          (square == king_to && square != move.from()))
        continue;
      ReferenceState<V> crossing = state_;
      crossing.board.put(move.from(), {});
      crossing.board.put(square, board_.pieces[move.from()]);
      if ((is_pseudo_royal ? Checks::find_attackers(crossing, state_.turn, square)
                           : Checks::find_king_checkers(crossing, state_.turn))
              .any())
        return;
    }
    if (Checks::is_safe(state_, move)) moves_.push_back(move);
  }

  const RulesOf<V>& rules_;
  ReferenceState<V>& state_;
  const ReferenceBoard& board_;
  ReferenceMoveList moves_;
  bool is_pass_last_resort_ = false;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
