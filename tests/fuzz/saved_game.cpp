// Saved games.
#include <anychess/testing/saving_law.hpp>

#include "fuzz.hpp"

void fuzz(std::string_view text) {
  const auto loaded = anychess::load_game(text, get_builtin_catalogue());
  if (loaded)
    require(save_game(loaded->game, loaded->clock) &&
            !anychess::testing::saving_breach(loaded->game, get_builtin_catalogue()));
}
