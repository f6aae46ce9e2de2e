// Chess without pawns on a board of any dimension and side.
#pragma once

#include <anychess/rules/variant.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// How many axes a bishop's diagonal uses.
enum class Diagonals : std::uint8_t { two, all, several };

namespace detail {

/// Rooks at the ends, the queen and king in the middle, and knights and bishops alternating between
/// them.
constexpr char get_cube_piece(unsigned file, unsigned side) {
  const unsigned from_edge = file < side / 2 ? file : side - 1 - file;
  if (file == side / 2) return 'K';
  if (file == side / 2 - 1) return 'Q';
  return from_edge == 0 ? 'R' : from_edge % 2 == 1 ? 'N' : 'B';
}

/// White occupies the first rank of the zero-based `Level`, and Black mirrors it.
template <unsigned Dimensions, unsigned Side, unsigned Level>
inline constexpr auto cube_start = [] {
  constexpr Grid board = hypercube(Dimensions, Side);
  constexpr Square white_row = Level * Side * Side;
  std::array<char, board.size() / Side * 4 + 2 * Side + Dimensions + 16> fen{};
  char* end = fen.data();
  for (Square row = board.size(); row != 0;) {
    row -= Side;
    if (row == white_row || row == board.size() - Side - white_row) {
      for (unsigned file = 0; file < Side; ++file)
        *end++ =
            row == white_row ? get_cube_piece(file, Side) : to_lower(get_cube_piece(file, Side));
    } else {
      if (Side > 9) *end++ = static_cast<char>('0' + Side / 10);
      *end++ = static_cast<char>('0' + Side % 10);
    }
    for (unsigned slash_count = get_separator_length(board, row); slash_count > 0; --slash_count)
      *end++ = '/';
  }
  for (const char c : std::string_view(" w - - 0 1")) *end++ = c;
  return fen;
}();

}  // namespace detail

/// In three dimensions the pieces start one level in, because opposite edges share diagonals and
/// would allow an immediate capture.
template <unsigned Dimensions, unsigned Side, Diagonals D, unsigned Level = Dimensions == 3 ? 1 : 0>
inline constexpr Rules cube_rules{.board = hypercube(Dimensions, Side),
                                  .pieces = {king,
                                             D == Diagonals::two   ? queen_2
                                             : D == Diagonals::all ? queen_n
                                                                   : queen_s,
                                             rook,
                                             D == Diagonals::two   ? bishop_2
                                             : D == Diagonals::all ? bishop_n
                                                                   : bishop_s,
                                             knight},
                                  .start = detail::cube_start<Dimensions, Side, Level>.data()};

template <unsigned Dimensions, unsigned Side, Diagonals D>
struct Cube : Variant<cube_rules<Dimensions, Side, D>> {};

struct Cube2 : Cube<3, 8, Diagonals::two> {
  static constexpr std::string_view name = "cube-2";
  static constexpr std::string_view title = "3D Chess with Two-Axis Bishops";
  using NameOwner = Cube2;
};

struct CubeN : Cube<3, 8, Diagonals::all> {
  static constexpr std::string_view name = "cube-n";
  static constexpr std::string_view title = "3D Chess with Three-Axis Bishops";
  using NameOwner = CubeN;
};

struct CubeS : Cube<3, 8, Diagonals::several> {
  static constexpr std::string_view name = "cube-s";
  static constexpr std::string_view title = "3D Chess with All Diagonals";
  using NameOwner = CubeS;
};

struct Hyper4 : Cube<4, 8, Diagonals::two> {
  static constexpr std::string_view name = "hyper4";
  static constexpr std::string_view title = "4D Hyperchess";
  using NameOwner = Hyper4;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
