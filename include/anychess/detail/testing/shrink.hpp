// Shrinks a failing game.
#pragma once

#include <anychess/testing/random_games.hpp>

#include <cstddef>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Smaller legal playouts, with the largest reductions first: they end earlier, start later, skip a
/// round or lack a piece. Each start position round-trips through FEN.
template <class V>
std::vector<testing::Playout<V>> get_shrink_candidates(const testing::Playout<V>& playout) {
  const auto& rules = playout.start.rules();
  std::vector<testing::Playout<V>> candidates;
  const auto add_candidate = [&](const Position<V>& start, std::size_t first, std::size_t last,
                                 std::size_t first_skipped = 0, std::size_t skip_count = 0) {
    testing::Playout<V> smaller{start, {}};
    Position<V> position = start;
    for (std::size_t ply = first; ply < last; ++ply) {
      if (ply >= first_skipped && ply < first_skipped + skip_count) continue;
      if (!position.play(playout.moves[ply])) return;
      smaller.moves.push_back(playout.moves[ply]);
    }
    candidates.push_back(smaller);
  };
  const auto round_trips = [](const Position<V>& position) {
    const auto result = read_fen<V>(to_fen(position), position.rules());
    return result && *result == position;
  };

  const std::size_t length = playout.moves.size();
  for (std::size_t cut_count = length; cut_count > 0; cut_count /= 2) {
    add_candidate(playout.start, 0, length - cut_count);
    if (const Position<V> later = playout.after(cut_count); round_trips(later))
      add_candidate(later, cut_count, length);
  }
  for (std::size_t ply = 0; ply + rules.player_count <= length; ++ply)
    add_candidate(playout.start, 0, length, ply, rules.player_count);
  for (const Square square : playout.start.occupied()) {
    Setup<V> setup = playout.start.setup();
    (void)setup.board.put(square, {});
    if (const auto start = Position<V>::from_setup(setup); start && round_trips(*start))
      add_candidate(*start, 0, length);
  }
  return candidates;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
