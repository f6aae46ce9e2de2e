// PEXT bitboards, for riders on boards of up to 64 squares, on CPUs with fast PEXT.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/attacks/kindergarten_table.hpp>
#include <anychess/detail/attacks/ray_table.hpp>
#include <anychess/detail/simd/kernels.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Visits the subsets of `mask`, in the order of the indices that PEXT gives them.
template <class Squares, class Visit>
void for_each_subset(std::uint64_t mask, Visit visit) {
  std::uint64_t subset = 0;
  do visit(std::bit_cast<Squares>(subset));
  while ((subset = (subset - mask) & mask) != 0);
}

/// One lookup for each piece, which has at most 16 pseudo-attacks. An entry has one bit for each of
/// them, so that the table is a quarter of the size of one of sets.
template <unsigned Size>
class PextAttackTable {
 public:
  using Squares = SquareSet<Size>;

  /// Requires `KernelSet::avx2_pext`.
  template <unsigned LineCount, unsigned IndexBits>
  ANYCHESS_NOINLINE void fill(const KindergartenTable<Size, LineCount, IndexBits>& line_table,
                              const std::array<Squares, Size>& pseudo_attacks) {
    std::size_t entry_count = 0;
    for (Square square = 0; square < Size; ++square) {
      relevant_occupancies_[square] = line_table.get_relevant_occupancy(square).bits()[0];
      entry_count += std::size_t{1} << std::popcount(relevant_occupancies_[square]);
    }
    entries_.reserve(entry_count);
    for (Square square = 0; square < Size; ++square) {
      square_entries_[square] = entries_.data() + entries_.size();
      for_each_subset<Squares>(relevant_occupancies_[square], [&](const Squares& occupied) {
        entries_.push_back(static_cast<std::uint16_t>(extract_bits(
            line_table.get_attacks(square, occupied).bits()[0], pseudo_attacks[square].bits()[0])));
      });
    }
  }

  /// Bit `i` is set if the piece attacks the `i`th lowest of its pseudo-attacks.
  ANYCHESS_INLINE std::uint64_t get_attack_mask(Square square, const Squares& occupied) const {
    return square_entries_[square][extract_bits(occupied.bits()[0], relevant_occupancies_[square])];
  }

 private:
  std::array<std::uint64_t, Size> relevant_occupancies_;
  std::array<const std::uint16_t*, Size> square_entries_;
  std::vector<std::uint16_t> entries_;
};

/// For wrapped boards: one lookup for each line through the piece. It requires a reversible group.
template <unsigned Size, unsigned LineCount, BlockingRule Rule>
class WrappedPextAttackTable {
 public:
  using Squares = SquareSet<Size>;

  /// Two lines may intersect again far from the piece, so each is walked separately.
  ANYCHESS_COLD void fill(const Rules& rules, const MovementGroup& group, Orientation facing) {
    const LineSet lines = compute_line_set(rules, group);
    for (unsigned line = 0; line < LineCount; ++line) {
      const auto make_rays = [&](const Vector& step) {
        return RayTable(rules.board,
                        group.movement.with(&Movement::directions, {Directions::Form::exact, step}),
                        facing);
      };
      const Vector step = lines.directions[line];
      const std::array rays{make_rays(step), make_rays(-step)};
      for (Square square = 0; square < Size; ++square) fill(entries_[square][line], square, rays);
    }
  }

  ANYCHESS_INLINE Squares get_attacks(Square square, const Squares& occupied) const {
    Squares result;
    for (const Entry& entry : entries_[square])
      result |= attacks_[entry.offset + extract_bits(occupied.bits()[0], entry.relevant_occupancy)];
    return result;
  }

 private:
  struct Entry {
    std::uint64_t relevant_occupancy = 0;
    std::size_t offset = 0;
  };

  void fill(Entry& entry, Square square, const std::array<RayTable, 2>& rays) {
    entry.offset = attacks_.size();
    for (const RayTable& ray : rays)
      for (const RaySquare& ray_square : ray.get_rays_from(square))
        entry.relevant_occupancy |= std::uint64_t{ray_square.remaining_count != 0}
                                    << ray_square.square;
    for_each_subset<Squares>(entry.relevant_occupancy, [&](const Squares& occupied) {
      Squares& result = attacks_.emplace_back();
      for (const RayTable& ray : rays)
        ray.template walk<Rule>(square, occupied, [&](Square to) { result.insert(to); });
    });
  }

  std::array<std::array<Entry, LineCount>, Size> entries_{};
  std::vector<Squares> attacks_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
