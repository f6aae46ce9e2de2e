// Parses a move in algebraic notation into its components, without a position.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/core/config.hpp>
#include <anychess/core/result.hpp>
#include <anychess/detail/movegen/transfer.hpp>
#include <anychess/notation/uci.hpp>
#include <anychess/rules/variant.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The suffixes of an en passant capture. Each precedes any that is its prefix.
inline constexpr auto en_passant_suffixes =
    std::to_array<std::string_view>({"e.p.", "e. p.", "e.p", "ep", "(ep)", "(e.p.)"});

/// With 24 or more files, a file's letters could be mistaken for `x` or merge with the
/// destination's, so an origin is always a full square.
ANYCHESS_INLINE constexpr bool has_wide_board(const Grid& board) { return board.extent(0) >= 24; }

/// The kind that each byte denotes, or `no_kind`.
template <class V>
class LetterTable {
 public:
  constexpr explicit LetterTable(const RulesOf<V>& rules) {
    for (unsigned byte = 0; byte < kinds_.size(); ++byte) {
      const auto letter = static_cast<char>(byte);
      const char resolved = is_upper(letter)
                                ? resolve_letter(get_variant_info<V>(rules).other_letters, letter)
                                : to_upper(letter);
      kinds_[byte] = static_cast<std::uint8_t>(rules.kind_of(resolved));
      upper_case_kinds_[byte] = is_upper(letter) ? kinds_[byte] : std::uint8_t{no_kind};
    }
  }

  /// Accepts either case.
  ANYCHESS_INLINE Kind get_kind(char letter) const {
    return kinds_[static_cast<unsigned char>(letter)];
  }
  ANYCHESS_INLINE Kind get_upper_case_kind(char letter) const {
    return upper_case_kinds_[static_cast<unsigned char>(letter)];
  }

 private:
  std::array<std::uint8_t, 256> kinds_{};
  std::array<std::uint8_t, 256> upper_case_kinds_{};
};

template <class V>
ANYCHESS_INLINE inline const LetterTable<V>& get_letter_table(const RulesOf<V>& rules) {
  return get_table<LetterTable<V>>(rules);
}

struct SanParts {
  enum Form : std::uint8_t { invalid, ordinary, drop, short_castling, long_castling };
  static constexpr unsigned any = ~0U;

  Form form = invalid;
  /// Each is `no_kind` if the text omits it.
  Kind piece = no_kind;
  Kind victim = no_kind;
  Kind promotion = no_kind;
  /// The disambiguation of the origin.
  unsigned file = any;
  unsigned rank = any;
  Square from = no_square;
  /// For castling, the gate, if the text has one.
  Square to = no_square;
  /// The square after the comma: a wall's, or that of a hook's move.
  Square third = no_square;
};

/// Parses ASCII with no whitespace. It works inwards from both ends, since only the destination is
/// always a full square.
template <class V>
class SanParser {
 public:
  ANYCHESS_INLINE explicit SanParser(const RulesOf<V>& rules)
      : rules_(rules), letters_(get_letter_table<V>(rules)) {}

