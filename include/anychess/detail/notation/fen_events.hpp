// The events through which hooks parse and write their FEN extensions.
#pragma once

#include <anychess/detail/movegen/castling.hpp>
#include <anychess/detail/movegen/hook_events.hpp>
#include <anychess/detail/notation/parsed_fen.hpp>
#include <anychess/detail/utility/parse_integer.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// An extension that no hook consumes makes the FEN invalid.
template <class V>
class ReadFenEvent : public VariantEvent<V, EventType::read_fen> {
 public:
  struct Progress {
    unsigned consumed_field_count = 0;
    std::size_t offset = 0;
    Result<> result;
  };

  ReadFenEvent(ParsedFen<V>& fen, Progress& progress)
      : VariantEvent<V, EventType::read_fen>(fen.rules()),
        board(fen.setup.board),
        fen_(fen),
        extensions_(fen.extensions),
        progress_(progress) {}

  /// The text between brackets after the board, or "".
  std::string take_pocket() const {
    return extensions_.pocket ? consume(*std::exchange(extensions_.pocket, std::nullopt)) : "";
  }

  /// The next field that is not a plain number, or "".
  std::string take_field() const {
    return progress_.consumed_field_count < extensions_.fields.size()
               ? consume(extensions_.fields[progress_.consumed_field_count++])
               : "";
  }

  /// The value of the field `name:value`, if there is one.
  std::optional<std::string> take_named_field(std::string_view name) const {
    auto* const first = extensions_.fields.begin() + progress_.consumed_field_count;
    auto* const found =
        std::find_if(first, extensions_.fields.end(), [&](const ExtensionField& field) {
          return field.text.starts_with(name) && field.text.substr(name.size()).starts_with(':');
        });
    if (found == extensions_.fields.end()) return std::nullopt;
    std::rotate(first, found, found + 1);
    return take_field().substr(name.size() + 1);
  }

  /// A limit in the en passant field and a count in the halfmove field, or zeros. A limit that is
  /// too large is `UINT32_MAX`.
  std::pair<std::uint32_t, std::uint32_t> take_count() const {
    if (!extensions_.count_limit) return {};
    const auto limit = parse_integer<std::uint32_t>(
        consume(*std::exchange(extensions_.count_limit, std::nullopt)));
    return {limit.value_or(UINT32_MAX),
            limit == 0U ? 0 : std::exchange(fen_.setup.halfmove_clock, 0)};
  }

  /// The pieces whose files the castling field lists. They give no castling right if a hook has
  /// `reads_castling_files`.
  typename V::Squares take_castling_files() const { return extensions_.castling_files; }

  /// Gives a castling right to the piece on `square`, if it is a rook with a king on its rank.
  void grant_castling_right([[maybe_unused]] Square square) const {
    if constexpr (V::capacity.has_castling) {
      Setup<V>& setup = fen_.setup;
      const Player owner = board.piece_on(square).owner();
      const Square king_square = get_castling_king(setup, owner);
      if (!this->rules.castling.allowed() ||
          !is_rook_of(this->rules, owner, board.piece_on(square)) ||
          !this->rules.back_ranks[owner].contains(king_square))
        return;
      const Wing wing = get_wing(king_square, square);
      if (can_hold_right(setup, owner, wing, square)) {
        setup.castling[owner][wing] = square;
      } else if (!setup.has_shuffled_castling() && progress_.result) {
        fen_.displaced_right_offset = fen_.turn_offset + 2;
        progress_.result = make_displaced_right_error(fen_.turn_offset + 2);
      }
    }
  }

  /// The fields that have been read so far.
  const Setup<V>& get_setup() const { return fen_.setup; }

  /// The pieces followed by `~`.
  typename V::Squares take_marks() const {
    extensions_.unconsumed_mark_offset.reset();
    return extensions_.marks;
  }

  /// Rejects the FEN, at the offset of the last extension consumed.
  void refuse(std::string_view message) const {
    if (progress_.result) progress_.result = Error{Cause::state, progress_.offset, message};
  }

