// Parses a xiangqi move in WXF notation, such as `C2=5`, or in Chinese, without a position.
#pragma once

#include <anychess/detail/utility/cursor.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Files count from 1 on the mover's right.
struct WxfMove {
  static constexpr unsigned rearmost = ~0U;

  /// The upper-case piece letter.
  char letter = 'P';
  /// The file of the origin, or 0 if the text has none.
  unsigned file = 0;
  /// The index among pieces of one kind on one file, from 1 at the front, or 0 if the text omits
  /// it.
  unsigned ordinal = 0;
  /// Whether `ordinal` continues through all files with several such pieces, from the right.
  bool counts_across_files = false;
  /// `+` forwards, `-` backwards or `=` sideways.
  char direction = '=';
  /// The distance of a move along a file, and otherwise the file of the destination.
  unsigned target = 0;
  /// In bytes.
  std::size_t length = 0;
};

/// The WXF character for a Chinese or full-width one, or 0. It accepts simplified and traditional
/// forms.
constexpr char transliterate_chinese(unsigned code_point) {
  constexpr std::u32string_view chinese =
      U"帅帥将將仕士相象马馬傌车車俥炮砲包兵卒进進退平前中后後一二三四五六七八九";
  constexpr std::string_view wxf = "KKKKAAEEHHHRRRCCCPP++-=+=--123456789";
  static_assert(chinese.size() == wxf.size());
  if (code_point >= 0xff11 && code_point <= 0xff19)
    return static_cast<char>('1' + (code_point - 0xff11));
  const std::size_t index = chinese.find(static_cast<char32_t>(code_point));
  return index == std::u32string_view::npos ? '\0' : wxf[index];
}

/// Parses the four characters at the start of `text`: piece, origin, direction and target.
constexpr std::optional<WxfMove> parse_wxf(std::string_view text) {
  Cursor cursor(text);
  std::array<char, 4> symbols{};
  for (char& symbol : symbols) {
    symbol = cursor.peek() == '?' ? transliterate_chinese(cursor.get_code_point()) : cursor.peek();
    if (symbol == '.') symbol = '=';
    cursor.take();
  }
  const auto is_number = [](char c) { return c >= '1' && c <= '9'; };
  const auto to_number = [](char c) { return static_cast<unsigned>(c - '0'); };
  const auto to_ordinal = [](char c) {
    return c == '+' ? 1 : c == '=' ? 2 : c == '-' ? WxfMove::rearmost : 0;
  };
  const auto [first, second, direction, target] = symbols;
  if (to_ordinal(direction) == 0 || !is_number(target)) return std::nullopt;

  WxfMove move{.direction = direction, .target = to_number(target), .length = cursor.offset()};
  if (is_letter(first)) {
    move.letter = to_upper(first);
    move.counts_across_files = second >= 'a' && second <= 'e';
    move.file = is_number(second) ? to_number(second) : 0;
    move.ordinal =
        move.counts_across_files ? static_cast<unsigned>(second - 'a' + 1) : to_ordinal(second);
    return move.file != 0 || move.ordinal != 0 ? std::optional(move) : std::nullopt;
  }
  // The ordinal comes first. A file instead of the letter denotes a soldier.
  move.ordinal = is_number(first) ? to_number(first) : to_ordinal(first);
  move.counts_across_files = is_number(first) && is_letter(second);
  if (is_letter(second)) move.letter = to_upper(second);
  else if (is_number(second) && direction != '-') move.file = to_number(second);
  else return std::nullopt;
  return move.ordinal != 0 ? std::optional(move) : std::nullopt;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
