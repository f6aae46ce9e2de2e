// A parser cursor that normalises pasted Unicode text and keeps the original byte offsets.
#pragma once

#include <anychess/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The maximum length of a FEN or move, in bytes. Longer input is rejected without being parsed.
inline constexpr std::size_t max_text_length = 65536;

namespace detail {

inline constexpr Error text_length_error{Cause::length, max_text_length,
                                         "The text exceeds the limit of 65,536 bytes."};

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }

/// Presents UTF-8 text as ASCII: any whitespace or underscore as ' ', any dash as '-', any quote as
/// '\'', and any other non-ASCII character as '?'. Zero-width characters are skipped.
class Cursor {
 public:
  constexpr explicit Cursor(std::string_view text) : text_(text) { load_current(); }

  constexpr bool is_at_end() const { return offset_ == text_.size(); }
  constexpr std::size_t offset() const { return offset_; }
  /// The current character, or '\0' at the end.
  constexpr char peek() const { return current_; }
  constexpr bool is_at_field_end() const { return is_at_end() || current_ == ' '; }

  /// The current code point, before normalisation.
  constexpr unsigned get_code_point() const { return decode(get_remaining()).first; }

  /// The piece letter of the current character if it is a chess figurine, or '\0'.
  constexpr char get_figurine_letter() const {
    const unsigned index = get_code_point() - 0x2654;
    return index < 12 ? "KQRBNP"[index % 6] : '\0';
  }

  /// Advances by `byte_count` bytes that the caller has parsed itself.
  constexpr void skip(std::size_t byte_count) {
    offset_ += byte_count;
    load_current();
  }
  constexpr std::string_view get_remaining() const { return text_.substr(offset_); }

  ANYCHESS_INLINE constexpr char take() {
    const char character = current_;
    offset_ += width_;
    load_current();
    return character;
  }

  /// Consumes `expected` if it is the current character.
  constexpr bool accept(char expected) { return current_ == expected && (take(), true); }

  constexpr bool accept(std::string_view expected) {
    Cursor lookahead = *this;
    for (const char c : expected)
      if (!lookahead.accept(c)) return false;
    *this = lookahead;
    return true;
  }

  constexpr void skip_spaces() {
    while (accept(' ')) {}
  }

  /// Consumes a decimal number. Consumes nothing if there is none or it exceeds `limit`.
  ANYCHESS_INLINE constexpr std::optional<std::uint32_t> take_number(std::uint32_t limit) {
    if (!is_digit(current_)) return std::nullopt;
    const std::size_t start = offset_;
    std::uint64_t value = 0;
    while (is_digit(current_) && value <= limit)
      value = value * 10 + static_cast<unsigned>(take() - '0');
    if (value <= limit) return static_cast<std::uint32_t>(value);
    offset_ = start;
    load_current();
    return std::nullopt;
  }

  /// An error at the current offset, whose message is the concatenation of `parts`.
  template <class... Part>
  constexpr Error make_error(Cause cause, const Part&... parts) const {
    return {cause, offset_, parts...};
  }

 private:
  static constexpr char zero_width = '\0';
  /// Added to a byte that is invalid UTF-8, which maps it to a lone surrogate.
  static constexpr unsigned invalid_byte_offset = 0xdc00;

  struct DecodedChar {
    std::size_t skipped_count;
    unsigned width;
    char ascii;
  };

  static constexpr bool is_printable_ascii(char c) { return c > '"' && c < '\x7f' && c != '_'; }

  ANYCHESS_INLINE constexpr void load_current() {
    width_ = is_at_end() ? 0 : 1;
    current_ = is_at_end() ? '\0' : text_[offset_];
    if (is_at_end() || is_printable_ascii(current_) || current_ == ' ') [[likely]]
      return;
    const DecodedChar decoded = decode_next(get_remaining());
    offset_ += decoded.skipped_count;
    width_ = decoded.width;
    current_ = decoded.ascii;
  }

  /// Static and by value, so that the cursor can stay in registers.
  ANYCHESS_NOINLINE static constexpr DecodedChar decode_next(std::string_view text) {
    for (std::size_t skipped_count = 0; skipped_count < text.size();) {
      if (is_printable_ascii(text[skipped_count])) return {skipped_count, 1, text[skipped_count]};
      const auto [code, width] = decode(text.substr(skipped_count));
      if (normalize_code_point(code) != zero_width)
        return {skipped_count, width, normalize_code_point(code)};
      skipped_count += width;
    }
    return {text.size(), 0, '\0'};
  }

  /// Returns a code point and its width in bytes. Every code point that is normalised has at most
  /// 3.
  static constexpr std::pair<unsigned, unsigned> decode(std::string_view text) {
    const auto byte = [text](std::size_t i) {
      return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
    };
    const unsigned length = byte(0) >> 5 == 0b110 ? 2 : byte(0) >> 4 == 0b1110 ? 3 : 1;
    unsigned code = byte(0) & (length == 1 ? 0xff : 0x7fU >> length);
    for (unsigned i = 1; i < length; ++i) {
      if (byte(i) >> 6 != 0b10) return {byte(0) + invalid_byte_offset, 1};
      code = code << 6 | (byte(i) & 0x3f);
    }
    return {code, length};
  }

  static constexpr char normalize_code_point(unsigned code) {
    const auto is_between = [code](unsigned first, unsigned last) {
      return code >= first && code <= last;
    };
    if (is_between('\t', '\r') || code == ' ' || code == '_' || code == 0x85 || code == 0xa0 ||
        code == 0x1680 || is_between(0x2000, 0x200a) || is_between(0x2028, 0x2029) ||
        code == 0x202f || code == 0x205f || code == 0x3000)
      return ' ';
    if (is_between(0x200b, 0x200f) || is_between(0x202a, 0x202e) || code == 0x2060 ||
        code == 0xfeff)
      return zero_width;
    if (is_between(0x2010, 0x2015) || code == 0x2212) return '-';
    if (code == '"' || is_between(0x2018, 0x201f)) return '\'';
    return code == '!' ? '!' : '?';
  }

  std::string_view text_;
  std::size_t offset_ = 0;
  std::size_t width_ = 0;
  char current_ = '\0';
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
