// The `Result` tag of a game that is played for points: `Red: 22 - Blue: 6 - Yellow: 49 - Green:
// 35`.
#pragma once

#include <anychess/core/words.hpp>
#include <anychess/detail/utility/parse_integer.hpp>
#include <anychess/records/pgn_game.hpp>
#include <anychess/rules/colour.hpp>

#include <ranges>
#include <span>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// `scores` is in turn order.
inline std::string format_scores(std::span<const unsigned> scores, const Rules& rules) {
  std::string text;
  for (Player player = 0; player < std::min<std::size_t>(scores.size(), rules.players.size());
       ++player)
    text.append(player == 0 ? "" : " - ")
        .append(to_string(get_colour(rules, player)))
        .append(": ")
        .append(std::to_string(scores[player]));
  return text;
}

/// The scores in turn order. The tag may list them in any order, each under a colour or under the
/// name that the tag of that colour has.
inline Result<std::vector<unsigned>> read_scores(const PgnGame& record, const Rules& rules) {
  const std::string tag = record.tag("Result");
  std::vector<unsigned> scores(rules.players.size());
  PlayerSet missing_players = PlayerSet::make_all(rules.players.size());
  for (const auto part : std::views::split(tag, std::string_view(" - "))) {
    const std::string_view entry(part);
    const std::size_t colon = std::min(entry.rfind(':'), entry.size());
    const auto points = detail::parse_integer<unsigned>(
        detail::trim_spaces(entry.substr(std::min(colon + 1, entry.size()))));
    const std::string_view name = detail::trim_spaces(entry.substr(0, colon));
    PlayerSet named_players;
    PlayerSet coloured_players;
    for (Player player = 0; player < rules.players.size(); ++player) {
      const std::string_view colour = to_string(get_colour(rules, player));
      if (!name.empty() && record.tag(colour) == name) named_players.insert(player);
      if (colour == name) coloured_players.insert(player);
    }
    const PlayerSet players = named_players.empty() ? coloured_players : named_players;
    if (!points || players.size() != 1 || !missing_players.contains(*players.begin()))
      return Error{players.size() > 1 ? Cause::ambiguous : Cause::syntax,
                   static_cast<std::size_t>(entry.data() - tag.data()), "The Result entry ",
                   detail::quote(entry), " is not the points of one further player."};
    scores[*players.begin()] = *points;
    missing_players = missing_players - players;
  }
  if (!missing_players.empty())
    return Error{Cause::syntax, tag.size(), "The Result tag lacks the points of ",
                 to_string(get_colour(rules, *missing_players.begin())), '.'};
  return scores;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
