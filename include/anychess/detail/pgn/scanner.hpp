// Finds the ends of PGN tokens. The text must be followed by `scan_padding` zero bytes.
#pragma once

#include <anychess/detail/utility/bytes.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/records/pgn_text.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

inline constexpr std::size_t scan_padding = 16;

/// Includes control characters, such as the DOS end-of-file marker.
constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

constexpr bool is_name_character(char c) {
  return is_alphanumeric(c) || c == '_' || c == '-' || c == '+';
}

/// Tests eight bytes at once, so that finding the end of a short word is branch-free.
class SwarWord {
 public:
  ANYCHESS_INLINE explicit SwarWord(const char* position) : bytes_(load_little_endian(position)) {}

  /// Sets the high bit of each byte that is in [first, last] after an OR with `or_mask`.
  ANYCHESS_INLINE std::uint64_t match_range(char first, char last, unsigned or_mask = 0) const {
    const std::uint64_t low = (bytes_ & ~high_bits) | low_bits * or_mask;
    const auto at_least = [low](int minimum) {
      return low + low_bits * static_cast<unsigned>(128 - minimum);
    };
    return at_least(first) & ~at_least(last + 1) & ~bytes_ & high_bits;
  }

  /// The index of the first byte whose high bit is set in `matches`, or 8.
  ANYCHESS_INLINE static std::size_t find_first(std::uint64_t matches) {
    return static_cast<std::size_t>(std::countr_zero(matches & high_bits)) / 8;
  }

 private:
  static constexpr std::uint64_t low_bits = 0x0101010101010101;
  static constexpr std::uint64_t high_bits = 0x80 * low_bits;

  std::uint64_t bytes_;
};

/// The number of leading letters and digits, at most 8.
ANYCHESS_INLINE inline std::size_t get_alphanumeric_length(const char* position) {
  const SwarWord bytes(position);
  return SwarWord::find_first(
      ~(bytes.match_range('0', '9') | bytes.match_range('a', 'z', 'a' - 'A')));
}

inline const char* find_line_end(std::string_view text) {
  return std::find_if(text.data(), text.data() + text.size(), is_line_end);
}

/// The length of `prefix` in `text`, where any Unicode dash matches a hyphen, or 0 if it does not
/// match.
inline std::size_t match_prefix_normalized(std::string_view text, std::string_view prefix) {
  std::size_t length = 0;
  for (const char c : prefix) {
    const std::string_view remaining = text.substr(length);
    if (remaining.starts_with(c)) ++length;
    else if (c == '-' && remaining.starts_with('\xe2') &&
             Cursor(remaining.substr(0, 3)).peek() == '-')
      length += 3;
    else return 0;
  }
  return length;
}

inline bool starts_figurine(std::string_view text) {
  return Cursor(text.substr(0, 3)).get_figurine_letter() != '\0';
}

inline bool starts_bracketed_promotion(const char* position) {
  return is_digit(position[-1]) && position[0] == '(' && is_letter(position[1]) &&
         position[2] == ')';
}

/// The end of the move at the start of `text`, excluding annotations. The move is never empty.
inline const char* find_move_end(std::string_view text) {
  const char* position = text.data();
  const auto get_remaining = [&] {
    return text.substr(static_cast<std::size_t>(position - text.data()));
  };
  const auto get_separator_size = [&]() -> std::size_t {
    if (get_remaining().starts_with("\u00d7")) return 2;
    return *position == '=' || *position == ':' || *position == '/' || *position == '@' ||
                   (*position == ',' && is_lower(position[1]))
               ? 1
               : match_prefix_normalized(get_remaining(), "-");
  };
  for (position += starts_figurine(text) ? 3 : 1;;) {
    const std::size_t separator_size = get_separator_size();
    if (is_digit(position[-1]) && get_remaining().starts_with("e.p")) return position;
    if (is_alphanumeric(position[separator_size])) position += separator_size + 1;
    else if (starts_figurine(get_remaining().substr(separator_size)))
      position += separator_size + 3;
    else if (get_remaining().starts_with("\ufe0e") || get_remaining().starts_with("\ufe0f") ||
             starts_bracketed_promotion(position))
      position += 3;
    else return position;
  }
}

struct ScannedTag {
  /// The name is empty unless a quote follows it.
  PgnText::Tag tag;
  /// For an invalid tag, the end of its line.
  const char* end;
  bool is_complete;
  /// Every tag value that starts before this is unterminated.
  const char* unterminated_until = nullptr;
};

/// This and `get_quote_length` also accept no-break spaces and typographic quotes.
ANYCHESS_INLINE inline const char* skip_spaces(const char* position, const char* end) {
  while (*position == ' ' || *position == '\t' ||
         (position < end && position[0] == '\xc2' && position[1] == '\xa0'))
    position += *position == '\xc2' ? 2 : 1;
  return position;
}

ANYCHESS_INLINE inline std::size_t get_quote_length(const char* position) {
  return *position == '"' ? 1
         : position[0] == '\xe2' && position[1] == '\x80' && position[2] >= '\x9c' &&
                 position[2] <= '\x9e'
             ? 3
             : 0;
}

