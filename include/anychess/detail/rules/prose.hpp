// Formats lists, pieces and regions for the description of a variant.
#pragma once

#include <anychess/board/square_name.hpp>
#include <anychess/rules/colour.hpp>

#include <array>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// "a", "a or b", "a, b or c" and so on, if `conjunction` is "or".
inline std::string join_list(const std::vector<std::string>& items, std::string_view conjunction) {
  std::string text;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (index != 0) text += index + 1 < items.size() ? ", " : ' ' + std::string(conjunction) + ' ';
    text += items[index];
  }
  return text;
}

inline std::string list_letters(std::string_view letters, std::string_view conjunction = "or") {
  std::vector<std::string> items;
  for (const char letter : letters) items.emplace_back(1, letter);
  return join_list(items, conjunction);
}

inline std::string get_player_name(const Rules& rules, Player player) {
  return std::string(to_string(get_colour(rules, player)));
}

/// The text that `describe(player)` returns for all players, or else that for each player.
template <class Describe>
std::string describe_by_player(const Rules& rules, Describe describe) {
  std::vector<std::string> items;
  bool is_uniform = true;
  for (Player player = 0; player < rules.players.size(); ++player) {
    is_uniform = is_uniform && describe(player) == describe(0);
    items.push_back(describe(player) + " for " + get_player_name(rules, player));
  }
  return is_uniform ? describe(0) : join_list(items, "and");
}

/// Lists runs of consecutive squares of a rank, such as "d4-f4", and merges whole ranks.
inline std::string describe_squares(const Rules& rules, const Region& region, Player viewer) {
  constexpr std::size_t max_item_count = 16;
  const Grid& board = rules.board;
  const auto is_inside = [&](Square square) {
    return board.contains(square) && rules.is_in_region(square, region, viewer);
  };
  std::vector<std::string> items;
  for (Square first = 0; first < board.size(); ++first) {
    if (!is_inside(first)) continue;
    if (items.size() == max_item_count) return items.emplace_back("others"), join_list(items, "or");
    Square end = first + 1;
    while (end < board.size() && is_inside(end)) ++end;
    const unsigned width = board.extent(0);
    if (board.dimensions() == 2 && first % width == 0 && end >= first + width) {
      end -= end % width;
      const std::string last_rank_number = std::to_string(end / width);
      items.push_back(end == first + width
                          ? "rank " + last_rank_number
                          : "ranks " + std::to_string(first / width + 1) + '-' + last_rank_number);
    } else {
      end = std::min(end, first - first % width + width);
      items.push_back(square_name(board, first) +
                      (end == first + 1 ? "" : '-' + square_name(board, end - 1)));
    }
    first = end - 1;
  }
  return items.empty() ? "no square" : join_list(items, "or");
}

/// Such as "each player's ranks 8-14", or "" unless `region` is such a range on a flat board.
inline std::string describe_relative_ranks(const Rules& rules, const Region& region) {
  const Grid& board = rules.board;
  if (board.dimensions() != 2 || board.is_hexagonal()) return "";
  std::array<std::set<int>, 2> rank_numbers;
  for (Player player = 0; player < rules.players.size(); ++player)
    for (Square square = 0; square < board.size(); ++square)
      if (board.contains(square))
        rank_numbers[rules.is_in_region(square, region, player) ? 0 : 1].insert(
            board.to_relative_coordinates(rules.players[player].facing, square)[1] + 1);
  const auto& [inside, outside] = rank_numbers;
  if (inside.empty() ||
      outside.lower_bound(*inside.begin()) != outside.upper_bound(*inside.rbegin()))
    return "";
  return inside.size() == 1 ? "each player's rank " + std::to_string(*inside.begin())
                            : "each player's ranks " + std::to_string(*inside.begin()) + '-' +
                                  std::to_string(*inside.rbegin());
}

inline std::string describe_region(const Rules& rules, const Region& region) {
  if (rules.players.size() > 2)
    if (std::string text = describe_relative_ranks(rules, region); !text.empty()) return text;
  return describe_by_player(rules,
                            [&](Player player) { return describe_squares(rules, region, player); });
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
