#include <anychess/variants/amazon.hpp>
#include <anychess/variants/capablanca.hpp>
#include <anychess/variants/chess960.hpp>
#include <anychess/variants/gardner.hpp>
#include <anychess/variants/knight.hpp>
#include <anychess/variants/los_alamos.hpp>
#include <anychess/variants/wildcastle.hpp>

#include "support/laws.hpp"

using namespace anychess;

TEMPLATE_TEST_CASE("Chess variants on 2D boards satisfy the laws", "", Chess, Chess960, KnightChess,
                   KnightChessApp, Capablanca, Gardner, LosAlamos, AmazonChess, Wildcastle) {
  check_variant_laws<TestType>();
}
