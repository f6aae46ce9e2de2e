// The self-play loop of balance studies, training and tuning.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/engine/repertoire.hpp>
#include <anychess/game/catalogue.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct SelfPlayLimits {
  /// The mean number of nodes for a move. It varies, so that games with one opening diverge.
  std::uint32_t node_count;
  std::uint64_t random_ply_count;
  std::uint64_t max_ply_count;
};

inline Result<> validate_self_play(const AnyVariant& variant, const Repertoire& repertoire) {
  if (!repertoire.contains(variant.start())) return make_repertoire_error(variant.name());
  for (std::size_t index = 0; index < variant.start_count(); ++index)
    if (const auto start = variant.start(index); !start) return start.error();
  return {};
}

/// The generator of one game, which is independent of all other games.
inline Random make_game_generator(std::uint64_t seed, std::uint64_t number) {
  return Random(Random(Random(seed).next() + number).next());
}

/// Plays a `Game` or `AnyGame` until it ends or a draw can be claimed. `search(limits)` returns the
/// `Analysis` of its position. `on_move(move, line)` is called before each move, and returns
/// whether to continue after it. `line` is null for a random move.
template <class G, class Search, class OnMove>
void play_self_game(G& game, Random& random, const SelfPlayLimits& limits, Search search,
                    OnMove on_move) {
  bool continues = true;
  for (std::uint64_t ply = 0;
       continues && ply < limits.max_ply_count && game.outcome().status == Status::ongoing; ++ply) {
    const std::uint64_t node_count =
        std::uint64_t{1} + limits.node_count / 2 + random.next_below(limits.node_count);
    const bool is_random = ply < limits.random_ply_count;
    const Analysis analysis = is_random ? Analysis() : search(Limits{.nodes = node_count});
    const Move move =
        is_random ? random.choose_order_independent(game.legal_moves()) : *analysis.move();
    continues = on_move(move, is_random ? nullptr : analysis.lines.data());
    (void)game.play(move);
  }
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
