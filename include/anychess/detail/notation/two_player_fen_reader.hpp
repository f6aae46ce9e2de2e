// Parses FEN for two players, on any board.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/detail/notation/castling_field.hpp>
#include <anychess/detail/notation/parsed_fen.hpp>
#include <anychess/position/position.hpp>

#include <array>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class TwoPlayerFenReader {
 public:
  constexpr TwoPlayerFenReader(std::string_view input, ParsedFen<V>& fen)
      : rules_(fen.rules()), input_(input), text_(input), fen_(fen) {}

  constexpr Result<> read() {
    text_.skip_spaces();
    if (const auto result = fen_.read_board(text_); !result) return result;
    if (const auto result = read_pocket(); !result) return result;
    if (const auto result = read_turn(); !result) return result;
    text_.skip_spaces();
    // Hexagons have no castling field, but one that is empty is accepted.
    if (Cursor rest = text_; rules_.board.is_hexagonal()) {
      if (rest.accept("- ") && is_at_en_passant_field(rest)) text_ = rest;
      const auto result = is_digit(text_.peek()) ? Result<>() : read_en_passant();
      return result ? read_counters() : result;
    }
    // If the variant has neither castling nor en passant, those fields are optional.
    if (rules_.castling.allowed() || rules_.double_step_count != 0 || !is_digit(text_.peek())) {
      if (const auto result = read_castling(text_, fen_); !result) return result;
      if (const auto result = read_en_passant(); !result) return result;
    }
    return read_counters();
  }

 private:
  constexpr ExtensionField make_extension(std::size_t start, Cause cause,
                                          const char* reason) const {
    return {input_.substr(start, text_.offset() - start), start, cause, reason};
  }

  /// The field that starts at `offset`, for an error message.
  ANYCHESS_COLD constexpr Message quote_field(std::size_t offset) const {
    return quote(input_.substr(offset, input_.find(' ', offset) - offset));
  }

  constexpr bool is_at_move_index(Cursor text) const {
    return rules_.uses_turn_schedule && text.accept('m') && is_digit(text.peek());
  }

  /// An EPD opcode such as `c1` is a square's name too, but no counter follows it.
  constexpr bool is_at_en_passant_field(Cursor text) const {
    if (text.peek() == '-') return true;
    if (is_at_move_index(text) || parse_square(rules_.board, text) == no_square) return false;
    while (!is_at_fen_field_end(text)) text.take();
    text.skip_spaces();
    return text.is_at_end() || is_digit(text.peek()) || is_at_move_index(text);
  }

  /// With a `TurnSchedule`, the field is a list of passed squares.
  constexpr void read_passed_squares() {
    for (Cursor rest = text_;;) {
      const Square square = parse_square(rules_.board, rest);
      if (square == no_square) return;
      fen_.passed_squares.insert(square);
      text_ = rest;
      if (!rest.accept(',')) return;
    }
  }

  /// A pocket is in brackets, or follows one more slash.
  ANYCHESS_INLINE constexpr Result<> read_pocket() {
    if (text_.accept('[')) {
      const std::size_t start = text_.offset();
      while (!text_.is_at_field_end() && text_.peek() != ']') text_.take();
      fen_.extensions.pocket =
          make_extension(start, Cause::unsupported, " is a pocket, but the variant has none.");
      if (!text_.accept(']'))
        return text_.make_error(Cause::board, "The pocket has no closing bracket.");
    } else if (is_handled<V, EventType::read_fen>(rules_) && text_.accept('/')) {
      const std::size_t start = text_.offset();
      while (is_letter(text_.peek())) text_.take();
      fen_.extensions.pocket =
          make_extension(start, Cause::board, " is one rank more than the board has.");
      if (!text_.is_at_field_end()) return fen_.extensions.pocket->make_unconsumed_error();
    }
    if (const auto result = check_no_more_ranks(rules_.board, text_); !result) return result;
    if (!text_.is_at_field_end()) return make_unknown_piece_error(rules_, text_);
    return {};
  }

  ANYCHESS_INLINE constexpr Result<> read_turn() {
    text_.skip_spaces();
    fen_.turn_offset = text_.offset();
    if (text_.is_at_end()) return text_.make_error(Cause::side, "The player to move is missing.");
    fen_.setup.turn = find_player(
        rules_, resolve_letter(get_variant_info<V>(rules_).other_letters, to_lower(text_.take())));
    if (fen_.setup.turn == max_players || !is_at_fen_field_end(text_))
      return Error{Cause::side,
                   fen_.turn_offset,
                   "The player to move is ",
                   quote_field(fen_.turn_offset),
                   "; expected '",
                   rules_.players[0].letter,
                   "' or '",
                   rules_.players[1].letter,
                   "'."};
    return {};
  }

  /// The field has the passed square, optionally preceded or followed by the pawn's square or by a
  /// second passed square.
  ANYCHESS_INLINE constexpr Result<> read_en_passant() {
    text_.skip_spaces();
    fen_.en_passant_offset = text_.offset();
    EnPassant parsed;
    if (is_handled<V, EventType::read_fen>(rules_) && is_digit(text_.peek())) {
      while (is_digit(text_.peek())) text_.take();
      fen_.extensions.count_limit =
          make_extension(fen_.en_passant_offset, Cause::en_passant,
                         " is in the en passant field, but is not a square of the board.");
    } else if (rules_.uses_turn_schedule && text_.peek() != '-') {
      read_passed_squares();
    } else if (!text_.accept('-'))
      parsed = {parse_square(rules_.board, text_), parse_square(rules_.board, text_)};
    if (!is_at_fen_field_end(text_))
      return Error{Cause::en_passant, fen_.en_passant_offset, "The en passant field ",
                   quote_field(fen_.en_passant_offset), " is not a square of the board."};
    if constexpr (V::capacity.has_en_passant) fen_.setup.en_passant[fen_.setup.turn ^ 1] = parsed;
    return {};
  }

  ANYCHESS_INLINE constexpr Result<> read_counters() {
    const std::array counters{&fen_.setup.halfmove_clock, &fen_.setup.move_number};
    unsigned counter_count = 0;
    for (text_.skip_spaces(); !text_.is_at_end(); text_.skip_spaces()) {
      const std::size_t start = text_.offset();
      if (is_at_move_index(text_)) {
        text_.take();
        if (!fen_.set_move_number_in_turn(text_.take_number(TurnSchedule::max_move_count)) ||
            !is_at_fen_field_end(text_))
          return Error{Cause::counter, start, "The field ", quote_field(start),
                       " is not a move of the turn, such as m1."};
        continue;
      }
      const bool is_dash = text_.accept('-');
      const auto number = is_dash ? std::nullopt : text_.take_number(max_counter);
      if (counter_count < 2 && (is_dash || number) && is_at_fen_field_end(text_)) {
        if (number) *counters[counter_count] = *number;
        ++counter_count;
        continue;
      }
      const Cursor field_start(input_.substr(start));
      const Result<bool> is_epd = fen_.read_operations(input_, start);
      if (!is_epd) return is_epd.error();
      if (*is_epd) break;
      if (text_.offset() == start) text_.take();
      while (!is_at_fen_field_end(text_)) text_.take();
      const ExtensionField field =
          counter_count == 2 || (counter_count == 0 && is_letter(field_start.peek()))
              ? make_extension(start, Cause::trailing, " is trailing text after the position.")
              : make_extension(start, Cause::counter, " is not a counter from 0 to 4,000,000,000.");
      fen_.extensions.fields.push_back(field);
      if (!is_handled<V, EventType::read_fen>(rules_) || fen_.extensions.fields.has_overflowed())
        return field.make_unconsumed_error();
    }
    return {};
  }

  const RulesOf<V>& rules_;
  std::string_view input_;
  Cursor text_;
  ParsedFen<V>& fen_;
};

