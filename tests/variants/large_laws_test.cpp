#include <anychess/variants/cube.hpp>
#include <anychess/variants/four_teams.hpp>
#include <anychess/variants/raumschach.hpp>
#include <anychess/variants/tesseract.hpp>

#include "support/laws.hpp"

using namespace anychess;

TEMPLATE_TEST_CASE("Four-player variants satisfy the laws", "", FourPlayer, FourPlayerTeams) {
  check_variant_laws<TestType>(testing::Symmetry::rotation);
}

TEMPLATE_TEST_CASE("N-dimensional variants satisfy the laws", "", Raumschach, Cube2, CubeN, CubeS,
                   Tesseract, Hyper4) {
  check_variant_laws<TestType>();
}
