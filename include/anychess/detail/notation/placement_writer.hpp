// Writes the piece placement field of FEN and FEN4. detail/rules/placement.hpp describes the
// format.
#pragma once

#include <anychess/detail/movegen/attack_query.hpp>
#include <anychess/detail/movegen/validate_setup.hpp>
#include <anychess/detail/rules/placement.hpp>
#include <anychess/detail/utility/text_buffer.hpp>
#include <anychess/position/setup.hpp>

#include <array>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A square takes at most seven bytes, and its slashes two more.
template <class V>
using BoardText = TextBuffer<9 * V::capacity.square_count + 1>;

/// The last letter of each piece's symbol, indexed by piece code.
template <class R>
struct PieceLetters : std::array<char, piece_code_count<R>> {
  constexpr explicit PieceLetters(const R& rules)
      : std::array<char, piece_code_count<R>>{get_missing_square_symbol(rules)} {
    for (Kind kind = 0; kind < rules.kind_count; ++kind)
      for (Player player = 0; player < rules.player_count; ++player)
        (*this)[Piece(player, kind).code()] = uses_fen4(rules) || player == white
                                                  ? rules.pieces[kind].get_fen_letter()
                                                  : to_lower(rules.pieces[kind].get_fen_letter());
  }
};

/// Occupancy is unpredictable, so the loop is branch-free.
template <class V>
ANYCHESS_INLINE inline void write_board(BoardText<V>& text, const Setup<V>& state,
                                        const typename V::Squares& marks) {
  const auto& rules = state.rules();
  const auto& piece_letters = get_table<PieceLetters<RulesOf<V>>>(rules);
  const unsigned file_count = rules.board.extent(0);
  const bool is_unmasked = rules.board.is_unmasked();
  typename V::Squares returned_pieces;
  if constexpr (V::capacity.has_first_moves)
    returned_pieces = state.moved - get_vacated_start_squares(state.board);
  const typename V::Squares grey_pieces = get_grey_pieces(state);
  const auto write_run = [&](bool is_run_end, unsigned run_length) ANYCHESS_INLINE {
    if (file_count >= 10 && is_run_end && run_length >= 10) text.append_number(run_length / 10);
    text.push_if(is_run_end & (run_length != 0),
                 static_cast<char>('0' + (file_count >= 10 ? run_length % 10 : run_length)));
  };

  for (Square row = rules.square_count; row != 0;) {
    row -= file_count;
    unsigned run_length = 0;
    const Square end = row + file_count - get_row_margin(rules.board, row);
    for (Square index = row + get_row_margin(rules.board, row); index < end; ++index) {
      const Square square = get_row_square(rules.board, index);
      const Piece piece = state.board.piece_on(square);
      const bool is_wall = state.board.get_walls().contains(square);
      const bool is_written = piece || is_wall || (!is_unmasked && !rules.board.contains(square));
      write_run(is_written, run_length);
      if (uses_fen4(rules)) text.push_if(is_written & (run_length != 0), ',');
      if (has_grey_pieces<V>(rules)) text.push_if(grey_pieces.contains(square), 'd');
      if (uses_fen4(rules)) text.push_if(bool{piece}, rules.players[piece.owner()].letter);
      if (rules.promoted_kinds != 0)
        text.push_if(piece && has_kind(rules.promoted_kinds, piece.kind()), '+');
      text.push_if(is_written, is_wall ? get_wall_symbol(rules) : piece_letters[piece.code()]);
      if (rules.uses_first_moves) text.push_if(piece && returned_pieces.contains(square), '^');
      if (is_handled<V, EventType::write_fen>(rules))
        text.push_if(piece && marks.contains(square), '~');
      if (uses_fen4(rules)) text.push_if(is_written & (index + 1 < end), ',');
      run_length = is_written ? 0 : run_length + 1;
    }
    write_run(true, run_length);
    for (unsigned slash_count = get_separator_length(rules.board, row); slash_count > 0;
         --slash_count)
      text.push_back('/');
  }
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
