// Test hooks for variants with the chess pieces.
#pragma once

#include <anychess/variants/chess.hpp>

namespace custom_hooks {

using namespace anychess;

/// A rook may swap squares with its own king, if they are adjacent.
struct Swaps {
  void on(event::Generate auto e) const {
    const Square royal = e.position.king_of(e.player);
    for (const Square square : e.around(royal) & e.position.pieces_of(e.player, Chess::kind('R')))
      e.add(square, royal);
  }
  void on(event::Apply auto e) const {
    e.put(e.move.from(), e.position.piece_on(e.move.to()));
    e.put(e.move.to(), e.piece);
  }
};

/// Piece kind 1 also moves and captures as a knight.
struct KnightMoves {
  void on(event::Generate auto e) const {
    const Piece model(e.player, Chess::kind('N'));
    for (const Square from : e.position.pieces_of(e.player, 1))
      for (const Square to : e.get_attacks(model, from, {}) - e.position.pieces_of(e.player))
        e.add(from, to);
  }
  void on(event::Apply auto e) const {
    e.remove(e.move.from());
    e.put(e.move.to(), e.piece);
  }
};

/// A bishop may step forward and capture a piece directly beside its destination.
struct SideCaptures {
  void on(event::Generate auto e) const {
    for (const Square from : e.position.pieces_of(e.player, Chess::kind('B'))) {
      const Square to = e.get_offset_square(from, {0, 1}, e.player);
      if (to == no_square || e.position.piece_on(to)) continue;
      for (const int side : {-1, 1})
        if (const Square victim = e.get_offset_square(to, {side, 0});
            e.position.board().enemies_of(e.player).contains(victim))
          e.add_with_square(from, to, victim);
    }
  }
  void on(event::Apply auto e) const {
    e.remove(e.move.get_third_square());
    e.remove(e.move.from());
    e.put(e.move.to(), e.piece);
  }
};

/// A knight on its owner's first rank may use a move to become a bishop or a rook.
struct Conversions {
  void on(event::Generate auto e) const {
    for (const Square square : e.position.pieces_of(e.player, Chess::kind('N')))
      for (const char letter : {'B', 'R'})
        if (e.get_coordinates(square, e.player)[1] == 0)
          e.add_with_kind(square, square, Chess::kind(letter));
  }
  void on(event::Apply auto e) const { e.put(e.move.from(), Piece(e.mover, e.move.promotion())); }
};

/// A knight may step up and remove the piece on e8, which is none of the move's three squares.
struct RemoteCaptures {
  void on(event::Generate auto e) const {
    if (!e.position.board().enemies_of(e.player).contains(target)) return;
    for (const Square from : e.position.pieces_of(e.player, Chess::kind('N')))
      if (const Square to = e.get_offset_square(from, {0, 1});
          to != no_square && !e.position.piece_on(to))
        e.add_with_square(from, to, e.get_offset_square(to, {1, 0}));
  }
  void on(event::Apply auto e) const {
    e.remove(target);
    e.remove(e.move.from());
    e.put(e.move.to(), e.piece);
  }
  static constexpr Square target = 60;
};

/// Pawns give no check, and any adjacent knight does.
struct ChangedChecks {
  void on(event::Attack auto e) const {
    e.veto_attackers(e.position.pieces_of_kind(Chess::kind('P')));
    e.add_attackers(e.around(e.square) & e.position.pieces_of_kind(Chess::kind('N')));
  }
};

struct TwoGenerators : Variant<chess_rules, Swaps, KnightMoves> {};
struct Extended : Variant<chess_rules, SideCaptures, Conversions, ChangedChecks> {};

}  // namespace custom_hooks
