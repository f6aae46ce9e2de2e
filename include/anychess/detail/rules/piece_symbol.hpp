// Parses the symbol of a piece in FEN and FEN4.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/core/result.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/rules/rules.hpp>

#include <span>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The offset of a piece in the input, and its suffixes.
struct PieceToken {
  std::size_t offset = 0;
  bool has_moved = false;  ///< `^`: it has left its start square and returned.
  bool is_marked = false;  ///< `~`: its meaning is defined by a hook.
  bool is_grey = false;    ///< The prefix `d` of FEN4.
};

/// Pairs of an alias and its canonical letter.
using LetterAliases = std::span<const std::pair<char, char>>;

constexpr char resolve_letter(LetterAliases aliases, char letter) {
  for (const auto& [alias, target] : aliases)
    if (alias == letter) return target;
  return letter;
}

constexpr bool uses_fen4(const Rules& rules) { return rules.players.size() > 2; }
constexpr char get_missing_square_symbol(const Rules& rules) {
  return uses_fen4(rules) ? 'x' : '*';
}

constexpr char get_wall_symbol(const Rules& rules) { return uses_fen4(rules) ? 'X' : '*'; }

/// The player with this letter, in either case, or `max_players`.
constexpr Player find_player(const Rules& rules, char letter) {
  for (Player player = 0; player < rules.players.size(); ++player)
    if (rules.players[player].letter == to_lower(letter)) return player;
  return max_players;
}

ANYCHESS_COLD constexpr Error make_unknown_piece_error(const Rules& rules, Cursor text) {
  Message letters;
  for (const PieceType& piece : rules.pieces) letters.append(piece.get_symbol());
  std::size_t length = uses_fen4(rules) ? 2 : 1;
  length += text.get_remaining().substr(0, length).ends_with('+') ? 1U : 0U;
  return text.make_error(Cause::piece, quote(text.get_remaining().substr(0, length)),
                         " is not a piece; expected one of ", letters,
                         uses_fen4(rules) ? " after a player's letter." : ".");
}

constexpr Result<Piece> parse_piece(const Rules& rules, Cursor& text, LetterAliases aliases) {
  const Cursor start = text;
  const bool has_owner_prefix = uses_fen4(rules);
  bool is_promoted = !has_owner_prefix && text.accept('+');
  const char first = text.take();
  is_promoted = is_promoted || (has_owner_prefix && text.accept('+'));
  if (has_owner_prefix && first == 'X')
    return start.make_error(Cause::piece, "The wall 'X' is not supported.");
  if (has_owner_prefix && !is_lower(first)) return make_unknown_piece_error(rules, start);
  const Player owner = has_owner_prefix  ? find_player(rules, first)
                       : is_lower(first) ? black
                                         : white;
  Kind kind =
      rules.kind_of(resolve_letter(aliases, has_owner_prefix ? text.take() : to_upper(first)));
  if (kind != no_kind && is_promoted) kind = rules.get_promoted_kind(kind);
  if (owner == max_players || kind == no_kind || rules.pieces[kind].is_promoted() != is_promoted)
    return make_unknown_piece_error(rules, start);
  return Piece(owner, kind);
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
