// Converts between the texts of the Universal Shogi Interface and FEN or UCI. USI numbers the files
// from the right, letters the ranks from the top, and calls the first player `b`.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/core/words.hpp>
#include <anychess/detail/utility/parse_integer.hpp>
#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <tuple>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// `nullopt` unless `text` has the shape of SFEN: a board with no pocket, a player, a hand and an
/// optional ply number, after an optional word `sfen`.
inline std::optional<std::string> convert_sfen_to_fen(std::string_view text) {
  constexpr unsigned max_hand_count = 255;
  std::vector<std::string_view> words = split_words(text);
  if (!words.empty() && words[0] == "sfen") words.erase(words.begin());
  if (words.size() < 3 || words.size() > 4 || words[0].contains('[') ||
      (words[1] != "b" && words[1] != "w"))
    return std::nullopt;
  const auto ply_number = words.size() == 4 ? parse_integer<std::uint32_t>(words[3]) : 1;
  if (!ply_number) return std::nullopt;

  std::string fen = std::string(words[0]) + '[';
  for (Cursor hand(words[2]); words[2] != "-" && !hand.is_at_end();) {
    const auto count = is_digit(hand.peek()) ? hand.take_number(max_hand_count) : 1;
    if (!count || !is_letter(hand.peek()) || fen.size() > max_text_length) return std::nullopt;
    fen.append(*count, hand.take());
  }
  return fen + (words[1] == "b" ? "] w - - 0 " : "] b - - 0 ") +
         std::to_string((std::max(*ply_number, 1U) - 1) / 2 + 1);
}

/// Requires a two-player FEN that the library has written.
inline std::string convert_fen_to_sfen(std::string_view fen, Player turn,
                                       std::uint32_t move_number) {
  constexpr std::string_view usual_order = "RBGSNLPrbgsnlp";
  const std::string_view placement = fen.substr(0, fen.find(' '));
  const std::size_t bracket = std::min(placement.find('['), placement.size());
  std::string pocket(placement.substr(bracket));
  std::erase_if(pocket, std::not_fn(is_letter));
  std::ranges::sort(pocket, {}, [&](char letter) {
    return std::tuple(is_lower(letter), usual_order.find(letter), letter);
  });
  std::string hand;
  for (std::size_t first = 0, end = 0; first < pocket.size(); first = end) {
    end = std::min(pocket.find_first_not_of(pocket[first], first), pocket.size());
    hand += (end - first > 1 ? std::to_string(end - first) : "") + pocket[first];
  }
  return std::string(placement.substr(0, bracket)) + (turn == white ? " b " : " w ") +
         (hand.empty() ? "-" : hand) + ' ' +
         std::to_string(2 * std::uint64_t{move_number} - 1 + turn);
}

/// `nullopt` unless `text` has the shape of a USI move on `board`, such as `7g7f`, `8h2b+` or
/// `P*5e`.
inline std::optional<std::string> convert_usi_to_uci(const Grid& board, std::string_view text) {
  Cursor cursor(text);
  cursor.skip_spaces();
  std::string uci;
  const auto convert_square = [&] {
    const int file = static_cast<int>(cursor.take_number(board.extent(0)).value_or(0));
    const Square square = board.square_at(
        {{board.extents()[0] - file, board.extents()[1] - 1 - (to_lower(cursor.take()) - 'a')}});
    if (square != no_square) uci += square_name(board, square);
    return square != no_square;
  };
  if (is_digit(cursor.peek())) {
    if (!convert_square()) return std::nullopt;
  } else {
    if (cursor.accept('+')) uci += '+';
    uci += {cursor.take(), '@'};
    if (!cursor.accept('*')) return std::nullopt;
  }
  if (!convert_square()) return std::nullopt;
  return uci.append(cursor.get_remaining());
}

/// Requires a move that the library has written, or "".
inline std::string convert_uci_to_usi(const Grid& board, std::string_view uci) {
  std::string usi;
  for (Cursor text(uci); !text.is_at_end();) {
    if (const Square square = is_lower(text.peek()) ? parse_square(board, text) : no_square;
        square != no_square) {
      const Vector point = board.point(square);
      usi += std::to_string(board.extents()[0] - point[0]) +
             static_cast<char>('a' + board.extents()[1] - 1 - point[1]);
    } else {
      usi += text.accept('@') ? '*' : text.take();
    }
  }
  return usi;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
