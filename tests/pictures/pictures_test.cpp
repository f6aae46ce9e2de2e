#include <anychess/pictures/diagram.hpp>
#include <anychess/pictures/svg.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

std::size_t count_occurrences(const std::string& text, std::string_view part) {
  return split(text, part).size() - 1;
}

}  // namespace

TEST_CASE("Diagrams show ranks, files and slices") {
  CHECK(diagram(make_game("gardner")) ==
        "5 r n b q k\n4 p p p p p\n3 . . . . .\n2 P P P P P\n1 R N B Q K\n  a b c d e\n");
  CHECK(split(diagram(make_game("four")), "\n")[0] == "14          yR yN yB yQ yK yB yN yR");
  CHECK(split(diagram(make_game("raumschach")), "\n")[5].starts_with(
      "1 R N K N R    1 B U Q B U    1 . . . . ."));
  CHECK(split(diagram(Picture{hypercube(4, 2)}), "\n")[5] == "  :1:2      :2:2");
}

TEST_CASE("A diagram names three players by their own letters") {
  struct Scene {
    static Rules rules() { return {.board = grid(3, 1), .players = {{'a'}, {'m'}, {'z'}}}; }
    static Piece piece_on(Square square) { return {square, 0}; }
  };
  CHECK(diagram(Scene()) == "1 aK mK zK\n   a  b  c\n");
}

TEST_CASE("Diagrams show marks, and omit those that are off the board") {
  const Picture picture{.board = grid(3, 2).without(file(3) & rank(2)),
                        .figures = {{0, 'N', Colour::black}, {99, 'K'}},
                        .highlights = {0, 4, 5, 99},
                        .arrows = {{0, 4}, {0, 5}},
                        .heat = {0, 1, std::nullopt, 3, 4, 5, 6}};
  CHECK(diagram(picture) == "2 3 [4]\n1[n] 1  .\n  a  b  c\na1 -> b2\n");
  const std::string svg = to_svg(picture);
  CHECK(count_occurrences(svg, "<use ") == 1);
  CHECK(count_occurrences(svg, "h92v92") == 2);
  CHECK(count_occurrences(svg, "rotate(315.0)") == 1);
  CHECK(count_occurrences(svg, "rgb(") == 4);
}

TEST_CASE("An SVG of any variant has each square and piece, and has no external reference") {
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    INFO(variant.name());
    const AnyGame game = variant.start();
    std::size_t squares = 0;
    std::size_t pieces = 0;
    for (Square square = 0; square < game.rules().board.size(); ++square) {
      squares += game.rules().board.contains(square);
      pieces += static_cast<bool>(game.piece_on(square));
    }
    pieces += picture_of(game).pockets.size();
    const std::string svg = to_svg(game);
    CHECK(count_occurrences(svg, game.rules().board.is_hexagonal() ? "h64l32" : "h100v100") ==
          squares);
    CHECK(count_occurrences(svg, "href=\"#") == pieces);
    CHECK(count_occurrences(svg, "href") == pieces);
    CHECK(count_occurrences(svg, "<g") == count_occurrences(svg, "</g>"));
  }
  for (const char* const colour : {"Red", "Blue", "Yellow", "Green"})
    CHECK(count_occurrences(to_svg(make_game("four")), "#anychess-" + std::string(colour)) == 16);
}

TEST_CASE("A figure's letter cannot become markup") {
  for (const char letter : {'<', '&', '"'})
    CHECK(to_svg(Picture{grid(1, 1), {{0, letter}}}) == to_svg(Picture{grid(1, 1), {{0, '?'}}}));
}
