// The contents of a picture. diagram.hpp renders it as text, and svg.hpp as SVG.
#pragma once

#include <anychess/pictures/board_lines.hpp>
#include <anychess/pictures/piece_names.hpp>
#include <anychess/position/holdings.hpp>
#include <anychess/rules/colour.hpp>
#include <anychess/rules/variant.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct Figure {
  Square square = no_square;
  /// In upper case.
  char letter = '?';
  Colour colour = Colour::white;
  /// The owner's letter, which text shows unless the colour is white or black. If it is 0, the
  /// colour's initial is used.
  char owner = 0;
  /// For a promoted form, the letter of its base. Otherwise 0.
  char base_letter = 0;
  /// The argument of `piece_art`. If it is empty, `letter` is used.
  std::string icon{};
};

/// Equal pieces in a pocket. The figure's square is ignored.
struct PocketEntry {
  Figure figure{};
  unsigned count = 1;
};

struct Arrow {
  Square from = no_square;
  Square to = no_square;
};

/// Elements that are off the board are omitted.
struct Picture {
  Grid board;
  std::vector<Figure> figures{};
  std::vector<Square> highlights{};
  std::vector<Arrow> arrows{};
  /// Indexed by square, as returned by `power_map` and `distance_map`.
  std::vector<std::optional<unsigned>> heat{};
  std::vector<Square> walls{};
  /// Consecutive entries of one colour form a row.
  std::vector<PocketEntry> pockets{};
  /// Lines of text below the board, such as the counters.
  std::vector<std::string> captions{};
  /// If there are any, SVG draws these in place of the squares' shades.
  std::vector<Segment> lines{};

  std::optional<unsigned> get_heat(Square square) const {
    return square < heat.size() && board.contains(square) ? heat[square] : std::nullopt;
  }
};

/// A type with `rules()` and `piece_on(square)`: a `Position`, `Game` or `AnyGame`.
template <class T>
concept Drawable = requires(const T& scene, Square square) {
  scene.rules().board;
  scene.piece_on(square).kind();
};

namespace detail {

/// If `names` is empty, the figures have no icons, which text does not need.
Picture make_picture(const Drawable auto& scene, const std::vector<PieceName>& names) {
  const Rules& rules = scene.rules();
  Picture picture{rules.board};
  const auto make_figure = [&](Square square, Piece piece) {
    const PieceType& type = rules.pieces[piece.kind()];
    return Figure{square,
                  type.letter,
                  get_colour(rules, piece.owner()),
                  rules.players[piece.owner()].letter,
                  type.base_letter,
                  names.empty() ? "" : names[piece.kind()].icon};
  };
  for (Square square = 0; square < rules.board.size(); ++square)
    if (const Piece piece = scene.piece_on(square))
      picture.figures.push_back(make_figure(square, piece));
  if constexpr (requires { scene.get_grey_pieces(); })
    for (const Square square : scene.get_grey_pieces())
      std::ranges::lower_bound(picture.figures, square, {}, &Figure::square)->colour = Colour::grey;
  if constexpr (requires { scene.get_walls(); })
    for (const Square square : scene.get_walls()) picture.walls.push_back(square);
  for (Player player = 0; player < rules.players.size(); ++player) {
    for (Kind kind = 0; kind < rules.pieces.size(); ++kind) {
      const Piece piece(player, kind);
      unsigned count = 0;
      if constexpr (requires { scene.count_in_pocket(piece); })
        count = scene.count_in_pocket(piece);
      else if constexpr (requires { count_in_pocket(scene, piece); })
        count = count_in_pocket(scene, piece);
      if (count != 0) picture.pockets.push_back({make_figure(no_square, piece), count});
    }
  }
  if constexpr (requires { scene.list_counters(); }) picture.captions = scene.list_counters();
  else if constexpr (requires { list_counters(scene); }) picture.captions = list_counters(scene);
  return picture;
}

}  // namespace detail

Picture picture_of(const Drawable auto& scene) {
  Picture picture = detail::make_picture(scene, list_piece_names(scene.rules()));
  picture.lines = list_board_lines(scene.rules());
  return picture;
}

/// The distance of the hexagon at the axial `point` below the top one, in half cells.
constexpr int get_half_row(const Grid& board, const Vector& point) {
  return 3 * (board.extents()[0] / 2) - (2 * point[1] - point[0]);
}

namespace detail {

/// Calls `visit(point, text)` for each file's letter and rank's number, at a point just off the
/// board of hexagons.
template <class Visit>
void for_each_hex_label(const Grid& board, Visit visit) {
  for (int index = 0; index < board.extents()[0]; ++index) {
    visit(Vector{{index, board.get_rank_offset(index) - 1}},
          format_file(board, static_cast<unsigned>(index)));
    visit(Vector{{board.get_rank_offset(index) - 1, index}}, std::to_string(index + 1));
  }
}

/// The entries of `Picture::pockets`, in rows of one colour.
inline std::vector<std::vector<PocketEntry>> get_pocket_rows(const Picture& picture) {
  std::vector<std::vector<PocketEntry>> rows;
  for (const PocketEntry& entry : picture.pockets) {
    if (rows.empty() || rows.back().back().figure.colour != entry.figure.colour)
      rows.emplace_back();
    rows.back().push_back(entry);
  }
  return rows;
}

}  // namespace detail

/// The two-dimensional slices of `board`, arranged in rows and identified by their first squares. A
/// row has at most `max_column_count` levels, and each cube starts a new row.
inline std::vector<std::vector<Square>> get_slice_rows(const Grid& board,
                                                       unsigned max_column_count) {
  const unsigned level_count = board.extent(2);
  const unsigned rows_per_cube = (level_count - 1) / std::max(max_column_count, 1U) + 1;
  const unsigned column_count = (level_count - 1) / rows_per_cube + 1;
  const unsigned slice_size = board.extent(0) * board.extent(1);
  std::vector<std::vector<Square>> rows;
  for (Square corner = 0; corner < board.size(); corner += slice_size) {
    if (corner / slice_size % level_count % column_count == 0) rows.emplace_back();
    rows.back().push_back(corner);
  }
  return rows;
}

/// The suffix of the square names in a slice, such as ":2:7". It is empty in two dimensions.
inline std::string format_slice_name(const Grid& board, Square corner) {
  return square_name(board, corner).substr(2);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
