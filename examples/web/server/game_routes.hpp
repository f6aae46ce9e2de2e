// The API for variants and games. docs/web.md lists the endpoints.
#pragma once

#include <future>
#include <string>

#include "board_json.hpp"
#include "engine_pool.hpp"
#include "game_json.hpp"
#include "game_pgn.hpp"
#include "middleware.hpp"

namespace web {

inline void serve_variants(Middleware& middleware, const anychess::Catalogue& catalogue) {
  // The list loads every variant, so it is computed once, on demand.
  const std::shared_future<Json> list = std::async(std::launch::deferred, [&catalogue] {
    Json variants = Json::array();
    catalogue.for_each_variant([&](const std::string&, const auto& variant) {
      if (variant) variants.push_back(summarize_variant(*variant));
    });
    return variants;
  });
  middleware.get("/api/variants", [list](RequestContext&) { return list.get(); });
  middleware.get("/api/variants/([^/]{1,100})", [&](RequestContext& context) {
    return describe_variant(
        value_or_throw(catalogue.find(context.request.matches.str(1)), not_found));
  });
}

inline void serve_games(Middleware& middleware, const anychess::Catalogue& catalogue, Games& games,
                        EnginePool& engine_pool) {
  const auto respond_with_game = [&engine_pool](const RequestContext& context,
                                                const GameSnapshot& snapshot) {
    if (snapshot.game_session.awaits_engine())
      engine_pool.enqueue({snapshot.id, {context.session.address, snapshot.metadata["player"]}});
    Json state = describe_game(snapshot.game_session);
    state["id"] = snapshot.id;
    state["tokens"] = snapshot.metadata["tokens"];
    return state;
  };
  const std::string game = R"(/api/games/(\d{1,15}))";
  middleware.post("/api/games", [&, respond_with_game](RequestContext& context) {
    engine_pool.require_capacity(context.session.address);
    return respond_with_game(
        context,
        games.create_game(context.session, context.get_string("variant"),
                          context.get_string("level"), context.get_number("seat").value_or(0)));
  });
  middleware.get(game, [&, respond_with_game](RequestContext& context) {
    return respond_with_game(context, games.get_game(context.session, context.get_id()));
  });
  middleware.post(game + "/move", [&, respond_with_game](RequestContext& context) {
    return respond_with_game(
        context, games.move(context.session, context.get_id(), context.get_string("move"),
                            context.get_number("steps")));
  });
  middleware.post(game + "/resign", [&, respond_with_game](RequestContext& context) {
    return respond_with_game(context, games.resign(context.session, context.get_id()));
  });
  middleware.get(game + R"(/progress(?:/after/(\d{1,15}))?)", [&](RequestContext& context) {
    std::optional<std::size_t> step_count;
    if (context.request.matches[2].matched)
      step_count = static_cast<std::size_t>(context.get_id(2));
    return games.visit_game(context.session, context.get_id(), step_count, describe_progress);
  });
  middleware.get(game + R"(/positions/(\d{1,15}))", [&](RequestContext& context) {
    anychess::AnyGame replay = games.get_game(context.session, context.get_id()).game_session.game;
    const auto step_count = static_cast<std::size_t>(context.get_id(2));
    if (step_count > replay.history().size())
      throw HttpError(not_found, "The game has fewer steps than that.");
    while (replay.history().size() > step_count) (void)replay.undo();
    return describe_position(replay);
  });
  middleware.get(game + "/board", [&](RequestContext& context) {
    const GameSession game_session = games.get_game(context.session, context.get_id()).game_session;
    return describe_board(game_session.game.rules(), game_session.seat);
  });
  middleware.get(game + "/pgn", [&](RequestContext& context) {
    context.response.set_content(
        write_pgn(games.get_game(context.session, context.get_id()), catalogue),
        "application/x-chess-pgn");
    context.response.set_header(
        "Content-Disposition",
        "attachment; filename=game-" + std::to_string(context.get_id()) + ".pgn");
    return Json();
  });
}

}  // namespace web
