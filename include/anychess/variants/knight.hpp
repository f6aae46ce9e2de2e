// Knight Chess, by Romi Nur Ismanto: eight files by nine ranks, and three of each side's eight
// pawns replaced by knights.
#pragma once

#include <anychess/rules/variant.hpp>
#include <anychess/variants/knight_weights.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// As in the paper: the pawn rows are ranks 3 and 7.
inline constexpr Rules knight_rules{
    .board = grid(8, 9),
    .pieces = {king, queen, rook, bishop, knight, pawn.double_step_from(3)},
    .castling = Castling::two_steps,
    .start = "rnbqkbnr/8/npnpppnp/8/8/8/NPNPPPNP/8/RNBQKBNR w KQkq - 0 1"};

/// As in the web game: the pawn rows are ranks 2 and 8.
inline constexpr Rules knight_app_rules{
    .board = grid(8, 9),
    .castling = Castling::two_steps,
    .start = "rnbqkbnr/npnpppnp/8/8/8/8/8/NPNPPPNP/RNBQKBNR w KQkq - 0 1"};

/// Each side has one of 56 pawn rows, numbered alphabetically from `NNNPPPPP`. A start index is 56
/// times White's number, plus Black's.
template <const Rules& R>
struct KnightVariant : Variant<R> {
  /// The paper's values, for king, queen, rook, bishop, knight and pawn.
  static constexpr std::array piece_values{20000, 900, 500, 330, 350, 100};
  /// In the paper, knights near the king have the highest weight.
  static constexpr std::array danger_to_king{0, 8, 4, 4, 10, 3};

  static constexpr auto tuned_weights = detail::knight_weights::all;

  static constexpr std::size_t start_count = std::size_t{56} * 56;

  static std::string start_fen(std::size_t index) {
    std::string fen(R.start);
    const auto shuffle = [&](std::string_view pawn_row, std::size_t number) {
      char* const row = &fen[fen.find(pawn_row)];
      std::sort(row, row + pawn_row.size());
      for (; number > 0; --number) std::next_permutation(row, row + pawn_row.size());
    };
    shuffle("NPNPPPNP", index / 56);
    shuffle("npnpppnp", index % 56);
    return fen;
  }
};

struct KnightChess : KnightVariant<knight_rules> {
  static constexpr std::string_view name = "knight";
  static constexpr std::string_view title = "Knight Chess";
  using NameOwner = KnightChess;
};

struct KnightChessApp : KnightVariant<knight_app_rules> {
  static constexpr std::string_view name = "knight-app";
  static constexpr std::string_view title = "Knight Chess (Web Game's Start)";
  using NameOwner = KnightChessApp;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
