#include <anychess/variants/berolina.hpp>
#include <anychess/variants/cylinder.hpp>
#include <anychess/variants/duck.hpp>
#include <anychess/variants/grand.hpp>
#include <anychess/variants/grasshopper.hpp>
#include <anychess/variants/nightrider.hpp>
#include <anychess/variants/seirawan.hpp>
#include <anychess/variants/shatranj.hpp>
#include <anychess/variants/xiangqi.hpp>

#include "support/laws.hpp"

using namespace anychess;

TEMPLATE_TEST_CASE("Variants with fairy pieces satisfy the laws", "", NightriderChess,
                   GrasshopperChess, Berolina, Xiangqi, CylinderChess, Shatranj, GrandChess,
                   Seirawan, DuckChess) {
  check_variant_laws<TestType>();
}
