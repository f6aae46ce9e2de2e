// Parses FEN4, chess.com's position format, for three or four players on any board.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/detail/notation/parsed_fen.hpp>
#include <anychess/position/position.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class Fen4Reader {
 public:
  constexpr Fen4Reader(std::string_view input, ParsedFen<V>& fen)
      : rules_(fen.rules()), input_(input), text_(input), fen_(fen) {}

  constexpr Result<> read() {
    text_.skip_spaces();
    fen_.turn_offset = text_.offset();
    fen_.setup.turn = find_player(rules_, text_.take());
    if (fen_.setup.turn == max_players || !accept('-'))
      return Error{Cause::side, fen_.turn_offset, "FEN4 starts with ",
                   quote(input_.substr(fen_.turn_offset, 2)),
                   "; expected a player's letter and '-'."};

    Numbers eliminated_flags{};
    std::array<Numbers, 2> rights{};
    Numbers points{};
    if (!read_numbers(eliminated_flags, 1))
      return text_.make_error(Cause::eliminated, "The elimination field requires ",
                              rules_.player_count, " values of 0 or 1.");
    rights_offset_ = text_.offset();
    if (!read_numbers(rights[0], 1) || !read_numbers(rights[1], 1))
      return text_.make_error(Cause::castling, "Each castling field requires ", rules_.player_count,
                              " values of 0 or 1.");
    if (!read_numbers(points, UINT16_MAX))
      return text_.make_error(Cause::counter, "The points field requires ", rules_.player_count,
                              " values from 0 to 65,535.");
    const auto clock = text_.take_number(max_counter);
    if (!clock || !accept('-'))
      return text_.make_error(Cause::counter,
                              "The halfmove clock must be a number from 0 to 4,000,000,000.");
    fen_.setup.halfmove_clock = *clock;

    if (const auto result = read_extensions(); !result) return result;
    if (const auto result = fen_.read_board(text_); !result) return result;
    if (const auto result = check_no_more_ranks(rules_.board, text_); !result) return result;
    if (!text_.is_at_end()) {
      const Result<bool> is_epd = fen_.read_operations(input_, text_.offset());
      if (!is_epd) return is_epd.error();
      if (!*is_epd)
        return text_.make_error(Cause::trailing, quote(text_.get_remaining()),
                                " is trailing text after the position.");
    }
    for (Player player = 0; player < rules_.player_count; ++player) {
      if (eliminated_flags[player] != 0) fen_.setup.eliminated.insert(player);
      fen_.setup.points[player] = static_cast<std::uint16_t>(points[player]);
      for (unsigned wing_index = 0; wing_index < 2; ++wing_index)
        if (rights[wing_index][player] != 0)
          grant_castling(player, get_short_and_long_wings(fen_.setup, player)[wing_index]);
      if (royals_[player] != no_square && royals_[player] != fen_.setup.board.king_of(player))
        return last_key_.make_unconsumed_error();
    }
    if constexpr (V::capacity.has_grey_pieces)
      if (rules_.eliminated_pieces == EliminatedPieces::grey_with_walking_king)
        fen_.setup.walking = {(departed_players_ - fen_.setup.eliminated) & withdrawn_players_,
                              flagged_players_};
    if (const auto living_pieces = fen_.grey_pieces - get_grey_pieces(fen_.setup);
        living_pieces.any())
      return Error{Cause::eliminated, fen_.board_offset, "The piece on ",
                   format_square(rules_.board, living_pieces.get_lsb()),
                   " is marked as grey, but its owner can move it."};
    departed_players_ = departed_players_ - fen_.setup.get_walking_players();
    return (departed_players_ - fen_.setup.eliminated).empty()
               ? Result<>()
               : Error{Cause::eliminated, last_key_.offset, "Player '",
                       rules_.players[*(departed_players_ - fen_.setup.eliminated).begin()].letter,
                       "' has left the game, but is not marked as eliminated."};
  }

 private:
  using Numbers = std::array<std::uint32_t, V::capacity.player_count>;
  using Values = StaticVector<ExtensionField, 8>;

  /// Whitespace may surround any symbol.
  constexpr bool accept(char symbol) {
    text_.skip_spaces();
    const bool is_found = text_.accept(symbol);
    text_.skip_spaces();
    return is_found;
  }

  constexpr bool read_numbers(Numbers& numbers, std::uint32_t limit) {
    for (Player player = 0; player < rules_.player_count; ++player) {
      const auto number = text_.take_number(limit);
      if (!number || !accept(player + 1 < rules_.player_count ? ',' : '-')) return false;
      numbers[player] = *number;
    }
    return true;
  }

  constexpr void grant_castling([[maybe_unused]] Player player, [[maybe_unused]] Wing wing) {
    if constexpr (V::capacity.has_castling)
      if (rules_.castling.allowed()) {
        const Square rook_square = rules_.back_ranks[player].rook_start_squares[wing];
        // For a king on another square, FEN4 does not specify which wing is the short one.
        const bool is_king_displaced =
            !can_castle_from(rules_, player, get_castling_king(fen_.setup, player), false);
        const auto has_eligible_rook = [&](Wing candidate_wing) {
          return (candidate_wing == wing || is_king_displaced) &&
                 find_outermost_rook(fen_.setup, player, candidate_wing) != no_square;
        };
        if (can_hold_right(fen_.setup, player, wing, rook_square)) {
          fen_.setup.castling[player][wing] = rook_square;
          return;
        }
        if (has_eligible_rook(lower_wing) || has_eligible_rook(upper_wing))
          fen_.displaced_right_offset = rights_offset_;
      }
    fen_.dropped_right_offset = rights_offset_;
  }

  /// A quoted string without its quotes, or a bare word or number.
  constexpr ExtensionField take_value() {
    const bool is_quoted = text_.accept('\'');
    const std::size_t start = text_.offset();
    while (!text_.is_at_end() &&
           (is_quoted ? text_.peek() != '\'' : is_letter(text_.peek()) || is_digit(text_.peek())))
      text_.take();
    const ExtensionField value{input_.substr(start, text_.offset() - start), start,
                               Cause::unsupported,
                               " requires a rule that the variant does not have."};
    if (is_quoted) text_.accept('\'');
    return value;
  }

  /// The extensions have the form `{'key':value,'key':(value,value)}-`.
  constexpr Result<> read_extensions() {
    if (!accept('{')) return {};
    while (!accept('}')) {
      const ExtensionField key = take_value();
      if (!accept(':'))
        return text_.make_error(Cause::board, "Expected ':' after the key ", quote(key.text),
                                ", or a closing '}'.");
      Values values;
      const bool is_list = accept('(');
      do values.push_back(take_value());
      while (is_list && accept(','));
      if ((is_list && !accept(')')) || values.has_overflowed())
        return text_.make_error(Cause::board, "The list for ", quote(key.text),
                                " lacks ')' or has more than ", Values::capacity, " values.");
      if (const auto result = apply_extension(key, values); !result) return result;
      accept(',');
    }
    return accept('-') ? Result<>() : text_.make_error(Cause::board, "Expected '-' after '}'.");
  }

  constexpr Result<> apply_extension(const ExtensionField& key, const Values& values) {
    const std::string_view name = key.text;
    if (name == "enPassant") return apply_en_passant(key, values);
    if (name == "pocket") fen_.extensions.pocket = values[0];
    if (name == "fields") fen_.extensions.fields = values;
    if (name == "pocket" || name == "fields" || name == "gameOver" || name == "uniquify") return {};
    if (name == "move" && rules_.uses_turn_schedule)
      return fen_.set_move_number_in_turn(
                 Cursor(values[0].text).take_number(TurnSchedule::max_move_count))
                 ? Result<>()
                 : Error{Cause::counter, key.offset,
                         "The extra 'move' needs a number from 1 to 1,000."};
    if (name == "pawnsBaseRank")
      return values[0].text == "2" ? Result<>() : key.make_unconsumed_error();

    last_key_ = key;
    const bool is_departure = name == "resigned" || name == "flagged" || name == "stalemated";
    if ((!is_departure && name != "royal" && name != "lives") ||
        values.size() != rules_.player_count)
      return key.make_unconsumed_error();
    for (Player player = 0; player < rules_.player_count; ++player) {
      const std::string_view value = values[player].text;
      if (value.empty() || value == "null" || value == "false") continue;
      if (name == "flagged") flagged_players_.insert(player);
      if (name == "flagged" || name == "resigned") withdrawn_players_.insert(player);
      if (is_departure) departed_players_.insert(player);
      else if (name == "royal" && find_square(rules_.board, value) != no_square)
        royals_[player] = find_square(rules_.board, value);
      else return key.make_unconsumed_error();
    }
    return {};
  }

  constexpr Result<> apply_en_passant(const ExtensionField& key, const Values& values) {
    if (values.size() != rules_.player_count)
      return Error{
          Cause::en_passant,   key.offset, "enPassant has ", values.size(), " entries; expected ",
          rules_.player_count, '.'};
    for (Player player = 0; player < rules_.player_count; ++player) {
      Cursor entry(values[player].text);
      if (entry.is_at_end()) continue;
      const EnPassant step{parse_square(rules_.board, entry),
                           entry.accept(':') ? parse_square(rules_.board, entry) : no_square};
      if (!step || step.pawn == no_square || !entry.is_at_end())
        return Error{Cause::en_passant, values[player].offset, "Invalid en passant entry ",
                     quote(values[player].text),
                     "; expected the passed square, ':' and the pawn's square."};
      if constexpr (V::capacity.has_en_passant) fen_.setup.en_passant[player] = step;
    }
    return {};
  }

  const RulesOf<V>& rules_;
  std::string_view input_;
  Cursor text_;
  ParsedFen<V>& fen_;
  /// Values of the extensions that must be consistent with the other fields.
  std::array<StoredSquare, V::capacity.player_count> royals_{};
  PlayerSet departed_players_;
  /// Those who have resigned or run out of time, and the latter alone.
  PlayerSet withdrawn_players_;
  PlayerSet flagged_players_;
  std::size_t rights_offset_ = 0;
  ExtensionField last_key_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
