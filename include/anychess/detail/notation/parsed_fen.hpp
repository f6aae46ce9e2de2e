// The intermediate result of parsing a FEN, before validation against the rules.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/core/static_vector.hpp>
#include <anychess/detail/notation/epd_scanner.hpp>
#include <anychess/detail/notation/fast_placement_parser.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/position/setup.hpp>

#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline constexpr std::uint32_t max_counter = 4'000'000'000;

/// EPD operations may follow a field with no space.
ANYCHESS_INLINE constexpr bool is_at_fen_field_end(const Cursor& text) {
  return text.is_at_field_end() || text.peek() == ';';
}

constexpr Error make_displaced_right_error(std::size_t offset) {
  return {Cause::castling, offset,
          "The king or rook of this castling right is not on a start square of the variant; the "
          "position requires Chess960 castling."};
}

/// A part of the input that is valid only if a hook consumes it.
struct ExtensionField {
  std::string_view text;
  std::size_t offset = 0;
  Cause cause{};
  /// A string literal, which follows the quoted `text` in the message.
  const char* reason = nullptr;

  ANYCHESS_COLD constexpr Error make_unconsumed_error() const {
    return {cause, offset, quote(text), reason};
  }
};

template <class V>
struct ParsedExtensions {
  std::optional<ExtensionField> pocket;
  StaticVector<ExtensionField, 8> fields;
  /// A number in the en passant field.
  std::optional<ExtensionField> count_limit;
  /// The pieces whose files the castling field lists, if a hook reads those.
  typename V::Squares castling_files;
  typename V::Squares marks;
  std::optional<std::size_t> unconsumed_mark_offset;

  constexpr void add_mark(Square square, std::size_t offset) {
    marks.insert(square);
    if (!unconsumed_mark_offset) unconsumed_mark_offset = offset;
  }
};

template <class V>
struct ParsedFen {
  Setup<V> setup;
  ParsedExtensions<V> extensions{};
  /// The en passant field, with a `TurnSchedule`.
  typename V::Squares passed_squares{};
  /// The pieces that FEN4 marks with `d`.
  typename V::Squares grey_pieces{};
  std::size_t board_offset = 0;
  std::size_t turn_offset = 0;
  std::size_t en_passant_offset = 0;
  /// The offset of a castling right that was cleared although its king and a rook are on the back
  /// rank.
  std::optional<std::size_t> displaced_right_offset{};
  /// The offset of a castling right that was cleared for any reason.
  std::optional<std::size_t> dropped_right_offset{};
  /// The offset of the EPD operations.
  std::optional<std::size_t> operations_offset{};

  constexpr const RulesOf<V>& rules() const { return setup.rules(); }

  /// `number` is one-based. Returns whether it is valid.
  constexpr bool set_move_number_in_turn([[maybe_unused]] std::optional<std::uint32_t> number) {
    if constexpr (V::capacity.has_turn_schedule)
      setup.move_index = static_cast<std::uint16_t>(number.value_or(1) - 1);
    return number > 0U;
  }

  constexpr Result<> read_board(Cursor& text) {
    board_offset = text.offset();
    if constexpr (can_parse_placement_fast<RulesOf<V>>) {
      if !consteval {
        const std::size_t length =
            FastPlacementParser<RulesOf<V>>::read(text.get_remaining(), setup.board);
        if (length != 0) return text.skip(length), Result<>();
      }
    }
    return read_board_slow_path(text);
  }

  ANYCHESS_NOINLINE constexpr Result<> read_board_slow_path(Cursor& text) {
    return parse_placement(
        rules(), text,
        [this](Square square, Piece piece, const PieceToken& token) {
          (void)setup.board.put(square, piece);
          if (token.is_grey) grey_pieces.insert(square);
          if (token.is_marked) extensions.add_mark(square, token.offset);
          if constexpr (V::capacity.has_first_moves)
            if (token.has_moved) setup.moved.insert(square);
        },
        get_variant_info<V>(rules()).other_letters,
        [this](Square square) { (void)setup.board.put_wall(square); });
  }

  /// If `input` from `offset` on is EPD operations, sets the counters from them and returns true.
  ANYCHESS_COLD constexpr Result<bool> read_operations(std::string_view input, std::size_t offset) {
    if (!EpdScanner::is_operation_list(input.substr(offset))) return false;
    operations_offset = offset;
    for (EpdScanner scanner(input.substr(offset)); const auto opcode = scanner.take_opcode();) {
      if (*opcode != "hmvc" && *opcode != "fmvn") continue;
      Cursor operand(scanner.take_operand().value_or(EpdScanner::Operand{}).text);
      const auto number = operand.take_number(max_counter);
      if (!number || !operand.is_at_end() || scanner.take_operand())
        return Error{Cause::counter, static_cast<std::size_t>(opcode->data() - input.data()),
                     *opcode, " requires one operand from 0 to 4,000,000,000."};
      (*opcode == "hmvc" ? setup.halfmove_clock : setup.move_number) = *number;
    }
    return true;
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
