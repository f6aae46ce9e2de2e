// The attacks of one movement group for one player. It has the same interface for each kernel.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/attacks/attack_kernel.hpp>
#include <anychess/detail/attacks/between_table.hpp>
#include <anychess/detail/attacks/destination_table.hpp>
#include <anychess/detail/attacks/kindergarten_table.hpp>
#include <anychess/detail/attacks/pext_tables.hpp>
#include <anychess/detail/attacks/ray_table.hpp>
#include <anychess/detail/attacks/simd_ray_table.hpp>
#include <anychess/detail/rules/movement_groups.hpp>
#include <anychess/detail/utility/static_for.hpp>
#include <anychess/rules/move.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Larger boards are sparse, so king zone tables would not be faster there.
inline constexpr unsigned max_king_zone_square_count = 256;

template <unsigned Size, AttackKernel Kernel>
class AttackTable {
 public:
  static constexpr bool is_leap = Kernel.is_leap;
  static constexpr bool can_avoid_peers = Kernel.blocking_rule == BlockingRule::hop;

 private:
  static constexpr BlockingRule blocking_rule = Kernel.blocking_rule;
  static constexpr bool is_reversible = Kernel.is_reversible;
  static constexpr unsigned max_target_count = Kernel.max_target_count;
  static constexpr bool uses_line_table = Kernel.line_count != 0 && !Kernel.wraps;
  static constexpr bool uses_wrapped_table = Kernel.line_count != 0 && Kernel.wraps;
  /// A 12-bit index gives a table of at most 0.5 MB; a rook's is 0.2 MB.
  static constexpr bool uses_single_lookup =
      uses_line_table && Size <= 64 && may_use_kernels<KernelSet::avx2_pext, Size> &&
      is_reversible && max_target_count <= 16 && Kernel.line_count * Kernel.index_bits <= 12;
  /// Whether a piece's attack set takes only a few instructions. Its moves are then listed in
  /// ascending order, and otherwise ray by ray.
  static constexpr bool has_fast_attacks = uses_line_table || (is_leap && Size <= 128);
  /// `max_target_count` bounds the ray length only if every ray square is a destination.
  static constexpr unsigned fixed_row_count =
      blocking_rule == BlockingRule::normal && !Kernel.wraps && max_target_count <= 2 * row_length
          ? (max_target_count + row_length - 1) / row_length
          : 0;
  /// With PEXT, a lookup is faster than the SIMD rays. AVX-512 then compresses the set itself.
  static constexpr bool prefers_pext = Size <= 64 && has_fast_attacks;
  static constexpr bool uses_destination_table =
      prefers_pext && may_use_kernels<KernelSet::avx2_pext, Size> &&
      min_kernel_set != KernelSet::avx512 && max_target_count <= row_length;
  static constexpr bool uses_simd_rays =
      may_use_kernels<KernelSet::avx2, Size> && Size <= max_simd_ray_square_count &&
      (!prefers_pext || min_kernel_set < KernelSet::avx2_pext) &&
      (!has_fast_attacks || fixed_row_count == 1) && blocking_rule != BlockingRule::hop &&
      blocking_rule != BlockingRule::hop_just_over;
  /// A larger board has too many pairs of squares.
  static constexpr bool uses_between_table = !is_leap && Size <= 256;
  static constexpr bool has_king_zones = Size <= max_king_zone_square_count;

 public:
  using Squares = SquareSet<Size>;

  ANYCHESS_COLD void fill(const Rules& rules, const MovementGroup& group, Player player) {
    const Orientation facing = rules.players[player].facing;
    rays_ = RayTable(rules.board, group.movement, facing);
    if constexpr (!is_inline) pseudo_attacks_.resize(rules.board.size());
    if constexpr (!is_inline && !is_reversible) origins_.resize(rules.board.size());
    for (Square from = 0; from < rules.board.size(); ++from) {
      rays_.for_each_destination(from, [&](Square to, std::span<const RaySquare>) {
        pseudo_attacks_[from].insert(to);
        if constexpr (!is_reversible) origins_[to].insert(from);
      });
      if constexpr (uses_destination_table) destination_table_.fill(from, pseudo_attacks_[from]);
    }
    if constexpr (uses_between_table) between_table_.fill(rays_);
    if constexpr (uses_line_table)
      line_table_.fill(rules, group, facing, [this](Square from, const Squares& occupied) {
        return walk_rays(from, occupied);
      });
    if constexpr (uses_single_lookup)
      if (has_kernels<KernelSet::avx2_pext>(detect_kernel_set()))
        pext_table_.fill(line_table_, pseudo_attacks_);
    if constexpr (uses_wrapped_table) wrapped_table_.fill(rules, group, facing);
    if constexpr (uses_simd_rays) simd_rays_.fill(rays_);
  }

