// SFEN positions and USI moves, for two-player variants on a flat board, such as shogi. A variant
// with `has_usi_notation` also accepts them wherever it reads FEN or UCI.
#pragma once

#include <anychess/notation/fen.hpp>
#include <anychess/notation/uci.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// An error's offset is exact only within the board.
template <class V>
Result<Position<V>> read_sfen(std::string_view text,
                              const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  if (text.size() > max_text_length) return detail::text_length_error;
  const std::optional<std::string> fen = detail::convert_sfen_to_fen(text);
  if (!fen)
    return Error{Cause::syntax, 0,
                 "Expected SFEN: a board, b or w, a hand such as 2Pb or -, and a ply number."};
  return read_fen<V>(*fen, rules);
}

/// SFEN has no castling rights, en passant square or halfmove clock.
template <class V>
std::string to_sfen(const Position<V>& position) {
  return detail::convert_fen_to_sfen(to_fen(position), position.turn(), position.move_number());
}

/// For a `Game` or `AnyGame`.
template <class G>
  requires requires(const G& game) { game.fen(); }
std::string to_sfen(const G& game) {
  return detail::convert_fen_to_sfen(game.fen(), game.turn(), game.move_number());
}

template <class V>
Result<Move> read_usi(const Position<V>& position, std::string_view text) {
  if (text.size() > max_text_length) return detail::text_length_error;
  const std::optional<std::string> uci = detail::convert_usi_to_uci(position.rules().board, text);
  if (!uci)
    return Error{Cause::syntax, 0, detail::quote(text),
                 " is not a USI move such as 7g7f, 8h2b+ or P*5e."};
  return read_uci(position, *uci);
}

/// Requires a legal move.
template <class V>
std::string to_usi(const Position<V>& position, Move move) {
  return detail::convert_uci_to_usi(position.rules().board, to_uci(position, move));
}

/// For a `Game` or `AnyGame`. It returns "" for an illegal move.
template <class G>
  requires requires(const G& game) { game.fen(); }
std::string to_usi(const G& game, Move move) {
  return detail::convert_uci_to_usi(game.rules().board, game.to_uci(move));
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
