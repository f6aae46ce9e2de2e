// Kindergarten bitboards, for riders on boards of up to 128 squares: one lookup for each line
// through the piece, indexed by the occupancy of the line's inner squares.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/rules/movement_groups.hpp>
#include <anychess/detail/simd/dispatch.hpp>
#include <anychess/detail/utility/static_for.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numeric>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct LineSet {
  /// One of the two directions of each line, relative to the owner.
  StaticVector<Vector, 8> directions;
  /// The maximum number of inner squares on any line.
  unsigned index_bits = 1;
  bool is_usable = false;
};

/// An upper bound on the length of a line, including one that wraps around several axes.
constexpr unsigned get_max_line_length(const Grid& board) {
  unsigned cycle_length = 1;
  unsigned max_length = 1;
  for (unsigned axis = 0; axis < board.dimensions(); ++axis) {
    if (board.wraps(axis)) cycle_length = std::lcm(cycle_length, board.extent(axis));
    max_length = std::max({max_length, cycle_length, board.extent(axis)});
  }
  return max_length;
}

constexpr bool can_use_pext(const Grid& board) {
  return max_kernel_set >= KernelSet::avx2_pext && board.size() <= 64;
}

constexpr LineSet compute_line_set(const Rules& rules, const MovementGroup& group) {
  const Grid& board = rules.board;
  const Directions& directions = group.movement.directions;
  LineSet lines;
  if (board.size() > 128 || group.is_leap() || group.movement.blocking_rule == BlockingRule::lame ||
      group.movement.is_bent() || group.direction_count > 16)
    return lines;
  // A check-only group is used too rarely to justify a table.
  if (!group.movement.moves && !group.movement.captures) return lines;
  // A wrapped line has no constant stride for a multiplication, so it requires PEXT.
  if (board.wraps() &&
      (!can_use_pext(board) || !group.is_reversible() || get_max_line_length(board) > 10))
    return lines;
  unsigned min_stride = max_squares;
  directions.for_each(board, [&](const Vector& relative) {
    if (std::ranges::find(lines.directions, -relative) != lines.directions.end()) return;
    lines.directions.push_back(relative);
    for (const PlayerDefinition& player_definition : rules.players) {
      const Vector step = rotate_vector(relative, player_definition.facing);
      if (board.wraps() || board.get_max_step_count(step) < 2) continue;
      const auto stride = static_cast<unsigned>(std::max(board.offset(step), -board.offset(step)));
      lines.index_bits = std::max(lines.index_bits, board.get_max_step_count(step) - 1);
      if (stride != 1) min_stride = std::min(min_stride, stride);
    }
  });
  // A multiplication gathers a line's bits without carries only if they are at least this far
  // apart.
  lines.is_usable =
      !lines.directions.has_overflowed() && lines.index_bits <= std::min(min_stride, 9U);
  return lines;
}

/// For at most `LineCount` lines, of at most `IndexBits` inner squares.
template <unsigned Size, unsigned LineCount, unsigned IndexBits>
class KindergartenTable {
 public:
  using Squares = SquareSet<Size>;

  /// `walk(square, occupied)` returns the attacks to store.
  template <class Walk>
  ANYCHESS_NOINLINE void fill(const Rules& rules, const MovementGroup& group, Orientation facing,
                              Walk walk) {
    const LineSet lines = compute_line_set(rules, group);
    for (Square square = 0; square < rules.board.size(); ++square) {
      for (unsigned line = 0; line < lines.directions.size(); ++line) {
        Squares line_mask;
        OccupancyIndexer& indexer = entries_[square].indexers[line];
        indexer = make_indexer(rules.board, square, rotate_vector(lines.directions[line], facing),
                               line_mask);
        Squares blockers;
        do {
          entries_[square].attacks[line][indexer.get_index(blockers)] =
              walk(square, blockers) & line_mask;
        } while (advance_subset(blockers, indexer.relevant_occupancy));
      }
    }
  }

  ANYCHESS_INLINE Squares get_attacks(Square square, const Squares& occupied) const {
    Squares result;
    static_for<LineCount>([&](auto line) ANYCHESS_INLINE {
      result |= entries_[square].attacks[line][entries_[square].indexers[line].get_index(occupied)];
    });
    return result;
  }

  /// The squares whose occupancy affects the attacks from `square`.
  Squares get_relevant_occupancy(Square square) const {
    Squares mask;
    for (const OccupancyIndexer& indexer : entries_[square].indexers)
      mask |= indexer.relevant_occupancy;
    return mask;
  }

 private:
  struct OccupancyIndexer {
    Squares relevant_occupancy;
    std::array<std::uint64_t, Squares::word_count> multipliers{};

    ANYCHESS_INLINE std::size_t get_index(const Squares& occupied) const {
      std::uint64_t bits = 0;
      for (unsigned i = 0; i < Squares::word_count; ++i)
        bits |= (occupied.bits()[i] & relevant_occupancy.bits()[i]) * multipliers[i];
      return static_cast<std::size_t>(bits >> (64 - IndexBits));
    }
  };

  /// Computes `line_mask`, and the multipliers that move the line's inner bits to the top of a
  /// word.
  ANYCHESS_COLD static OccupancyIndexer make_indexer(const Grid& board, Square square,
                                                     const Vector& step, Squares& line_mask) {
    Squares relevant_occupancy;
    for (const Vector& direction : {step, -step}) {
      Vector point = board.point(square);
      for (unsigned count = 0; board.is_in_bounds(point + direction); ++count) {
        if (count > 0 || board.is_in_bounds(point + -direction))
          relevant_occupancy.insert(static_cast<Square>(board.offset(point)));
        point = point + direction;
        line_mask.insert(static_cast<Square>(board.offset(point)));
      }
    }
    OccupancyIndexer indexer{relevant_occupancy - Squares::of(square)};
    unsigned bit_position = 64;
    for (unsigned i = 0; i < Squares::word_count; ++i)
      for (unsigned bit = 64; bit-- > 0;)
        if ((relevant_occupancy.bits()[i] >> bit & 1) != 0)
          indexer.multipliers[i] |= std::uint64_t{1} << (--bit_position - bit);
    return indexer;
  }

  /// Advances to the next subset of `mask`. Returns false after the last.
  static bool advance_subset(Squares& subset, const Squares& mask) {
    for (const Square square : mask) {
      subset.flip(square);
      if (subset.contains(square)) return true;
    }
    return false;
  }

  struct Entry {
    std::array<OccupancyIndexer, LineCount> indexers;
    std::array<std::array<Squares, 1U << IndexBits>, LineCount> attacks;
  };

  std::array<Entry, Size> entries_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
