#include <anychess/variants/janggi.hpp>
#include <anychess/variants/makruk.hpp>
#include <anychess/variants/minishogi.hpp>

#include "support/laws.hpp"

using namespace anychess;

TEMPLATE_TEST_CASE("Shogi and makruk satisfy the laws", "", Shogi, Makruk) {
  check_variant_laws<TestType>();
}

// The second player has a bonus in janggi, and wins a repetition in minishogi.
TEMPLATE_TEST_CASE("Janggi and minishogi satisfy the laws", "", Janggi, Minishogi) {
  check_variant_laws<TestType>(testing::Symmetry::none);
}
