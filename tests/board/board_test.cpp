#include <rapidcheck.h>

#include <anychess/board/grid.hpp>
#include <anychess/board/square_name.hpp>
#include <anychess/board/square_set.hpp>
#include <set>

#include "support/catch.hpp"

using namespace anychess;

TEST_CASE("A mask removes squares from a grid") {
  constexpr Grid cross = grid(14, 14).without_corners(3);
  unsigned squares = 0;
  for (Square square = 0; square < cross.size(); ++square)
    squares += cross.contains(square) ? 1U : 0U;
  CHECK(squares == 160);
  CHECK(find_square(cross, "c3") == no_square);
  CHECK(find_square(cross, "d3") == 31);
}

TEST_CASE("Regions are relative to each player's orientation") {
  constexpr Grid board = grid(6, 4);
  constexpr Region corner = file(1) & rank(1);
  CHECK(board.is_in_region(find_square(board, "a1"), corner, north));
  CHECK(board.is_in_region(find_square(board, "a4"), corner, east));
  CHECK(board.is_in_region(find_square(board, "f4"), corner, south));
  CHECK(board.is_in_region(find_square(board, "f1"), corner, west));
  CHECK(board.is_in_region(find_square(board, "f2"), last_rank, east));
  CHECK_FALSE(board.is_in_region(find_square(board, "a2"), corner | last_rank, north));
}

TEST_CASE("Squares have names in any dimension and width") {
  CHECK(square_name(grid(8, 8, 8, 8), 4 + 3 * 8 + 1 * 64 + 6 * 512) == "e4:2:7");
  CHECK(square_name(grid(30, 12), 27 + 11 * 30) == "ab12");
  for (const Grid& board : {grid(30, 12), grid(3, 4, 5, 6), grid(9)})
    for (Square square = 0; square < board.size(); ++square)
      REQUIRE(find_square(board, square_name(board, square)) == square);
  for (const char* name : {"", "a", "i1", "a0", "a9", "a1:1", "a1 ", "a99999999999"})
    CHECK(find_square(grid(8, 8), name) == no_square);
}

namespace {

template <unsigned Size>
void check_square_set() {
  using Model = std::set<Square>;
  const auto generate_set = [] {
    const auto model =
        *rc::gen::container<std::vector<Square>>(rc::gen::resize(100, rc::gen::inRange(0U, Size)));
    SquareSet<Size> set;
    for (const Square square : model) set |= SquareSet<Size>::of(square);
    return std::pair(Model(model.begin(), model.end()), set);
  };
  const auto collect_squares = [](const SquareSet<Size>& set) {
    Model squares;
    (set & SquareSet<Size>::all()).for_each([&](Square square) { squares.insert(square); });
    return squares;
  };
  const auto [a, left] = generate_set();
  const auto [b, right] = generate_set();
  Model intersection;
  Model set_difference;
  Model shifted_up;
  Model shifted_down;
  for (const Square square : a) {
    (b.contains(square) ? intersection : set_difference).insert(square);
    if (square + 9 < Size) shifted_up.insert(square + 9);
    if (square >= 70) shifted_down.insert(square - 70);
  }
  RC_ASSERT(Model(left.begin(), left.end()) == a);
  RC_ASSERT(left.size() == a.size());
  RC_ASSERT(left.has_multiple() == (a.size() > 1));
  RC_ASSERT(left.any() == !a.empty());
  RC_ASSERT(collect_squares(left & right) == intersection);
  RC_ASSERT(collect_squares(left - right) == set_difference);
  RC_ASSERT(collect_squares(left.shifted(std::integral_constant<int, 9>())) == shifted_up);
  RC_ASSERT(collect_squares(left.shifted(std::integral_constant<int, -70>())) == shifted_down);
}

}  // namespace

TEST_CASE("Square sets of every size agree with std::set") {
  CHECK(rc::check(check_square_set<25>));
  CHECK(rc::check(check_square_set<64>));
  CHECK(rc::check(check_square_set<72>));
  CHECK(rc::check(check_square_set<196>));
  CHECK(rc::check(check_square_set<512>));
  CHECK(rc::check(check_square_set<700>));
  CHECK(rc::check(check_square_set<4096>));
}
