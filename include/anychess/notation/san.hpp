// Parses and writes moves in standard and long algebraic notation. docs/formats.md lists the
// accepted forms.
#pragma once

#include <anychess/detail/notation/san_writer.hpp>
#include <anychess/detail/notation/simple_move_table.hpp>
#include <anychess/notation/uci.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

enum class Reading : std::uint8_t {
  forgiving,  ///< Any unambiguous text.
  strict,     ///< Exactly the output of `to_san`.
};

namespace detail {

/// `G@e4` is a drop of `G`, or else of a promoted form with that letter. `L@e4=G` names its base.
template <class V>
MoveMatch find_drop(const Position<V>& position, const SanParts& parts) {
  const auto& rules = position.rules();
  if (const Move drop = Move::drop(parts.piece, parts.to);
      parts.promotion == no_kind && !has_kind(rules.promoted_kinds, parts.piece) &&
      position.is_legal(drop))
    return {drop};
  MoveMatch match;
  for_each_kind(
      rules.promoted_kinds &
          rules.same_letter_kinds[parts.promotion == no_kind ? parts.piece : parts.promotion],
      [&](Kind kind) {
        if (const Move drop = Move::drop(kind, parts.to);
            (parts.promotion == no_kind || rules.base_kinds[kind] == parts.piece) &&
            position.is_legal(drop))
          match = {drop, match.move != Move{}};
      });
  return match;
}

/// Resolves the forms that need no disambiguation: drops, castling, and moves with both squares.
template <class V>
ANYCHESS_NOINLINE MoveMatch find_explicit_move(const Position<V>& position, const SanParts& parts) {
  const Player mover = position.turn();
  if (parts.form == SanParts::drop)
    return parts.third == no_square ? find_drop(position, parts) : MoveMatch();
  if (parts.form == SanParts::ordinary) {
    const Piece piece = position.piece_on(parts.from);
    if (!piece || (parts.piece != no_kind &&
                   !get_pieces_with_letter(position, parts.piece).contains(parts.from)))
      return {};
    return find_move_or_castling(position, parts.from, parts.to,
                                 resolve_promotion(position, piece.kind(), parts.promotion),
                                 parts.third);
  }
  const Wing wing =
      get_short_and_long_wings(position.setup(), mover)[parts.form == SanParts::long_castling];
  Square from = get_castling_king(position.setup(), mover);
  Square to = position.castling_rook(mover, wing);
  if (to == no_square) return {};
  if (parts.to == to) std::swap(from, to);
  if (parts.to != no_square && parts.to != from) return {};
  const auto [move, is_ambiguous] =
      LegalMoveGenerator<V>::find_by_squares(position, from, to, parts.promotion, parts.third);
  return {!is_ambiguous && move != Move{} &&
                  get_piece_move(position.setup(), move).type() == MoveType::castling
              ? move
              : Move{}};
}

/// Sets `match_count` to the number of matching legal moves, and returns one of them.
template <class V>
ANYCHESS_INLINE inline Move find_move(const Position<V>& position, const SanParts& parts,
                                      unsigned& match_count) {
  const auto& rules = position.rules();
  if (rules.player_count > 2 && parts.victim != no_kind) {
    const Piece target = position.piece_on(parts.to);
    if (!has_kind(rules.same_letter_kinds[parts.victim],
                  target ? target.kind() : rules.implicit_kind))
      return {};
  }
  Move found{};
  if (parts.form == SanParts::ordinary && parts.from == no_square) [[likely]]
    for_each_matching_move(position, parts,
                           [&](Move move) ANYCHESS_INLINE { found = move, ++match_count; });
  else if (const MoveMatch match = find_explicit_move(position, SanParts(parts));
           match.move != Move{})
    found = match.move, match_count = match.is_ambiguous ? 2 : 1;
  return found;
}

/// The fast path returns this, since a `Result` does not fit in registers.
struct SanMatch {
  static constexpr unsigned syntax_error = ~0U;

