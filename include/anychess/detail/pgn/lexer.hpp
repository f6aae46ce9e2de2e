// Splits the first game of a PGN or PGN4 buffer into tags and tokens.
#pragma once

#include <anychess/detail/notation/san_parser.hpp>
#include <anychess/detail/notation/wxf_parser.hpp>
#include <anychess/detail/pgn/annotation_symbols.hpp>
#include <anychess/detail/pgn/result_parser.hpp>
#include <anychess/detail/pgn/scanner.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/records/pgn_text.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// After an error it stores no more tokens, but still finds the end of the game.
class PgnLexer {
 public:
  /// `scan_padding` zero bytes must follow `text`, which starts at the start of a line or after a
  /// game.
  PgnLexer(std::string_view text, PgnText& game)
      : start_(text.data()), end_(start_ + text.size()), game_(game) {}

  /// Fills in the game, and returns its length in bytes. That is the whole buffer if the game may
  /// continue past it.
  ANYCHESS_NOINLINE std::size_t read(bool is_whole_file) {
    is_whole_file_ = is_whole_file;
    const char* position = start_;
    while (!is_game_complete_ && position < end_) {
      const char c = *position;
      if (is_letter(c)) position = read_move(position);
      else if (is_digit(c)) position = read_number(position);
      else if (is_blank(c)) ++position;
      else position = read_other(position);
    }
    position = std::min(position, end_);
    if (depth_ > 0) report_error(outermost_open_, "'(' has no matching ')'.");
    return static_cast<std::size_t>(position - start_);
  }

  /// Whether the buffer had anything but whitespace and comments.
  bool has_found_game() const {
    return has_moves_ || !game_.tags.empty() || !game_.result.empty() || game_.lexer_error;
  }

 private:
  using Type = PgnText::Type;

  std::string_view get_text_from(const char* position) const {
    return {position, std::max(position, end_)};
  }

  ANYCHESS_COLD void report_error(const char* position, std::string_view message,
                                  Cause cause = Cause::syntax) {
    if (game_.lexer_error) return;
    game_.lexer_error = Error{cause, static_cast<std::size_t>(position - start_), message};
    remaining_token_count_ = 0;
  }

  /// Reports the quoted word at `position`, followed by `reason`.
  ANYCHESS_COLD void report_invalid_word(const char* position, std::string_view reason) {
    if (game_.lexer_error) return;
    const std::string_view word = get_text_from(position).substr(0, 64);
    report_error(position,
                 make_message(quote(word.substr(0, word.find_first_of(" \t\r\n"))), reason).view());
  }

  ANYCHESS_INLINE bool reserve_token(const char* position) {
    if (remaining_token_count_ != 0) [[likely]]
      return --remaining_token_count_, true;
    report_error(position, token_limit_error.message, token_limit_error.cause);
    return false;
  }

  ANYCHESS_INLINE const char* add_token(Type type, const char* first, const char* last,
                                        std::uint8_t glyph = 0) {
    if (reserve_token(first)) game_.tokens.push_back({type, glyph, {first, last}});
    return last;
  }

  ANYCHESS_INLINE const char* read_move(const char* position) {
    const std::size_t length = get_alphanumeric_length(position);
    const char* const last = position + length;
    if (*position == 'Z' || !is_digit(last[-1])) [[unlikely]]
      return read_move_slow_path(position);
    has_moves_ = true;
    if (is_blank(*last)) [[likely]]
      return add_token(Type::move, position, last) + 1;
    return *last == '+' && is_blank(last[1]) ? add_token(Type::move, position, last) + 2
                                             : read_move_slow_path(position);
  }

  ANYCHESS_NOINLINE const char* read_move_slow_path(const char* position) {
    for (const std::string_view suffix : en_passant_suffixes)
      if (get_text_from(position).starts_with(suffix) && !is_alphanumeric(position[suffix.size()]))
        return position + suffix.size();
    const char* const last = find_move_end(get_text_from(position));
    if (const char* const after = is_blank(*last) ? nullptr : read_wxf_move(position)) return after;
    const std::string_view word(position, last);
    has_moves_ = true;
    if (word == "N" || word == "TN") return add_token(Type::glyph, position, last, novelty_glyph);
    return add_token(word == "Z0" ? Type::null_move : Type::move, position, last);
  }

  ANYCHESS_INLINE const char* read_number(const char* position) {
    const char* last = position + 1;
    while (is_digit(*last)) ++last;
    if (*last != '.' || *position == '0') [[unlikely]]
      return read_number_slow_path(position, last);
    has_moves_ = true;
    while (*++last == '.') {}
    return last;
  }

