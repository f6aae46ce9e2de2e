// Detects whether a hook's handler affected a move, or the position after it.
#pragma once

#include <anychess/detail/testing/reference_state.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V, class Hook>
struct HandlerEffects {
  using Squares = typename V::Squares;

  const Position<V>& before;
  Move move;
  const Position<V>& after;

  bool has_effect(Event<EventType::generate> /*event*/) const {
    MoveMatcher matcher{move};
    generate_hook_moves(before, before.template hook<Hook>(), matcher);
    return matcher.is_generated;
  }

  bool has_effect(Event<EventType::apply> /*event*/) const {
    return move.is_special() && has_effect(Event<EventType::generate>());
  }

  bool has_effect(Event<EventType::captured> /*event*/) const {
    ReferenceState<V> state(before);
    const MoveRecord record = state.move_pieces(move);
    if (!record.captured) return false;
    const ReferenceState<V> unedited = state;
    state.template call_editing_handler<EventType::captured>(static_cast<Hook&>(state.hooks),
                                                             record);
    return state.board.pieces != unedited.board.pieces ||
           state.board.walls != unedited.board.walls ||
           has_different_state(state.hooks, unedited.hooks);
  }

  bool has_effect(Event<EventType::moved> /*event*/) const {
    ReferenceState<V> state(before);
    const MoveRecord record = state.apply(move);
    Hook hook = state.hooks;
    hook.on(MovedEvent<V>(after, record));
    return has_different_state(hook, state.hooks);
  }

  bool has_effect(Event<EventType::score> /*event*/) const {
    return before.setup().points != after.setup().points;
  }

  bool has_effect(Event<EventType::threat> /*event*/) const {
    Squares immune_squares;
    get_hook().on(ThreatEvent<V>(after.rules(), after.turn(),
                                 after.board().kings() & after.board().enemies_of(after.turn()),
                                 immune_squares));
    return (immune_squares & after.board().kings() & after.pieces_of(after.turn())).any();
  }

  bool has_effect(Event<EventType::attack> /*event*/) const {
    const Square king_square = after.king_of(after.turn());
    if (king_square == no_square) return false;
    const Squares attackers =
        after.attackers_of(king_square) & after.board().enemies_of(after.turn());
    const Position<V> view = ReferenceState<V>(after).to_position(true);
    Squares checkers = attackers;
    get_hook().on(AttackEvent<V>(view, after.turn(), checkers));
    return checkers != attackers;
  }

  /// Whether it has added the move, or removes one of the replies.
  bool has_effect(Event<EventType::amend> /*event*/) const {
    const auto amend = [](const Position<V>& position, MoveList<V>& moves) {
      Move last_resort{};
      position.template hook<Hook>().on(
          AmendEvent<V>(position, moves, {.legal = false}, last_resort));
      if (last_resort != Move{}) append_move(moves, last_resort);
    };
    MoveList<V> moves;
    if (move.is_compound()) append_move(moves, get_base_move(before.setup(), move));
    amend(before, moves);
    if (moves.contains(move)) return true;

    moves = MoveList<V>();
    LegalMoveGenerator<V>::append_pseudo_legal_moves(after, moves);
    const MoveList<V> replies = moves;
    amend(after, moves);
    return !std::ranges::all_of(replies, [&](Move reply) { return moves.contains(reply); });
  }

  bool has_effect(Event<EventType::ended> /*event*/) const {
    if (after.has_legal_move()) return false;
    const Outcome initial = LegalMoveGenerator<V>::get_variant_outcome(after);
    Outcome outcome = initial.over()
                          ? initial
                          : Outcome{after.in_check() ? Status::checkmate : Status::stalemate};
    const std::string_view reason = outcome.reason;
    get_hook().on(EndedEvent<V>(after, outcome));
    return outcome.reason != reason;
  }

  bool has_effect(Event<EventType::filter> /*event*/) const {
    MoveList<V> moves = after.pseudo_legal_moves();
    moves.erase_if([&](Move reply) { return !is_legal_by_copy_make(after, reply); });
    const std::size_t move_count = moves.size();
    get_hook().on(FilterEvent<V>(after, moves));
    return moves.size() != move_count;
  }

  bool has_effect(Event<EventType::judge> /*event*/) const {
    const bool is_king_captured =
        does_king_capture_win<V>(after.rules()) && !after.eliminated().empty();
    const Outcome initial{is_king_captured ? Status::king_captured : Status::ongoing};
    Adjudication adjudication{initial};
    get_hook().on(JudgeEvent<V>(after, adjudication));
    return adjudication.is_insufficient_material || !adjudication.claim_reason.empty() ||
           adjudication.outcome != initial || adjudication.outcome.reason != initial.reason;
  }

  bool has_effect(Event<EventType::material> /*event*/) const {
    PlayerSet non_winners;
    get_hook().on(MaterialEvent<V>(after, non_winners));
    return !non_winners.empty();
  }

  bool has_effect(Event<EventType::chase> /*event*/) const {
    Squares targets;
    get_hook().on(ChaseEvent<V>(before, move, after, targets));
    return targets.any();
  }

  struct MoveMatcher {
    Move expected;
    bool is_generated = false;

    void drop(Kind kind, const Squares& squares) {
      is_generated =
          is_generated || (expected.type() == MoveType::drop && expected.dropped() == kind &&
                           squares.contains(expected.to()));
    }
    void add(Move added) { is_generated = is_generated || added == expected; }
  };

  const Hook& get_hook() const { return after.template hook<Hook>(); }

  static bool has_different_state([[maybe_unused]] const Hook& first,
                                  [[maybe_unused]] const Hook& second) {
    if constexpr (std::is_empty_v<Hook>) return false;
    else return to_bytes(first) != to_bytes(second);
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
