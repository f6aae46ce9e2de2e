// The marks that anychess show adds to its picture.
#pragma once

#include <anychess/analysis/routes.hpp>
#include <anychess/pictures/picture.hpp>

#include <stdexcept>

#include "commands.hpp"

namespace cli {

inline anychess::Square require_square(const anychess::Grid& board, const std::string& name) {
  const anychess::Square square = find_square(board, name);
  if (square == anychess::no_square)
    throw std::runtime_error("the board has no square '" + name + "'");
  return square;
}

/// The heat map of the piece on the selected square, on an otherwise empty board.
inline anychess::SquareValues compute_heat_map(const anychess::AnyGame& game, const Marks& marks) {
  const anychess::Rules& rules = game.rules();
  const std::string& name = marks.power.empty() ? marks.distance : marks.power;
  if (name.empty()) return {};
  const anychess::Square square = require_square(rules.board, name);
  const anychess::Piece piece = game.piece_on(square);
  if (!piece) throw std::runtime_error("there is no piece on " + name);
  const anychess::PieceType& type = rules.pieces[piece.kind()];
  const anychess::Orientation orientation = rules.players[piece.owner()].facing;
  const auto heat = marks.power.empty() ? distance_map(type, rules.board, square, orientation)
                                        : power_map(type, rules.board, orientation);
  if (!heat) throw std::runtime_error(std::string(heat.error().message));
  return *heat;
}

inline anychess::Picture make_picture(const anychess::AnyGame& game, const Marks& marks) {
  anychess::Picture picture = picture_of(game);
  for (const std::string& name : marks.highlights)
    picture.highlights.push_back(require_square(picture.board, name));
  for (const std::string& endpoints : marks.arrows) {
    const std::size_t dash = endpoints.find('-');
    if (dash == std::string::npos)
      throw std::runtime_error("an arrow is two squares such as e2-e4, not '" + endpoints + "'");
    picture.arrows.push_back({require_square(picture.board, endpoints.substr(0, dash)),
                              require_square(picture.board, endpoints.substr(dash + 1))});
  }
  picture.heat = compute_heat_map(game, marks);
  return picture;
}

}  // namespace cli
