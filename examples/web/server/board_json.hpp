// Serializes a board's layout, as one player sees it.
#pragma once

#include <anychess/pictures/picture.hpp>

#include <string>
#include <vector>

#include "sqlite.hpp"

namespace web {

/// One 2D slice in the player's orientation, from the top left. A masked square is null.
inline Json describe_slice(const anychess::Grid& board, anychess::Orientation orientation,
                           anychess::Square corner) {
  using namespace anychess;
  const Vector size = board.get_relative_extents(orientation);
  const unsigned index = corner / (board.extent(0) * board.extent(1));
  Json slice{{"name", format_slice_name(board, corner)},
             {"level", index % board.extent(2)},
             {"cube", index / board.extent(2)}};
  for (Square square = corner; square < corner + board.extent(0) * board.extent(1); ++square) {
    const Vector relative = board.to_relative_coordinates(orientation, square);
    const auto column = static_cast<std::size_t>(relative[0]);
    const auto row = static_cast<std::size_t>(size[1] - 1 - relative[1]);
    const Vector point = board.point(square);
    slice[is_sideways(orientation) ? "rows" : "columns"][is_sideways(orientation) ? row : column] =
        format_file(static_cast<unsigned>(point[0]));
    slice[is_sideways(orientation) ? "columns" : "rows"][is_sideways(orientation) ? column : row] =
        std::to_string(point[1] + 1);
    slice["squares"][row][column] =
        board.contains(square)
            ? Json{{"name", square_name(board, square)}, {"shade", get_shade(board, square)}}
            : Json();
  }
  return slice;
}

/// Each row is half a cell high, so every other entry is null.
inline Json describe_hexagons(const anychess::Grid& board, anychess::Orientation orientation) {
  using namespace anychess;
  const std::size_t row_count = 2 * std::size_t{board.extent(1)} - 1;
  Json slice{{"name", ""},
             {"level", 0},
             {"cube", 0},
             {"hexagonal", true},
             {"rows", std::vector<std::string>(row_count)},
             {"columns", std::vector<std::string>(board.extent(0))},
             {"squares", std::vector(row_count, std::vector<Json>(board.extent(0)))}};
  for (Square square = 0; square < board.size(); ++square) {
    if (!board.contains(square)) continue;
    Vector point = board.to_relative_coordinates(orientation, square);
    point[1] += board.get_rank_offset(point[0]);
    slice["squares"][static_cast<std::size_t>(get_half_row(board, point))][static_cast<std::size_t>(
        point[0])] = {{"name", square_name(board, square)}, {"shade", get_shade(board, square)}};
  }
  return slice;
}

inline Json describe_board(const anychess::Rules& rules, anychess::Player seat) {
  const anychess::Orientation orientation = rules.players[seat].facing;
  if (rules.board.is_hexagonal()) return Json::array({describe_hexagons(rules.board, orientation)});
  Json slices = Json::array();
  for (const auto& row : get_slice_rows(rules.board, anychess::max_squares))
    for (const anychess::Square corner : row)
      slices.push_back(describe_slice(rules.board, orientation, corner));
  for (const anychess::Segment& line : list_board_lines(rules))
    slices[0]["lines"].push_back(
        Json::array({square_name(rules.board, line.from), square_name(rules.board, line.to)}));
  return slices;
}

}  // namespace web
