// Checks a variant's laws, with a game count that depends on the board size.
#pragma once

#include <anychess/testing/check_laws.hpp>
#include <cstdlib>

#include "support/catch.hpp"

// clang-tidy would analyze the same templates again for each variant, so here it sees only one.
// .ci/tidy covers a variant of each class separately.
#ifdef __clang_analyzer__
#include <anychess/variants/gardner.hpp>
template <class>
using Instance = anychess::Gardner;
#else
template <class V>
using Instance = V;
#endif

/// ANYCHESS_LAW_SEED overrides the seed, and ANYCHESS_LAW_GAMES the game count.
template <class V>
void check_variant_laws(
    anychess::testing::Symmetry symmetry = anychess::testing::Symmetry::mirror) {
  const auto get_setting = [](const char* name, std::size_t default_value) -> std::size_t {
    const char* const text = std::getenv(name);
    return text != nullptr ? std::stoul(text) : default_value;
  };
  const bool is_large = V::rules.board.dimensions() > 2;
  const auto report = anychess::testing::check_laws<Instance<V>>(
      {.seed = get_setting("ANYCHESS_LAW_SEED", 1),
       .games = (get_setting("ANYCHESS_LAW_GAMES", 24) - 1) / (is_large ? 6 : 1) + 1,
       .plies = V::square_count > 512 ? 4U
                : is_large            ? 12U
                                      : 30U,
       .symmetry = symmetry});
  CHECK(report);
  CHECK(report.positions > 0);
}

/// Checks the laws in games from `fen` with Chess960 castling.
template <class V>
void check_shuffled_laws(std::string_view fen) {
  const auto start =
      require_value(anychess::read_fen<Instance<V>>(fen, anychess::CastlingMode::shuffled));
  anychess::Random random(1);
  for (unsigned game = 0; game < 12; ++game)
    CHECK(anychess::testing::check_laws(anychess::testing::random_playout(start, 16, random)));
}
