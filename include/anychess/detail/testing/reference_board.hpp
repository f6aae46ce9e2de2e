// The reference's piece movement, traced from the displacement vectors one square at a time. It is
// deliberately simple, and shares only the definitions with the attack tables.
#pragma once

#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A square that a movement reaches, whether it is empty or occupied.
struct Destination {
  const Movement* movement;
  Square to;
  /// For a double or triple step, the squares between the origin and `to`, in order.
  std::vector<Square> passed;
};

struct ReferenceBoard {
  const Rules* rules;
  std::vector<Piece> pieces;
  /// Whether each square holds a piece that has never moved from it.
  std::vector<bool> unmoved;
  std::vector<bool> walls = std::vector<bool>(pieces.size());
  /// With grey pieces, the players who are eliminated, and those whose kings walk.
  PlayerSet dead_players{};
  PlayerSet walking_players{};

  bool is_grey(Square square) const {
    return pieces[square] &&
           (dead_players.contains(pieces[square].owner()) ||
            (walking_players.contains(pieces[square].owner()) && !has(Role::royal, square)));
  }

  /// The square on the next level of the transfer axis.
  Square find_next_level(Square square) const {
    Vector point = rules->board.point(square);
    point[rules->transfer_axis] =
        (point[rules->transfer_axis] + 1) % rules->board.extents()[rules->transfer_axis];
    return rules->board.square_at(point);
  }

  bool is_empty(Square square) const { return !pieces[square] && !walls[square]; }
  const PieceType& get_type(Square square) const { return rules->pieces[pieces[square].kind()]; }

  /// Whether `square` has a piece that hoppers which avoid peers must avoid.
  bool has_peer(Square square) const {
    return pieces[square] && std::ranges::any_of(get_type(square).moves, &Movement::avoids_peers);
  }

  std::vector<Square> list_pieces(Player player, char letter) const {
    std::vector<Square> squares = occupied();
    std::erase_if(squares, [&](Square square) {
      return pieces[square].owner() != player || get_type(square).letter != letter;
    });
    return squares;
  }

  bool are_enemies(Player first, Player second) const {
    return !rules->get_team(first).contains(second);
  }
  bool has_enemy_of(Player player, Square square) const {
    return pieces[square] && are_enemies(player, pieces[square].owner());
  }
  bool has(Role role, Square square) const {
    return pieces[square] && rules->pieces[pieces[square].kind()].role == role;
  }

  std::vector<Square> occupied() const {
    std::vector<Square> squares;
    for (Square square = 0; square < pieces.size(); ++square)
      if (pieces[square]) squares.push_back(square);
    return squares;
  }

  Square king_of(Player player) const {
    for (const Square square : occupied())
      if (has(Role::royal, square) && pieces[square].owner() == player) return square;
    return no_square;
  }

  void put(Square square, Piece piece) {
    pieces[square] = piece;
    unmoved[square] = walls[square] = false;
  }

  std::vector<Destination> get_destinations(Square from) const {
    const Player owner = pieces[from].owner();
    std::vector<Destination> result;
    if (is_grey(from)) return result;
    for (const Movement& movement : rules->pieces[pieces[from].kind()].moves) {
      if (!rules->is_in_region(from, movement.origin_region, owner) ||
          (movement.first_move && !unmoved[from]))
        continue;
      movement.directions.for_each(rules->board, [&](const Vector& relative) {
        if (movement.is_bent()) trace_leg({from}, movement, 0, relative, result);
        else
          trace_ray(from, movement, rotate_vector(relative, rules->players[owner].facing), result);
      });
    }
    return result;
  }

  /// The pieces, of any player, that attack `square`.
  std::vector<Square> attackers_of(Square square) const {
    std::vector<Square> result;
    for (const Square from : occupied())
      if (attacks(from, square)) result.push_back(from);
    return result;
  }

  bool attacks(Square from, Square square) const {
    const std::vector<Destination> destinations = get_destinations(from);
    return std::ranges::any_of(destinations, [square](const Destination& destination) {
      return destination.to == square &&
             (destination.movement->captures || destination.movement->checks);
    });
  }

  /// Whether the piece on `from` could capture en passant on `square` if it were alone on the
  /// board.
  bool can_capture_en_passant(Square from, Square square) const {
    if (is_grey(from)) return false;
    ReferenceBoard alone{rules, std::vector<Piece>(pieces.size()), unmoved};
    alone.pieces[from] = pieces[from];
    const std::vector<Destination> destinations = alone.get_destinations(from);
    return std::ranges::any_of(destinations, [square](const Destination& destination) {
      return destination.to == square && destination.movement->can_capture_en_passant();
    });
  }

