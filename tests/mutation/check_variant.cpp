// Checks the laws of ANYCHESS_VARIANT with the default options. Exits with status 1 on a violation.
#include <anychess/testing/check_laws.hpp>
#include <anychess/variants/antichess.hpp>
#include <anychess/variants/atomic.hpp>
#include <anychess/variants/crazyhouse.hpp>
#include <anychess/variants/duck.hpp>
#include <anychess/variants/four.hpp>
#include <anychess/variants/four_teams.hpp>
#include <anychess/variants/grand.hpp>
#include <anychess/variants/king_of_the_hill.hpp>
#include <anychess/variants/seirawan.hpp>
#include <iostream>

#include "support/hooks.hpp"

using namespace anychess;

namespace {

constexpr Rules first_move_rules{
    .board = grid(6, 6),
    .pieces = {king, rook, {'U', leap(axes(1)) + leap(gaps(1, 2)).first_move_only()}},
    .start = "ruukur/6/6/6/6/RUUKUR w"};
using FirstMoves [[maybe_unused]] = Variant<first_move_rules>;

}  // namespace

int main() {
  const auto report = testing::check_laws<ANYCHESS_VARIANT>();
  std::cout << report << '\n';
  return report ? 0 : 1;
}