  /// `zones` has, for each square, the squares that a king on it can move to or cross by castling.
  void fill_king_zones(const std::vector<Squares>& zones) {
    if constexpr (has_king_zones)
      for (Square square = 0; square < zones.size(); ++square)
        zones[square].for_each([&](Square to) { king_zone_attackers_[square] |= get_origins(to); });
  }

  const RayTable& get_rays() const { return rays_; }

  /// The destinations from `from` on an empty board.
  ANYCHESS_INLINE const Squares& get_pseudo_attacks(Square from) const {
    return pseudo_attacks_[from];
  }

  /// The squares whose pseudo-attacks include `to`.
  ANYCHESS_INLINE const Squares& get_origins(Square to) const {
    if constexpr (is_reversible) return pseudo_attacks_[to];
    else return origins_[to];
  }

  /// The squares that a piece on `from` attacks, whether they are empty or occupied.
  ANYCHESS_INLINE Squares get_attacks(Square from, const Squares& occupied,
                                      [[maybe_unused]] KernelSet kernels = min_kernel_set) const {
    if constexpr (uses_single_lookup)
      if (has_kernels<KernelSet::avx2_pext>(kernels))
        return std::bit_cast<Squares>(deposit_bits(pext_table_.get_attack_mask(from, occupied),
                                                   pseudo_attacks_[from].bits()[0]));
    // A walk is so much slower that the test pays in callers that have no kernel set.
    if constexpr (uses_wrapped_table)
      if (has_kernels<KernelSet::avx2_pext>(get_kernel_set()))
        return wrapped_table_.get_attacks(from, occupied);
    if constexpr (is_leap) return pseudo_attacks_[from];
    else if constexpr (uses_line_table) return line_table_.get_attacks(from, occupied);
    else return walk_rays(from, occupied);
  }

  /// Removes from `pieces` some that cannot attack the zone of a king on `king_square`.
  ANYCHESS_INLINE Squares filter_king_zone_attackers([[maybe_unused]] Square king_square,
                                                     const Squares& pieces) const {
    if constexpr (has_king_zones) return king_zone_attackers_[king_square] & pieces;
    else return pieces;
  }

  /// The subset of `squares` that a piece on `from` attacks. It is fastest for a small set.
  /// `IsSparse` avoids the large tables, which an isolated call rarely finds in the cache.
  template <bool IsSparse = false>
  ANYCHESS_INLINE Squares
  get_attacks_among(Square from, const Squares& occupied, const Squares& squares,
                    [[maybe_unused]] KernelSet kernels = min_kernel_set) const {
    if constexpr (is_leap || uses_wrapped_table || (uses_line_table && !IsSparse)) {
      return get_attacks(from, occupied, kernels) & squares;
    } else if constexpr (uses_between_table && !Kernel.wraps) {
      Squares result;
      (pseudo_attacks_[from] & squares).for_each([&](Square to) ANYCHESS_INLINE {
        between_table_.for_each(from, to, [&](const auto& path) ANYCHESS_INLINE {
          if (path.is_unblocked(occupied)) result |= Squares::of(to);
        });
      });
      return result;
    } else {
      return (pseudo_attacks_[from] & squares).any() ? walk_rays(from, occupied) & squares
                                                     : Squares();
    }
  }

  /// The subset of `pieces` that attacks `to`.
  ANYCHESS_INLINE Squares get_attackers(Square to, const Squares& pieces,
                                        const Squares& occupied) const {
    if constexpr (is_leap) {
      return get_origins(to) & pieces;
    } else if constexpr (Kernel.line_count != 0 && is_reversible) {
      return get_attacks(to, occupied) & pieces;
    } else {
      Squares result;
      for_each_attack_path(to, pieces, [&](Square from, const auto& path) ANYCHESS_INLINE {
        if (path.is_unblocked(occupied)) result |= Squares::of(from);
      });
      return result;
    }
  }

