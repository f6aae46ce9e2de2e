#include <anychess/training/elo.hpp>
#include <anychess/training/trainer.hpp>

#include <builtin_variants.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

TEST_CASE("Each shipped network fits its variant, and beats the default evaluation") {
  const std::string name = GENERATE(as<std::string>(), "3check", "antichess", "atomic", "chess",
                                    "crazyhouse", "four-teams", "knight", "shogi", "xiangqi");
  INFO(name);
  const AnyVariant variant = require_value(get_builtin_catalogue().find(name));
  const Network* const network = get_trained_repertoire().find_network(variant.start());
  REQUIRE(network != nullptr);
  CHECK(network->write().size() <= 256'000);

  const Network untrained =
      Trainer::create(variant, get_builtin_repertoire()).value().get_network();
  std::vector<double> scores;
  play_task(variant, get_builtin_repertoire(),
            {{*network, untrained}, std::chrono::hours(1), 2, 150}, 1,
            [&](const std::vector<TrainingGame>& games) {
              scores.push_back(detail::get_pair_score(variant.rules(), games[0], games[1]));
              return scores.size() < 20;
            });
  CHECK(estimate_elo(scores).score > 0.5);
}
