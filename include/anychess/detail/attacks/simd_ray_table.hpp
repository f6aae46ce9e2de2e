// The SIMD kernel for boards of up to 512 squares. A piece's rays are concatenated into rows of 32
// squares. Each row tests all its squares against a set at once, a subtraction truncates every ray
// at its first blocker, and the remaining squares are compressed into the move list. It is
// independent of the directions.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/attacks/ray_table.hpp>
#include <anychess/detail/simd/kernels.hpp>
#include <anychess/rules/move.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline constexpr unsigned max_simd_ray_square_count = 512;

/// Every square has `FixedRowCount` rows, which avoids a loop. If that is 0, the count varies by
/// square. With `IsSorted`, which requires one row, moves are in ascending order and not ray by
/// ray.
template <unsigned Size, unsigned FixedRowCount, bool IsLeap, bool IsSorted>
class SimdRayTable {
 public:
  using Squares = SquareSet<Size>;

  ANYCHESS_COLD void fill(const RayTable& rays) {
    for (Square from = 0; from < rays.get_square_count(); ++from) {
      const std::span<const RaySquare> ray_squares = rays.get_rays_from(from);
      const std::size_t first = rows_.size();
      rows_.resize(first + (FixedRowCount != 0
                                ? FixedRowCount
                                : (ray_squares.size() + row_length - 1) / row_length));
      offsets_[from + 1] = static_cast<std::uint32_t>(rows_.size());
      for (std::size_t i = 0; i < ray_squares.size(); ++i) {
        Row& row = rows_[first + i / row_length];
        const std::size_t lane = i % row_length;
        row.squares[lane] = static_cast<SquareIndex>(ray_squares[i].square);
        row.pattern = Move(from, 0);
        row.start_mask |= std::uint32_t{i == 0 || ray_squares[i - 1].remaining_count == 0} << lane;
        row.end_mask |= std::uint32_t{ray_squares[i].remaining_count == 0} << lane;
        row.destination_mask |= std::uint32_t{ray_squares[i].is_destination} << lane;
      }
      if constexpr (IsSorted) sort_row(rows_[first]);
    }
  }

  /// Adds the moves from `from` to `target_mask`, of which there are at most `MaxCount`.
  template <unsigned MaxCount, class Sink>
  ANYCHESS_INLINE void add_moves(Square from, const Squares& occupied, const Squares& target_mask,
                                 Sink& sink, KernelSet kernels) const {
    const std::size_t first =
        FixedRowCount != 0 ? std::size_t{from} * FixedRowCount : offsets_[from];
    const std::size_t count = FixedRowCount != 0 ? FixedRowCount : offsets_[from + 1] - first;
    const Row* const rows = rows_.data() + first;
    std::uint64_t borrow = 0;
    for (std::size_t i = 0; i < count; ++i) {
      std::uint32_t lane_mask =
          test_squares(kernels, target_mask, rows[i].squares) & rows[i].destination_mask;
      if constexpr (!IsLeap) {
        const std::uint64_t blockers =
            test_squares(kernels, occupied, rows[i].squares) | rows[i].end_mask;
        const std::uint64_t difference = blockers - rows[i].start_mask - borrow;
        borrow = difference >> 63;  // An unblocked ray continues in the next row.
        lane_mask &= static_cast<std::uint32_t>(blockers ^ difference);
      }
      if constexpr (has_sorted_copy && !Sink::is_count_only) {
        const Sorted& sorted = rows[i].sorted;
        lane_mask = test_squares(kernels, std::bit_cast<SquareSet<64>>(std::uint64_t{lane_mask}),
                                 sorted.lanes);
        sink.template add_row<MaxCount, Size>(rows[i].pattern, sorted.squares, lane_mask, kernels);
      } else {
        sink.template add_row<(FixedRowCount != 0 ? MaxCount : row_length), Size>(
            rows[i].pattern, rows[i].squares, lane_mask, kernels);
      }
    }
  }

 private:
  using SquareIndex = typename SquareRow<Size>::value_type;

  /// A leaper has no rays, so its row is sorted in place.
  static constexpr bool has_sorted_copy = IsSorted && !IsLeap;

  struct Sorted {
    SquareRow<Size> squares;
    /// The lane of each square in ray order.
    SquareRow<64> lanes;
  };

  /// The masks have one bit for each square of the row.
  struct alignas(64) Row {
    SquareRow<Size> squares{};
    [[no_unique_address]] ConditionalMember<has_sorted_copy, Sorted> sorted{};
    /// The move to square 0. Loading it into a vector is faster than computing it.
    Move pattern{};
    std::uint32_t start_mask = 0;
    std::uint32_t end_mask = 0;
    std::uint32_t destination_mask = 0;
  };

  /// Puts the destinations first, in ascending order.
  static void sort_row(Row& row) {
    Sorted sorted{};
    // The other elements select a lane that is never set, if there is one.
    sorted.lanes.fill(static_cast<std::uint8_t>(std::countr_one(row.destination_mask)));
    unsigned count = 0;
    for (Square square = 0; square < Size; ++square) {
      for (std::uint32_t lanes = row.destination_mask; lanes != 0; lanes &= lanes - 1) {
        if (row.squares[static_cast<unsigned>(std::countr_zero(lanes))] != square) continue;
        sorted.squares[count] = static_cast<SquareIndex>(square);
        sorted.lanes[count++] = static_cast<std::uint8_t>(std::countr_zero(lanes));
      }
    }
    if constexpr (has_sorted_copy) row.sorted = sorted;
    else {
      row.squares = sorted.squares;
      row.destination_mask = static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
    }
  }

  std::vector<Row> rows_;
  std::array<std::uint32_t, Size + 1> offsets_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
