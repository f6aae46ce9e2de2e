#include <anychess/game/game.hpp>
#include <anychess/testing/rapidcheck.hpp>
#include <anychess/variants/chess.hpp>
#include <anychess/variants/four.hpp>
#include <builtin_variants.hpp>

#include "support/catch.hpp"

using namespace anychess;

TEST_CASE("Generated squares are on the board") {
  CHECK(rc::check(
      [] { RC_ASSERT(FourPlayer::rules.board.contains(*testing::squares<FourPlayer>())); }));
}

TEST_CASE("rapidcheck shrinks a failing game to the pieces that matter") {
  const auto result = rc::detail::checkTestable([] {
    const auto position = (*testing::games<Chess>()).end();
    RC_ASSERT(!position.in_check());
  });
  rc::detail::FailureResult failure;
  REQUIRE(result.match(failure));
  const std::string counterexample = failure.counterExample.at(0).second;
  REQUIRE(counterexample.ends_with(" moves "));
  CHECK(require_value(read_fen<Chess>(counterexample.substr(0, counterexample.find(" moves"))))
            .occupied()
            .size() == 3);
}

// A key read from FEN is computed from scratch, so it verifies the incremental key.
TEST_CASE("Over random games of each variant, undo restores the state, and FEN reproduces the key",
          "[long]") {
  for (const AnyVariant& variant : get_builtin_catalogue()) {
    INFO(variant.name());
    CHECK(rc::check([&](const std::vector<std::uint16_t>& choices) {
      AnyGame game = variant.start();
      std::vector<std::tuple<std::string, Key, unsigned>> states;
      const auto get_state = [&] { return std::tuple(game.fen(), game.key(), game.repetitions()); };
      for (const std::uint16_t choice : choices) {
        const std::vector<Move> moves = game.legal_moves();
        if (moves.empty()) break;
        states.push_back(get_state());
        const bool is_resignation =
            game.rules().no_moves == NoMoves::eliminated && choice % 64 == 63;
        if (!is_resignation || !game.resign(choice / 64 % 4))
          RC_ASSERT(static_cast<bool>(game.play(moves[choice % moves.size()])));
        const AnyGame read = require_value(variant.from_fen(game.fen()));
        RC_ASSERT(read.fen() == game.fen());
        RC_ASSERT(read.key() == game.key());
      }
      for (; !states.empty(); states.pop_back())
        RC_ASSERT(game.undo() && get_state() == states.back());
    }));
  }
}
