// Routes of at most three moves for the S-bishop on side 8, in three dimensions or more.
#pragma once

#include <anychess/analysis/routes.hpp>
#include <anychess/pieces/orthodox.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

/// Searches for a route whose moves have given lengths. In each move, each axis independently adds
/// the length, subtracts it or is unchanged, provided that at least two axes change.
class RoutePlanner {
 public:
  /// A trailing zero means no move.
  using Lengths = std::array<int, 3>;

  static std::optional<std::vector<Point>> find(const Point& from, const Point& to,
                                                const Lengths& lengths) {
    // For each axis and each count of changed axes so far, one choice that reaches it.
    std::vector<std::array<std::optional<Choice>, code_count>> choices(from.size() + 1);
    choices[0][0] = Choice{};
    for (std::size_t axis = 0; axis < from.size(); ++axis) {
      bool can_arrive = false;
      for (int signs = 0; signs < code_count; ++signs) {
        if (trace_coordinate(from[axis], signs, lengths).back() != to[axis]) continue;
        can_arrive = true;
        for (unsigned active_counts = 0; active_counts < code_count; ++active_counts)
          if (choices[axis][active_counts])
            choices[axis + 1][add_active_axes(active_counts, signs)] = Choice{active_counts, signs};
      }
      if (!can_arrive) return std::nullopt;
    }

    const auto move_count = static_cast<unsigned>(3 - std::ranges::count(lengths, 0));
    unsigned active_counts = std::array{0U, 2U, 8U, 26U}[move_count];
    if (!choices.back()[active_counts]) return std::nullopt;
    std::vector<Point> route(move_count + 1, from);
    for (std::size_t axis = from.size(); axis-- > 0;) {
      const Choice choice = *choices[axis + 1][active_counts];
      const Lengths coordinates = trace_coordinate(from[axis], choice.signs, lengths);
      for (unsigned move = 0; move < move_count; ++move) route[move + 1][axis] = coordinates[move];
      active_counts = choice.previous_active_counts;
    }
    return route;
  }

 private:
  /// Signs and counts have one base-3 digit per move. A sign is 0 for unchanged, 1 to add and 2 to
  /// subtract. A count of changed axes saturates at 2.
  static constexpr int code_count = 27;

  struct Choice {
    unsigned previous_active_counts;
    int signs;
  };

  /// The coordinate after each move. The last is negative if a move leaves the board.
  static Lengths trace_coordinate(int coordinate, int signs, const Lengths& lengths) {
    Lengths coordinates{};
    for (unsigned move = 0; move < 3; ++move, signs /= 3) {
      coordinates[move] = coordinate += signs % 3 == 2 ? -lengths[move] : signs % 3 * lengths[move];
      if (coordinate < 0 || coordinate > 7 || (lengths[move] == 0 && signs % 3 != 0))
        return {0, 0, -1};
    }
    return coordinates;
  }

  static unsigned add_active_axes(unsigned active_counts, int signs) {
    for (unsigned digit = 1; digit < code_count; digit *= 3, signs /= 3)
      if (signs % 3 != 0 && active_counts / digit % 3 < 2) active_counts += digit;
    return active_counts;
  }
};

}  // namespace detail

/// A shortest route, including both ends. The time is linear in the number of axes.
inline Result<std::vector<Point>> bishop_s_route(const Point& from, const Point& to) {
  if (from.size() <= 3)
    return shortest_route(bishop_s, hypercube(static_cast<unsigned>(from.size()), 8), from, to);
  if (from.size() != to.size()) return detail::make_axis_count_error(1, to.size(), from.size());
  const auto is_off_board = [](int coordinate) { return coordinate < 0 || coordinate > 7; };
  if (std::ranges::any_of(from, is_off_board)) return detail::make_invalid_square_error(0);
  if (std::ranges::any_of(to, is_off_board)) return detail::make_invalid_square_error(1);

  std::vector<detail::RoutePlanner::Lengths> plans{{0, 0, 0}};
  for (int second = 0; second <= 7; ++second)
    for (int first = 1; first <= 7; ++first) plans.push_back({first, second, 0});
  // Any four axes fit one of these plans, and any further axis fits all of them.
  plans.insert(plans.end(), {{4, 2, 1}, {4, 1, 3}, {1, 2, 4}, {3, 1, 4}});
  for (const auto& lengths : plans)
    if (auto route = detail::RoutePlanner::find(from, to, lengths)) return *std::move(route);
  return Error{Cause::illegal, 0, "No route of three moves was found."};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