  const Board<RulesOf<V>>& board;

 private:
  std::string consume(const ExtensionField& field) const {
    progress_.offset = field.offset;
    std::string ascii;
    for (Cursor text(field.text); !text.is_at_end();) ascii += text.take();
    return ascii;
  }

  ParsedFen<V>& fen_;
  ParsedExtensions<V>& extensions_;
  Progress& progress_;
};

template <class V>
Result<> dispatch_extension_fields(ParsedFen<V>& fen) {
  typename ReadFenEvent<V>::Progress progress;
  fen.setup.hooks.dispatch_event(ReadFenEvent<V>(fen, progress));
  if (!progress.result) return progress.result;
  if (const auto offset = fen.extensions.unconsumed_mark_offset)
    return Error{Cause::piece, *offset, "The suffix '~' has no meaning in this variant."};
  if (fen.extensions.count_limit) return fen.extensions.count_limit->make_unconsumed_error();
  if (fen.extensions.pocket) return fen.extensions.pocket->make_unconsumed_error();
  if (progress.consumed_field_count < fen.extensions.fields.size())
    return fen.extensions.fields[progress.consumed_field_count].make_unconsumed_error();
  return {};
}

template <class V>
struct FormattedExtensions {
  std::optional<std::string> pocket;
  std::vector<std::string> fields;
  /// They follow the counters, where other programs ignore them.
  std::vector<std::string> named_fields;
  /// A limit of 0 means that there is no count.
  std::uint32_t count_limit = 0;
  std::uint32_t count = 0;
  typename V::Squares castling_files;
  typename V::Squares marks;
};

/// The strings may contain letters, digits and the symbols `+,.:=@#`.
template <class V>
class WriteFenEvent : public VariantEvent<V, EventType::write_fen> {
 public:
  WriteFenEvent(const Position<V>& current, FormattedExtensions<V>& extensions)
      : VariantEvent<V, EventType::write_fen>(current.rules()),
        position(current),
        extensions_(extensions) {}

  void write_pocket(std::string_view text) const { extensions_.pocket.emplace(text); }
  /// A field must contain a non-digit, to distinguish it from the counters.
  void write_field(std::string_view text) const { extensions_.fields.emplace_back(text); }
  void write_named_field(std::string_view name, std::string_view value) const {
    (uses_fen4(this->rules) ? extensions_.fields : extensions_.named_fields)
        .push_back(std::string(name).append(":").append(value));
  }
  /// They replace the en passant square and the halfmove clock.
  void write_count(std::uint32_t limit, std::uint32_t count) const {
    extensions_.count_limit = limit;
    extensions_.count = count;
  }
  /// Returns the subset of `squares` that the castling field can identify.
  typename V::Squares write_castling_files(const typename V::Squares& squares) const {
    for (const Square square : uses_fen4(this->rules) ? typename V::Squares() : squares)
      if (const BackRank& back_rank = this->rules.back_ranks[position.piece_on(square).owner()];
          back_rank.square_count <= 10 && back_rank.contains(square) &&
          !implies_absent_right(square, squares))
        extensions_.castling_files.insert(square);
    return extensions_.castling_files & squares;
  }
  void write_marks(const typename V::Squares& squares) const { extensions_.marks |= squares; }

  const Position<V>& position;

 private:  /// Whether the file of `square`, together with that of the king, would be read as a
           /// castling right that its owner lacks.
  bool implies_absent_right(Square square, const typename V::Squares& squares) const {
    const Piece piece = position.piece_on(square);
    const Square king_square = get_castling_king(position.setup(), piece.owner());
    return this->rules.castling.allowed() && is_rook_of(this->rules, piece.owner(), piece) &&
           king_square != no_square && squares.contains(king_square) &&
           position.castling_rook(piece.owner(), get_wing(king_square, square)) != square;
  }

  FormattedExtensions<V>& extensions_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
