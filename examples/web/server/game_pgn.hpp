// Exports a game as PGN.
#pragma once

#include <anychess/records/pgn.hpp>

#include <array>
#include <ctime>
#include <string>

#include "games.hpp"
#include "variant_json.hpp"

namespace web {

inline std::string write_pgn(const GameSnapshot& snapshot, const anychess::Catalogue& catalogue) {
  const GameSession& game_session = snapshot.game_session;
  anychess::Pgn pgn(catalogue);
  anychess::PgnGame record = value_or_throw(pgn.record(game_session.game), server_error);
  const auto began = snapshot.metadata["began"].get<std::time_t>();
  std::tm date{};
  std::array<char, 16> day{};
  std::strftime(day.data(), day.size(), "%Y.%m.%d", gmtime_r(&began, &date));
  record.set_tag("Date", day.data());
  record.set_tag("Event", "anychess-web");
  const Json& name = snapshot.metadata["name"];
  for (anychess::Player seat = 0; const Json& colour : describe_colours(game_session.game.rules()))
    record.set_tag(colour.get<std::string>(), seat++ != game_session.seat
                                                  ? "anychess (" + game_session.level + ')'
                                              : name.is_null() ? "Guest"
                                                               : name.get<std::string>());
  return value_or_throw(pgn.write(record), server_error);
}

}  // namespace web
