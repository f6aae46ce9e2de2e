#include <anychess/variants/antichess.hpp>
#include <anychess/variants/atomic.hpp>
#include <anychess/variants/crazyhouse.hpp>
#include <anychess/variants/giveaway.hpp>
#include <anychess/variants/horde.hpp>
#include <anychess/variants/king_of_the_hill.hpp>
#include <anychess/variants/racing_kings.hpp>
#include <anychess/variants/three_check.hpp>

#include "support/laws.hpp"

using namespace anychess;

TEMPLATE_TEST_CASE("Variants with hooks satisfy the laws", "", KingOfTheHill, ThreeCheck, Antichess,
                   Giveaway, Atomic, Crazyhouse) {
  check_variant_laws<TestType>();
}

TEMPLATE_TEST_CASE("Shuffled castling satisfies the laws", "", Giveaway, Atomic, Crazyhouse) {
  check_shuffled_laws<TestType>("1r3kr1/1p3pp1/8/8/8/8/1P3PP1/1R3KR1 w KQkq");
  check_shuffled_laws<TestType>("rk2r2q/pp2p3/8/8/8/8/PP2P3/RK2R2Q w KQkq");
}

TEMPLATE_TEST_CASE("Asymmetric variants satisfy the laws", "", Horde, RacingKings) {
  check_variant_laws<TestType>(testing::Symmetry::none);
}