 private:
  /// Appends one step to `visited_squares`, unless it leaves the board or revisits a square.
  bool extend(std::vector<Square>& visited_squares, const Vector& displacement) const {
    const Grid& board = rules->board;
    const Square next =
        board.square_at(board.step(board.point(visited_squares.back()), displacement));
    if (next == no_square || std::ranges::contains(visited_squares, next)) return false;
    visited_squares.push_back(next);
    return true;
  }

  /// With `remaining_count` steps to go, a lame leap moves along the axes on which it is at least
  /// that long.
  bool trace_lame_leap(std::vector<Square>& visited_squares, const Vector& vector) const {
    int length = 0;
    for (unsigned axis = 0; axis < max_axes; ++axis)
      length = std::max(length, vector.get_abs_component(axis));
    for (int remaining_count = length; remaining_count > 0; --remaining_count) {
      Vector step;
      for (unsigned axis = 0; axis < max_axes; ++axis)
        if (vector.get_abs_component(axis) >= remaining_count)
          step[axis] = vector[axis] > 0 ? 1 : -1;
      if (!extend(visited_squares, step) ||
          (remaining_count > 1 && !is_empty(visited_squares.back())))
        return false;
    }
    return true;
  }

  /// The angle between two vectors, in radians.
  double get_angle(const Vector& first, const Vector& second) const {
    const auto get_component = [&](const Vector& vector, unsigned axis) {
      if (!rules->board.is_hexagonal() || axis > 1) return 1.0 * vector[axis];
      return axis == 0 ? vector[0] * std::sqrt(0.75) : vector[1] - 0.5 * vector[0];
    };
    const auto multiply = [&](const Vector& a, const Vector& b) {
      double sum = 0;
      for (unsigned axis = 0; axis < max_axes; ++axis)
        sum += get_component(a, axis) * get_component(b, axis);
      return sum;
    };
    return std::acos(std::clamp(
        multiply(first, second) / std::sqrt(multiply(first, first) * multiply(second, second)),
        -1.0, 1.0));
  }

  std::vector<Vector> list_turns(const Leg& leg, const Vector& previous) const {
    std::vector<Vector> vectors;
    double min_angle = 4;
    leg.directions.for_each(rules->board, [&](const Vector& vector) {
      vectors.push_back(vector);
      min_angle = std::min(min_angle, get_angle(previous, vector));
    });
    const double expected_angle = leg.turn == Turn::outward ? min_angle : std::acos(0.0);
    std::erase_if(vectors, [&](const Vector& vector) {
      return leg.turn != Turn::any && std::abs(get_angle(previous, vector) - expected_angle) > 1e-6;
    });
    return vectors;
  }

  /// Follows the leg with the zero-based `index` along `relative`, and then the later legs.
  void trace_leg(std::vector<Square> visited_squares, const Movement& movement, unsigned index,
                 const Vector& relative, std::vector<Destination>& result) const {
    const Square from = visited_squares.front();
    const Player owner = pieces[from].owner();
    const unsigned range = std::min<unsigned>(
        index == 0 ? movement.max_step_count : movement.legs[index - 1].max_step_count,
        static_cast<unsigned>(std::ranges::max(rules->board.extents().components)));
    for (unsigned step_count = 0;
         step_count < range &&
         extend(visited_squares, rotate_vector(relative, rules->players[owner].facing));
         ++step_count) {
      const Square to = visited_squares.back();
      if (index == movement.legs.size() && can_end_on(from, movement, to))
        result.push_back({&movement, to, {}});
      if (!is_empty(to)) return;
      if (index < movement.legs.size())
        for (const Vector& next : list_turns(movement.legs[index], relative))
          trace_leg(visited_squares, movement, index + 1, next, result);
    }
  }

  bool can_end_on(Square from, const Movement& movement, Square to) const {
    const Player owner = pieces[from].owner();
    return rules->is_in_region(to, movement.destination_region, owner) &&
           ((!movement.moves && !movement.captures) ||
            rules->is_in_region(to, get_type(from).zone, owner));
  }

  void trace_ray(Square from, const Movement& movement, const Vector& vector,
                 std::vector<Destination>& result) const {
    std::vector<Square> visited_squares{from};
    bool needs_hurdle = movement.is_hopper();
    for (unsigned step_count = 0; step_count < movement.max_step_count; ++step_count) {
      if (!(movement.blocking_rule == BlockingRule::lame ? trace_lame_leap(visited_squares, vector)
                                                         : extend(visited_squares, vector)))
        return;
      const Square to = visited_squares.back();
      if (needs_hurdle) {
        if (movement.avoids_peers && has_peer(to)) return;
        needs_hurdle = is_empty(to);
        continue;
      }
      if (can_end_on(from, movement, to))
        result.push_back({&movement, to,
                          movement.allows_en_passant
                              ? std::vector(visited_squares.begin() + 1, visited_squares.end() - 1)
                              : std::vector<Square>()});
      if (!is_empty(to) || movement.blocking_rule == BlockingRule::hop_just_over) return;
    }
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
