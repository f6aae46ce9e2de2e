// Moves and checks that hooks add.
#include <anychess/game/game.hpp>
#include <anychess/records/pgn.hpp>
#include <anychess/testing/check_perft.hpp>
#include <anychess/variants/amazon.hpp>
#include <fstream>

#include "support/data_paths.hpp"
#include "support/hooks.hpp"
#include "support/laws.hpp"

using namespace anychess;
using custom_hooks::Extended;
using custom_hooks::TwoGenerators;

namespace {

constexpr Rules hook_amazon_rules = [] {
  Rules rules = amazon_rules;
  rules.pieces[1].moves = queen.moves;
  return rules;
}();

/// A pawn may also add a copy of itself on the square ahead. A ninth pawn wins.
struct Clones {
  void on(event::Generate auto e) const {
    for (const Square from : e.position.pieces_of(e.player, Chess::kind('P')))
      for (const Square to :
           e.get_quiet_moves(e.position.piece_on(from), from, e.position.occupied()))
        e.add(from, to);
  }
  void on(const event::Apply auto& e) const { e.put(e.move.to(), e.piece); }
  void on(event::Judge auto& e) const {
    if (e.position.pieces_of(e.mover, Chess::kind('P')).size() > 8) e.win(e.mover);
  }
};

template <class V>
std::string get_fen_after(std::string_view fen, std::string_view move) {
  Game<V> game = require_value(Game<V>::from_fen(fen));
  require_value(game.play(move));
  return game.fen();
}

template <class V>
std::string get_san(std::string_view fen, std::string_view uci) {
  const Position<V> position = require_value(read_fen<V>(fen));
  return to_san(position, require_value(read_uci(position, uci)));
}

}  // namespace

TEST_CASE("An amazon made by a hook has the perft counts of a real one") {
  std::ifstream file(get_data_path("perft/amazon.epd"));
  CHECK(testing::check_perft<Variant<hook_amazon_rules, custom_hooks::KnightMoves>>(
      file, {.max_count = 3000}));
}

TEST_CASE("An added move goes only to the hook that added it") {
  constexpr std::string_view fen = "4k3/8/8/8/8/8/Q7/3RK2R w K - 0 1";
  CHECK(get_fen_after<TwoGenerators>(fen, "a2c3") == "4k3/8/8/8/8/2Q5/8/3RK2R b K - 1 1");
  CHECK(get_fen_after<TwoGenerators>(fen, "d1e1") == "4k3/8/8/8/8/8/Q7/3KR2R b - - 1 1");
}

TEST_CASE("An added capture gives check") {
  constexpr std::string_view fen = "4k3/8/8/3Q4/8/8/8/4K3 w - - 0 1";
  CHECK(get_san<TwoGenerators>(fen, "d5c7") == "Qc7+");
  const auto position = require_value(read_fen<TwoGenerators>("4k3/8/8/3Q4/8/8/8/4K3 b - - 0 1"));
  CHECK_FALSE(position.in_check());
  CHECK_FALSE(read_uci(position, "e8e7"));
  CHECK(read_uci(position, "e8f8"));
}

TEST_CASE("An added move gives check wherever its handler removes the king") {
  using Remote = Variant<chess_rules, custom_hooks::RemoteCaptures>;
  CHECK(require_value(read_fen<Remote>("4k3/8/8/8/8/8/8/N3K3 b")).in_check());
  CHECK_FALSE(require_value(read_fen<Remote>("3k4/8/8/8/8/8/8/N3K3 b")).in_check());
  CHECK_FALSE(read_uci(require_value(read_fen<Remote>("3k4/8/8/8/8/8/8/N3K3 b")), "d8e8"));
}

TEST_CASE("An Attack handler adds and vetoes checks") {
  CHECK(get_san<Extended>("4k3/8/3P4/8/8/8/8/4K3 w", "d6d7") == "d7");
  CHECK(get_san<Extended>("4k3/8/8/3N4/8/8/8/4K3 w", "d5e7") == "Ne7+");
  CHECK_FALSE(read_uci(require_value(read_fen<Extended>("4k3/3P4/8/8/8/8/8/4K3 w")), "d7e8q"));
}

TEST_CASE("An added move may carry a third square or a kind") {
  constexpr std::string_view fen = "4k3/8/8/2r1n3/3B4/8/8/1N5K w - - 5 9";
  CHECK(get_san<Extended>(fen, "d4d5,d5c5") == "Bxd5,c5");
  CHECK(get_fen_after<Extended>(fen, "Bxd5,e5") == "4k3/8/8/2rB4/8/8/8/1N5K b - - 0 9");
  CHECK(get_san<Extended>(fen, "b1b1r") == "Nb1=R");
  CHECK(get_fen_after<Extended>(fen, "Nb1=B") == "4k3/8/8/2r1n3/3B4/8/8/1B5K b - - 6 9");
}

TEST_CASE("An added move with the squares of another is ambiguous") {
  const auto position = start_position<Variant<chess_rules, Clones>>();
  CHECK(read_uci(position, "e2e3").error().cause == Cause::ambiguous);
  CHECK(read_san(position, "e3").error().cause == Cause::ambiguous);
  CHECK(position.count_legal_moves() == 20 + 16);
}

TEST_CASE("A handler may take its event by reference") {
  auto position = start_position<Variant<chess_rules, Clones>>();
  require_value(position.play(Move(Chess::square("e2"), Chess::square("e3"), MoveType::special)));
  CHECK(position.outcome().status == Status::variant_win);
}

TEST_CASE("Added moves and checks satisfy the laws") {
  check_variant_laws<TwoGenerators>();
  check_variant_laws<Extended>();
}

TEST_CASE("A derived variant does not inherit a built-in variant's name") {
  struct Derived : Chess {};
  CHECK(Game<Derived>().variant_name().empty());
  Pgn pgn = Pgn::of<Derived>();
  CHECK(require_value(pgn.write(require_value(pgn.record(Game<Derived>()))))
            .find("[Variant \"Unnamed\"]") != std::string::npos);
}
