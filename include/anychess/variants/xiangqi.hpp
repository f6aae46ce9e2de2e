// Xiangqi, with the Asian Xiangqi Federation's rules against perpetual check and chase.
#pragma once

#include <anychess/modules/material_draw.hpp>
#include <anychess/modules/perpetual_chase.hpp>
#include <anychess/notation/wxf.hpp>
#include <anychess/rules/variant.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace xiangqi {

inline constexpr Region palace = files(4, 6) & ranks(1, 3);
inline constexpr Region enemy_palace = files(4, 6) & ranks(8, 10);
inline constexpr Region own_side = ranks(1, 5);
inline constexpr Region across_the_river = ranks(6, 10);

/// The generals may not face each other on an open file.
inline constexpr PieceType general{
    'K', leap(axes(1)) + ride(exactly(0, 1)).check_only().from(palace).to(enemy_palace),
    Role::royal, palace};
inline constexpr PieceType advisor{.letter = 'A', .moves = leap(axes(2)), .zone = palace};
inline constexpr PieceType elephant{
    .letter = 'B', .moves = leap(gaps(2, 2)).lame(), .zone = own_side};
inline constexpr PieceType horse{'N', leap(gaps(1, 2)).lame()};
inline constexpr PieceType chariot{'R', ride(axes(1))};
inline constexpr PieceType cannon{'C',
                                  ride(axes(1)).move_only() + ride(axes(1)).hop().capture_only()};
inline constexpr PieceType soldier{
    'P', leap(exactly(0, 1)) + leap(axes(1).sideways()).from(across_the_river)};

inline constexpr Rules rules{
    .board = grid(9, 10),
    .pieces = {general.called("general"), advisor.called("advisor"), elephant, horse,
               chariot.called("chariot"), cannon, soldier.called("soldier")},
    .no_moves = NoMoves::loses,
    .start = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
    .end_rules = {
        .automatic_move_count = 0, .max_counted_checks = 10, .perpetual_check_loses = true}};

inline constexpr MaterialDraw draws{MaterialDraw::xiangqi};

}  // namespace xiangqi

struct Xiangqi : Variant<xiangqi::rules, Module<xiangqi::draws>, Module<perpetual_chase>> {
  static constexpr std::string_view name = "xiangqi";
  static constexpr std::string_view title = "Xiangqi (Chinese Chess)";
  using NameOwner = Xiangqi;
  static constexpr auto pgn_names = std::to_array<std::string_view>({"Xiangqi", "Chinese Chess"});
  /// H is the horse, E the elephant, and r is Red, who moves first.
  static constexpr std::array other_letters{std::pair('H', 'N'), std::pair('E', 'B'),
                                            std::pair('r', 'w')};
  /// Indexed by kind. pychess.org accepts only these letters.
  static constexpr std::string_view san_letters = "KAEHRCP";
  /// As in ICCS and XBoard.
  static constexpr bool has_zero_based_ranks = true;
  using MoveReader = WxfReader;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