  ANYCHESS_NOINLINE const char* read_number_slow_path(const char* position, const char* last) {
    if (const char* const after = read_result(position)) return after;
    if (match_prefix_normalized(get_text_from(position), "0-0") != 0)
      return read_move_slow_path(position);
    if (const char* const after = read_wxf_move(position)) return after;
    has_moves_ = true;
    return last;
  }

  /// Returns null if there is no result. A result inside a variation does not end the game.
  const char* read_result(const char* position) {
    ScannedResult scanned = scan_result(get_text_from(position));
    // These could also be castling, a null move or an annotation symbol.
    if (scanned.result.empty() ||
        (scanned.result == "0-0" && match_prefix_normalized(get_text_from(position), "0-0") != 0)) {
      scanned = scan_result(get_text_from(position), true);
      if (scanned.result.empty() || depth_ > 0 || scanned.result != get_tagged_result())
        return nullptr;
      const char* const next = skip_blanks_and_comments(position + scanned.length);
      if (next == end_ && !is_whole_file_) return end_;
      if (next != end_ && *next != '[' && get_wrapper_length(get_text_from(next)) == 0)
        return nullptr;
    }
    position += scanned.length;
    if (depth_ > 0) return position;
    game_.result = scanned.result;
    while (*position == ' ' || *position == '{')
      position = *position == ' ' ? position + 1 : read_comment(position);
    is_game_complete_ = true;
    return position;
  }

  std::string_view get_tagged_result() {
    if (!tagged_result_) {
      const PgnText::Tag* const tag = game_.find_tag("Result");
      tagged_result_ = tag != nullptr ? normalize_result(tag->escaped) : "";
    }
    return *tagged_result_;
  }

  const char* skip_blanks_and_comments(const char* position) const {
    for (; position < end_ && (is_blank(*position) || *position == '{' || *position == ';');
         ++position) {
      if (*position == '{') position += find_brace(get_text_from(position), 1);
      else if (*position == ';') position = find_line_end(get_text_from(position));
    }
    return std::min(position, end_);
  }

  /// Returns null if there is no wrapper. A wrapper after a game's text ends the game.
  const char* read_wrapper(const char* position) {
    const std::size_t length = get_wrapper_length(get_text_from(position));
    if (length == 0) return nullptr;
    is_game_complete_ = has_moves_ || (position[1] == '/' && !game_.tags.empty());
    return position + length;
  }

  /// Returns null if there is no WXF move. Such a move contains symbols that would end any other
  /// move.
  const char* read_wxf_move(const char* position) {
    constexpr std::size_t max_length = 12;
    const auto move = parse_wxf(get_text_from(position).substr(0, max_length));
    if (!move) return nullptr;
    const char* const last = position + move->length;
    if (is_alphanumeric(*last) || *last == '.' || *last == '-' || *last == '/' || *last == ':')
      return nullptr;
    has_moves_ = true;
    return add_token(Type::move, position, last);
  }

  ANYCHESS_NOINLINE const char* read_other(const char* position) {
    switch (*position) {
      case '[': return read_tag(position);
      case '{': return read_comment(position);
      case ';':
        return add_token(Type::comment, position + 1, find_line_end(get_text_from(position)));
      case '(': return open_variation(position);
      case ')': return close_variation(position);
      case '$': return read_glyph(position);
      case '.': return read_dots(position);
      default:
        return *position == '%' && starts_line(position) ? find_line_end(get_text_from(position))
                                                         : read_symbol(position);
    }
  }

  bool starts_line(const char* position) const {
    const std::string_view before(start_, position);
    return before.empty() || is_line_end(before.back()) || before.ends_with("\ufeff");
  }

  const char* read_tag(const char* position) {
    ScannedTag scanned =
        scan_tag(position < unterminated_until_
                     ? std::string_view(position, find_line_end(get_text_from(position)))
                     : get_text_from(position));
    if (!scanned.is_complete) [[unlikely]] {
      if (scanned.unterminated_until != nullptr) unterminated_until_ = scanned.unterminated_until;
      if (const char* const after = scanned.tag.name.empty() ? read_wrapper(position) : nullptr)
        return after;
      if (scanned.end == end_ && !is_whole_file_) return end_;
      if (!has_moves_)
        scanned = recover_tag({position, find_line_end(get_text_from(position))}).value_or(scanned);
    }
    if (has_moves_ || (scanned.is_complete && begins_another_game(position, scanned.tag.name))) {
      if (scanned.tag.name.empty() && !starts_line(position) && scanned.end < end_)
        return report_invalid_word(position, " is not a tag."), scanned.end;
      is_game_complete_ = is_whole_file_ || scanned.end < end_;
      return is_game_complete_ ? position : end_;
    }
    if (!scanned.is_complete)
      report_invalid_word(position, " starts an invalid tag; expected [Name \"value\"].");
    else if (reserve_token(position)) game_.tags.push_back(scanned.tag);
    return scanned.end;
  }

