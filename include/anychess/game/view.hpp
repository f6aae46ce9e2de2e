// What a GUI shows of a game's moves and position, so that it needs no rules of its own.
#pragma once

#include <anychess/game/any_game.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// How a player enters a move: by an origin, a target, and then a choice among those that match.
struct MoveView {
  std::string uci;
  std::string san;
  /// The square of the piece that moves, which in castling is the king. It is `no_square` for a
  /// drop, and for a pass.
  Square from = no_square;
  /// The square on which that piece ends, and then any other that selects the move: the rook's in
  /// castling, or the destination before a transfer. It is empty for a pass.
  std::vector<Square> targets{};
  /// The kind that a drop places.
  Kind dropped = no_kind;
  /// The kind to which the piece promotes.
  Kind promotion = no_kind;
  /// The square on which the move also places a wall.
  Square wall = no_square;
};

namespace detail {

/// Sets the squares of the legal castling `move`.
inline void set_castling_squares(MoveView& view, AnyGame game, Move move) {
  // A gating move starts on its gate, which may be the rook's square.
  const bool starts_at_king =
      has_kind(game.rules().get_castling_king_kinds(), game.piece_on(move.from()).kind());
  view.from = starts_at_king ? move.from() : move.to();
  const Square rook_square = starts_at_king ? move.to() : move.from();
  const Piece king_piece = game.piece_on(view.from);
  std::vector<Square> candidates;
  for (Square square = 0; square < game.rules().board.size(); ++square)
    if (game.piece_on(square) != king_piece) candidates.push_back(square);
  (void)game.play(move);
  view.targets = {rook_square};
  for (const Square square : candidates)
    if (game.piece_on(square) == king_piece && square != rook_square)
      view.targets = {square, rook_square};
}

}  // namespace detail

/// Its `uci` is empty if `move` is not legal.
inline MoveView get_move_view(const AnyGame& game, Move move) {
  MoveView view{game.to_uci(move), game.to_san(move)};
  if (view.uci.empty()) return view;
  if (move.has_wall()) view.wall = move.get_third_square();
  view.dropped = move.dropped();
  view.promotion = move.promotion();
  const bool is_drop = move.type() == MoveType::drop;
  if (move.is_pass() || (move.has_wall() && move.from() == move.to())) return view;
  if (!is_drop) view.from = move.from();
  const Piece occupant = game.piece_on(move.to());
  if (move.type() == MoveType::castling ||
      (move.is_compound() && occupant && occupant.owner() == game.turn())) {
    detail::set_castling_squares(view, game, move);
    return view;
  }
  view.targets = {detail::get_transfer_square(game.rules(), move.to())};
  if (view.targets[0] != move.to()) view.targets.push_back(move.to());
  return view;
}

/// The squares of the kings that are in check, and of the pseudo-royal pieces that a checker
/// attacks.
inline std::vector<Square> list_checked_squares(const AnyGame& game) {
  const Rules& rules = game.rules();
  std::vector<Square> squares;
  for (Square square = 0; square < rules.board.size(); ++square) {
    const Piece piece = game.piece_on(square);
    if (!piece) continue;
    const PieceType& type = rules.pieces[piece.kind()];
    if (type.role != Role::royal && !rules.pseudo_royalty.pieces.contains(type.letter)) continue;
    if (std::ranges::any_of(game.checkers(piece.owner()), [&](Square checker) {
          return type.role == Role::royal ||
                 std::ranges::contains(game.attackers_of(square), checker);
        }))
      squares.push_back(square);
  }
  return squares;
}

/// Whether the player to move has legal moves, and all of them are captures.
inline bool must_capture(const AnyGame& game) {
  const std::vector<Move> moves = game.legal_moves();
  return !moves.empty() &&
         std::ranges::all_of(moves, [&](Move move) { return game.is_capture(move); });
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
