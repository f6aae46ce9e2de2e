// A study's games as CSV. A run that appends each finished game can be resumed.
#pragma once

#include <anychess/balance/study.hpp>
#include <anychess/detail/utility/cursor.hpp>
#include <anychess/detail/utility/parse_integer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct Journal {
  std::map<std::uint64_t, StudiedGame> games{};
  /// The length of the complete lines, in bytes. Truncate the text there before appending: an
  /// unterminated last line may be partial, so its game is played again.
  std::size_t length = 0;
};

/// The name of a `Status`, or "unfinished".
constexpr std::string_view format_ending(Status ending) {
  return ending == Status::ongoing ? "unfinished" : to_string(ending);
}

/// The first two lines. They identify the study, so that two studies are never mixed.
inline std::string journal_heading(const AnyVariant& variant, const Study& study) {
  return "# anychess study 1: " + variant.name() + " seed=" + std::to_string(study.seed) +
         " nodes=" + std::to_string(study.nodes) +
         " random-moves=" + std::to_string(study.random_moves) +
         " most-moves=" + std::to_string(study.max_move_count) + (study.sweep ? " sweep" : "") +
         (variant.get_fingerprint().empty() ? "" : " rules=") +
         std::string(variant.get_fingerprint()) + (study.network_id.empty() ? "" : " network=") +
         study.network_id + "\ngame,start,plies,choices,ending,results\n";
}

inline std::string journal_line(const StudiedGame& game) {
  std::string line;
  for (const std::uint64_t number : {game.number, game.start, game.plies, game.choices})
    line += std::to_string(number) + ',';
  return line.append(format_ending(game.ending)).append(",").append(game.results).append("\n");
}

namespace detail {

inline std::string_view take_until(char separator, std::string_view& text) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

/// Removes whitespace and zero-width characters from both ends.
inline std::string_view trim(std::string_view line) {
  Cursor text(line);
  text.skip_spaces();
  return text.get_remaining().substr(0, text.get_remaining().find_last_not_of(" \t\r\n") + 1);
}

}  // namespace detail

/// `nullopt` if `line` is not a game of `variant`.
inline std::optional<StudiedGame> read_journal_line(std::string_view line,
                                                    const AnyVariant& variant) {
  using detail::take_until;
  line = detail::trim(line);
  StudiedGame game;
  for (std::uint64_t* const number : {&game.number, &game.start, &game.plies, &game.choices}) {
    const auto value = detail::parse_integer<std::uint64_t>(take_until(',', line));
    if (!value) return std::nullopt;
    *number = *value;
  }
  const std::string_view ending = take_until(',', line);
  game.ending = find_status(ending).value_or(Status::ongoing);
  if (format_ending(game.ending) != ending) return std::nullopt;
  game.results = line;
  if (game.start >= variant.start_count() || line.size() != variant.rules().players.size() ||
      line.find_first_not_of("WDL") != std::string_view::npos)
    return std::nullopt;
  return game;
}

/// Text that ends within the heading is an empty journal. A duplicate game counts once.
inline Result<Journal> read_journal(std::string_view text, const AnyVariant& variant,
                                    const Study& study) {
  const std::string expected_heading = journal_heading(variant, study);
  if (text.size() < expected_heading.size() && expected_heading.starts_with(text)) return Journal{};
  const Error mismatch_error{Cause::variant, 0,
                             "The file is not a journal of a study with these settings."};
  Journal journal{{}, text.rfind('\n') + 1};
  std::string_view heading = expected_heading;
  for (std::string_view remaining = text.substr(0, journal.length); !remaining.empty();) {
    const std::size_t offset = journal.length - remaining.size();
    const std::string_view line = detail::trim(detail::take_until('\n', remaining));
    if (line.empty()) continue;
    if (!heading.empty()) {
      if (line == detail::take_until('\n', heading)) continue;
      return heading.empty() ? Error{Cause::syntax, offset, "The journal's column header is ",
                                     detail::quote(line), ", which is not the expected one."}
                             : mismatch_error;
    } else if (const auto game = read_journal_line(line, variant); !game) {
      return Error{Cause::syntax, offset, detail::quote(line), " is not a game of this study."};
    } else if (journal.games.emplace(game->number, *game).first->second != *game) {
      return Error{Cause::ambiguous, offset, "Game ", game->number,
                   " has different values on an earlier line."};
    }
  }
  if (!heading.empty()) return mismatch_error;
  return journal;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
