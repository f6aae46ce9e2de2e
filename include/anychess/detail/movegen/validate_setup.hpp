// Validates and normalises a `Setup`.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/detail/attacks/tables.hpp>
#include <anychess/detail/movegen/castling.hpp>
#include <anychess/detail/movegen/en_passant.hpp>
#include <anychess/position/setup.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The error "Piece 'K' on e1 <reason>", whose offset is `square`.
template <class V>
ANYCHESS_COLD Error make_square_error(Cause cause, const Setup<V>& setup, Square square,
                                      std::string_view reason) {
  const auto& rules = setup.rules();
  return {cause,    square,
          "Piece ", quote(piece_name(rules, setup.board.piece_on(square))),
          " on ",   format_square(rules.board, square),
          ' ',      reason};
}

template <class V>
Result<> validate_zones(const Setup<V>& setup) {
  const auto& rules = setup.rules();
  const auto& tables = get_tables(rules);
  for (Kind kind = 0; kind < rules.kind_count; ++kind) {
    for (Player player = 0; player < rules.player_count; ++player) {
      const auto misplaced_pieces =
          setup.board.pieces_of(player, kind) - tables.get_valid_squares(kind, player);
      if (misplaced_pieces.empty()) continue;
      const PieceType& type = rules.pieces[kind];
      return make_square_error<V>(type.role == Role::pawn ? Cause::pawn_rank : Cause::piece, setup,
                                  misplaced_pieces.get_lsb(),
                                  tables.get_zone(kind, player).contains(misplaced_pieces.get_lsb())
                                      ? "is in its promotion zone."
                                      : "is outside its zone.");
    }
  }
  return {};
}

template <class V>
Result<> validate_players(const Setup<V>& setup) {
  const auto& rules = setup.rules();
  const PlayerSet all_players = PlayerSet::make_all(rules.player_count);
  const bool removes_pieces = rules.no_moves == NoMoves::eliminated;
  if (setup.turn >= rules.player_count)
    return Error{Cause::side,
                 no_square,
                 "Player index ",
                 setup.turn,
                 " is out of range; player_count is ",
                 rules.player_count,
                 '.'};
  if (!(setup.eliminated - (can_eliminate<V>(rules) ? all_players : PlayerSet())).empty())
    return Error{
        Cause::eliminated, no_square, "Player ",
        *(setup.eliminated - (can_eliminate<V>(rules) ? all_players : PlayerSet())).begin(),
        " cannot be eliminated in this variant."};
  for (Player player = 0; player < rules.player_count; ++player) {
    const bool is_eliminated = setup.eliminated.contains(player);
    const auto kings = setup.board.kings() & setup.board.pieces_of(player);
    if (is_eliminated && has_grey_pieces<V>(rules) && !kings.has_multiple()) continue;
    const auto remaining_pieces = removes_pieces ? setup.board.pieces_of(player) : kings;
    if (is_eliminated && remaining_pieces.any())
      return make_square_error(Cause::eliminated, setup, remaining_pieces.get_lsb(),
                               "belongs to an eliminated player.");
    const unsigned expected_count = is_eliminated ? 0 : rules.back_ranks[player].royal_count;
    if (expected_count == 1 ? kings.empty() || kings.has_multiple()
                            : kings.size() != expected_count)
      return Error{Cause::kings,
                   kings.size() > expected_count ? kings.get_lsb() : no_square,
                   "Player '",
                   rules.players[player].letter,
                   "' has ",
                   kings.size(),
                   " kings; expected ",
                   expected_count,
                   '.'};
  }
  if (const PlayerSet walking = setup.get_walking_players();
      !walking.empty() && (rules.eliminated_pieces != EliminatedPieces::grey_with_walking_king ||
                           !(walking - all_players).empty()))
    return Error{Cause::eliminated, no_square, "Player ", *walking.begin(),
                 " cannot have a walking king in this variant."};
  if (const unsigned move_count =
          rules.uses_turn_schedule ? rules.turns.get_move_count(setup.get_turn_index()) : 1;
      setup.get_move_index() >= move_count)
    return Error{Cause::counter,
                 no_square,
                 "The position is at move ",
                 setup.get_move_index() + 1,
                 " of a turn that has ",
                 move_count,
                 '.'};
  // With two players, the turn passes even to a player who has just lost the king.
  if (setup.eliminated.contains(setup.turn) && (rules.player_count > 2 || removes_pieces))
    return Error{Cause::side, no_square, "Player '", rules.players[setup.turn].letter,
                 "' is to move, but is eliminated."};
  return {};
}

