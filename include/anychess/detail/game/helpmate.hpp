// Proves from the material that one player can never be mated, which makes their timeout a draw.
#pragma once

#include <anychess/detail/game/mating_geometry.hpp>
#include <anychess/position/position.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Searches for a mating pattern in which the defender's own pieces block the flight squares. It is
/// conservative: it may report a mate that does not exist. Requires an attacker who cannot give
/// double check.
template <class V>
class Helpmate {
  using Geometry = MatingGeometry<RulesOf<V>>;
  using Squares = typename V::Squares;

 public:
  Helpmate(const Position<V>& position, const Squares& attackers, const Squares& defenders)
      : geometry_(get_table<Geometry>(position.rules())),
        tables_(get_tables(position.rules())),
        attacker_(position.piece_on(attackers.get_lsb())),
        defenders_may_promote_(
            (defenders & position.board().pieces_of_kinds(position.rules().promoting_kinds))
                .any()) {
    for (const Square square : attackers)
      attacker_squares_ |= geometry_.get_reachable_squares(attacker_, square);
    if (attackers.has_multiple()) guarded_squares_ = attacker_squares_;
    for (const Square square : defenders) {
      const Piece piece = position.piece_on(square);
      defenders_.push_back({piece, geometry_.get_reachable_squares(piece, square)});
    }
  }

  bool can_exist() const {
    bool is_found = false;
    attacker_squares_.for_each([&](Square attacker_square) {
      tables_.for_each_destination(attacker_, attacker_square, is_attacking,
                                   [&](Square king_square, std::span<const RaySquare> between) {
                                     Check check{king_square, Squares::of(attacker_square)};
                                     for (const RaySquare& ray_square : between)
                                       check.check_mask.insert(ray_square.square);
                                     is_found = is_found || can_mate(check, attacker_square);
                                   });
    });
    return is_found;
  }

 private:
  struct Defender {
    Piece piece;
    Squares reachable_squares;
  };

  struct Check {
    Square king_square;
    /// The checker's square and the squares between it and the king.
    Squares check_mask;
  };

  static constexpr bool is_unconditional(const MovementFlags& movement) {
    return movement.moves && movement.captures && !movement.is_hopper() && !movement.first_move;
  }

  bool can_mate(const Check& check, Square attacker_square) const {
    const Squares flights = geometry_.get_king_moves(check.king_square) -
                            geometry_.get_pseudo_attacks(attacker_, attacker_square) -
                            guarded_squares_;
    Squares unblocked_flights;
    for (const Square flight : flights) {
      if (flight != attacker_square && can_self_block(check, flight, 0)) continue;
      unblocked_flights.insert(flight);
      if (!geometry_.can_guard(check.king_square, unblocked_flights)) return false;
    }
    return true;
  }

  /// Whether a defending piece can occupy `square` without being able to resolve the check.
  bool can_self_block(const Check& check, Square square, unsigned depth) const {
    constexpr unsigned max_depth = 2;
    if (defenders_may_promote_ || (depth > max_depth && !defenders_.empty())) return true;
    return std::ranges::any_of(defenders_, [&](const Defender& defender) {
      return defender.reachable_squares.contains(square) &&
             !can_resolve_check(check, defender.piece, square, depth);
    });
  }

  /// The attacker's king can block on any square that is not adjacent to the defender's king.
  bool can_resolve_check(const Check& check, Piece piece, Square from, unsigned depth) const {
    const auto may_block = [&](const RaySquare& ray_square) {
      return !geometry_.get_king_moves(check.king_square).contains(ray_square.square) ||
             guarded_squares_.contains(ray_square.square) ||
             can_self_block(check, ray_square.square, depth + 1);
    };
    bool can_resolve = false;
    tables_.for_each_destination(
        piece, from, is_unconditional, [&](Square to, std::span<const RaySquare> between) {
          can_resolve = can_resolve ||
                        (check.check_mask.contains(to) && std::ranges::none_of(between, may_block));
        });
    return can_resolve;
  }

  const Geometry& geometry_;
  const Tables<RulesOf<V>>& tables_;
  Piece attacker_;
  bool defenders_may_promote_;
  /// The squares that an attacker can occupy.
  Squares attacker_squares_;
  /// The squares that the non-checking attackers can guard.
  Squares guarded_squares_;
  std::vector<Defender> defenders_;
};

/// One piece cannot give double check, nor can several of a kind whose only movement is one
/// ordinary ride.
template <class V>
bool gives_only_single_checks(const Position<V>& position, const typename V::Squares& pieces) {
  const Kind kind = position.piece_on(pieces.get_lsb()).kind();
  const PieceType& type = position.rules().pieces[kind];
  return !type.promotes() &&
         (!pieces.has_multiple() ||
          ((pieces - position.pieces_of_kind(kind)).empty() && type.moves.size() == 1 &&
           type.moves[0] == ride(type.moves[0].directions)));
}

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