/// Whether a line end or another tag follows, after any spaces.
inline bool is_at_tag_boundary(const char* position, const char* end) {
  position = skip_spaces(position, end);
  if (*position != '[') return is_line_end(*position);
  const char* const name = ++position;
  while (is_name_character(*position)) ++position;
  return position != name && position[0] == ' ' && position[1] == '"' && position[2] != ']';
}

/// A value ends at the first quote that is followed by a bracket, so inner quotes need no escape.
/// If that quote is missing, it ends at a bracket that is followed by a line end or another tag. It
/// may span lines, except one that starts with a bracket.
inline ScannedTag scan_tag(std::string_view text) {
  const char* const end = text.data() + text.size();
  const char* const name = skip_spaces(text.data() + 1, end);
  const char* position = name + get_alphanumeric_length(name);
  while (is_name_character(*position)) ++position;
  PgnText::Tag tag{{name, position}, {}};
  position = skip_spaces(position, end);
  const std::size_t quote_size = get_quote_length(position);
  if (quote_size == 0 || tag.name.empty()) return {{}, find_line_end(text), false};

  const char* const value = position + quote_size;
  for (position = value; position < end; ++position) {
    if (quote_size == 1) {
      const SwarWord bytes(position);
      position += std::min<std::size_t>(
          SwarWord::find_first(bytes.match_range('"', '"') | bytes.match_range('[', ']')), 7);
    }
    if (*position == '[' && is_line_end(position[-1]))
      return {tag, find_line_end(text), false, position};
    if (*position == ']' && is_at_tag_boundary(position + 1, end))
      return {{tag.name, {value, position}}, position + 1, true};
    // A trailing backslash in a value is often unescaped.
    if (*position == '\\' &&
        (position[1] != '"' || position[2] != ']' || !is_line_end(position[3])))
      ++position;
    else if (get_quote_length(position) == quote_size) {
      const char* const bracket = skip_spaces(position + quote_size, end);
      if (*bracket == ']') return {{tag.name, {value, position}}, bracket + 1, true};
    }
  }
  return {tag, end, false};
}

/// Parses a `line` with one tag that lacks a quote or its closing bracket, as `[Round 3]` does.
inline std::optional<ScannedTag> recover_tag(std::string_view line) {
  const char* const end = line.data() + line.size();
  const char* const name = skip_spaces(line.data() + 1, end);
  const char* const name_end = std::find_if_not(name, end, is_name_character);
  const char* const first = skip_spaces(name_end, end);
  if (name == name_end || first == name_end) return std::nullopt;
  std::string_view value(first, end);
  value = value.substr(0, value.find_last_not_of(" \t") + 1);
  if ((!value.ends_with(']') && !value.ends_with('"')) || value.find('[') != std::string_view::npos)
    return std::nullopt;
  if (value.ends_with(']')) value.remove_suffix(1);
  if (value.ends_with('"')) value.remove_suffix(1);
  if (value.starts_with('"')) value.remove_prefix(1);
  return ScannedTag{{{name, name_end}, value}, end, true};
}

/// The length of the forum markup at the start of `text`, or 0: `[pgn]`, `[/pgn]`, `<pgn
/// height=500>`, the same with `code`, or a Markdown fence.
inline std::size_t get_wrapper_length(std::string_view text) {
  constexpr std::size_t max_length = 256;
  text = text.substr(0, max_length);
  const auto skip_name = [&](std::size_t index) {
    while (index < text.size() && is_letter(text[index])) ++index;
    return index;
  };
  if (text.starts_with("```")) return skip_name(3);
  if (!text.starts_with('[') && !text.starts_with('<')) return 0;
  const std::size_t start = text.substr(1).starts_with('/') ? 2 : 1;
  std::string name(text.substr(start, skip_name(start) - start));
  std::transform(name.begin(), name.end(), name.begin(), to_lower);
  const std::size_t last = text.find_first_of(text[0] == '[' ? "]\r\n" : ">\r\n");
  return (name == "pgn" || name == "code") && last != std::string_view::npos &&
                 !is_line_end(text[last])
             ? last + 1
             : 0;
}

/// The index of the first brace from `position` on, or `text.size()`.
ANYCHESS_INLINE inline std::size_t find_brace(std::string_view text, std::size_t position) {
  for (; position < text.size(); position += 8) {
    const SwarWord bytes(&text[position]);
    if (const std::uint64_t braces = bytes.match_range('{', '{') | bytes.match_range('}', '}'))
      return position + SwarWord::find_first(braces);
  }
  return text.size();
}

/// The index of the first line that starts with a tag name and a quote, or `text.size()`.
inline std::size_t find_tag_line(std::string_view text) {
  for (std::size_t position = 1; (position = text.find('[', position)) != std::string_view::npos;
       ++position) {
    if (!is_line_end(text[position - 1])) continue;
    std::size_t last = position + 1;
    while (last < text.size() && is_alphanumeric(text[last])) ++last;
    if (last > position + 1 && text.substr(last).starts_with(" \"")) return position;
  }
  return text.size();
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
