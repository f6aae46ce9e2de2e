// The fields of a variant file's `startFen`, most of which are optional there.
#pragma once

#include <anychess/core/words.hpp>
#include <anychess/detail/ini/regions.hpp>

#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct StartText {
  /// Splits a two-player FEN. Text that is not recognised stays in `counters`, for the FEN parser
  /// to report.
  explicit StartText(std::string_view fen) {
    // A list of pieces has spaces.
    const std::size_t list_length = fen.starts_with('(') ? fen.find(')') : std::string_view::npos;
    std::vector<std::string_view> words =
        split_words(list_length == std::string_view::npos ? fen : fen.substr(list_length));
    if (list_length != std::string_view::npos)
      words[0] = fen.substr(0, list_length + words[0].size());
    const auto take_if = [&](std::string& field, auto predicate) {
      if (words.empty() || !predicate(words.front())) return;
      field = words.front();
      words.erase(words.begin());
    };
    const auto is_not_number = [](std::string_view word) {
      return !is_digit(word[0]) && word[0] != '+';
    };
    for (std::string* const field : {&board, &turn, &castling, &en_passant})
      take_if(*field,
              [&](std::string_view word) { return field == &board || is_not_number(word); });
    for (const std::string_view word : words)
      (word.contains('+') && checks.empty() ? checks : counters.append(" ")).append(word);
    if (const std::size_t bracket = board.find('['); bracket != std::string::npos) {
      pocket = board.substr(bracket);
      board.erase(bracket);
    }
    if (pocket == "[]" || pocket == "[-]") pocket.clear();
  }

  std::string to_fen() const {
    return board + pocket + ' ' + turn + ' ' + (castling.empty() ? "-" : castling) + ' ' +
           en_passant + (checks.empty() ? "" : ' ' + checks) + counters;
  }

  std::string board;
  std::string pocket;
  std::string turn = "w";
  std::string castling = "-";
  std::string en_passant = "-";
  std::string checks;
  std::string counters;
};

/// The squares that the start position marks as missing, unless those are walls. The FEN parser
/// reports any error in it.
inline std::vector<bool> find_missing_squares(const Rules& rules) {
  const unsigned width = rules.board.extent(0);
  std::vector<bool> is_missing(rules.board.size());
  if ((rules.walls != Walls::none && !uses_fen4(rules)) || rules.board.is_hexagonal() ||
      get_start_board(rules).starts_with('('))
    return is_missing;
  Square row = rules.board.size() - width;
  unsigned file = 0;
  for (Cursor text(get_start_board(rules));
       !text.is_at_end() && text.peek() != '[' && (uses_fen4(rules) || text.peek() != ' ');) {
    if (const auto run_length = text.take_number(max_squares)) {
      file += *run_length;
      continue;
    }
    const char symbol = text.take();
    if (symbol == '/' && file != 0 && row == 0) break;
    if (symbol == '/' && file != 0) row -= width, file = 0;
    if (symbol == get_missing_square_symbol(rules) && file < width) is_missing[row + file] = true;
    if (symbol == get_missing_square_symbol(rules) ||
        (uses_fen4(rules) ? is_upper(symbol) : is_letter(symbol)))
      ++file;
  }
  return is_missing;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
