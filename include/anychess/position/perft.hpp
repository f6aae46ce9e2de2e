// Perft: counts the move sequences of a given length, to test and benchmark the move generator.
#pragma once

#include <anychess/detail/movegen/null_move_counter.hpp>
#include <anychess/position/position.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// How perft processes the moves of the last ply.
enum class LeafMode : std::uint8_t {
  count,  ///< Counts them without writing them.
  list,   ///< Fills a move list and takes its size.
  make,   ///< Plays each one and reads the new key.
};

namespace detail {

/// Not inlined, to keep the code of the interior plies small.
template <class V>
ANYCHESS_NOINLINE Position<V> make_child(const Position<V>& position, Move move) {
  return position.after(move);
}

/// Prevents the optimiser from removing the computation of `value`.
template <class T>
ANYCHESS_INLINE inline void do_not_optimize(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

template <LeafMode Mode, class V>
ANYCHESS_INLINE inline std::uint64_t count_leaves(const Position<V>& position) {
  if constexpr (Mode == LeafMode::count) {
    return position.count_legal_moves();
  } else {
    const MoveList<V> moves = position.legal_moves();
    do_not_optimize(moves);
    if constexpr (Mode == LeafMode::make) {
      for (const Move move : moves) {
        const Position<V> next = position.after(move);
        const Key key = next.key();
        do_not_optimize(next);
        do_not_optimize(key);
      }
    }
    return moves.size();
  }
}

template <LeafMode Mode, class V>
ANYCHESS_NOINLINE ANYCHESS_FLATTEN std::uint64_t count_two_plies(const Position<V>& position) {
  std::uint64_t node_count = 0;
  MoveList<V> moves = position.legal_moves();
  if constexpr (Mode == LeafMode::count && may_count_by_null_move<V>)
    if (allows_null_move_counting<V>(position.rules()) && !position.in_check())
      node_count = NullMoveCounter<V>::count_replies(position, moves);
  for (const Move move : moves) node_count += count_leaves<Mode>(position.after(move));
  return node_count;
}

template <LeafMode Mode, class V>
std::uint64_t count_nodes(const Position<V>& position, unsigned depth) {
  if (depth == 0) {
    do_not_optimize(position.key());
    return 1;
  }
  if (depth == 1 && Mode != LeafMode::make) return position.legal_moves().size();
  if (depth == 2) return count_two_plies<Mode>(position);
  std::uint64_t node_count = 0;
  for (const Move move : position.legal_moves())
    node_count += count_nodes<Mode>(make_child(position, move), depth - 1);
  return node_count;
}

}  // namespace detail

/// The number of legal move sequences of exactly `depth` plies.
template <LeafMode Mode = LeafMode::count, class V>
std::uint64_t perft(const Position<V>& position, unsigned depth) {
  return detail::count_nodes<Mode>(position, depth);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
