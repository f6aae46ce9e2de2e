#include <anychess/variants/alice.hpp>
#include <anychess/variants/four_ffa.hpp>
#include <anychess/variants/glinski.hpp>
#include <anychess/variants/gryphon.hpp>
#include <anychess/variants/marseillais.hpp>
#include <anychess/variants/omega.hpp>

#include "support/laws.hpp"

using namespace anychess;

TEMPLATE_TEST_CASE("Hexagons, bent riders and triple steps satisfy the laws", "", Glinski,
                   GryphonChess, Omega) {
  check_variant_laws<TestType>();
}

TEMPLATE_TEST_CASE("Double moves, transfers and points satisfy the laws", "", Marseillais, Alice,
                   FourPlayerFfa) {
  check_variant_laws<TestType>(testing::Symmetry::none);
}