  /// A game may consist of tags alone, and its tags must not be merged with the next game's.
  bool begins_another_game(const char* position, std::string_view name) const {
    if (game_.tags.empty()) return false;
    const char* blanks = position;
    while (is_blank(blanks[-1])) --blanks;
    constexpr std::size_t max_compared_count = 64;
    const auto last = game_.tags.begin() +
                      static_cast<std::ptrdiff_t>(std::min(game_.tags.size(), max_compared_count));
    return position - blanks > 1 && count_line_ends({blanks, position}) > 1 &&
           std::any_of(game_.tags.begin(), last,
                       [name](const PgnText::Tag& tag) { return tag.name == name; });
  }

  /// A comment is unterminated if it reaches the end of the file, or contains a tag line and then
  /// another comment.
  const char* read_comment(const char* position) {
    const std::string_view rest = get_text_from(position + 1);
    for (std::size_t searched = 0;;) {
      const std::size_t brace = find_brace(rest, searched);
      const bool is_at_end = brace == rest.size();
      if (is_at_end && !is_whole_file_) return end_;
      if (!is_at_end && rest[brace] == '}')
        return add_token(Type::comment, &rest.front(), &rest[brace]) + 1;
      const std::size_t tag = searched + find_tag_line(rest.substr(searched, brace - searched));
      if (is_at_end || tag < brace) {
        report_error(position, "'{' has no matching '}'.");
        has_moves_ = true;
        return rest.data() + tag;
      }
      searched = brace + 1;
    }
  }

  const char* open_variation(const char* position) {
    has_moves_ = true;
    if (depth_++ == 0) outermost_open_ = position;
    if (depth_ > max_variation_depth)
      report_error(position, nesting_limit_error.message, nesting_limit_error.cause);
    return add_token(Type::open, position, position + 1);
  }

  const char* close_variation(const char* position) {
    if (depth_ == 0) report_error(position, "')' has no matching '('.");
    else --depth_;
    return add_token(Type::close, position, position + 1);
  }

  const char* read_glyph(const char* position) {
    Cursor text(get_text_from(position + 1));
    const auto number = text.take_number(UINT8_MAX);
    if (!number) report_invalid_word(position, " is not a glyph from $0 to $255.");
    return add_token(Type::glyph, position, position + 1 + text.offset(),
                     static_cast<std::uint8_t>(number.value_or(0)));
  }

  const char* read_symbol(const char* position) {
    if (const char* const after = read_result(position)) return after;
    const Cursor text(get_text_from(position));
    if (text.offset() > 0) return position + text.offset();
    if (Cursor next = text; next.peek() == ' ' && (next.take(), true))
      return position + next.offset();
    if (starts_figurine(get_text_from(position))) return read_move_slow_path(position);
    if (const char* const after = read_wxf_move(position)) return after;
    if (const char* const after = read_wrapper(position)) return after;
    if (const std::size_t length = match_prefix_normalized(get_text_from(position), "--");
        length != 0 && position[length] != '+' && position[length] != '-')
      return has_moves_ = true, add_token(Type::null_move, position, position + length);
    if (*position == '@') return read_move_slow_path(position);
    if (*position == '#' && has_moves_ && is_blank(position[-1]))
      return add_token(Type::move, position, position + 1);
    for (const AnnotationSymbol& symbol : annotation_symbols)
      if (const std::size_t length = match_prefix_normalized(get_text_from(position), symbol.text))
        return symbol.glyph == 0
                   ? position + length
                   : add_token(Type::glyph, position, position + length, symbol.glyph);
    report_invalid_word(position, " is not a move, a tag, a comment or an annotation symbol.");
    return position + 1;
  }

  const char* read_dots(const char* position) {
    if (!game_.has_pgn4_separator)
      game_.has_pgn4_separator =
          get_text_from(position).starts_with(".. ") && follows_long_move(position);
    while (*position == '.') ++position;
    return position;
  }

  bool follows_long_move(const char* position) const {
    if (game_.tokens.empty() || game_.tokens.back().type != Type::move) return false;
    const std::string_view move = game_.tokens.back().text;
    return move.data() + move.size() + 1 == position && move.find('-') != std::string_view::npos;
  }

  const char* start_;
  const char* end_;
  PgnText& game_;
  const char* unterminated_until_ = start_;
  /// The normalised Result tag, computed on first use.
  std::optional<std::string_view> tagged_result_;
  bool is_whole_file_ = false;
  std::size_t remaining_token_count_ = max_game_tokens;
  std::size_t depth_ = 0;
  const char* outermost_open_ = nullptr;
  bool has_moves_ = false;
  bool is_game_complete_ = false;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
