// Parses and writes positions: FEN for two players, and FEN4 for more. docs/formats.md specifies
// both.
#pragma once

#include <anychess/detail/notation/canonical_fen_reader.hpp>
#include <anychess/detail/notation/fen4_reader.hpp>
#include <anychess/detail/notation/fen4_writer.hpp>
#include <anychess/detail/notation/fen_events.hpp>
#include <anychess/detail/notation/two_player_fen_reader.hpp>
#include <anychess/detail/notation/two_player_fen_writer.hpp>
#include <anychess/detail/notation/usi_text.hpp>
#include <anychess/position/position.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
constexpr Result<> parse_fen(std::string_view text, ParsedFen<V>& fen) {
  if (text.size() > max_text_length) return text_length_error;
  Cursor cursor(text);
  cursor.skip_spaces();
  if (cursor.is_at_end()) return Error{Cause::empty, 0, "The FEN is empty."};
  if constexpr (V::capacity.player_count > 2)
    if (uses_fen4(fen.rules())) return Fen4Reader<V>(text, fen).read();
  if constexpr (V::capacity.min_player_count == 2) return TwoPlayerFenReader<V>(text, fen).read();
  std::unreachable();
}

template <class V>
Result<> complete_setup(ParsedFen<V>& fen) {
  if (!uses_fen4(fen.rules()))
    if (const auto resolved = resolve_en_passant(fen); !resolved) return resolved;
  return dispatch_extension_fields(fen);
}

/// Converts the square in a setup error's offset to the byte offset of its piece in `text`.
template <class V>
ANYCHESS_COLD Error locate_error(Error error, std::string_view text, const ParsedFen<V>& fen) {
  const auto& rules = fen.rules();
  const std::size_t square = error.offset;
  error.offset = error.cause == Cause::side ? fen.turn_offset : fen.board_offset;
  Cursor board(text.substr(fen.board_offset));
  (void)parse_placement(
      rules, board,
      [&](Square piece_square, Piece, const PieceToken& token) {
        if (piece_square == square) error.offset = fen.board_offset + token.offset;
      },
      get_variant_info<V>(rules).other_letters);
  return error;
}

template <class V>
ANYCHESS_COLD Result<> parse_shuffled_fen(std::string_view text, ParsedFen<V>& fen) {
  const auto& rules = fen.rules();
  fen = {{rules}};
  if constexpr (V::capacity.has_shuffled_flag) fen.setup.shuffled = can_shuffle_castling(rules);
  const Result<> result = parse_fen(text, fen);
  return result && fen.displaced_right_offset && !fen.setup.has_shuffled_castling()
             ? make_displaced_right_error(*fen.displaced_right_offset)
             : result;
}

/// Completes a FEN again with Chess960 castling, after a hook has found that it needs that.
template <class V>
ANYCHESS_COLD Result<> complete_shuffled_setup(std::string_view text, ParsedFen<V>& fen) {
  const Result<> result = parse_shuffled_fen(text, fen);
  return result ? complete_setup(fen) : result;
}

/// `fen` receives the intermediate parse result.
template <class V>
ANYCHESS_NOINLINE Result<Position<V>> read_position(std::string_view text, CastlingMode mode,
                                                    ParsedFen<V>& fen) {
  if constexpr (!RulesOf<V>::is_static)
    if (!text.empty() && text == fen.rules().start_alias) text = fen.rules().start;
  std::optional<std::string> converted;
  if (get_variant_info<V>(fen.rules()).has_usi_notation && text.size() <= max_text_length)
    converted = convert_sfen_to_fen(text);
  if (converted) text = *converted;
  Result<> result = mode == CastlingMode::shuffled ? Result<>() : parse_fen(text, fen);
  if (mode == CastlingMode::shuffled ||
      (mode == CastlingMode::detect && fen.displaced_right_offset))
    result = parse_shuffled_fen(text, fen);
  if (result) result = complete_setup(fen);
  if constexpr (has_handler<V, EventType::read_fen>)
    if (!result && mode == CastlingMode::detect && fen.displaced_right_offset &&
        fen.extensions.castling_files.any())
      result = complete_shuffled_setup(text, fen);
  auto position = result ? Position<V>::from_setup(fen.setup) : result.error();
  if (result && !position) position = locate_error(position.error(), text, fen);
  return position;
}

template <class V>
ANYCHESS_NOINLINE Result<Position<V>> read_any_fen(std::string_view text, CastlingMode mode,
                                                   const RulesOf<V>& rules) {
  ParsedFen<V> fen{{rules}};
  return read_position(text, mode, fen);
}

template <class V>
ANYCHESS_ENTRY_POINT Result<Position<V>> read_canonical_fen(std::string_view text,
                                                            CastlingMode mode,
                                                            const RulesOf<V>& rules) {
  Setup<V> setup;
  const bool is_canonical =
      mode != CastlingMode::shuffled && CanonicalFenReader<V>::read(text, setup);
  Result<Position<V>> position =
      is_canonical ? Position<V>::from_setup(setup) : read_any_fen<V>(text, mode, rules);
  // The general reader locates an error, and decides what an invalid right means.
  if (is_canonical && (!position || position->setup().castling != setup.castling)) [[unlikely]]
    position = read_any_fen<V>(text, mode, rules);
  return position;
}

}  // namespace detail

/// Accepts irregular input that is unambiguous. An error's offset is a byte offset in `text`. If
/// the variant cannot use `CastlingMode::shuffled`, a right that requires it is an error.
template <class V>
Result<Position<V>> read_fen(std::string_view text, CastlingMode mode,
                             const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  if constexpr (detail::has_canonical_fen<V>)
    return detail::read_canonical_fen<V>(text, mode, rules);
  else return detail::read_any_fen<V>(text, mode, rules);
}

/// As above, with `CastlingMode::standard`.
template <class V>
Result<Position<V>> read_fen(std::string_view text,
                             const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  return read_fen<V>(text, CastlingMode::standard, rules);
}

/// Two-player FEN has an en passant square only if the capture is legal. FEN4 always has it.
template <class V>
std::string to_fen(const Position<V>& position,
                   [[maybe_unused]] CastlingLetters letters = CastlingLetters::x_fen) {
  detail::FormattedExtensions<V> extensions;
  position.setup().hooks.dispatch_event(detail::WriteFenEvent<V>(position, extensions));
  if constexpr (V::capacity.player_count > 2)
    if (detail::uses_fen4(position.rules())) return detail::write_fen4(position, extensions);
  if constexpr (V::capacity.min_player_count == 2)
    return detail::write_two_player_fen(position, extensions, letters);
  std::unreachable();
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