/// Determines which pawn the en passant field refers to.
template <class V>
Result<> resolve_en_passant(ParsedFen<V>& fen) {
  if constexpr (V::capacity.has_turn_schedule)
    if (fen.passed_squares.any())
      for (const Square square : fen.setup.board.get_pieces())
        if (const EnPassant step = find_capturable_step(fen.setup, square);
            step && fen.passed_squares.contains(step.target))
          fen.setup.double_stepped_pawns.insert(square);
  if constexpr (V::capacity.has_en_passant) {
    const Player mover = fen.setup.turn ^ 1;
    const EnPassant parsed = std::exchange(fen.setup.en_passant[mover], {});
    if (!parsed) return {};
    unsigned match_count = 0;
    const auto try_candidate = [&](EnPassant step) {
      if (!is_valid_en_passant(fen.setup, mover, step)) return;
      fen.setup.en_passant[mover] = step;
      ++match_count;
    };
    if (parsed.pawn == no_square) {
      fen.setup.board.pieces_of(mover).for_each(
          [&](Square square) { try_candidate({parsed.target, square}); });
    } else {
      try_candidate(parsed);
      try_candidate({parsed.pawn, parsed.target});
      // After a triple step, the pawn is one square beyond the two.
      for (const auto& [first, second] :
           {std::pair<Square, Square>(parsed.target, parsed.pawn), {parsed.pawn, parsed.target}})
        if (fen.rules().has_triple_steps && 2 * second - first < fen.rules().square_count)
          try_candidate({first, 2 * second - first});
    }
    if (match_count > 1 && get_pawn_attackers(fen.setup, fen.setup.turn, parsed.target).any())
      return Error{Cause::en_passant, fen.en_passant_offset, "Several pawns can have passed ",
                   format_square(fen.rules().board, parsed.target), "; append the pawn's square."};
  }
  return {};
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