template <class V>
Result<> validate_opponent_safety(const Setup<V>& setup) {
  if (setup.rules().player_count == 2 && setup.eliminated.empty()) {
    const auto checking_pieces = get_checkers(setup, setup.turn ^ 1);
    if (checking_pieces.any())
      return make_square_error(Cause::opponent_in_check, setup, checking_pieces.get_lsb(),
                               "checks the player who has just moved.");
  }
  return {};
}

/// Two-player FEN has no field for elimination, so it is inferred from a missing king or from
/// having no pieces.
template <class V>
void infer_elimination(Setup<V>& setup) {
  const auto& rules = setup.rules();
  if (rules.player_count > 2 || !can_eliminate<V>(rules) || !setup.eliminated.empty()) return;
  const bool removes_pieces = rules.no_moves == NoMoves::eliminated;
  for (Player player = 0; player < 2 && setup.eliminated.empty(); ++player) {
    const bool has_lost_king =
        rules.back_ranks[player].royal_count != 0 && setup.board.king_of(player) == no_square;
    if (removes_pieces ? setup.board.pieces_of(player).empty() : has_lost_king)
      setup.eliminated.insert(player);
  }
}

/// The start squares of first-move-only pieces that those pieces no longer occupy.
template <class R>
auto get_vacated_start_squares(const Board<R>& board) {
  const auto& rules = board.rules();
  typename R::Squares vacated;
  if (!rules.uses_first_moves) return vacated;
  (void)parse_start_placement(rules, [&](Square square, Piece piece, const PieceToken&) {
    if (board.piece_on(square) != piece) vacated.insert(square);
  });
  return vacated & rules.first_move_start_squares;
}

/// Moves the double steps to `Setup::double_stepped_pawns` if the rules have a `TurnSchedule`.
template <class V>
void clear_invalid_steps(Setup<V>& setup) {
  auto& pawns = setup.double_stepped_pawns;
  if (!setup.rules().uses_turn_schedule || setup.turn >= setup.rules().player_count)
    return void(pawns = {});
  if constexpr (V::capacity.has_en_passant)
    for (EnPassant& step : setup.en_passant)
      if (step) pawns.insert(std::exchange(step, {}).pawn);
  pawns &= setup.move_index == 0 ? setup.board.enemies_of(setup.turn) : setup.board.get_pieces();
  clear_uncapturable_steps(setup);
}

/// FENs often keep a right after its pieces have moved, so an invalid right is cleared instead of
/// rejected.
template <class V>
void clear_invalid_rights(Setup<V>& setup) {
  const auto& rules = setup.rules();
  for (Player player = 0; player < rules.player_count; ++player) {
    if constexpr (V::capacity.has_castling_kings)
      if (rules.castles_without_royal)
        setup.castling_kings[player] = get_castling_king(setup, player);
    if constexpr (V::capacity.has_castling)
      for (const Wing wing : wings)
        if (!rules.castling.allowed() ||
            (has_grey_pieces<V>(rules) && setup.eliminated.contains(player)) ||
            !can_hold_right(setup, player, wing, setup.castling[player][wing]))
          setup.castling[player][wing] = no_square;
    if constexpr (V::capacity.has_en_passant)
      if (!is_valid_en_passant(setup, player, setup.en_passant[player]) ||
          (has_grey_pieces<V>(rules) && !setup.get_active_players().contains(player)))
        setup.en_passant[player] = {};
  }
  if constexpr (V::capacity.has_first_moves)
    setup.moved =
        (setup.moved & rules.first_move_start_squares) | get_vacated_start_squares(setup.board);
  if constexpr (V::capacity.has_grey_pieces) {
    WalkingKings& walking = setup.walking;
    walking.players = walking.players - setup.eliminated;
    walking.timed_out = walking.timed_out & walking.players;
  }
  if constexpr (V::capacity.has_turn_schedule) clear_invalid_steps(setup);
  if (setup.move_number == 0 || rules.player_count > 2) setup.move_number = 1;
  setup.hooks.for_each_state(rules, [&](auto& hook) {
    if constexpr (requires { hook.normalize(setup); }) hook.normalize(setup);
  });
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
