// Janggi, the chess of Korea. Material decides what would be a draw. White is Cho.
#pragma once

#include <anychess/modules/bikjang.hpp>
#include <anychess/modules/material_tiebreak.hpp>
#include <anychess/pieces/janggi.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace janggi {
inline constexpr Rules rules{
    .board = grid(9, 10),
    .pieces = {guard.named('K').as(Role::royal).called("general"), guard.called("guard"),
               PieceType{'B', leap(gaps(2, 3)).lame()}.called("elephant"),
               PieceType{'N', leap(gaps(1, 2)).lame()},
               PieceType{'R', along_lines(ride(axes(1)), ride(axes(2)))}.called("chariot"),
               PieceType{'C', along_lines(ride(axes(1)).hop_avoiding_peers(),
                                          ride(axes(2)).hop_avoiding_peers())}
                   .called("cannon"),
               PieceType{'P', betza("fsW") + along_palace(leap(axes(2).forward()), 8)}.called(
                   "soldier")},
    .no_moves = NoMoves::loses,
    .start = "rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w - - 0 1",
    .end_rules = {
        .automatic_move_count = 0, .automatic_repetition_count = 0, .perpetual_check_loses = true}};
/// In half points.
inline constexpr MaterialTiebreak points{
    .values = {{'R', 26}, {'C', 14}, {'N', 10}, {'B', 6}, {'A', 6}, {'P', 4}}, .bonuses = {0, 3}};
}  // namespace janggi

struct Janggi : Variant<janggi::rules, Module<passing>, Module<bikjang>, Module<janggi::points>> {
  static constexpr std::string_view name = "janggi";
  static constexpr std::string_view title = "Janggi (Korean Chess)";
  using NameOwner = Janggi;
  static constexpr std::array other_letters{std::pair('H', 'N'), std::pair('E', 'B')};
  static constexpr std::string_view san_letters = "KAEHRCP";
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
