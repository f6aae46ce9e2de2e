// Parses a placement field that is a list of pieces and squares.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/core/result.hpp>
#include <anychess/detail/rules/piece_symbol.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/rules/rules.hpp>

#include <span>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Parses `(Ke1 P*2 ke8)`. A `*` stands for every coordinate on its axis. After a first word
/// `mirrored` or `rotated`, each piece is also given to the other players: on the same file, or
/// where they see it as its owner does.
template <class Put>
class PieceListParser {
 public:
  constexpr PieceListParser(const Rules& rules, Cursor& text, Put& put, LetterAliases aliases)
      : rules_(rules), text_(text), put_(put), aliases_(aliases) {}

  /// Requires that the opening parenthesis has been consumed.
  ANYCHESS_COLD constexpr Result<> parse() {
    text_.skip_spaces();
    is_mirrored_ = text_.accept("mirrored");
    is_rotated_ = !is_mirrored_ && text_.accept("rotated");
    if (is_mirrored_ && uses_fen4(rules_))
      return text_.make_error(Cause::board, "A mirrored list needs two players; use rotated.");
    for (text_.skip_spaces(); !text_.accept(')'); text_.skip_spaces()) {
      if (text_.is_at_end()) return text_.make_error(Cause::board, "The list of pieces lacks ')'.");
      if (const auto result = parse_entry(); !result) return result;
      text_.accept(',');
    }
    return {};
  }

 private:
  static constexpr int any = -1;

  ANYCHESS_COLD constexpr Result<> parse_entry() {
    const Grid& board = rules_.board;
    const Cursor start = text_;
    const auto piece = parse_piece(rules_, text_, aliases_);
    if (!piece) return piece.error();
    const std::optional<Vector> pattern = parse_pattern();
    const auto make_error = [&](std::string_view reason) {
      const std::string_view entry = start.get_remaining();
      return start.make_error(Cause::board, quote(entry.substr(0, entry.find_first_of(" ,)"))),
                              reason);
    };
    bool has_square = false;
    for (Vector point = pattern ? get_first_point(*pattern) : Vector(); pattern;) {
      if (const Square square = board.find_relative_square(north, point); square != no_square) {
        has_square = true;
        if (!put_for_players(square, *piece, {start.offset()}))
          return make_error(" needs a square that is taken or missing.");
      }
      if (!advance_point(point, *pattern)) break;
    }
    return has_square ? Result<>() : make_error(" names no square of the board.");
  }

  /// Zero-based coordinates, or `any`.
  constexpr std::optional<Vector> parse_pattern() {
    Vector pattern{{any}};
    if (!text_.accept('*')) {
      const std::optional<unsigned> file = parse_file(rules_.board, text_);
      if (!file) return std::nullopt;
      pattern[0] = static_cast<int>(*file);
    }
    for (unsigned axis = 1; axis == 1 || axis < rules_.board.dimensions(); ++axis) {
      if (axis > 1 && !text_.accept(':')) return std::nullopt;
      const bool is_any = text_.accept('*');
      pattern[axis] =
          is_any ? any : static_cast<int>(text_.take_number(max_squares).value_or(0)) - 1;
      if (!is_any && pattern[axis] < 0) return std::nullopt;
    }
    return pattern;
  }

  static constexpr Vector get_first_point(Vector pattern) {
    for (int& coordinate : pattern.components) coordinate = std::max(coordinate, 0);
    return pattern;
  }

  constexpr bool advance_point(Vector& point, const Vector& pattern) const {
    for (unsigned axis = 0; axis < max_axes; ++axis) {
      if (pattern[axis] != any) continue;
      if (++point[axis] < rules_.board.extents()[axis]) return true;
      point[axis] = 0;
    }
    return false;
  }

  constexpr bool put_for_players(Square square, Piece piece, const PieceToken& token) {
    const Grid& board = rules_.board;
    Vector relative = board.to_relative_coordinates(rules_.players[piece.owner()].facing, square);
    if (is_mirrored_)
      relative[0] =
          board.get_relative_extents(rules_.players[piece.owner()].facing)[0] - 1 - relative[0];
    for (Player player = 0; player < rules_.players.size(); ++player) {
      if (player != piece.owner() && !is_mirrored_ && !is_rotated_) continue;
      const Square image = player == piece.owner() ? square
                                                   : board.find_relative_square(
                                                         rules_.players[player].facing, relative);
      if (image == no_square || (taken_[image / 64] >> image % 64 & 1) != 0) return false;
      taken_[image / 64] |= std::uint64_t{1} << image % 64;
      put_(image, Piece(player, piece.kind()), token);
    }
    return true;
  }

  const Rules& rules_;
  Cursor& text_;
  Put& put_;
  LetterAliases aliases_;
  bool is_mirrored_ = false;
  bool is_rotated_ = false;
  std::array<std::uint64_t, max_squares / 64> taken_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
