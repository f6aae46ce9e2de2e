// Pieces and hooks that no built-in variant has.
#include <anychess/variants/chess.hpp>

#include "support/laws.hpp"

using namespace anychess;
using testing::Symmetry;

namespace {

constexpr Rules asymmetric_pieces{
    .board = grid(7, 9),
    .pieces =
        {king,
         {'A', ride(exactly(1, 2)) + ride(exactly(-1, 0)).range(2) + leap(exactly(3, -1)).lame()},
         {'B', betza("nNNfR2")},
         {'C', betza("RDDW")},
         {'D', ride(gaps(1, 2)).hop().range(3) + leap(axes(1)).move_only()},
         {'E', ride(axes(2)).from(ranks(1, 4)) + ride(axes(1)).from(ranks(5, 9)).to(files(2, 6))},
         PieceType{'S', betza("fWfFibN")}.promotes_in(ranks(8, 9) | file(1)).promotes_to("AE")},
    .start = "abckcde/1sssss1/7/7/7/7/7/1SSSSS1/EDCKCBA w"};

constexpr Rules different_kings{
    .board = grid(7, 7),
    .pieces = {{'K', betza("KN"), Role::royal},
               {'T', betza("Q2gQ"), Role::royal},
               rook,
               bishop,
               {'C', betza("mRcpR")},
               pawn.moving(betza("fWfF") + leap(exactly(0, 2)).double_step()).promotes_to("RC")},
    .castling = Castling::two_steps,
    .start = "r2t2r/ppppppp/7/7/7/PPPPPPP/R2K2R w KQkq"};

constexpr Rules no_kings{.board = grid(5, 6),
                         .pieces = {knight, pawn.promotes_to("N"), {'M', betza("fmR"), Role::pawn}},
                         .no_moves = NoMoves::eliminated,
                         .start = "nmnmn/ppppp/5/5/PPPPP/NMNMN w"};

constexpr Rules small_four{.board = grid(8, 8).without_corners(1),
                           .players = {{'r', north}, {'b', east}, {'y', south}, {'g', west}},
                           .no_moves = NoMoves::eliminated,
                           .start =
                               "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-3,yK,yR,3/3,yP,yP,3/8/"
                               "bR,bP,4,gP,gK/bK,bP,4,gP,gR/8/3,rP,rP,3/3,rR,rK,3"};

/// Each player has one knight to drop.
struct KnightDrops {
  std::array<std::uint8_t, 4> used{};

  void on(event::Generate auto e) const {
    if (used[e.player] == 0) e.drop(Chess::kind('N'));
  }
  void on(event::Moved auto e) {
    if (e.move.type() == MoveType::drop) used[e.mover] = 1;
  }
  void on(event::WriteFen auto e) const {
    std::string pocket;
    for (const std::uint8_t flag : used) pocket += flag == 0 ? 'N' : '.';
    e.write_pocket(pocket);
  }
  void on(event::ReadFen auto e) {
    const std::string pocket = e.take_pocket();
    for (std::size_t player = 0; player < pocket.size() && player < used.size(); ++player)
      used[player] = pocket[player] == 'N' ? 0 : 1;
  }
};

/// A capture also removes the adjacent pieces, kings included.
struct Explosion {
  void on(event::Captured auto e) const {
    for (const Square square : e.around(e.move.to())) e.remove(square);
  }
};

inline constexpr Rules check_only_rules{
    .pieces = {king, {'L', leap(axes(1)) + ride(exactly(0, 1)).check_only()}},
    .start = "4k3/8/4l3/8/8/8/8/K2L4 w - - 0 1"};

}  // namespace

TEST_CASE("Custom pieces satisfy the laws") {
  check_variant_laws<Variant<asymmetric_pieces>>(Symmetry::rotation);
  check_variant_laws<Variant<different_kings>>(Symmetry::none);
  check_variant_laws<Variant<no_kings>>();
}

TEST_CASE("Custom hooks satisfy the laws") {
  check_variant_laws<Variant<different_kings, KnightDrops, Explosion>>(Symmetry::none);
  check_variant_laws<Variant<small_four, KnightDrops, Explosion>>(Symmetry::rotation);
}

TEST_CASE("The check test sees a blocker of a movement that only checks") {
  const auto position = start_position<Variant<check_only_rules>>();
  const auto gives_check = position.check_test();
  for (const Move move : position.legal_moves()) CHECK_FALSE(gives_check(move));
}
