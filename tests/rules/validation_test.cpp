// Each message for invalid rules. compile_errors.cpp tests that the compiler reports these
// messages.
#include <anychess/pieces/betza.hpp>
#include <anychess/rules/variant.hpp>

#include "support/catch.hpp"

using namespace anychess;

namespace {

constexpr Rules valid_rules{.board = grid(5, 5), .start = "rnbqk/ppppp/5/PPPPP/RNBQK w"};

void check_error(const Rules& rules, std::string_view expected) {
  const std::string error(detail::validate_rules(rules).view());
  INFO(error << " should contain " << expected);
  CHECK(error.find(expected) != std::string::npos);
}

template <class T>
void check_field(T Rules::* field, const std::type_identity_t<T>& value,
                 std::string_view expected) {
  Rules rules = valid_rules;
  rules.*field = value;
  check_error(rules, expected);
}

/// `piece` replaces the pawn if it has its letter, and is otherwise added.
void check_piece(const PieceType& piece, std::string_view expected) {
  Rules rules = valid_rules;
  if (piece.letter == 'P') rules.pieces[rules.kind_of('P')] = piece;
  else rules.pieces.push_back(piece);
  check_error(rules, expected);
}

void check_moves(const MoveSet& moves, std::string_view expected) {
  check_piece({'U', moves}, expected);
}

}  // namespace

TEST_CASE("Invalid boards and players are named") {
  CHECK(detail::validate_rules(valid_rules).empty());
  check_field(&Rules::board, grid(65, 64), "needs 1 to 4,096 squares");
  check_field(&Rules::board, grid(5, 5).wrapping(2), "can wrap only an axis that it has");
  check_field(&Rules::board, grid(5, 5).without(rank(6)), "a region given to without()");
  check_field(&Rules::players, {{'w', north}}, "needs two to four players");
  check_field(&Rules::players, {{'w', north}, {'B', south}},
              "Player 'B' needs a lower-case letter");
  check_field(&Rules::players, {{'w', north}, {'w', south}},
              "Player 'w' is in Rules::players twice");
  check_field(&Rules::players, {{'w', north, 2}, {'b', south, 2}}, "All players are on team 2");
}

TEST_CASE("Invalid movements are named") {
  const Movement slide = ride(axes(1));
  check_moves(slide + slide.lame().hop(), "Piece 'U', movement 2 has two of lame(), hop()");
  check_moves(slide.move_only().capture_only(), "has move_only() together with capture_only()");
  check_moves(slide.range(0), "has range(0)");
  check_moves(betza("pN"), "is a leap that hops");
  check_moves(leap(exactly(0, 2)).double_step(), "needs Role::pawn");
  check_piece(pawn.moving(leap(exactly(0, 4)).double_step()), "must be a straight leap of two");
  check_moves(slide.from(rank(6)), "its from() region has ranks(6, 6)");
  check_moves(slide.to(ranks(4, 2)), "its to() region has ranks(4, 2)");
  check_moves(slide.to(file(0)), "files(0, 0), which is empty on this board or uses the number 0");
  check_moves(slide.to(rank(1) & rank(2)), "has no square of the board");
  check_moves(slide + leap(gaps(1, 6)), "movement 2 has no vector that fits");
  check_moves(leap(axes(1)).from(rank(1)).to(rank(5)), "can never be made from a square");
  check_moves(ride(axes(3)), "Piece 'U' can never move");
  check_moves(slide.check_only(), "Piece 'U' can never move");
  check_moves(betza("WaK"), "has the Betza term aK");
  check_moves(betza("WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"), "has more than 16 movements");
  check_moves(betza("ceF"), "has the Betza modifier e, which needs Role::pawn");
  check_piece(pawn.moving(betza("fcWfceFifmnD")),
              "movement 1 captures without the Betza modifier e");
  check_moves(slide.first_move_only(),
              "'U' has a first_move_only() movement, but is not in Rules::start");

  Region many_ranges = file(1);
  for (unsigned count = 0; count < 16; ++count)
    many_ranges = many_ranges | (count % 2 == 0 ? rank(1) : file(2));
  check_moves(slide.from(many_ranges), "its from() region has more than 16 ranges");
  const Region five_ranges = file(1) | file(2) | file(3) | file(4) | file(5);
  check_piece(PieceType{'U', slide.to(five_ranges)}.confined_to(rank(1) | rank(2) | rank(3)),
              "more than 16 ranges together");
}

