// The error type of every call that can fail.
#pragma once

#include <anychess/core/config.hpp>
#include <anychess/detail/utility/message.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

enum class Cause : std::uint8_t {
  empty,              ///< The input is empty.
  length,             ///< The input exceeds a size or nesting limit.
  board,              ///< The number of ranks or files does not match the board.
  piece,              ///< A piece is unknown, or is outside its zone.
  side,               ///< The player to move is missing, unknown or eliminated.
  castling,           ///< The castling field is invalid.
  en_passant,         ///< The en passant field is invalid.
  counter,            ///< A clock, move number or score is not a number in range.
  trailing,           ///< There is trailing text after the position.
  kings,              ///< A player has the wrong number of kings.
  pawn_rank,          ///< A pawn is behind its start rank or in its promotion zone.
  opponent_in_check,  ///< The player who has just moved is in check.
  eliminated,         ///< The eliminated players do not match the board.
  state,              ///< A hook rejects the variant's extra state, such as a pocket.
  unsupported,        ///< The input requires rules that this variant does not have.
  syntax,             ///< The input is not a move, or violates the record format.
  illegal,            ///< The rules do not allow the move or action.
  ambiguous,          ///< The input matches more than one legal move.
  range,              ///< An index is out of range.
  variant,            ///< The variant is unknown, or is not the expected one.
  fen,                ///< The start position of a record is invalid.
  version,            ///< The file was saved by a later release.
};

/// The cause as a lower-case identifier, such as "en-passant".
constexpr std::string_view to_string(Cause cause) {
  switch (cause) {
    case Cause::empty: return "empty";
    case Cause::length: return "length";
    case Cause::board: return "board";
    case Cause::piece: return "piece";
    case Cause::side: return "side";
    case Cause::castling: return "castling";
    case Cause::en_passant: return "en-passant";
    case Cause::counter: return "counter";
    case Cause::trailing: return "trailing";
    case Cause::kings: return "kings";
    case Cause::pawn_rank: return "pawn-rank";
    case Cause::opponent_in_check: return "opponent-in-check";
    case Cause::eliminated: return "eliminated";
    case Cause::state: return "state";
    case Cause::unsupported: return "unsupported";
    case Cause::syntax: return "syntax";
    case Cause::illegal: return "illegal";
    case Cause::ambiguous: return "ambiguous";
    case Cause::range: return "range";
    case Cause::variant: return "variant";
    case Cause::fen: return "fen";
    case Cause::version: return "version";
  }
  return {};
}

/// Constructing or copying an error never allocates.
class Error {
 public:
  constexpr Error() = default;

  template <std::size_t Size>
  constexpr Error(Cause error_cause, std::size_t error_offset, const char (&literal)[Size])
      : cause(error_cause), offset(error_offset), message(literal) {}

  /// Copies `text`. A text longer than `max_message_length` is referenced instead, and must have
  /// static storage duration.
  ANYCHESS_COLD constexpr Error(Cause error_cause, std::size_t error_offset, std::string_view text)
      : cause(error_cause), offset(error_offset) {
    set_message(text);
  }

  /// The message is the concatenation of `parts`, which are strings, characters and integers.
  template <class... Part>
    requires(sizeof...(Part) > 1)
  ANYCHESS_COLD constexpr Error(Cause error_cause, std::size_t error_offset, const Part&... parts)
      : Error(error_cause, error_offset,
              detail::make_message(parts...).view().substr(0, max_message_length)) {}

  constexpr Error(const Error& other) { *this = other; }
  constexpr Error& operator=(const Error& other) {
    if (this == &other) return *this;
    cause = other.cause;
    offset = other.offset;
    message = other.message;
    owns_message_ = false;
    if (other.owns_message_) set_message(other.message);
    return *this;
  }
  ~Error() = default;

  static constexpr std::size_t max_message_length = 255;

  Cause cause{};
  /// The byte offset in the input. For a `Setup`, the offending square or `no_square`.
  std::size_t offset = 0;
  /// One sentence that names the offending values. It is valid for the lifetime of this object.
  std::string_view message;

 private:
  ANYCHESS_COLD constexpr void set_message(std::string_view text) {
    owns_message_ = text.size() <= max_message_length;
    for (std::size_t index = 0; owns_message_ && index <= max_message_length; ++index)
      buffer_.text[index] = index < text.size() ? text[index] : '\0';
    message = owns_message_ ? std::string_view(buffer_.text, text.size()) : text;
  }

  bool owns_message_ = false;
  /// A union, so that an error with a literal message does not initialise `text`.
  union {
    char unused = '\0';
    char text[max_message_length + 1];
  } buffer_;
};

/// The message, cause and offset: "The game is over. (illegal, at 0)".
inline std::string to_string(const Error& error) {
  return std::string(error.message)
      .append(" (")
      .append(to_string(error.cause))
      .append(", at ")
      .append(std::to_string(error.offset))
      .append(")");
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
