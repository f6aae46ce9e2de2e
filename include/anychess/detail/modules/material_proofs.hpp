// The proofs of `MaterialDraw`. Each reports its result to a `Material` event.
#pragma once

#include <anychess/detail/modules/horde_material.hpp>
#include <anychess/modules/pockets.hpp>
#include <anychess/position/position.hpp>

#include <algorithm>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class Event>
class MaterialProofs {
  using Squares = typename Event::Squares;

 public:
  MaterialProofs(const Event& event, const Squares& dark_squares)
      : event_(event), position_(event.position), dark_squares_(dark_squares) {}

  void prove_lone_king() const {
    for (Player player = 0; player < event_.rules.player_count; ++player)
      if (!position_.pieces_of(player).has_multiple() &&
          count_held_pieces(position_, player, event_.rules.all_kinds) == 0)
        event_.cannot_win(player);
  }

  void prove_antichess() const {
    const Squares occupied = position_.occupied();
    if (occupied == get_pieces("N") && occupied.size() == 2) {
      // A knight changes colour with each move, so only one of two can ever be captured.
      const bool have_same_colour =
          (occupied - get_same_colour_squares(occupied.get_lsb())).empty();
      return event_.cannot_win(have_same_colour ? position_.turn() ^ 1 : position_.turn());
    }
    const Squares bishops = get_pieces("B");
    const Squares pawns = get_pieces("P");
    if (occupied != (bishops | pawns)) return;
    for (const Player player : {white, black}) {
      const Squares own_pieces = position_.pieces_of(player);
      const Squares enemy_pieces = occupied - own_pieces;
      for (const Square square : bishops& own_pieces) {
        // This bishop is never captured if no enemy piece is on its colour.
        const Squares colour = get_same_colour_squares(square);
        if ((enemy_pieces & colour).empty() &&
            (pawns.empty() || ((own_pieces - colour).empty() && (enemy_pieces & bishops).any() &&
                               are_pawns_locked())))
          event_.cannot_win(player);
      }
    }
  }

  /// A king cannot capture, and adjacent kings cannot confine each other.
  void prove_atomic() const {
    const Squares pieces = position_.occupied() - position_.board().kings();
    const Squares bishops = get_pieces("B");
    for (const Player player : {white, black}) {
      const Squares own_pieces = pieces & position_.pieces_of(player);
      const Squares enemy_pieces = pieces - own_pieces;
      if (own_pieces.empty()) event_.cannot_win(player);
      const bool are_two_knights = own_pieces.size() == 2 && own_pieces == get_pieces("N");
      const bool is_one_piece = own_pieces.size() == 1 && (own_pieces & get_pieces("PQ")).empty();
      if (enemy_pieces.empty() && (is_one_piece || are_two_knights)) event_.insufficient_material();
      // No capture is possible if the player's bishops are on one colour, and the enemy pieces on
      // the other.
      const Squares own_bishops = own_pieces & bishops;
      if (pieces != get_pieces("BP")) continue;
      const Squares colour =
          own_bishops.any() ? get_same_colour_squares(own_bishops.get_lsb()) : Squares();
      if ((own_bishops - colour).any() || (enemy_pieces & colour).any()) continue;
      if (bishops == own_bishops
              ? are_pawns_locked()
              : pieces == bishops && own_pieces.size() == 1 && enemy_pieces.size() == 1)
        event_.insufficient_material();
    }
  }

  /// Pieces never leave the game, so only a start position with almost none lacks material.
  void prove_crazyhouse() const {
    const Squares pieces = position_.occupied() - position_.board().kings();
    if (pieces.has_multiple() || (pieces - get_pieces("BN")).any()) return;
    if constexpr (Event::Variant::Hooks::template has_module<Pockets>)
      if (position_.template hook<Pockets>().promoted.any()) return;
    const auto count_held = [&](KindSet kinds) {
      return count_held_pieces(position_, white, kinds) +
             count_held_pieces(position_, black, kinds);
    };
    const unsigned held_count = count_held(event_.rules.all_kinds);
    const Rules& rules = event_.rules;
    if (pieces.size() + held_count <= 1 && count_held(rules.get_kinds_with("BN")) == held_count)
      event_.insufficient_material();
  }

  void prove_horde() const {
    if (!can_horde_mate(position_, dark_squares_)) event_.cannot_win(white);
    if (position_.turn() != black) return;
    // A fortress: whatever Black plays, the horde is stalemated.
    const auto moves = position_.legal_moves();
    const auto stalemates = [&](Move move) {
      return position_.after(move).outcome().status == Status::stalemate;
    };
    if (!moves.empty() && std::ranges::all_of(moves, stalemates)) event_.insufficient_material();
  }

  /// Only pieces that cross the river can win.
  void prove_xiangqi() const {
    for (const Player player : {white, black})
      if ((position_.pieces_of(player) - get_pieces("KAB")).empty()) event_.cannot_win(player);
  }

 private:
  Squares get_pieces(std::string_view letters) const {
    return detail::get_pieces(position_, letters);
  }

  Squares get_same_colour_squares(Square square) const {
    return dark_squares_.contains(square) ? dark_squares_ : Squares::all() - dark_squares_;
  }

  /// Whether every pawn is blocked by a pawn and attacks no enemy piece.
  bool are_pawns_locked() const {
    const Squares pawns = get_pieces("P");
    for (const Square square : pawns) {
      const Piece piece = position_.piece_on(square);
      const Square front = event_.get_offset_square(square, {0, 1}, piece.owner());
      if (front == no_square || !pawns.contains(front) ||
          (event_.get_attacks(piece, square, pawns) & position_.pieces_of(piece.owner() ^ 1)).any())
        return false;
    }
    return !position_.en_passant(position_.turn() ^ 1);
  }

  const Event& event_;
  const Position<typename Event::Variant>& position_;
  const Squares& dark_squares_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
