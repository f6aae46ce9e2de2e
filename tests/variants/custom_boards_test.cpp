// Boards that no built-in variant has.
#include "support/laws.hpp"

using namespace anychess;
using testing::Symmetry;

namespace {

constexpr Rules tiny{.board = grid(3, 3), .pieces = {king, rook, knight}, .start = "2k/n2/KR1 w"};

constexpr Rules wide{.board = grid(26, 4),
                     .pieces = {king, queen, rook, {'Z', ride(gaps(1, 5))}, pawn},
                     .castling = Castling::steps(6),
                     .start = "r4z5qk6z5r/pppp18pppp/4PPPP18/R4Z5QK6Z5R w KQkq"};

constexpr Rules huge{
    .board = grid(16, 16).without(files(8, 9) & ranks(8, 9)),
    .pieces = {king,
               queen,
               rook,
               {'L', ride(gaps(2, 3))},
               {'C', betza("mBcpB")},
               pawn.moving(pawn.moves +
                           ride(exactly(0, 1)).range(5).move_only().first_move_only())},
    .castling = Castling::steps(1),
    .start =
        "r1l1c2qk2c1l1r/pppppppppppppppp/16/16/16/16/16/7**7/7**7/16/16/16/16/16/PPPPPPPPPPPPPPPP/"
        "R1L1C2QK2C1L1R w KQkq"};

constexpr Rules torus{
    .board = grid(6, 8).wrapping(0).wrapping(1),
    .pieces = {king,
               queen,
               {'N', ride(gaps(1, 2))},
               {'G', betza("gQ")},
               {'C', betza("mRcpR")},
               {'H', betza("nN")},
               pawn.moving(betza("fmFfcW") + leap(gaps(2, 2).forward()).double_step())},
    .start = "6/1qkg2/pppppp/6/6/PPPPPP/1QKG2/6 w"};

/// Its leaps are shorter than the board, so the fast path generates them across the wrapped edges.
constexpr Rules ring{
    .board = grid(5, 7).wrapping(0).wrapping(1),
    .pieces = {king, knight,
               pawn.moving(leap(exactly(0, 1)).move_only() + leap(exactly(1, 1)).capture_only())},
    .start = "5/1nk2/ppppp/5/PPPPP/1NK2/5 w"};
static_assert(detail::StaticRules<ring>::slow_path_kinds == 0);

constexpr Rules line{
    .board = grid(12), .pieces = {king, rook, {'D', betza("D")}}, .start = "KDR6rdk w"};

constexpr Rules slab{
    .board = grid(4, 6, 3).without(level(2) & files(2, 3) & ranks(3, 4)).wrapping(2),
    .pieces =
        {king, rook, {'H', leap(gaps(1, 2)).lame()}, {'G', ride(axes(3)).hop_just_over()}, pawn},
    .start = "4/4/4/4/4/4//rkhg/pppp/1**1/1**1/PPPP/RKHG//4/4/4/4/4/4 w"};

constexpr Rules three{
    .board = grid(9, 9).without_corners(2),
    .players = {{'r', north}, {'b', east}, {'g', west}},
    .castling = Castling::steps(1),
    .no_moves = NoMoves::eliminated,
    .start =
        "R-0,0,0-1,1,1-1,1,1-0,0,0-0-9/9/bR,bP,5,gP,gR/bN,bP,5,gP,gN/bK,bP,5,gP,gK/1,bP,5,gP,1/"
        "bR,bP,5,gP,gR/2,rP,rP,rP,rP,rP,2/2,rR,rN,rK,1,rR,2"};

constexpr Rules small_teams{
    .board = grid(6, 6),
    .players = {{'r', north, 1}, {'b', east, 2}, {'y', south, 1}, {'g', west, 2}},
    .no_moves = NoMoves::eliminated,
    .start = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,2/3,yP,2/bK,bP,4/4,gP,gK/2,rP,3/2,rK,3"};

constexpr Rules sideways{.board = grid(7, 6),
                         .players = {{'w', east}, {'b', west}},
                         .castling = Castling::chess960,
                         .no_moves = NoMoves::eliminated,
                         .start = "RP3pr/NP3pn/QP3pq/BP3pb/KP3pk/RP3pr w KQkq"};

}  // namespace

TEST_CASE("Custom 2D boards satisfy the laws") {
  check_variant_laws<Variant<tiny>>(Symmetry::rotation);
  check_variant_laws<Variant<wide>>();
  check_variant_laws<Variant<huge>>();
  check_variant_laws<Variant<line>>(Symmetry::rotation);
  check_variant_laws<Variant<sideways>>(Symmetry::none);
}

TEST_CASE("Custom wrapped boards satisfy the laws") {
  check_variant_laws<Variant<torus>>(Symmetry::none);
  check_variant_laws<Variant<slab>>();
  check_variant_laws<Variant<ring>>(Symmetry::none);
}

TEST_CASE("Custom games for three and four players satisfy the laws") {
  check_variant_laws<Variant<three>>(Symmetry::none);
  check_variant_laws<Variant<small_teams>>(Symmetry::rotation);
}
