// Tokenises the operations of an EPD record, such as `bm Rd1; id "a; b";` or `;D1 20 ;D2 400`.
#pragma once

#include <anychess/detail/utility/cursor.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class EpdScanner {
 public:
  struct Operand {
    /// Without its quotes, and with its backslash escapes.
    std::string_view text;
    bool is_quoted = false;
  };

  constexpr explicit EpdScanner(std::string_view text) : source_(text), cursor_(text) {}

  /// Whether `text` consists of operations. With no semicolon the opcode must be a standard one, so
  /// that trailing text after a FEN remains an error.
  static constexpr bool is_operation_list(std::string_view text) {
    EpdScanner scanner(text);
    std::string_view last_opcode;
    while (const auto opcode = scanner.take_opcode()) last_opcode = *opcode;
    return scanner.is_valid_ && (scanner.has_semicolon_ || is_standard_opcode(last_opcode));
  }

  /// A UCI `moves` list changes the position, so it is not an operation.
  static constexpr bool is_valid_opcode(std::string_view word) {
    const auto is_allowed = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    return !word.empty() && is_letter(word[0]) && word != "moves" &&
           std::ranges::all_of(word, is_allowed);
  }

  /// Skips the rest of the current operation. Returns `nullopt` at the end, or after a syntax
  /// error.
  constexpr std::optional<std::string_view> take_opcode() {
    while (is_in_operation_ && take_operand()) {}
    for (skip_spaces(); cursor_.accept(';'); skip_spaces()) has_semicolon_ = true;
    if (cursor_.is_at_end() || !is_valid_) return std::nullopt;
    const std::string_view opcode = take_word();
    is_in_operation_ = is_valid_ = is_valid_opcode(opcode);
    return is_valid_ ? std::optional(opcode) : std::nullopt;
  }

  /// Returns `nullopt` at the end of the current operation.
  constexpr std::optional<Operand> take_operand() {
    skip_spaces();
    if (cursor_.is_at_end() || cursor_.peek() == ';') return std::nullopt;
    if (cursor_.peek() != '\'') return Operand{take_word()};
    const unsigned opening = cursor_.get_code_point();
    const std::size_t start = cursor_.offset() + (opening < 0x80 ? 1 : 3);
    for (cursor_.take(); !cursor_.is_at_end();) {
      const std::size_t end = cursor_.offset();
      const bool is_closing = is_closing_quote(opening, cursor_.get_code_point());
      if (cursor_.take() == '\\') cursor_.take();
      else if (is_closing && is_at_word_end())
        return Operand{source_.substr(start, end - start), true};
    }
    is_valid_ = false;
    return std::nullopt;
  }

 private:
  /// The opcodes of the EPD standard, numbered ones such as `c0` and `D6`, and `acd`.
  static constexpr bool is_standard_opcode(std::string_view opcode) {
    constexpr auto opcodes = std::to_array<std::string_view>(
        {"acd",         "acn",        "acs",        "am",          "bm",  "ce",   "dm",
         "draw_accept", "draw_claim", "draw_offer", "draw_reject", "eco", "fmvn", "hmvc",
         "id",          "nic",        "noop",       "pm",          "pv",  "rc",   "resign",
         "sm",          "tcgs",       "tcri",       "tcsi"});
    return std::ranges::contains(opcodes, opcode) ||
           (opcode.size() > 1 && (opcode[0] == 'c' || opcode[0] == 'v' || opcode[0] == 'D') &&
            std::all_of(opcode.begin() + 1, opcode.end(), is_digit) &&
            (opcode[0] != 'c' || opcode.size() == 2));
  }

  /// `Cursor` reads an underscore as a space, but here it is part of a word.
  constexpr bool is_at_space() const {
    return cursor_.peek() == ' ' && cursor_.get_code_point() != '_';
  }
  constexpr bool is_at_word_end() const {
    return cursor_.is_at_end() || is_at_space() || cursor_.peek() == ';';
  }

  /// Typographic quotes are U+2018 to U+201B if single, and U+201C to U+201F if double.
  static constexpr bool is_closing_quote(unsigned opening, unsigned code_point) {
    return opening < 0x80 ? code_point == opening : code_point / 4 == opening / 4;
  }

  constexpr void skip_spaces() {
    while (is_at_space()) cursor_.take();
  }

  constexpr std::string_view take_word() {
    const std::size_t start = cursor_.offset();
    while (!is_at_word_end()) cursor_.take();
    return source_.substr(start, cursor_.offset() - start);
  }

  std::string_view source_;
  Cursor cursor_;
  bool is_in_operation_ = false;
  bool is_valid_ = true;
  bool has_semicolon_ = false;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