  ANYCHESS_INLINE SanParts parse(std::string_view text) const {
    if (has_grey_pieces<V>(rules_) && text.ends_with("#S")) text.remove_suffix(1);
    while (!text.empty() && is_annotation(text.back())) text.remove_suffix(1);
    SanParts parts;
    if (has_third_squares<V>(rules_)) {
      if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
        parts.third = find_square(rules_.board, text.substr(comma + 1));
        if (parts.third == no_square) return parts;
        text = text.substr(0, comma);
      }
    }
    if (text.size() < 2) return parts;
    if (is_handled<V, EventType::amend>(rules_) && parse_gated_castling(text, parts)) return parts;
    if (!is_digit(text.back()) || text.back() == '0') [[unlikely]] {
      parts.form = parse_castling(text);
      if (parts.form != SanParts::invalid || !take_promotion(text, parts)) return parts;
    }
    parts.to = take_last_square(text);
    if (parts.to != no_square) parts.form = parse_prefix(text, parts);
    if (parts.form == SanParts::ordinary) parts.to = get_transfer_square(rules_, parts.to, -1);
    return parts;
  }

 private:
  /// The separators that may precede the destination.
  static constexpr auto separators = [] {
    std::array<bool, 256> table{};
    table['x'] = table['-'] = table[':'] = true;
    return table;
  }();

  static constexpr bool is_annotation(char c) {
    return c == '+' || c == '#' || c == '!' || c == '?';
  }
  Kind get_kind(char letter) const { return letters_.get_kind(letter); }

  static SanParts::Form parse_castling(std::string_view text) {
    unsigned letter_count = 0;
    for (std::size_t i = 0; i < text.size(); ++i, ++letter_count) {
      if (text[i] != 'O' && text[i] != 'o' && text[i] != '0') return SanParts::invalid;
      if (i + 2 < text.size() && text[i + 1] == '-') ++i;
    }
    return letter_count == 2   ? SanParts::short_castling
           : letter_count == 3 ? SanParts::long_castling
                               : SanParts::invalid;
  }

  /// Parses `O-O/He1`. Without the square, the gate is the king's.
  bool parse_gated_castling(std::string_view text, SanParts& parts) const {
    const std::size_t slash = text.find('/');
    if (slash >= text.size() - 1 || parse_castling(text.substr(0, slash)) == SanParts::invalid)
      return false;
    parts.promotion = get_kind(text[slash + 1]);
    parts.to = find_square(rules_.board, text.substr(slash + 2));
    if (parts.promotion != no_kind && (parts.to != no_square || slash + 2 == text.size()))
      parts.form = parse_castling(text.substr(0, slash));
    return true;
  }

  /// Consumes a suffix `Q`, `=Q`, `/Q` or `(Q)`, unless the text ends with a square.
  bool take_promotion(std::string_view& text, SanParts& parts) const {
    if (is_digit(text.back())) return true;
    const bool is_bracketed = text.size() > 3 && text.back() == ')' && text[text.size() - 3] == '(';
    parts.promotion = get_kind(text[text.size() - (is_bracketed ? 2 : 1)]);
    text.remove_suffix(is_bracketed ? 3 : 1);
    if (text.ends_with('=') || text.ends_with('/')) text.remove_suffix(1);
    return parts.promotion != no_kind;
  }

  ANYCHESS_INLINE Square take_last_square(std::string_view& text) const {
    const Grid& board = rules_.board;
    if (board.dimensions() == 2 && board.extent(1) < 10 && !board.is_hexagonal() &&
        !has_wide_board(rules_.board)) {
      if (text.size() < 2) return no_square;
      const auto file = static_cast<unsigned>(text[text.size() - 2] - 'a');
      const auto rank = static_cast<unsigned>(text.back() - '1');
      text.remove_suffix(2);
      const Square square = rank * board.extent(0) + file;
      return file < board.extent(0) && rank < board.extent(1) && board.contains(square) ? square
                                                                                        : no_square;
    } else {
      std::size_t start = text.size();
      while (start > 0 && (is_digit(text[start - 1]) || text[start - 1] == ':')) --start;
      if (start == 0 || !is_lower(text[start - 1])) return no_square;
      --start;
      while (has_wide_board(rules_.board) && start > 0 && is_lower(text[start - 1]) &&
             find_square(rules_.board, text.substr(start - 1)) != no_square)
        --start;
      const Square square = find_square(rules_.board, text.substr(start));
      text = text.substr(0, start);
      return square;
    }
  }

  /// Parses everything before the destination. Branches here would be unpredictable in real games,
  /// so the common steps use arithmetic.
  ANYCHESS_INLINE SanParts::Form parse_prefix(std::string_view text, SanParts& parts) const {
    // The destination follows `text`, so `*first` is readable even if `text` is empty.
    const char* first = text.data();
    const char* last = first + text.size();
    const auto get_last_byte = [&] { return last[-std::ptrdiff_t{last > first}]; };
    if (get_last_byte() == '@') [[unlikely]] {
      parts.piece = text.size() == 1 ? rules_.implicit_kind : get_kind(*first);
      return text.size() <= 2 && parts.piece != no_kind &&
                     (parts.promotion == no_kind || rules_.promoted_kinds != 0)
                 ? SanParts::drop
                 : SanParts::invalid;
    }
    parts.piece = letters_.get_upper_case_kind(*first);
    first += parts.piece != no_kind;
    if (rules_.player_count > 2 && last - first > 1 && last[-2] == 'x' && is_upper(last[-1])) {
      parts.victim = get_kind(*--last);
      if (parts.victim == no_kind) return SanParts::invalid;
    }
    last -= (last > first) & separators[static_cast<unsigned char>(get_last_byte())];
    return read_origin(first, last, parts) ? SanParts::ordinary : SanParts::invalid;
  }

  ANYCHESS_INLINE bool read_origin(const char* first, const char* last, SanParts& parts) const {
    const Grid& board = rules_.board;
    const char* const start = first;
    const auto file = static_cast<unsigned>(*first - 'a');
    const bool has_file = !has_wide_board(board) &&
                          ((first < last) & (file <= get_letter_index(board, board.extent(0) - 1)));
    parts.file = has_file ? file : SanParts::any;
    first += has_file;
    if (first == last) [[likely]]
      return true;

    Cursor cursor(std::string_view(first, last));
    if (const auto rank = cursor.take_number(board.extent(1));
        rank && cursor.is_at_end() && !has_file) {
      parts.rank = *rank - 1;
      return *rank != 0;
    }
    parts.from = find_square(rules_.board, std::string_view(start, last));
    return parts.from != no_square && std::none_of(start, last, is_upper);
  }

  const RulesOf<V>& rules_;
  const LetterTable<V>& letters_;
};

/// Converts pasted text, with figurines and suffixes, to the input of `SanParser`.
ANYCHESS_COLD inline std::string normalize_san(std::string_view input) {
  std::string ascii;
  for (Cursor text(input); !text.is_at_end(); text.take()) {
    const unsigned code = text.get_code_point();
    if (text.get_figurine_letter() != '\0') ascii += text.get_figurine_letter();
    else if (code == 0xd7) ascii += 'x';
    else if (code == 0x2020 || code == 0x2021) ascii += '+';
    else if (code != 0xfe0e && code != 0xfe0f)
      ascii += text.peek() == '?' && code != '?' ? '\'' : text.peek();
  }
  const auto trim_annotations = [&] { ascii.erase(ascii.find_last_not_of(" +#!?") + 1); };
  trim_annotations();
  for (const std::string_view suffix : en_passant_suffixes)
    if (ascii.ends_with(suffix)) ascii.erase(ascii.size() - suffix.size());
  trim_annotations();
  return ascii.erase(0, ascii.find_first_not_of(' '));
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
