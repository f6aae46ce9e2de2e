#include <anychess/core/random.hpp>
#include <anychess/engine/repertoire.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

int count_pieces(const AnyGame& game, Player player) {
  int count = 0;
  for (Square square = 0; square < game.rules().board.size(); ++square)
    count += game.piece_on(square) && game.piece_on(square).owner() == player ? 1 : 0;
  return count;
}

}  // namespace

TEST_CASE("The engine finds the shortest mates", "[long]") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 4});
  for (const std::string file : {"chess", "knight", "random/chess", "random/knight",
                                 "random/xiangqi", "random/atomic", "random/crazyhouse"}) {
    const std::string variant = split(file, "/").back();
    for (const std::string& line : read_lines("mates/" + file + ".epd")) {
      INFO(line);
      const StringList fields = split(line, " ;");
      AnyGame game = make_game(variant, fields[0]);
      engine.clear();
      const Line best = require_value(engine.search(game, {.nodes = 400'000})).lines.at(0);
      CHECK(best.plies_to_win() == 2 * std::stoi(fields[1].substr(3)) - 1);
      CHECK((fields[2] + ' ').find(' ' + game.to_uci(best.moves[0]) + ' ') != std::string::npos);
      for (const Move move : best.moves) require_value(game.play(move));
      CHECK(game.outcome().winners.size() == 1);
    }
  }
}

TEST_CASE("The quiescence search is bounded where every capture is an even trade") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 1});
  const AnyGame game = make_game("chess", "qqqq2rk/qqqqp1pp/qqqq4/6N1/8/QQQQ4/QQQQ2PP/QQQQ3K w");
  CHECK(require_value(engine.search(game, {.depth = 1, .lines = 5})).nodes < 50'000);
  CHECK(require_value(engine.search(game, {.nodes = 200})).lines.at(0).plies_to_win() == 1);
}

TEST_CASE("A quiet mate in three is found among many longer mates") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 1});
  const AnyGame game = make_game("knight", "q7/8/1n2k2p/4Np2/1B1n4/4K2P/6P1/3r2p1/1R6 b - - 0 32");
  CHECK(require_value(engine.search(game, {.nodes = 100'000})).lines.at(0).plies_to_win() == 5);
}

TEST_CASE("The engine beats random play in every variant", "[long]") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 1});
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    INFO(variant.name());
    Random random(1);
    AnyGame game = variant.start();
    // In three or more dimensions a king has too many flight squares for a short mate.
    const bool is_flat = game.rules().board.dimensions() == 2;
    while (!game.outcome().over() && game.history().size() < (is_flat ? 2000U : 80U)) {
      require_value(game.play(
          game.turn() == 0 ? require_value(engine.search(game, {.nodes = 3000})).move().value()
                           : random.choose_order_independent(game.legal_moves())));
    }
    if (is_flat || game.outcome().over()) CHECK(game.outcome().winners.contains(0));
    else CHECK(count_pieces(game, 0) > count_pieces(game, 1));
  }
}

TEST_CASE("Each level beats the next lower level", "[long]") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 1});
  const StringList openings = read_lines("openings/knight.epd");
  for (const auto& levels :
       {std::array{Level::medium, Level::easy}, std::array{Level::difficult, Level::medium}}) {
    int wins = 0;
    for (const Player stronger : {white, black}) {
      AnyGame game = make_game("knight", openings[0]);

      while (game.outcome().status == Status::ongoing)
        require_value(
            game.play(require_value(engine.search(game, limits_of(levels[game.turn() ^ stronger])))
                          .move()
                          .value()));
      wins += game.outcome().winners.contains(stronger) ? 1 : 0;
    }
    CHECK(wins == 2);
  }
}
