// Serializes the library's view of a game. The page has no rules.
#pragma once

#include <anychess/game/view.hpp>

#include <string>

#include "game_session.hpp"
#include "variant_json.hpp"

namespace web {

/// `to` lists the squares on which a click makes the move. A pass has none.
inline Json describe_move(const anychess::AnyGame& game, anychess::Move move) {
  using namespace anychess;
  const Rules& rules = game.rules();
  const MoveView view = get_move_view(game, move);
  Json result{
      {"uci", view.uci}, {"san", view.san}, {"to", list_square_names(rules.board, view.targets)}};
  if (view.from != no_square) result["from"] = square_name(rules.board, view.from);
  if (view.wall != no_square) result["wall"] = square_name(rules.board, view.wall);
  for (const auto& [field, kind] :
       {std::pair("drop", view.dropped), std::pair("promotion", view.promotion)}) {
    if (kind == no_kind) continue;
    result[field] = std::string{rules.pieces[kind].letter};
    result["kind"] = kind;
  }
  return result;
}

/// The moves, each with the number of steps after it.
inline Json describe_history(const anychess::AnyGame& game) {
  Json history = Json::array();
  anychess::AnyGame replay = game.restarted();
  for (const anychess::Step& step : game.history()) {
    if (step.action == anychess::Action::move)
      history.emplace_back(describe_move(replay, step.move))
          .update({{"seat", step.player}, {"steps", replay.history().size() + 1}});
    (void)replay.perform(step);
  }
  return history;
}

inline Json describe_eliminations(const anychess::AnyGame& game) {
  Json eliminations = Json::array();
  for (std::size_t step_count = 0; const anychess::Step& step : game.history()) {
    ++step_count;
    for (const anychess::Player seat : step.eliminated)
      eliminations.push_back({{"seat", seat}, {"steps", step_count}});
  }
  return eliminations;
}

inline Json describe_piece(const anychess::Rules& rules, anychess::Piece piece) {
  return {{"colour", to_string(get_colour(rules, piece.owner()))},
          {"letter", std::string{rules.pieces[piece.kind()].letter}},
          {"kind", piece.kind()}};
}

inline Json describe_position(const anychess::AnyGame& game) {
  using namespace anychess;
  const Rules& rules = game.rules();
  Json position{{"fen", game.fen()},
                {"steps", game.history().size()},
                {"pieces", Json::object()},
                {"checks", list_square_names(rules.board, list_checked_squares(game))},
                {"walls", list_square_names(rules.board, game.get_walls())},
                {"pockets", Json::array()},
                {"counters", game.list_counters()}};
  for (Square square = 0; square < rules.board.size(); ++square)
    if (const Piece piece = game.piece_on(square))
      position["pieces"][square_name(rules.board, square)] = describe_piece(rules, piece);
  for (const Square square : game.get_grey_pieces())
    position["pieces"][square_name(rules.board, square)]["colour"] = to_string(Colour::grey);
  for (Player seat = 0; seat < rules.players.size(); ++seat)
    for (Kind kind = 0; kind < rules.pieces.size(); ++kind)
      if (const unsigned count = game.count_in_pocket({seat, kind}); count != 0)
        position["pockets"].emplace_back(describe_piece(rules, {seat, kind}))["count"] = count;
  return position;
}

/// What the page polls: it fetches the whole game only when `steps` has changed.
inline Json describe_progress(const GameSession& game_session) {
  const anychess::AnyGame& game = game_session.game;
  Json progress{{"steps", game.history().size()},
                {"isClockRunning", game_session.clock.running() == game_session.seat}};
  for (anychess::Player seat = 0; seat < game.rules().players.size(); ++seat)
    progress["players"].push_back(
        {{"colour", to_string(get_colour(game.rules(), seat))},
         {"milliseconds", game_session.clock.remaining(seat).count() / 1000},
         {"out", game.eliminated().contains(seat) || game.get_walking_players().contains(seat)}});
  return progress;
}

/// Moves are listed only on the human player's turn.
inline Json describe_game(const GameSession& game_session) {
  const anychess::AnyGame& game = game_session.game;
  Json state{{"variant", game.variant_name()},
             {"level", game_session.level},
             {"seat", game_session.seat},
             {"start", game.start_fen()},
             {"turn", game.turn()},
             {"history", describe_history(game)},
             {"eliminations", describe_eliminations(game)},
             {"moves", Json::array()},
             {"mustCapture", false},
             {"verdict", nullptr},
             {"ending", ""}};
  state.update(describe_position(game));
  state.update(describe_progress(game_session));
  if (const auto result = game_session.get_result()) {
    state["verdict"] = {{"result", result->result}, {"reason", result->reason}};
    state["ending"] = result->description;
  } else if (game.turn() == game_session.seat) {
    for (const anychess::Move move : game.legal_moves())
      state["moves"].push_back(describe_move(game, move));
    state["mustCapture"] = must_capture(game);
  }
  return state;
}

}  // namespace web
