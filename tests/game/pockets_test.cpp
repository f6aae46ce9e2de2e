// Pieces that a caller adds to a pocket, as a bughouse server does.
#include <anychess/pictures/diagram.hpp>
#include <anychess/records/saved_game.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

TEST_CASE("An addition to a pocket keeps the history, is saved, and can be undone") {
  AnyGame game = make_game("crazyhouse", "", "e2e4 e7e5");
  const std::string fen_before = game.fen();
  const Piece white_knight(white, game.rules().kind_of('N'));
  REQUIRE(game.add_to_pocket(white_knight));
  CHECK(game.count_in_pocket(white_knight) == 1);
  CHECK(game.key() == make_game("crazyhouse", game.fen()).key());
  require_value(game.play("N@f5"));
  CHECK(game.history().size() == 4);

  const auto loaded =
      require_value(load_game(require_value(save_game(game)), get_builtin_catalogue()));
  CHECK(loaded.game.fen() == game.fen());
  CHECK(std::ranges::equal(loaded.game.history(), game.history()));

  require_value(game.undo());
  CHECK(require_value(game.undo()).action == Action::add_to_pocket);
  CHECK(game.fen() == fen_before);
}

TEST_CASE("A rejected addition to a pocket changes nothing") {
  AnyGame crazyhouse = make_game("crazyhouse");
  CHECK(get_error_code(crazyhouse.add_to_pocket({white, crazyhouse.rules().kind_of('K')})) ==
        "piece");
  CHECK(crazyhouse.history().empty());
  AnyGame chess = make_game("chess");
  CHECK(get_error_code(chess.add_to_pocket({white, chess.rules().kind_of('N')})) == "unsupported");
}

TEST_CASE("A captured piece is passed on without its promotion") {
  const AnyGame game = make_game("crazyhouse", "4k3/8/8/8/8/8/3q~4/4K3[] w - - 0 1");
  CHECK(game.get_pocket_piece(require_value(game.read_uci("e1d2"))) ==
        Piece(black, game.rules().kind_of('P')));
}

TEST_CASE("A picture has the pockets, the walls and the counters") {
  const Picture shogi = picture_of(make_game("shogi", "4k4/9/9/9/9/9/9/9/4K4[PPb] w - - 0 1"));
  REQUIRE(shogi.pockets.size() == 2);
  CHECK((shogi.pockets[0].figure.letter == 'P' && shogi.pockets[0].count == 2));
  CHECK(picture_of(make_game("duck", "", "e2e4,e4a3")).walls == std::vector<Square>{16});
  CHECK(
      diagram(make_game("makruk", "3k4/8/8/8/8/8/8/R2K4 w - 32 10 1")).contains("Count: 5 of 16"));
}
