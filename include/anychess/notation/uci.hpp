// Parses and writes UCI moves: `e2e4`, `e7e8q`, `c4:5c5:5u`, `N@f3` for a drop, `e2e4,e4d5` with a
// third square, and `b2b7+` or `b7b6-` for a change to or from a promoted form.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/detail/notation/usi_text.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/position/position.hpp>

#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
ANYCHESS_INLINE constexpr bool has_third_squares(const RulesOf<V>& rules) {
  return has_handler<V, EventType::apply> || has_wall_moves<V>(rules);
}

/// Parses a comma and a square, optionally with the destination `to` between them. On failure,
/// consumes nothing and returns `no_square`.
template <class V>
Square parse_third_square(const RulesOf<V>& rules, Cursor& text, Square to) {
  Cursor lookahead = text;
  if (!has_third_squares<V>(rules) || !lookahead.accept(',')) return no_square;
  Square third = parse_square(rules.board, lookahead);
  if (const Square last = third == to ? parse_square(rules.board, lookahead) : no_square;
      last != no_square)
    third = last;
  if (third != no_square) text = lookahead;
  return third;
}

/// Parses the suffix of a move from `from`: a letter, `+`, `-`, `=` or nothing. The result is
/// `nullopt` if the piece lacks the form that the suffix asks for.
template <class V>
std::optional<Kind> parse_suffix_kind(const Position<V>& position, Cursor& text, Square from) {
  const Rules& rules = position.rules();
  if (const Kind kind = rules.kind_of(to_upper(text.peek())); kind != no_kind)
    return text.take(), kind;
  if (position.rules().promoted_kinds == 0 || text.accept('=') ||
      (text.peek() != '+' && text.peek() != '-'))
    return no_kind;
  const Piece piece = position.piece_on(from);
  const bool is_promotion = text.take() == '+';
  if (!piece) return std::nullopt;
  const Kind kind =
      is_promotion ? rules.get_promoted_kind(piece.kind()) : rules.get_base_kind(piece.kind());
  return kind == no_kind || kind == piece.kind() ? std::nullopt : std::optional(kind);
}

/// The legal move between two squares. For castling, `to` may be the rook's square or the king's
/// destination.
template <class V>
MoveMatch find_move_or_castling(const Position<V>& position, Square from, Square to, Kind promotion,
                                Square third = no_square) {
  const Player mover = position.turn();
  const MoveMatch match =
      LegalMoveGenerator<V>::find_by_squares(position, from, to, promotion, third);
  if (match.move != Move{} || from == to || from != get_castling_king(position.setup(), mover))
    return match;
  for (const Wing wing : wings) {
    const Square rook_square = position.castling_rook(mover, wing);
    if (rook_square != no_square &&
        get_castling_squares(position.setup(), from, rook_square).king_to == to)
      return LegalMoveGenerator<V>::find_by_squares(position, from, rook_square, promotion, third);
  }
  return match;
}

/// The error for a well-formed move that matches no legal move, or several.
ANYCHESS_COLD inline Error make_move_text_error(std::string_view text, bool is_ambiguous,
                                                std::size_t offset = 0) {
  if (is_ambiguous)
    return {Cause::ambiguous, offset, "Move ", quote(text), " matches more than one legal move."};
  return {Cause::illegal, offset, "Move ", quote(text), " is not legal in this position."};
}

}  // namespace detail

/// Castling is written as the king's move, as in `e1g1`. In Chess960, and wherever that is also an
/// ordinary king move, it is written as king takes rook.
template <class V>
std::string to_uci(const Position<V>& position, Move move) {
  const auto& rules = position.rules();
  if (move.type() == MoveType::drop)
    return rules.pieces[move.dropped()].get_symbol() + '@' + square_name(rules.board, move.to());
  Square to = move.to();
  if (const Move base = detail::get_piece_move(position.setup(), move);
      base.type() == MoveType::castling && base.to() == to && !position.has_shuffled_castling()) {
    const Square king_to = detail::get_castling_squares(position.setup(), move.from(), to).king_to;
    if (king_to != move.from() &&
        detail::LegalMoveGenerator<V>::find_by_squares(position, move.from(), king_to, move.gated(),
                                                       move.get_third_square())
                .move == Move{})
      to = king_to;
  }
  std::string text =
      square_name(rules.board, move.from()) +
      square_name(rules.board, move.is_pass() ? to : detail::get_transfer_square(rules, to));
  if (const Kind kind = move.get_suffix_kind(); kind != no_kind) {
    const Kind mover = position.piece_on(move.from()).kind();
    const bool changes_form =
        move.promotes() && kind != mover && rules.base_kinds[kind] == rules.base_kinds[mover];
    text += !changes_form                      ? detail::to_lower(rules.pieces[kind].letter)
            : rules.pieces[kind].is_promoted() ? '+'
                                               : '-';
  }
  if (move.has_third_square())
    text += ',' + square_name(rules.board, to) + square_name(rules.board, move.get_third_square());
  return text;
}

/// The legal move that `uci` denotes. It accepts either case, surrounding whitespace and both forms
/// of castling.
template <class V>
Result<Move> read_uci(const Position<V>& position, std::string_view uci) {
  const auto& rules = position.rules();
  if (uci.size() > max_text_length) return detail::text_length_error;
  if (detail::get_variant_info<V>(rules).has_usi_notation)
    if (const std::optional<std::string> converted = detail::convert_usi_to_uci(rules.board, uci))
      return read_uci(position, *converted);
  detail::Cursor text(uci);
  text.skip_spaces();
  const std::size_t start = text.offset();

  detail::Cursor after_piece = text;
  const bool is_promoted = after_piece.accept('+');
  Kind dropped = rules.kind_of(detail::to_upper(after_piece.take()));
  if (dropped != no_kind && is_promoted)
    dropped = static_cast<const Rules&>(rules).get_promoted_kind(dropped);
  const bool is_drop = dropped != no_kind && after_piece.accept('@');
  if (is_drop) text = after_piece;
  const Square from = is_drop ? 0 : detail::parse_square(rules.board, text);
  const Square to = from == no_square ? no_square : detail::parse_square(rules.board, text);
  if (to == no_square)
    return text.make_error(Cause::syntax, "Expected a square of the board at offset ",
                           text.offset(), " of move ", detail::quote(uci), '.');
  const std::optional<Kind> suffix_kind =
      is_drop ? no_kind : detail::parse_suffix_kind(position, text, from);
  const Square third = is_drop ? no_square : detail::parse_third_square<V>(rules, text, to);
  text.skip_spaces();
  if (!text.is_at_end())
    return text.make_error(Cause::syntax, "Move ", detail::quote(uci), " ends with ",
                           detail::quote(text.get_remaining()),
                           "; expected a promotion letter or nothing.");

  if (!suffix_kind) return detail::make_move_text_error(uci.substr(start), false, start);
  if (is_drop && position.is_legal(Move::drop(dropped, to))) return Move::drop(dropped, to);
  detail::MoveMatch match =
      is_drop ? detail::MoveMatch()
              : detail::find_move_or_castling(
                    position, from, to == from ? to : detail::get_transfer_square(rules, to, -1),
                    *suffix_kind, third);
  // Where a wall replaces a move, Fairy-Stockfish writes the first square after the other moves.
  if (match.move == Move{} && third == 0 && from != to && detail::has_wall_moves<V>(rules))
    match = detail::find_move_or_castling(position, from, to, *suffix_kind);
  if (match.move != Move{} && !match.is_ambiguous) return match.move;
  return detail::make_move_text_error(uci.substr(start), match.is_ambiguous, start);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
