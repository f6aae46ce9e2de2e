#include <anychess/notation/start.hpp>
#include <anychess/notation/uci.hpp>
#include <anychess/variants/chess.hpp>
#include <anychess/variants/knight.hpp>
#include <type_traits>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

static_assert(sizeof(Position<Chess>) <= 256 && sizeof(Position<KnightChess>) <= 256);
static_assert(std::is_trivially_copyable_v<Position<Chess>>);

namespace {

std::string format_squares(const Chess::Squares& squares) {
  std::string text;
  for (const Square square : squares)
    text.append(text.empty() ? "" : " ").append(Chess::square_name(square));
  return text;
}

}  // namespace

TEST_CASE("Attackers, checks and pins") {
  const auto position =
      require_value(read_fen<Chess>("4r1k1/8/8/b7/7q/3n4/3PRP2/r1N1K3 w - - 0 1"));
  CHECK(format_squares(position.checkers()) == "d3");
  CHECK(format_squares(position.pinned()) == "c1 d2 e2 f2");
  CHECK(format_squares(position.attackers_of(Chess::square("f2"))) == "e1 e2 d3 h4");
  CHECK(format_squares(position.attackers_of(Chess::square("f2"), black)) == "d3 h4");
  CHECK(format_squares(position.attacked_by(white) & Chess::squares(rank(3))) == "b3 c3 d3 e3 g3");
  CHECK(position.legal_captures().empty());
  CHECK(position.legal_moves().size() == 2);
  CHECK(position.pseudo_legal_moves().contains(Move(Chess::square("c1"), Chess::square("d3"))));
}

TEST_CASE("gives_check detects discovered checks and castling") {
  const auto position = require_value(read_fen<Chess>("5k2/8/8/8/8/8/1N6/B3K2R w K - 0 1"));
  CHECK(position.gives_check(require_value(read_uci(position, "e1g1"))));
  CHECK_FALSE(position.gives_check(require_value(read_uci(position, "b2c4"))));
  const auto battery = require_value(read_fen<Chess>("7k/8/8/8/8/8/1N6/B3K3 w - - 0 1"));
  CHECK(battery.gives_check(require_value(read_uci(battery, "b2c4"))));
}

TEST_CASE("A position can be built square by square") {
  Setup<Chess> setup;
  const auto put = [&](std::string_view name, Player owner, char letter) {
    return setup.board.put(Chess::square(name), Piece(owner, Chess::kind(letter)));
  };
  REQUIRE(put("e1", white, 'K'));
  CHECK(get_error_code(Position<Chess>::from_setup(setup)) == "kings");
  REQUIRE(put("e8", black, 'K'));
  REQUIRE(put("h1", white, 'Q'));
  REQUIRE(put("h1", white, 'R'));
  CHECK(get_error_code(put("z9", white, 'R')) == "board");
  CHECK(get_error_code(put("a1", white, 'X')) == "piece");
  CHECK(get_error_code(put("a1", 2, 'R')) == "piece");
  CHECK(get_error_code(put("a1", 4, 'R')) == "piece");
  setup.castling[white] = {Chess::square("a1"), Chess::square("h1")};
  setup.castling[black] = {4000, 70};
  setup.en_passant[black] = {4000, 3};
  CHECK(to_fen(require_value(Position<Chess>::from_setup(setup))) ==
        "4k3/8/8/8/8/8/8/4K2R w K - 0 1");

  REQUIRE(put("c8", white, 'P'));
  CHECK(Position<Chess>::from_setup(setup).error().offset == Chess::square("c8"));
  setup.turn = 7;
  CHECK(get_error_code(Position<Chess>::from_setup(setup)) == "side");
}

TEST_CASE("is_legal accepts exactly the listed moves among all bit patterns") {
  const auto position =
      require_value(read_fen<Chess>("r3k2r/1P6/8/3pP3/8/8/6P1/R3K2R w KQkq d6 0 1"));
  const MoveList<Chess> legal = position.legal_moves();
  std::size_t accepted_count = 0;
  for (std::uint32_t high = 0; high < 256; ++high)
    for (Square from = 0; from < 66; ++from)
      for (Square to = 0; to < 66; ++to)
        if (const Move move = Move::from_bits(Move(from, to).bits() | high << 24);
            position.is_legal(move))
          accepted_count += legal.contains(move) ? 1U : 1000U;
  CHECK(accepted_count == legal.size());
}

TEST_CASE("The move list capacity covers any number of queens and pawns") {
  Random random(9);
  std::size_t max_count = 0;
  for (unsigned round = 0; round < 3000; ++round) {
    Setup<Chess> setup = require_value(read_fen<Chess>("8/8/8/8/8/8/6pp/K5nk w")).setup();
    for (Square square = 1; square < 64; ++square) {
      if (setup.board.piece_on(square) || random.next_below(64) > round % 48) continue;
      REQUIRE(setup.board.put(square, Piece(white, Chess::kind(square / 8 == 6 ? 'P' : 'Q'))));
    }
    const auto position = require_value(Position<Chess>::from_setup(setup));
    max_count = std::max(max_count, position.count_legal_moves());
    REQUIRE(position.legal_moves().size() == position.count_legal_moves());
  }
  CHECK(max_count > 150);
  CHECK(max_count <= detail::StaticRules<chess_rules>::max_move_count);
}

TEST_CASE("An illegal move changes nothing") {
  auto position = start_position<Chess>();
  CHECK(get_error_code(position.play(Move(Chess::square("e2"), Chess::square("e5")))) == "illegal");
  CHECK(get_error_code(position.play(Move{})) == "illegal");
  CHECK(get_error_code(position.find_move(no_square, 0)) == "illegal");
  CHECK(position == start_position<Chess>());
}

TEST_CASE("Keys distinguish positions as the repetition rule does") {
  for (const StringList& row : read_table("inputs/key.tsv")) {
    INFO(row[0]);
    CHECK((make_game(row[1], row[2], row[3]).key() == make_game(row[1], row[2], row[4]).key()) ==
          (row[5] == "same"));
  }
}

// Expected keys are from a separate implementation of the description in docs/formats.md.
TEST_CASE("Keys are those of the documented format") {
  for (const StringList& row : read_table("keys.tsv")) {
    INFO(row[1]);
    CHECK(make_game(row[0], row[1]).key() == std::stoull(row[2], nullptr, 16));
  }
}
