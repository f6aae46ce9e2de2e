// The squares between an attacker and its target. Check masks, pins and blocks are all derived from
// them, for riders, lame leapers and hoppers.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/attacks/ray_table.hpp>
#include <anychess/detail/utility/static_for.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <BlockingRule Rule, class Squares>
class AttackPath {
 public:
  AttackPath() = default;

  /// `ray_squares` are the squares between the attacker and its target.
  explicit AttackPath(std::span<const RaySquare> ray_squares) {
    for (const RaySquare& ray_square : ray_squares) between_.insert(ray_square.square);
    if constexpr (Rule == BlockingRule::hop_just_over) {
      hurdle_.insert(ray_squares.back().square);
      between_ -= hurdle_;
    }
  }

  /// The squares whose contents decide whether the path is blocked.
  ANYCHESS_INLINE Squares get_squares() const {
    if constexpr (Rule == BlockingRule::hop_just_over) return between_ | hurdle_;
    else return between_;
  }

  ANYCHESS_INLINE bool is_unblocked(const Squares& occupied) const {
    const Squares blockers = between_ & occupied;
    if constexpr (Rule == BlockingRule::hop) return blockers.any() && !blockers.has_multiple();
    else if constexpr (Rule == BlockingRule::hop_just_over)
      return blockers.empty() && (hurdle_ & occupied).any();
    else return blockers.empty();
  }

  /// Removes from `check_mask` the destinations that leave this path unblocked. Adds to
  /// `king_blockers` the pieces whose removal changes `check_mask`.
  ANYCHESS_INLINE void update_check_mask(Square attacker, const Squares& occupied,
                                         Squares& check_mask, Squares& king_blockers) const {
    const Squares blockers = between_ & occupied;
    if constexpr (Rule == BlockingRule::hop) {
      const unsigned blocker_count = blockers.size();
      if (blocker_count == 0) check_mask -= between_;
      if (blocker_count == 1) check_mask &= (between_ - occupied) | Squares::of(attacker);
      if (blocker_count <= 2) king_blockers |= blockers;
    } else if constexpr (Rule == BlockingRule::hop_just_over) {
      if (is_unblocked(occupied)) check_mask &= between_ | Squares::of(attacker);
      else if (blockers.empty()) check_mask -= hurdle_;
      if (!blockers.has_multiple()) king_blockers |= blockers | (hurdle_ & occupied);
    } else {
      if (blockers.empty()) check_mask &= between_ | Squares::of(attacker);
      else if (!blockers.has_multiple()) king_blockers |= blockers;
    }
  }

  /// As `update_check_mask`, for a hopper that cannot hop over `peers`. The result depends on
  /// whether the moving piece is a peer, so each of them counts as a king blocker.
  ANYCHESS_INLINE void update_check_mask_with_peers(Square attacker, const Squares& occupied,
                                                    const Squares& peers, bool is_peer_moving,
                                                    Squares& check_mask,
                                                    Squares& king_blockers) const {
    const Squares blockers = between_ & occupied;
    king_blockers |= peers;
    if (blockers.size() <= 2) king_blockers |= blockers;
    if (blockers.has_multiple()) return;
    if ((blockers - peers).any())
      check_mask &= (is_peer_moving ? between_ : between_ - occupied) | Squares::of(attacker);
    else if (!is_peer_moving) check_mask -= blockers.empty() ? between_ : blockers;
  }

 private:
  Squares between_;
  [[no_unique_address]] ConditionalMember<Rule == BlockingRule::hop_just_over, Squares> hurdle_;
};

/// The attack paths of one movement group for every pair of squares that it connects. Only a board
/// that `Wraps` has several paths for one pair.
template <BlockingRule Rule, unsigned Size, bool Wraps>
class BetweenTable {
 public:
  ANYCHESS_COLD void fill(const RayTable& rays) {
    for (Square from = 0; from < rays.get_square_count(); ++from) {
      rays.for_each_destination(from, [&](Square to, std::span<const RaySquare> between) {
        if constexpr (Wraps) next_indices_.push_back(head_indices_[to][from]);
        head_indices_[to][from] = static_cast<Index>(paths_.size());
        paths_.emplace_back(between);
      });
    }
  }

  /// Requires two squares that the group connects.
  template <class Visit>
  ANYCHESS_INLINE void for_each(Square from, Square to, Visit visit) const {
    Index index = head_indices_[to][from];
    do visit(paths_[index]);
    while (Wraps && (index = next_indices_[index]) != 0);
  }

 private:
  using Index = std::conditional_t<Wraps, std::uint32_t, std::uint16_t>;

  std::array<std::array<Index, Size>, Size> head_indices_{};
  /// Index 0 terminates a chain, so element 0 is unused.
  std::vector<AttackPath<Rule, SquareSet<Size>>> paths_{1};
  std::vector<Index> next_indices_{0};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
