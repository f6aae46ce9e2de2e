// Maps a position to the symmetric one in which each player takes the role of the next.
#pragma once

#include <anychess/position/position.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace testing {

enum class Symmetry : std::uint8_t {
  none,
  /// Two players, with every axis but the files reversed, as in chess.
  mirror,
  /// The board is rotated from each player's orientation to the next player's.
  rotation,
};

/// `no_square` if the image is off the board.
constexpr Square apply_symmetry(const Rules& rules, Symmetry symmetry, Square square) {
  const Grid& board = rules.board;
  if (square == no_square) return square;
  if (board.is_hexagonal()) {
    Vector relative = board.to_relative_coordinates(rules.players[0].facing, square);
    if (symmetry == Symmetry::mirror) relative[0] = board.extents()[0] - 1 - relative[0];
    return board.find_relative_square(rules.players[1].facing, relative);
  }
  // Twice the offset from the centre is an integer on any board.
  Vector doubled = board.point(square);
  for (unsigned axis = 0; axis < max_axes; ++axis)
    doubled[axis] = 2 * doubled[axis] - (board.extents()[axis] - 1);
  const unsigned quarter_turn_count = 4 + static_cast<unsigned>(rules.players[1].facing) -
                                      static_cast<unsigned>(rules.players[0].facing);
  Vector image = rotate_vector(doubled, symmetry == Symmetry::mirror
                                            ? south
                                            : static_cast<Orientation>(quarter_turn_count % 4));
  if (symmetry == Symmetry::mirror) image[0] = doubled[0];
  for (unsigned axis = 0; axis < max_axes; ++axis)
    image[axis] = (image[axis] + board.extents()[axis] - 1) >> 1;
  return board.square_at(image);
}

constexpr Move apply_symmetry(const Rules& rules, Symmetry symmetry, Move move) {
  const Square to = apply_symmetry(rules, symmetry, move.to());
  if (move.type() == MoveType::drop) return Move::drop(move.dropped(), to);
  const Square from = apply_symmetry(rules, symmetry, move.from());
  const Square third = apply_symmetry(rules, symmetry, move.get_third_square());
  if (move.is_pass()) return Move::pass(from);
  if (move.has_third_square() && !move.has_wall()) return Move::with_third_square(from, to, third);
  Move image(from, to, move.type());
  if (move.get_suffix_kind() != no_kind) image = image.promoting_to(move.get_suffix_kind());
  return move.has_wall() ? image.with_wall(third) : image;
}

constexpr PlayerSet apply_symmetry(const Rules& rules, PlayerSet players) {
  PlayerSet image;
  for (Player player = 0; player < rules.players.size(); ++player)
    if (players.contains(player)) image.insert((player + 1) % rules.players.size());
  return image;
}

/// The hooks' state is copied unchanged, so it should be the same for all players.
template <class V>
Result<Position<V>> apply_symmetry(const Position<V>& position, Symmetry symmetry) {
  const auto& rules = position.rules();
  const auto next = [&](Player player) { return (player + 1) % rules.player_count; };
  const auto image = [&](Square square) { return apply_symmetry(rules, symmetry, square); };
  const Setup<V>& source = position.setup();
  Setup<V> setup{rules};
  for (const Square square : position.get_walls())
    if (const auto put = setup.board.put_wall(image(square)); !put) return put.error();
  for (const Square square : position.board().get_pieces()) {
    const Piece piece = position.piece_on(square);
    if (const auto put = setup.board.put(image(square), Piece(next(piece.owner()), piece.kind()));
        !put)
      return put.error();
  }
  for (Player player = 0; player < rules.player_count; ++player) {
    if constexpr (V::capacity.has_castling)
      for (const Square rook_square : source.castling[player])
        if (rook_square != no_square)
          setup.castling[next(player)][detail::get_wing(
              image(detail::get_castling_king(source, player)), image(rook_square))] =
              image(rook_square);
    if constexpr (V::capacity.has_castling_kings)
      if (rules.castles_without_royal)
        setup.castling_kings[next(player)] = image(detail::get_castling_king(source, player));
    if constexpr (V::capacity.has_en_passant)
      setup.en_passant[next(player)] = {image(source.en_passant[player].target),
                                        image(source.en_passant[player].pawn)};
  }
  if constexpr (V::capacity.has_first_moves)
    for (const Square square : source.moved)
      if (image(square) != no_square) setup.moved.insert(image(square));
  setup.turn = next(source.turn);
  setup.eliminated = apply_symmetry(rules, source.eliminated);
  setup.shuffled = source.shuffled;
  setup.move_index = source.move_index;
  if constexpr (V::capacity.has_turn_schedule)
    for (const Square square : source.double_stepped_pawns)
      setup.double_stepped_pawns.insert(image(square));
  if constexpr (V::capacity.has_grey_pieces)
    setup.walking = {apply_symmetry(rules, source.walking.players),
                     apply_symmetry(rules, source.walking.timed_out)};
  setup.hooks = source.hooks;
  return Position<V>::from_setup(setup);
}

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