  /// Calls `visit(from, path)` for each path by which one of `pieces` pseudo-attacks `to`.
  template <class Visit>
  ANYCHESS_INLINE void for_each_attack_path(Square to, const Squares& pieces, Visit visit) const {
    (get_origins(to) & pieces).for_each([&](Square from) ANYCHESS_INLINE {
      if constexpr (is_leap) {
        visit(from, AttackPath<blocking_rule, Squares>());
      } else if constexpr (uses_between_table) {
        between_table_.for_each(from, to,
                                [&](const auto& path) ANYCHESS_INLINE { visit(from, path); });
      } else {
        rays_.for_each_destination(from,
                                   [&](Square destination, std::span<const RaySquare> between) {
                                     if (destination == to)
                                       visit(from, AttackPath<blocking_rule, Squares>(between));
                                   });
      }
    });
  }

  /// Adds a normal move from `from` to each attacked square of `target_mask`. If the group
  /// `may_wrap_around`, it may add duplicates.
  template <class Sink>
  ANYCHESS_INLINE void add_moves(Square from, const Squares& occupied, const Squares& target_mask,
                                 Sink& sink, KernelSet kernels) const {
    if constexpr (uses_simd_rays)
      if (has_kernels<KernelSet::avx2>(kernels) &&
          !(prefers_pext && has_kernels<KernelSet::avx2_pext>(kernels)))
        return simd_rays_.template add_moves<max_target_count>(from, occupied, target_mask, sink,
                                                               kernels);
    // Counting needs no destination indices, and the set is faster.
    if constexpr (uses_destination_table && !Sink::is_count_only)
      if (has_kernels<KernelSet::avx2_pext>(kernels))
        return destination_table_.add_moves(from, get_lane_mask(from, occupied, target_mask), sink);
    if constexpr (has_fast_attacks) {
      sink.template add_all<max_target_count>(
          Move(from, 0), get_attacks(from, occupied, kernels) & target_mask, kernels);
    } else {
      sink.reserve(rays_.get_rays_from(from).size() + 1);
      const auto add_move = [&](Square to) ANYCHESS_INLINE {
        sink.add_if(target_mask.contains(to), Move(from, to));
      };
      if constexpr (is_leap)
        for (const RaySquare& ray_square : rays_.get_rays_from(from)) add_move(ray_square.square);
      else rays_.walk<blocking_rule>(from, occupied, add_move);
    }
  }

 private:
  /// Bit `i` is set if the `i`th lowest pseudo-attack is attacked and in `targets`. Requires
  /// `KernelSet::avx2_pext`.
  ANYCHESS_INLINE std::uint64_t get_lane_mask(Square from, const Squares& occupied,
                                              Squares targets) const {
    if constexpr (!is_leap && !uses_single_lookup) targets &= get_attacks(from, occupied);
    const std::uint64_t mask = extract_bits(targets.bits()[0], pseudo_attacks_[from].bits()[0]);
    if constexpr (uses_single_lookup) return mask & pext_table_.get_attack_mask(from, occupied);
    else return mask;
  }

  Squares walk_rays(Square from, const Squares& occupied) const {
    Squares result;
    rays_.walk<blocking_rule>(from, occupied,
                              [&](Square to) ANYCHESS_INLINE { result.insert(to); });
    return result;
  }

  /// A large table is allocated for the board's size, which may be far below `Size`.
  static constexpr bool is_inline = Size <= 512;
  using SquaresBySquare =
      std::conditional_t<is_inline, std::array<Squares, Size>, std::vector<Squares>>;

  alignas(64) SquaresBySquare pseudo_attacks_;
  [[no_unique_address]] ConditionalMember<!is_reversible, SquaresBySquare> origins_;
  [[no_unique_address]] ConditionalMember<has_king_zones, std::array<Squares, Size>>
      king_zone_attackers_;
  [[no_unique_address]] ConditionalMember<
      uses_line_table, KindergartenTable<Size, Kernel.line_count, Kernel.index_bits>> line_table_;
  [[no_unique_address]] ConditionalMember<uses_single_lookup, PextAttackTable<Size>> pext_table_;
  [[no_unique_address]] ConditionalMember<
      uses_wrapped_table, WrappedPextAttackTable<Size, Kernel.line_count, blocking_rule>>
      wrapped_table_;
  [[no_unique_address]] ConditionalMember<
      uses_destination_table, DestinationTable<Size, max_target_count>> destination_table_;
  [[no_unique_address]] ConditionalMember<
      uses_simd_rays, SimdRayTable<Size, fixed_row_count, is_leap, has_fast_attacks>> simd_rays_;
  [[no_unique_address]] ConditionalMember<
      uses_between_table, BetweenTable<blocking_rule, Size, Kernel.wraps>> between_table_;
  RayTable rays_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
