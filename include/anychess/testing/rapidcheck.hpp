// rapidcheck generators for a variant's squares, positions and games. This header requires that
// library.
#pragma once

#include <anychess/detail/testing/shrink.hpp>
#include <anychess/testing/random_games.hpp>

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <utility>
#include <vector>

#include <rapidcheck.h>

namespace anychess {
inline namespace ANYCHESS_ISA {

// NOLINTBEGIN(readability-identifier-naming): rapidcheck looks these up by name.
template <class V>
void showValue(const Position<V>& position, std::ostream& stream) {
  stream << to_fen(position);
}

namespace testing {

template <class V>
void showValue(const Playout<V>& playout, std::ostream& stream) {
  stream << to_fen(playout.start) << " moves " << playout.format_moves();
}
// NOLINTEND(readability-identifier-naming)

/// A square of the board. It shrinks towards the first.
template <class V>
rc::Gen<Square> squares() {
  std::vector<Square> board_squares;
  for (Square square = 0; square < V::square_count; ++square)
    if (V::rules.board.contains(square)) board_squares.push_back(square);
  const auto indices =
      rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, board_squares.size()));
  return rc::gen::map(indices, [board_squares](std::size_t index) { return board_squares[index]; });
}

/// A game whose maximum length is rapidcheck's size. It shrinks to fewer moves and pieces.
template <class V>
rc::Gen<Playout<V>> games() {
  const rc::Gen<Playout<V>> playouts = [](const rc::Random& source, int size) {
    Random random(rc::Random(source).next());
    return rc::shrinkable::just(random_playout<V>(static_cast<std::size_t>(size), random));
  };
  return rc::gen::shrink(playouts, [](const Playout<V>& playout) {
    return rc::seq::fromContainer(detail::get_shrink_candidates(playout));
  });
}

/// The position at the end of one of `games`.
template <class V>
rc::Gen<Position<V>> positions() {
  return rc::gen::map(games<V>(), [](const Playout<V>& playout) { return playout.end(); });
}

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
