// One tokenised game of a PGN or PGN4 file, before its moves are resolved.
#pragma once

#include <anychess/core/error.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// A game that exceeds any of these limits is rejected with `Cause::length`.
inline constexpr std::size_t max_game_bytes = std::size_t{8} << 20;
/// The total of tags, moves, comments, glyphs and parentheses.
inline constexpr std::size_t max_game_tokens = 500'000;
inline constexpr std::size_t max_variation_depth = 250;

namespace detail {
inline constexpr Error nesting_limit_error{Cause::length, 0, "The variation depth exceeds 250."};
inline constexpr Error token_limit_error{
    Cause::length, 0, "The game has more than 500,000 tags, moves and annotations."};

/// Counts LF, CR LF and CR. It also reads the byte after `text`.
inline std::size_t count_line_ends(std::string_view text) {
  auto [first, last] = std::pair(std::to_address(text.begin()), std::to_address(text.end()));
  constexpr std::ptrdiff_t block_size = 32;
  const auto ends_line = [](const char* position) {
    return (position[0] == '\n') | ((position[0] == '\r') & (position[1] != '\n'));
  };
  std::size_t count = 0;
  for (; last - first >= block_size; first += block_size) {
    // A fixed-length sum of bytes is auto-vectorised.
    std::uint8_t block_count = 0;
    for (std::ptrdiff_t i = 0; i < block_size; ++i)
      block_count += static_cast<std::uint8_t>(ends_line(first + i));
    count += block_count;
  }
  for (; first != last; ++first) count += static_cast<std::size_t>(ends_line(first));
  return count;
}

}  // namespace detail

/// Its views are valid until the reader's next call.
struct PgnText {
  struct Tag {
    std::string_view name;
    /// The text between the quotes.
    std::string_view escaped;

    /// The unescaped bytes, in the file's encoding.
    std::string value() const {
      std::string bytes;
      for (std::size_t i = 0; i < escaped.size(); ++i) {
        if (escaped[i] == '\\' && i + 1 < escaped.size() &&
            (escaped[i + 1] == '"' || escaped[i + 1] == '\\'))
          ++i;
        bytes += escaped[i];
      }
      return bytes;
    }
  };

  enum class Type : std::uint8_t { move, null_move, glyph, comment, open, close };

  struct Token {
    Type type;
    /// The number of a glyph, as in `$14`.
    std::uint8_t glyph;
    /// A move excludes its annotations, and a comment its braces.
    std::string_view text;
  };

  /// One-based, as `first_line` is.
  std::size_t number = 0;
  std::size_t first_line = 1;
  /// Error offsets are relative to its start.
  std::string_view source;
  std::vector<Tag> tags;
  /// After a lexer error, only the preceding tokens.
  std::vector<Token> tokens;
  /// The normalised result after the moves, such as "1-0", "0-1/2" or "*". It is empty if there is
  /// none.
  std::string_view result;
  std::optional<Error> lexer_error;
  /// Whether `..` separates two moves, which occurs only in PGN4.
  bool has_pgn4_separator = false;

  /// The last tag of this name, or null.
  const Tag* find_tag(std::string_view name) const {
    const auto found = std::find_if(tags.rbegin(), tags.rend(),
                                    [name](const Tag& entry) { return entry.name == name; });
    return found == tags.rend() ? nullptr : &*found;
  }

  /// Empty if there is no such tag.
  std::string tag(std::string_view name) const {
    const Tag* const found = find_tag(name);
    return found != nullptr ? found->value() : std::string();
  }

  /// Requires a view into `source`.
  std::size_t get_offset(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - source.data());
  }

  /// The word at the offset of `error`, with no control characters or quotes.
  std::string get_word_at(const Error& error) const {
    constexpr std::size_t max_length = 40;
    std::string word(source.substr(std::min(error.offset, source.size()), max_length));
    word.erase(std::ranges::find_if(
                   word, [](char c) { return static_cast<unsigned char>(c) <= ' ' || c == '"'; }),
               word.end());
    return word;
  }

  /// The line number of `error` in the file.
  std::size_t line_of(const Error& error) const {
    return first_line + detail::count_line_ends(source.substr(0, error.offset));
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
