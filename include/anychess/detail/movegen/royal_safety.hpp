// The legality test for what the generator does not cover: pseudo-royal pieces, moves that hooks
// add, and a king that a wall may shield.
#pragma once

#include <anychess/detail/movegen/legality.hpp>
#include <anychess/position/move_list.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// It has three tiers: masks that accept most moves, an attack query with the occupancy after the
/// move, and copy-make.
template <class V>
class RoyalSafety {
  using Squares = typename V::Squares;

 public:
  /// Without `tests_king`, the moves are known to leave the king safe.
  RoyalSafety(const Position<V>& position, bool tests_king)
      : position_(position),
        state_(position.setup()),
        us_(state_.turn),
        occupied_(position.occupied()),
        king_square_(tests_king ? position.king_of(us_) : no_square),
        pseudo_royals_(state_, us_) {}

  /// Requires a pseudo-legal move with no wall. It does not use the masks.
  bool is_safe(Move move) const {
    if (!is_plain(move)) return is_legal_by_copy_make(position_, move);
    const Squares from = Squares::of(move.from());
    const Squares to = Squares::of(move.to());
    const Squares occupied = (occupied_ - from) | to;
    if (king_square_ != no_square) {
      const Square square = king_square_ == move.from() ? move.to() : king_square_;
      if (can_be_checked(state_, us_, square) &&
          (find_enemy_attackers(state_, us_, square, occupied) - to).any())
        return false;
    }
    PseudoRoyalPieces<V> moved = pseudo_royals_;
    for (Squares* const squares : {&moved.candidates, &moved.royals})
      if (squares->contains(move.from())) *squares = (*squares - from) | to;
    return moved.candidates.empty() ||
           moved.find_checkers(state_, us_, occupied, Squares::all() - to).empty();
  }

  ANYCHESS_NOINLINE void remove_unsafe_moves(MoveList<V>& moves) const {
    const CheckInfo<Squares> masks = compute_masks();
    const auto& rules = position_.rules();
    // No `base` below equals a pass.
    Move last_base = Move::pass(0);
    Squares wall_squares;
    moves.erase_if([&](Move move) ANYCHESS_INLINE {
      if (move.type() == MoveType::drop) {
        if (!has_attack_hooks<V> && masks.check_mask.contains(move.to()) &&
            !has_kind(rules.pseudo_royal_kinds | rules.peer_kinds, move.dropped()))
          return false;
      } else if (is_plain(move)) {
        if (masks.check_mask.contains(move.to()) && !masks.king_blockers.contains(move.from()))
          return false;
      } else if (move.is_pass()) {
        return false;
      } else if (move.type() == MoveType::gating) {
        move = get_base_move(state_, move);
      } else if (move.has_wall() && !has_attack_hooks<V> && rules.pseudo_royal_kinds == 0) {
        const Move base = Move::from_bits(move.bits() & ~Move(0, 0).with_wall(255).bits());
        if (std::exchange(last_base, base) != base) wall_squares = find_safe_wall_squares(move);
        return !wall_squares.contains(move.get_third_square());
      }
      return !is_safe(move);
    });
  }

 private:
  /// Whether `move` changes only the occupancy of its two squares, and no count of royal pieces.
  ANYCHESS_INLINE bool is_plain(Move move) const {
    const auto& rules = position_.rules();
    if (has_attack_hooks<V> || rules.peer_kinds != 0 || rules.transfer_axis != 0) return false;
    if (!move.is_simple() && (move.type() != MoveType::normal || move.is_pass() ||
                              has_kind(rules.pseudo_royal_kinds, move.promotion()) ||
                              pseudo_royals_.candidates.contains(move.from())))
      return false;
    return !can_eliminate<V>(rules) || !occupied_.contains(move.to());
  }

  /// A plain move is safe if it ends in `check_mask` and does not start in `king_blockers`.
  CheckInfo<Squares> compute_masks() const {
    Squares guarded = pseudo_royals_.royals;
    if (king_square_ != no_square) guarded.insert(king_square_);
    CheckInfo<Squares> masks{Squares::all(), guarded | pseudo_royals_.candidates};
    if (position_.rules().pseudo_royalty.has_duple_check && pseudo_royals_.royals.empty() &&
        pseudo_royals_.candidates.any()) {
      // One piece that stays safe rules out a duple check.
      Square safe_square = pseudo_royals_.candidates.get_lsb();
      for (const Square square : pseudo_royals_.candidates)
        if (find_enemy_attackers(state_, us_, safe_square, occupied_).any()) safe_square = square;
      guarded.insert(safe_square);
    }
    for (const Square square : guarded) {
      const CheckInfo<Squares> check_info = compute_check_info(state_, us_, square);
      masks.check_mask &= check_info.check_mask;
      masks.king_blockers |= check_info.king_blockers;
    }
    return masks;
  }

  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static CheckInfo<Squares> compute_check_info(
      const Setup<V>& state, Player player, Square square) {
    return AttackQuery<V>::from_defender(state, player)
        .compute_check_info(square, state.board.occupied());
  }

  /// The squares on which a wall leaves the king safe, after the piece's part of `move`.
  ANYCHESS_NOINLINE Squares find_safe_wall_squares(Move move) const {
    Position<V> after = position_;
    MoveApplier<V> applier(after);
    applier.apply(state_, get_base_move(state_, move));
    applier.remove_movable_walls();
    const Square king_square = after.king_of(us_);
    if (king_square == no_square) return king_square_ == no_square ? Squares::all() : Squares();
    if (is_winning_capture(position_, after) || !can_be_checked(after.setup(), us_, king_square))
      return Squares::all();
    return compute_check_info(after.setup(), us_, king_square).check_mask;
  }

  const Position<V>& position_;
  const Setup<V>& state_;
  Player us_;
  Squares occupied_;
  Square king_square_;
  PseudoRoyalPieces<V> pseudo_royals_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