TEST_CASE("Invalid pieces and promotions are named") {
  check_field(&Rules::pieces, {}, "needs 1 to 30 kinds");
  check_piece(knight.named('n'), "Piece 'n' needs a capital");
  check_piece(knight.named('R'), "Piece 'R' is in Rules::pieces twice");
  check_piece(knight.named('U').confined_to(ranks(4, 2)), "its zone has ranks(4, 2)");
  check_piece(pawn.promotes_in(rank(6)), "Piece 'P': its promotion zone has ranks(6, 6)");
  check_piece(pawn.double_step_from(1), "movement 2 can never be made");
  check_piece(pawn.without_double_step().double_step_from(3),
              "double_step_from needs a piece with a double step");
  check_piece(pawn.with(&PieceType::moves, betza("W")), "could reach rank 1");
  check_piece(queen.named('U').limited_to(0), "limited_to needs a count of at least 1");
  check_piece(king.named('U').promoted_from('P'), "is a promoted form, and so cannot be royal");
  check_field(&Rules::pseudo_royalty, {"K"}, "pieces has a piece with Role::royal");
  check_field(&Rules::pseudo_royalty, {"Q", 0}, "max_count is 0");
  check_piece(pawn.promotes_to(""), "promotes_to needs at least one letter");
  check_piece(knight.named('U').promotes_to("Q"), "has promotions but no promotion zone");
  check_piece(king.named('U').promotes_in(last_rank), "is royal, and so cannot promote");
  check_piece(pawn.promotes_in(rank(1)), "has a promotion zone outside its zone");
  check_piece(pawn.promotes_to("QX"), "promotes to 'X', which is not in");
  check_piece(pawn.promotes_to("K"), "promotes to 'K', which is royal");
  check_piece(pawn.promotes_to("P"), "which is the piece itself");
  check_piece(pawn.promotes_to("QQ"), "promotes to 'Q' twice");
  check_piece(knight.named('U').confined_to(ranks(1, 3)),
              "promotes to 'U' on a square where that piece cannot stand");
  check_field(&Rules::pieces, {king, pawn}, "nothing to promote to");
}

TEST_CASE("Invalid starts are named") {
  check_field(&Rules::start, "", "Rules::start is empty");
  check_field(&Rules::start, "rnbqk/pppp/5/PPPPP/RNBQK w", "row pppp (number 2 from the top)");
  check_field(&Rules::start, "rnbqk/ppppp/5/PPPPP/RNBZK w", "'Z'");
  check_field(&Rules::start, "rnbqk/ppppp/5/PPPPP/PNBQK w", "piece 'P' is on rank 1");
  check_field(&Rules::start, "Pnbqk/ppppp/5/PPPPP/RNBQK w", "piece 'P' is in its promotion zone");
  check_field(&Rules::start, "rnbqk/ppppp/5/PPPPP/RNBKK w",
              "row RNBKK (number 5 from the top): piece 'K' is its player's second");
  check_piece(pawn.confined_to(ranks(3, 5)).without_double_step(), "piece 'P' is outside its zone");
}

TEST_CASE("Invalid castling and end rules are named") {
  check_field(&Rules::castling, Castling::none.with_king('Q'), "but no steps");
  check_field(&Rules::castling, Castling::two_steps.with_king('X'), "with_king('X') needs a piece");
  check_field(&Rules::castling, Castling::steps(5), "room for the king's steps");
  check_field(&Rules::castling, Castling::two_steps.also_from(file(6)),
              "also_from() region has files(6, 6)");
  check_field(&Rules::castling, Castling::two_steps.also_from(rank(3)),
              "adds no square of a back rank");
  check_error(
      {.board = grid(11, 5), .castling = Castling::chess960, .start = "r4k5/11/11/11/R4K5 w"},
      "up to ten files");
  check_field(&Rules::end_rules, {.repetition_count = 1}, "must be 0 or at least 2");
  check_field(&Rules::end_rules, {.move_count = 80}, "automatic_move_count is below move_count");
  check_field(&Rules::end_rules, {.repetition_count = 6}, "automatic_repetition_count is below");
  check_field(&Rules::end_rules, {0, 0, 10}, "max_counted_checks needs a move count");
  check_field(
      &Rules::end_rules,
      {.repetition_count = 0, .automatic_repetition_count = 0, .perpetual_check_loses = true},
      "need a repetition count");
  check_error({.board = grid(3),
               .pieces = {rook},
               .start = "R1r w",
               .end_rules = {.perpetual_check_loses = true}},
              "need a royal piece");
}
