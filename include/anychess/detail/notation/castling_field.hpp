// Parses and writes the castling field of a two-player FEN, as X-FEN or Shredder-FEN.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/detail/movegen/castling.hpp>
#include <anychess/detail/notation/parsed_fen.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/notation/fen_options.hpp>

#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

/// The rook that `K` or `Q` denotes, or `no_square`.
template <class V>
constexpr Square get_default_rook(const Setup<V>& setup, Player player, Wing wing) {
  return setup.has_shuffled_castling() ? find_outermost_rook(setup, player, wing)
                                       : setup.rules().back_ranks[player].rook_start_squares[wing];
}

template <class V>
constexpr Result<> read_castling_letter(Cursor& text, ParsedFen<V>& fen) {
  const auto& rules = fen.rules();
  const Cursor letter_cursor = text;
  const Player player = is_upper(text.peek()) ? white : black;
  const char letter = to_lower(text.take());
  const bool is_wing_letter = letter == 'k' || letter == 'q';
  const BackRank& back_rank = rules.back_ranks[player];
  const auto file = static_cast<unsigned>(letter - 'a');
  const bool is_for_hook = V::Hooks::has_enabled(rules, []<class Hook>(std::type_identity<Hook>) {
    return requires { Hook::reads_castling_files; };
  });
  if (!is_wing_letter && ((!rules.castling.allowed() && !is_for_hook) || !is_lower(letter) ||
                          file >= back_rank.square_count))
    return letter_cursor.make_error(Cause::castling,
                                    quote(letter_cursor.get_remaining().substr(0, 1)),
                                    " is not a castling right of this variant.");

  if (!is_wing_letter && is_for_hook) {
    fen.extensions.castling_files |=
        fen.setup.board.pieces_of(player) & V::Squares::of(back_rank.get_square(file));
    return {};
  }
  if (!rules.castling.allowed())
    return fen.dropped_right_offset = letter_cursor.offset(), Result<>();
  if constexpr (V::capacity.has_castling) {
    Setup<V>& setup = fen.setup;
    if constexpr (V::capacity.has_castling_kings) {
      // A king's own file distinguishes it from other pieces of its kind.
      if (rules.castles_without_royal && !is_wing_letter &&
          is_castling_king_of(rules, player, setup.board.piece_on(back_rank.get_square(file))))
        return setup.castling_kings[player] = back_rank.get_square(file), Result<>();
    }
    const Square king_square = get_castling_king(setup, player);
    const Wing wing = !is_wing_letter ? get_wing(king_square, back_rank.get_square(file))
                      : letter == 'k' ? upper_wing
                                      : lower_wing;
    const Square rook_square =
        is_wing_letter ? get_default_rook(setup, player, wing) : back_rank.get_square(file);
    if (!can_hold_right(setup, player, wing, rook_square)) [[unlikely]] {
      fen.dropped_right_offset = letter_cursor.offset();
      const bool needs_shuffling =
          !is_wing_letter && !setup.has_shuffled_castling() &&
          (back_rank.contains(king_square)
               ? rook_square != back_rank.rook_start_squares[wing] ||
                     !can_castle_from(rules, player, king_square, false)
               : rules.castles_without_royal &&
                     is_rook_of(rules, player, setup.board.piece_on(rook_square)));
      if (needs_shuffling ||
          (is_wing_letter && find_outermost_rook(setup, player, wing) != no_square))
        fen.displaced_right_offset = letter_cursor.offset();
      return needs_shuffling ? make_displaced_right_error(letter_cursor.offset()) : Result<>();
    }
    StoredSquare& right = setup.castling[player][wing];
    if (right != no_square && right != rook_square)
      return letter_cursor.make_error(Cause::castling, "Castling right ",
                                      quote(letter_cursor.get_remaining().substr(0, 1)),
                                      " names a second rook on one side of the king.");
    right = rook_square;
  }
  return {};
}

template <class V>
constexpr Result<> read_castling(Cursor& text, ParsedFen<V>& fen) {
  if (text.accept('-') && !is_at_fen_field_end(text))
    return text.make_error(Cause::castling, "The castling field has ",
                           quote(text.get_remaining().substr(0, 1)), " after '-'.");
  while (!is_at_fen_field_end(text))
    if (const auto result = read_castling_letter(text, fen); !result) return result;
  return {};
}

/// The files of `hook_squares` follow the rights, unless those imply them.
template <class V, class Text>
void write_castling(Text& text, const Position<V>& position, CastlingLetters letters,
                    typename V::Squares hook_squares) {
  const auto& rules = position.rules();
  const Setup<V>& setup = position.setup();
  const std::size_t start = text.size();
  for (const Player player : {white, black}) {
    const BackRank& back_rank = rules.back_ranks[player];
    const auto append_letter = [&](char letter) {
      text.push_back(player == white ? to_upper(letter) : letter);
    };
    const auto append_file_letter = [&](Square square) {
      append_letter(static_cast<char>('a' + (square - back_rank.first_square) / back_rank.stride));
    };
    if constexpr (V::capacity.has_castling_kings)
      if (const Square king_square = get_castling_king(setup, player);
          rules.castles_without_royal && setup.castling[player] != std::array<StoredSquare, 2>{} &&
          king_square != find_default_castling_king(setup, player))
        append_file_letter(king_square);
    for (const Wing wing : {upper_wing, lower_wing}) {
      const Square rook_square = position.castling_rook(player, wing);
      if (rook_square == no_square) continue;
      // With more than ten files, a file letter could be mistaken for a wing letter.
      const bool uses_wing_letter =
          (letters == CastlingLetters::x_fen || back_rank.square_count > 10) &&
          rook_square == get_default_rook(setup, player, wing);
      if (uses_wing_letter) append_letter(wing == upper_wing ? 'k' : 'q');
      else append_file_letter(rook_square);
      if (hook_squares.empty()) continue;
      hook_squares.erase(rook_square);
      if (uses_wing_letter) hook_squares.erase(get_castling_king(setup, player));
    }
    for (const Square square : hook_squares& position.pieces_of(player)) append_file_letter(square);
  }
  if (text.size() == start) text.push_back('-');
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