  Move move;
  /// The number of legal moves that the text matches.
  unsigned match_count;
};

template <class V>
ANYCHESS_NOINLINE ANYCHESS_FLATTEN SanMatch parse_san_ascii(const Position<V>& position,
                                                            std::string_view san) {
  const SanParts parts = SanParser<V>(position.rules()).parse(san);
  if (parts.form == SanParts::invalid) return {Move{}, SanMatch::syntax_error};
  unsigned match_count = 0;
  const Move move = find_move(position, parts, match_count);
  return {move, match_count};
}

/// The null move if `parse_san_ascii` must decide.
template <class V>
ANYCHESS_INLINE inline Move parse_simple_san(const Position<V>& position, std::string_view san) {
  return get_table<SimpleMoveTable<V>>(position.rules())
      .find_move(position, SanParser<V>(position.rules()).parse(san));
}

/// As `parse_simple_san`, for a caller that must not inline it.
template <class V>
ANYCHESS_ENTRY_POINT Move read_simple_san(const Position<V>& position, std::string_view san) {
  return parse_simple_san(position, san);
}

template <class V>
ANYCHESS_COLD Result<Move> parse_san_normalized(const Position<V>& position, std::string_view san) {
  if (san.size() > max_text_length) return text_length_error;
  if constexpr (requires { typename V::MoveReader; })
    if (const std::optional<Result<Move>> native_result = V::MoveReader::read_move(position, san))
      return *native_result;
  const std::string ascii = normalize_san(san);
  SanMatch match = parse_san_ascii(position, ascii);
  // Where a wall replaces a move, Fairy-Stockfish writes the first square after the other moves.
  if (match.match_count == 0 && has_wall_moves<V>(position.rules()) && ascii.ends_with(",a1"))
    match = parse_san_ascii(position, std::string_view(ascii).substr(0, ascii.size() - 3));
  const auto [move, match_count] = match;
  if (match_count == SanMatch::syntax_error)
    return Error{Cause::syntax, 0, quote(san), " is not a move in this variant's notation."};
  if (match_count == 1) return move;
  return make_move_text_error(san, match_count > 1);
}

/// In `b2h8+`, the sign is UCI's promotion and not a check, if the piece can promote there. Returns
/// the null move for any other text.
template <class V>
ANYCHESS_NOINLINE Move find_uci_promotion(const Position<V>& position, std::string_view san) {
  const std::size_t sign = san.find('+');
  if (sign == std::string_view::npos ||
      san.find_first_not_of("+#!? \t\r\n", sign) != std::string_view::npos)
    return {};
  const Result<Move> move = read_uci(position, san.substr(0, sign + 1));
  return move ? *move : Move{};
}

template <class V>
ANYCHESS_INLINE inline Result<Move> read_any_san(const Position<V>& position, std::string_view san,
                                                 Reading reading) {
  if (position.rules().promoted_kinds != 0 && reading == Reading::forgiving)
    if (const Move move = find_uci_promotion(position, san); move != Move{}) return move;
  const auto [move, match_count] = parse_san_ascii(position, san);
  if (match_count == 1 && (reading == Reading::forgiving || to_san(position, move) == san))
      [[likely]]
    return move;
  Result<Move> normalized = parse_san_normalized(position, san);
  if (!normalized || reading == Reading::forgiving) return normalized;
  return Error{Cause::syntax,
               0,
               quote(san),
               " is not the standard SAN ",
               quote(to_san(position, *normalized)),
               '.'};
}

}  // namespace detail

/// The unique legal move that `san` denotes. An error's cause is `syntax`, `illegal` or
/// `ambiguous`.
template <class V>
ANYCHESS_INLINE inline Result<Move> read_san(const Position<V>& position, std::string_view san,
                                             Reading reading = Reading::forgiving) {
  if constexpr (detail::has_simple_move_table<V>)
    if (reading == Reading::forgiving)
      if (const Move move = detail::read_simple_san(position, san); move != Move{}) [[likely]]
        return move;
  return detail::read_any_san(position, san, reading);
}

/// Parses user input as SAN, or else as UCI.
template <class V>
Result<Move> read_move(const Position<V>& position, std::string_view text) {
  Result<Move> san_result = read_san(position, text);
  if (san_result || san_result.error().cause != Cause::syntax) return san_result;
  const Result<Move> uci_result = read_uci(position, text);
  return uci_result || uci_result.error().cause == Cause::illegal ? uci_result : san_result;
}

/// Requires a legal move. With more than two players the result is chess.com's form, which is
/// always long and names the captured piece: `Qg1xQn8+`.
template <class V>
std::string to_san(const Position<V>& position, Move move) {
  return detail::SanWriter<V>(position, move).write(false);
}

/// Long algebraic notation, such as `Ng1-f3` and `e7xd8=Q+`. Requires a legal move.
template <class V>
std::string to_lan(const Position<V>& position, Move move) {
  return detail::SanWriter<V>(position, move).write(true);
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
