// Resolves a move in WXF or Chinese notation.
#pragma once

#include <anychess/detail/notation/san_parser.hpp>
#include <anychess/detail/notation/wxf_parser.hpp>
#include <anychess/notation/uci.hpp>
#include <anychess/position/position.hpp>

#include <cstdlib>
#include <optional>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A variant's `MoveReader`, for two players on a two-dimensional board of at most nine files.
class WxfReader {
 public:
  /// Returns `nullopt` if `text` is not in this notation.
  template <class V>
  static std::optional<Result<Move>> read_move(const Position<V>& position, std::string_view text) {
    detail::Cursor cursor(text);
    cursor.skip_spaces();
    const auto parsed = detail::parse_wxf(cursor.get_remaining());
    if (!parsed || !detail::normalize_san(cursor.get_remaining().substr(parsed->length)).empty())
      return std::nullopt;
    const Kind kind = detail::get_letter_table<V>(position.rules()).get_kind(parsed->letter);
    if (kind == no_kind) return std::nullopt;

    Move found{};
    for (const Move move : position.legal_moves()) {
      if (position.piece_on(move.from()).kind() != kind ||
          !matches_origin(position, *parsed, move.from()) ||
          !matches_destination(position, *parsed, move))
        continue;
      if (found != Move{}) return detail::make_move_text_error(text, true);
      found = move;
    }
    return found != Move{} ? Result<Move>(found) : detail::make_move_text_error(text, false);
  }

 private:
  /// Relative to the player to move. Files count from 1 on the right.
  struct Coordinates {
    unsigned file;
    int rank;
  };

  template <class V>
  static Coordinates get_coordinates(const Position<V>& position, Square square) {
    const auto& rules = position.rules();
    const Vector point =
        rules.board.to_relative_coordinates(rules.players[position.turn()].facing, square);
    return {rules.board.extent(0) - static_cast<unsigned>(point[0]), point[1]};
  }

  template <class V>
  static bool matches_origin(const Position<V>& position, const detail::WxfMove& parsed,
                             Square from) {
    const Coordinates origin = get_coordinates(position, from);
    if (parsed.file != 0 && parsed.file != origin.file) return false;
    if (parsed.ordinal == 0) return true;
    std::vector<unsigned> count_by_file(position.rules().board.extent(0) + 1);
    unsigned ordinal = 1;
    for (const Square square :
         position.pieces_of(position.turn(), position.piece_on(from).kind())) {
      const Coordinates other = get_coordinates(position, square);
      ++count_by_file[other.file];
      ordinal += other.file == origin.file && other.rank > origin.rank ? 1 : 0;
    }
    if (count_by_file[origin.file] < 2) return false;
    if (parsed.ordinal == detail::WxfMove::rearmost) return ordinal == count_by_file[origin.file];
    for (unsigned file = 1; parsed.counts_across_files && file < origin.file; ++file)
      ordinal += count_by_file[file] < 2 ? 0 : count_by_file[file];
    return ordinal == parsed.ordinal;
  }

  template <class V>
  static bool matches_destination(const Position<V>& position, const detail::WxfMove& parsed,
                                  Move move) {
    const Coordinates from = get_coordinates(position, move.from());
    const Coordinates to = get_coordinates(position, move.to());
    const char direction = to.rank > from.rank ? '+' : to.rank < from.rank ? '-' : '=';
    const unsigned target =
        to.file == from.file ? static_cast<unsigned>(std::abs(to.rank - from.rank)) : to.file;
    return direction == parsed.direction && target == parsed.target;
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
