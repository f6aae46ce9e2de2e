// Parses a game's result, in the Result tag or after its moves.
#pragma once

#include <anychess/detail/pgn/scanner.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct ScannedResult {
  /// The normalised form, such as "1-0" or "0-1/2". It is empty if there is no result.
  std::string_view result;
  /// In bytes.
  std::size_t length = 0;
};

/// Consumes a score from the front of `text`, and returns it in half points. With
/// `allows_forfeit_symbols`, `+` is a win and `-` a loss.
inline std::optional<std::size_t> take_score(std::string_view& text, bool allows_forfeit_symbols) {
  struct Spelling {
    std::string_view text;
    std::size_t half_points;
  };
  constexpr auto spellings = std::to_array<Spelling>(
      {{"1/2", 1}, {"\u00bd", 1}, {"0.5", 1}, {"1", 2}, {"0", 0}, {"+", 2}, {"-", 0}});
  for (const Spelling& spelling : spellings) {
    const std::size_t length = match_prefix_normalized(text, spelling.text);
    if (length == 0 || (!allows_forfeit_symbols && (spelling.text == "+" || spelling.text == "-")))
      continue;
    text.remove_prefix(length);
    return spelling.half_points;
  }
  return std::nullopt;
}

/// The result at the start of `text`: `*`, a lone half point, or two scores with a separator.
inline ScannedResult scan_result(std::string_view text, bool allows_forfeit_symbols = false) {
  constexpr std::array<std::array<std::string_view, 3>, 3> results{
      {{"0-0", "0-1/2", "0-1"}, {"1/2-0", "1/2-1/2", "1/2-1"}, {"1-0", "1-1/2", "1-1"}}};
  if (text.starts_with('*')) return {"*", 1};
  for (const std::string_view result : {"3/4-1/4", "1/4-3/4"})
    if (const std::size_t length = match_prefix_normalized(text, result); length != 0)
      return {result, length};
  std::string_view remaining = text;
  const auto make_result = [&](std::string_view result) {
    return !remaining.empty() && is_digit(remaining[0])
               ? ScannedResult()
               : ScannedResult{result, text.size() - remaining.size()};
  };
  const auto first = take_score(remaining, allows_forfeit_symbols);
  if (!first) return {};
  const ScannedResult lone_half =
      *first == 1 && text[0] != '0' ? make_result(results[1][1]) : ScannedResult();
  for (const std::string_view separator : {"-", ":", "_", " - ", " : ", "/"}) {
    std::string_view after = remaining.substr(match_prefix_normalized(remaining, separator));
    if (after.size() == remaining.size() || (separator == "/" && !allows_forfeit_symbols)) continue;
    if (const auto second = take_score(after, allows_forfeit_symbols))
      return remaining = after, make_result(results[*first][*second]);
  }
  return lone_half;
}

/// The normalised form of a Result tag's value, or "" if it is not a result.
inline std::string_view normalize_result(std::string_view value,
                                         bool allows_forfeit_symbols = true) {
  const ScannedResult scanned = scan_result(value, allows_forfeit_symbols);
  return scanned.length == value.size() ? scanned.result : "";
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
