// The reference's check detection and legality test.
#pragma once

#include <anychess/detail/testing/reference_state.hpp>

#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class ReferenceChecks {
  using State = ReferenceState<V>;
  using Squares = typename V::Squares;

 public:
  /// Whether a `Threat` handler protects the king of `player` on its current square.
  static bool is_protected(const State& state, Player player) {
    const auto& rules = state.rules();
    Squares immune_squares;
    visit_handlers<EventType::threat>(rules, state.hooks, [&](const auto& hook) {
      Squares enemy_kings;
      for (const Square square : state.board.occupied())
        if (state.board.has(Role::royal, square) && state.board.has_enemy_of(player, square))
          enemy_kings.insert(square);
      hook.on(ThreatEvent<V>(rules, player, enemy_kings, immune_squares));
    });
    return immune_squares.contains(state.board.king_of(player));
  }

  static Squares find_checkers(const State& state, Player player) {
    Squares checkers = find_king_checkers(state, player);
    for (const Square square : list_pseudo_royals(state, player, false))
      checkers |= find_attackers(state, player, square);
    const std::vector<Square> candidates = list_pseudo_royals(state, player, true);
    if (state.rules().pseudo_royalty.has_duple_check &&
        std::ranges::all_of(
            candidates, [&](Square square) { return find_attackers(state, player, square).any(); }))
      for (const Square square : candidates) checkers |= find_attackers(state, player, square);
    return checkers;
  }

  /// With `ignores_count`, it lists them even if the player has too many for them to be royal.
  static std::vector<Square> list_pseudo_royals(const State& state, Player player,
                                                bool ignores_count) {
    const PseudoRoyalty& royalty = state.rules().pseudo_royalty;
    std::vector<Square> squares;
    for (const char letter : royalty.pieces)
      if (const auto pieces = state.board.list_pieces(player, letter);
          ignores_count || pieces.size() <= royalty.max_count)
        squares.insert(squares.end(), pieces.begin(), pieces.end());
    return squares;
  }

  static Squares find_attackers(const State& state, Player defender, Square square) {
    Squares attackers;
    for (const Square from : state.board.occupied())
      if (state.board.has_enemy_of(defender, from) && state.board.attacks(from, square))
        attackers.insert(from);
    return attackers;
  }

  static Squares find_king_checkers(const State& state, Player player) {
    const auto& rules = state.rules();
    Squares checkers;
    const Square king_square = state.board.king_of(player);
    if (king_square == no_square || state.board.is_grey(king_square) || is_protected(state, player))
      return checkers;
    checkers = find_attackers(state, player, king_square);
    if constexpr (has_handler<V, EventType::apply>)
      for (Player enemy = 0; enemy < rules.player_count; ++enemy)
        if (state.board.are_enemies(player, enemy) && !state.eliminated.contains(enemy))
          add_special_checkers(state, enemy, player, checkers);
    visit_handlers<EventType::attack>(rules, state.hooks, [&](const auto& hook) {
      const Position<V> view = state.to_position(true);
      hook.on(AttackEvent<V>(view, player, checkers));
    });
    return checkers;
  }

  static bool is_transfer_blocked(const State& state, Move move) {
    return std::ranges::any_of(state.list_transfers(move), [&](Square square) {
      return !state.board.is_empty(state.board.find_next_level(square));
    });
  }

  /// Requires a pseudo-legal move.
  static bool is_safe(const State& state, Move move) {
    if (is_transfer_blocked(state, move)) return false;
    const Square king_square = state.board.king_of(state.turn);
    const auto get_level = [&](Square square) {
      return state.rules().board.point(square)[state.rules().transfer_axis];
    };
    const bool is_tested_twice = king_square != no_square && !state.list_transfers(move).empty() &&
                                 get_level(king_square) == get_level(move.from());
    return is_safe_after(state, move, true) &&
           (!is_tested_twice || is_safe_after(state, move, false));
  }

 private:
  static bool is_safe_after(const State& state, Move move, bool transfers) {
    const auto& rules = state.rules();
    if (move.is_pass() || !state.board.rules->has_checks()) return true;
    // A gated piece cannot make its move legal.
    if (move.type() == MoveType::gating) move = state.find_base_move(move);
    State next = state;
    move = next.apply(move, transfers).move;
    bool captures_king = false;
    for (Player enemy = 0; enemy < rules.player_count; ++enemy) {
      if (!state.board.are_enemies(state.turn, enemy) || state.board.king_of(enemy) == no_square ||
          next.board.king_of(enemy) != no_square || state.board.dead_players.contains(enemy))
        continue;
      if (removes_king(state, move, enemy) &&
          !find_king_checkers(state, enemy).contains(move.from()))
        return false;
      captures_king = true;
    }
    if (state.board.king_of(state.turn) != no_square && next.board.king_of(state.turn) == no_square)
      return false;
    return (captures_king && rules.no_moves != NoMoves::eliminated) ||
           (keeps_pseudo_royals_safe(state, move, next) && find_checkers(next, state.turn).empty());
  }

  static bool keeps_pseudo_royals_safe(const State& state, Move move, const State& next) {
    if (move.type() == MoveType::castling || move.is_special()) return true;
    const bool lifts_checks =
        move.promotes() && !state.rules().pieces[move.promotion()].is_promoted();
    return std::ranges::all_of(list_pseudo_royals(state, state.turn, false), [&](Square square) {
      if (move.type() != MoveType::drop && square == move.from()) square = move.to();
      const Piece piece = next.board.pieces[square];
      return piece && piece.owner() == state.turn &&
             (lifts_checks || find_attackers(next, state.turn, square).empty());
    });
  }
  /// Whether the move itself, rather than a `Captured` handler, removes the king of `victim`.
  static bool removes_king(State state, Move move, Player victim) {
    state.move_pieces(move);
    return state.board.king_of(victim) == no_square;
  }

  struct KingCaptureCollector {
    const State& state;
    Player victim;
    Squares& checkers;

    void drop(Kind /*kind*/, const Squares& /*squares*/) {}
    void add(Move move) {
      const Piece piece = state.board.pieces[move.from()];
      if (piece && piece.owner() == state.turn && has_valid_kind(state.rules(), move) &&
          removes_king(state, move, victim))
        checkers.insert(move.from());
    }
  };

  static void add_special_checkers(State state, Player attacker, Player victim, Squares& checkers) {
    state.turn = attacker;
    const Position<V> view = state.to_position(true);
    KingCaptureCollector sink{state, victim, checkers};
    visit_handlers<EventType::generate>(state.rules(), state.hooks, [&](const auto& hook) {
      generate_hook_moves(view, hook, sink);
    });
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
