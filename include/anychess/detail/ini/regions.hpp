// Parses the regions of a variant file, and converts them to `Region`s.
//
// A region is a list of squares such as `e4`, in which any coordinate may be `*`, and of boxes such
// as `d1-f3`. Omitted axes have every coordinate. After the word `relative`, each player sees the
// squares as White does.
#pragma once

#include <anychess/core/words.hpp>
#include <anychess/dynamic/definition.hpp>

#include <array>
#include <optional>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// For each player, whether each square is in the set.
using PlayerSquares = std::array<std::vector<bool>, max_players>;

class RegionText {
 public:
  /// `nullopt` if `text` is not a region.
  static std::optional<RegionText> parse(std::string_view text) {
    RegionText region;
    Cursor cursor(text);
    region.is_relative_ = cursor.accept("relative ");
    for (cursor.skip_spaces(); !cursor.is_at_end() && text != "-"; cursor.skip_spaces()) {
      const auto first = parse_corner(cursor);
      const auto last = first && cursor.accept('-') ? parse_corner(cursor) : first;
      if (!last || !cursor.is_at_field_end() || region.boxes_.size() == max_squares)
        return std::nullopt;
      region.boxes_.emplace_back(*first, *last);
    }
    return region;
  }

  /// Squares that are off the board are ignored, since a variant may shrink its parent's board.
  std::vector<bool> list_squares(const Rules& rules, Player player) const {
    const Grid& board = rules.board;
    std::vector<bool> squares(board.size());
    for (Square square = 0; square < board.size(); ++square) {
      Vector point = board.to_relative_coordinates(
          is_relative_ ? rules.players[player].facing : north, square);
      point[0] = static_cast<int>(get_letter_index(board, static_cast<unsigned>(point[0])));
      squares[square] = board.contains(square) && std::ranges::any_of(boxes_, [&](const Box& box) {
                          return contains(box, point);
                        });
    }
    return squares;
  }

 private:
  /// Two opposite corners, with one-based coordinates and 0 for `*`.
  using Box = std::pair<Vector, Vector>;

  static std::optional<Vector> parse_corner(Cursor& text) {
    Vector corner;
    if (!text.accept('*')) {
      while (is_letter(text.peek()) && corner[0] <= int{max_squares})
        corner[0] = corner[0] * 26 + (to_lower(text.take()) - 'a' + 1);
      if (corner[0] == 0) return std::nullopt;
    }
    for (unsigned axis = 1; axis == 1 || (axis < max_axes && text.accept(':')); ++axis) {
      if (text.accept('*')) continue;
      corner[axis] = static_cast<int>(text.take_number(max_squares).value_or(0));
      if (corner[axis] == 0) return std::nullopt;
    }
    return corner;
  }

  static bool contains(const Box& box, const Vector& point) {
    for (unsigned axis = 0; axis < max_axes; ++axis) {
      const auto [low, high] = std::minmax({box.first[axis], box.second[axis]});
      if (low != 0 && (point[axis] + 1 < low || point[axis] + 1 > high)) return false;
    }
    return true;
  }

  std::vector<Box> boxes_;
  bool is_relative_ = false;
};

/// The set of the squares and players for which `is_member(square, player)` is true.
template <class Predicate>
PlayerSquares select_squares(const Rules& rules, Predicate is_member) {
  PlayerSquares squares;
  for (Player player = 0; player < rules.players.size(); ++player)
    for (Square square = 0; square < rules.board.size(); ++square)
      squares[player].push_back(rules.board.contains(square) && is_member(square, player));
  return squares;
}

inline bool is_empty(const PlayerSquares& squares) {
  return std::ranges::none_of(
      squares, [](const std::vector<bool>& flags) { return std::ranges::contains(flags, true); });
}

/// The smallest box that contains the first player's squares.
inline Region get_bounding_box(const Rules& rules, const std::vector<bool>& squares) {
  const Grid& board = rules.board;
  const Orientation facing = rules.players[0].facing;
  Region box = everywhere;
  for (unsigned axis = 0; axis < board.dimensions(); ++axis) {
    const int extent = board.get_relative_extents(facing)[axis];
    int low = extent;
    int high = 1;
    for (Square square = 0; square < board.size(); ++square) {
      if (!squares[square]) continue;
      low = std::min(low, board.to_relative_coordinates(facing, square)[axis] + 1);
      high = std::max(high, board.to_relative_coordinates(facing, square)[axis] + 1);
    }
    if (low != 1 || high != extent) box = box & Region(axis, low, high);
  }
  return box;
}

/// A box if one has exactly these squares, and otherwise masks that `definition` stores. It is
/// `nullopt` if two players with the same orientation have different squares.
inline std::optional<Region> make_region(VariantDefinition& definition,
                                         const PlayerSquares& squares) {
  const Rules& rules = definition.rules;
  const auto is_exact = [&](const Region& region) {
    return select_squares(rules, [&](Square square, Player player) {
             return rules.is_in_region(square, region, player);
           }) == squares;
  };
  if (is_empty(squares)) return nowhere;
  if (is_exact(everywhere)) return everywhere;
  if (const Region box = get_bounding_box(rules, squares[0]); is_exact(box)) return box;
  SquareMasks masks{};
  for (Player player = 0; player < rules.players.size(); ++player) {
    const Orientation facing = rules.players[player].facing;
    for (Square square = 0; square < rules.board.size(); ++square) {
      if (!squares[player][square]) continue;
      const std::size_t index =
          Region::get_mask_index(rules.board.to_relative_coordinates(facing, square),
                                 rules.board.get_relative_extents(facing));
      masks[std::to_underlying(facing)][index / 64] |= std::uint64_t{1} << index % 64;
    }
  }
  const Region region(&definition.store(masks));
  return is_exact(region) ? std::optional(region) : std::nullopt;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
