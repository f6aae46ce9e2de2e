// Extreme limits and exceptions from callbacks.
#include <anychess/game/divide.hpp>

#include <builtin_variants.hpp>
#include <climits>
#include <stdexcept>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;
using namespace std::chrono_literals;

TEST_CASE("A listener's exception reaches the caller, and the engine searches again") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 1, .threads = 2});
  const AnyGame game = make_game("gardner");
  const auto fail = [](const Analysis&) { throw std::runtime_error("listener"); };
  for (const Listener& listener : {Listener{.on_progress = fail}, Listener{.on_finish = fail}}) {
    CHECK_THROWS_AS(engine.search(game, {.depth = 3}, listener), std::runtime_error);
    REQUIRE(engine.start(game, {.depth = 3}, listener));
    CHECK_THROWS_AS(engine.wait(), std::runtime_error);
    CHECK_FALSE(engine.is_searching());
    CHECK(require_value(engine.search(game, {.depth = 3})).depth == 3);
  }
  const auto fail_progress = [](std::size_t, std::size_t) { throw std::runtime_error("progress"); };
  CHECK_THROWS_AS(divide(game, 5, {.threads = 2, .progress = fail_progress}), std::runtime_error);
}

TEST_CASE("Extreme clock values do not overflow") {
  AnyEngine engine(get_builtin_repertoire(), {.hash_megabytes = 1});
  const AnyGame game = make_game("gardner");
  for (const TimeLeft& clock : {TimeLeft{1h, {}, UINT_MAX}, TimeLeft{Duration::max()},
                                TimeLeft{Duration::max(), Duration::max(), 1}})
    CHECK(require_value(engine.search(game, {.depth = 3, .clock = clock})).depth == 3);
  CHECK(require_value(engine.search(game, {.clock = TimeLeft{Duration::min(), Duration::min()}}))
            .move());

  Clock clock(2, {Duration::max(), 1s}, [] { return Duration(); });
  REQUIRE(clock.start(white));
  REQUIRE(clock.press(black));
  CHECK(clock.remaining(white) == Duration::max());
}

TEST_CASE("A count past 64 bits is an error") {
  const AnyGame kings = make_game("chess", "8/8/8/8/8/8/8/K6k w");
  CHECK(get_error_code(sum_node_counts(divide(kings, 25, {.hash_megabytes = 4}))) == "range");
  CHECK(require_value(sum_node_counts(divide(make_game("chess"), 3))) == 8902);
}
