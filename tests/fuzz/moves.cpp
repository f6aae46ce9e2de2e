// SAN, UCI moves, and the options and limits of the UCI protocol.
#include <anychess/core/random.hpp>
#include <anychess/detail/search/uci.hpp>

#include <vector>

#include "fuzz.hpp"

namespace {

/// Two middlegames of each variant.
std::vector<anychess::AnyGame> make_middlegames() {
  std::vector<anychess::AnyGame> games;
  anychess::Random random(1);
  for (const anychess::AnyVariant& variant : get_builtin_catalogue()) {
    anychess::AnyGame game = variant.start();
    for (unsigned ply = 1; ply <= 120 && !game.outcome().over(); ++ply) {
      (void)game.play(random.choose_element(game.legal_moves()));
      if (ply == 31 || ply == 120) games.push_back(game);
    }
  }
  return games;
}

}  // namespace

void fuzz(std::string_view text) {
  static const std::vector<anychess::AnyGame> games = make_middlegames();
  for (const anychess::AnyGame& game : games) {
    for (const auto& move : {game.read_san(text), game.read_uci(text)}) {
      if (!move) continue;
      const auto reparsed = game.read_san(game.to_san(*move), anychess::Reading::strict);
      require(reparsed && *reparsed == *move);
    }
  }
  anychess::detail::UciWords limits(text);
  require(anychess::detail::GoCommand(limits, games[0], {}, {}).limits.depth <=
          anychess::max_depth);
  static anychess::detail::UciSettings settings(get_builtin_catalogue());
  anychess::detail::UciWords option(text);
  const std::string_view name = option.take_until("value");
  settings.set(name, option.take_until());
  require(settings.get_engine_options().threads <= anychess::max_threads);
}
