// Compares the move lists and counts of the kernel sets.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/game/catalogue.hpp>

#include <utility>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/kernel_sets.hpp"

/// Plays a seeded random game of at most `ply_count` plies.
inline void check_kernel_sets_agree(const anychess::AnyVariant& variant, unsigned ply_count) {
  const auto kernel_sets = list_kernel_sets();
  anychess::Random random(1);
  anychess::AnyGame game = variant.start();
  const auto generate_moves = [&](anychess::KernelSet kernels) {
    const KernelSetGuard guard(kernels);
    const auto moves = game.legal_moves();
    return std::pair(moves,
                     game.history().size() % 16 == 8 && moves.size() < 200 ? game.perft(2) : 0);
  };
  while (game.history().size() < ply_count && !game.outcome().over()) {
    const auto expected = generate_moves(kernel_sets.front());
    for (const anychess::KernelSet kernels : kernel_sets)
      if (generate_moves(kernels) != expected)
        FAIL(to_string(kernels) << ' ' << variant.name() << ' ' << game.fen());
    require_value(game.play(random.choose_element(expected.first)));
  }
  CHECK(!game.history().empty());
}
