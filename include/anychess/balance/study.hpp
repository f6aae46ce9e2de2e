// Seeded self-play games, to measure whether a variant is balanced.
#pragma once

#include <anychess/detail/training/self_play.hpp>
#include <anychess/detail/utility/threads.hpp>
#include <anychess/engine/repertoire.hpp>
#include <anychess/game/catalogue.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <thread>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A game depends only on these settings and its number: not on threads, time or earlier games.
struct Study {
  std::uint64_t seed = 1;
  /// The mean number of nodes per move. The number varies, so that games with the same opening
  /// diverge.
  std::uint32_t nodes = 2000;
  /// The number of random opening moves for each player.
  unsigned random_moves = 2;
  /// A game that reaches this many moves per player is left unfinished, and scored as a draw.
  unsigned max_move_count = 500;
  /// Cycles through the start positions in order. Otherwise each game has a random one.
  bool sweep = false;
  /// Identifies a network that the caller has added to the repertoire, so that a journal does not
  /// mix the games of two networks. It does not affect play.
  std::string network_id{};
};

struct StudiedGame {
  std::uint64_t number = 0;
  std::uint64_t start = 0;
  std::uint64_t plies = 0;
  /// The number of legal moves, summed over the plies.
  std::uint64_t choices = 0;
  /// `ongoing` if the game was left unfinished. Draws are claimed immediately.
  Status ending = Status::ongoing;
  /// One letter for each player: W for a win, D for a draw, L for a loss.
  std::string results{};

  bool operator==(const StudiedGame&) const = default;
};

namespace detail {

inline StudiedGame play_study_game(const AnyVariant& variant, AnyEngine& engine, const Study& study,
                                   std::uint64_t number) {
  Random random = make_game_generator(study.seed, number);
  StudiedGame studied{number, study.sweep ? number % variant.start_count()
                                          : random.next_below(variant.start_count())};
  AnyGame game = *variant.start(static_cast<std::size_t>(studied.start));
  const std::uint64_t player_count = game.rules().players.size();
  engine.clear();
  std::vector<Move> moves;
  play_self_game(
      game, random,
      {study.nodes, player_count * study.random_moves, player_count * study.max_move_count},
      [&](const Limits& limits) { return *engine.search(game, limits); },
      [&](Move /*move*/, const Line* /*line*/) {
        game.legal_moves(moves);
        studied.choices += moves.size();
        ++studied.plies;
        return true;
      });
  (void)game.claim_draw();
  studied.ending = game.outcome().status;
  for (Player player = 0; player < player_count; ++player)
    studied.results += "LDW"[game.payoff(player) + 1];
  return studied;
}

}  // namespace detail

/// Plays the games with the given `numbers`. `on_game` receives each finished game, in no fixed
/// order, and returns whether to start more. Its calls are serialised.
inline Result<> play_study(const AnyVariant& variant, const Repertoire& repertoire,
                           const Study& study, std::span<const std::uint64_t> numbers,
                           const std::function<bool(const StudiedGame&)>& on_game,
                           unsigned threads = std::thread::hardware_concurrency()) {
  if (const auto result = detail::validate_self_play(variant, repertoire); !result) return result;
  std::mutex mutex;
  detail::run_tasks(threads, numbers.size(), [&](detail::TaskQueue& queue) {
    AnyEngine engine(repertoire, {.hash_megabytes = std::min(1 + study.nodes / 100'000, 64U)});
    while (const auto index = queue.take_index()) {
      const StudiedGame game = detail::play_study_game(variant, engine, study, numbers[*index]);
      const std::scoped_lock lock(mutex);
      if (!on_game(game)) queue.cancel();
    }
  });
  return {};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
