// Points and displacements in any dimension.
#pragma once

#include <anychess/core/config.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr unsigned max_axes = 12;

/// Axis 0 is the file, axis 1 the rank and axis 2 the level. Omitted components are zero.
struct Vector {
  std::array<int, max_axes> components{};

  constexpr int operator[](unsigned axis) const { return components[axis]; }
  constexpr int& operator[](unsigned axis) { return components[axis]; }
  constexpr bool operator==(const Vector&) const = default;

  constexpr int get_abs_component(unsigned axis) const {
    return components[axis] < 0 ? -components[axis] : components[axis];
  }

  friend constexpr Vector operator+(Vector sum, const Vector& other) {
    for (unsigned axis = 0; axis < max_axes; ++axis) sum[axis] += other[axis];
    return sum;
  }

  friend constexpr Vector operator-(Vector vector) {
    for (int& component : vector.components) component = -component;
    return vector;
  }
};

/// The direction in which a player's pawns advance. `east` and `west` are for squares, and the last
/// four for hexagons.
enum class Orientation : std::uint8_t {
  north,
  east,
  south,
  west,
  north_east,
  south_east,
  south_west,
  north_west
};
using enum Orientation;

inline constexpr std::array<std::string_view, 8> orientation_names{
    "north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west"};

constexpr bool is_sideways(Orientation facing) { return facing == east || facing == west; }

/// The number of clockwise turns by 60 degrees from `north`, on a board of hexagons.
constexpr unsigned count_hex_turns(Orientation facing) {
  constexpr std::array<unsigned, 8> counts{0, 0, 3, 0, 1, 2, 4, 5};
  return counts[static_cast<std::size_t>(facing)];
}

/// Turns an axial vector clockwise by `turn_count` times 60 degrees. The neighbours of a hexagon
/// are (0, 1), (1, 1), (1, 0) and their negations.
constexpr Vector rotate_hex_vector(Vector vector, unsigned turn_count) {
  for (; turn_count > 0; --turn_count) vector = {{vector[1], vector[1] - vector[0]}};
  return vector;
}

/// Converts a displacement relative to a player into board coordinates. `south` negates every axis;
/// `east` and `west` rotate files and ranks only.
constexpr Vector rotate_vector(const Vector& relative, Orientation facing) {
  if (facing == north) return relative;
  if (facing == south) return -relative;
  if (!is_sideways(facing)) return rotate_hex_vector(relative, count_hex_turns(facing));
  Vector vector = relative;
  vector[0] = facing == east ? relative[1] : -relative[1];
  vector[1] = facing == east ? -relative[0] : relative[0];
  return vector;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
