#include <anychess/detail/search/see.hpp>
#include <anychess/evaluation/evaluation.hpp>
#include <anychess/testing/rapidcheck.hpp>
#include <anychess/testing/symmetry.hpp>
#include <anychess/variants/antichess.hpp>
#include <anychess/variants/atomic.hpp>
#include <anychess/variants/chess.hpp>
#include <anychess/variants/four.hpp>
#include <anychess/variants/glinski.hpp>
#include <anychess/variants/gryphon.hpp>
#include <anychess/variants/knight.hpp>

#include "support/catch.hpp"

using namespace anychess;

static_assert(detail::get_pruning_traits<Chess>().can_null_move &&
              detail::get_pruning_traits<Chess>().can_use_see);
static_assert(!detail::get_pruning_traits<Antichess>().can_null_move &&
              !detail::get_pruning_traits<Antichess>().can_stand_pat);
static_assert(detail::get_pruning_traits<Atomic>().can_null_move &&
              !detail::get_pruning_traits<Atomic>().can_use_see);
static_assert(!detail::get_pruning_traits<FourPlayer>().can_null_move &&
              detail::get_pruning_traits<FourPlayer>().can_prune_by_margin);

namespace {

struct KingOnLastRank {
  static constexpr std::string_view name = "last_rank";
  static constexpr unsigned feature_count = 1;

  static void set_defaults(std::span<Weight> weights) { weights[0] = {7, 7}; }
  static void count_side(const Survey<KnightChess>& survey, Player player, auto add) {
    add(0, KnightChess::squares(last_rank, player).contains(survey.position.king_of(player)));
  }
};

Position<KnightChess> parse_position(std::string_view fen) {
  return require_value(read_fen<KnightChess>(fen));
}

}  // namespace

TEST_CASE("Piece values from geometry give the conventional order in chess") {
  const auto get_value = [](char letter) { return piece_value<Chess>(Chess::kind(letter)); };
  CHECK(2 * get_value('P') < get_value('N'));
  CHECK(std::abs(get_value('N') - get_value('B')) < get_value('P'));
  CHECK(get_value('B') + get_value('P') < get_value('R'));
  CHECK(get_value('R') + 2 * get_value('P') < get_value('Q'));
}

TEST_CASE("Piece values give the conventional order on hexagons and for bent riders") {
  const auto list_values = []<class V>(std::string_view letters) {
    std::vector<int> values;
    for (const char letter : letters) values.push_back(piece_value<V>(V::kind(letter)));
    return values;
  };
  for (const std::string_view letters : {"PBRQ", "PNRQ"})
    CHECK(std::ranges::is_sorted(list_values.operator()<Glinski>(letters)));
  for (const std::string_view letters : {"PRGQ", "PBMG"})
    CHECK(std::ranges::is_sorted(list_values.operator()<GryphonChess>(letters)));
}

TEST_CASE("Evaluation parts can be selected, added and reweighted") {
  const auto position = parse_position("K7/8/8/8/7k/p7/7P/1NN5/6b1 w");
  WeightedSum<KnightChess, Material<KnightChess>, KingOnLastRank> sum;
  sum.weights("material")[KnightChess::kind('N')] += Weight(200, 200);
  CHECK(sum(position, white) == 2 * 550 - 330 + 7);
  CHECK(sum(position, black) == -sum(position, white));
  CHECK(sum.weights("mobility").empty());
}

TEST_CASE("In Knight Chess a knight near the king weighs most, and every tuned weight is used") {
  Evaluation<KnightChess> evaluation;
  const auto attacker_weights = evaluation.weights("king_safety");
  CHECK(std::ranges::max_element(attacker_weights,
                                 [](Weight a, Weight b) { return a.opening() < b.opening(); }) -
            attacker_weights.begin() ==
        KnightChess::kind('N'));
  for (const auto& [name, values] : KnightChess::tuned_weights)
    CHECK(2 * evaluation.weights(name).size() == values.size());
}

TEMPLATE_TEST_CASE("The evaluation is symmetric between players", "", KnightChess, FourPlayer) {
  CHECK(rc::check([] {
    const auto position = *testing::positions<TestType>();
    const auto transformed = testing::apply_symmetry(position, TestType::player_count == 2
                                                                   ? testing::Symmetry::mirror
                                                                   : testing::Symmetry::rotation);
    RC_ASSERT(evaluate(position, 0) == evaluate(*transformed, 1));
  }));
}

TEST_CASE("SEE gives the material balance of the capture sequence") {
  const detail::StaticExchangeEvaluator<KnightChess> exchanges;
  const auto check_see = [&](std::string_view fen, std::string_view uci, int expected) {
    INFO(fen);
    const auto position = parse_position(fen);
    const Move move = require_value(read_uci(position, uci));
    CHECK(exchanges.see_ge(position, move, expected));
    CHECK_FALSE(exchanges.see_ge(position, move, expected + 1));
  };
  check_see("7k/8/8/3p4/8/8/8/3R4/7K w", "d2d6", 100);
  check_see("7k/8/4p3/3p4/8/8/8/3R4/7K w", "d2d6", 100 - 500);
  check_see("3r3k/8/8/3p4/8/8/8/3R4/3R3K w", "d2d6", 100);
  check_see("3r3k/3r4/8/3p4/8/8/8/3R4/3R3K w", "d2d6", 100 - 500);
  check_see("8/8/4k3/3p4/8/8/8/3R4/3Q3K w", "d2d6", 100);
  check_see("7k/8/4p3/8/8/2N5/8/8/7K w", "c4d6", -350);
}
