#include <anychess/search/alpha_beta.hpp>
#include <anychess/search/max_n.hpp>
#include <anychess/search/minimax.hpp>
#include <anychess/testing/rapidcheck.hpp>
#include <anychess/variants/chess.hpp>
#include <anychess/variants/four_teams.hpp>
#include <anychess/variants/knight.hpp>

#include "support/catch.hpp"
#include "support/data.hpp"

using namespace anychess;

namespace {

/// A subtraction game: each move removes one to three stones, and removing the last one wins.
struct Stones {
  static constexpr unsigned player_count = 2;

  int stone_count;
  unsigned player = 0;

  unsigned turn() const { return player; }
  Stones after(int removed_count) const { return {stone_count - removed_count, player ^ 1}; }
  int payoff(unsigned subject) const { return subject == player ? -1 : 1; }
  std::vector<int> legal_moves() const {
    std::vector<int> moves;
    for (int removed_count = 1; removed_count <= std::min(stone_count, 3); ++removed_count)
      moves.push_back(removed_count);
    return moves;
  }
};

int evaluate(const Stones& /*stones*/, unsigned /*player*/) { return 0; }

template <class V>
int count_pieces(const Position<V>& position, Player player) {
  return 8 * (static_cast<int>(position.occupied().size()) -
              2 * static_cast<int>(position.board().enemies_of(player).size()));
}

/// Three players each choose one bit in turn. `scores` is indexed by the three bits.
struct Choices {
  static constexpr unsigned player_count = 3;
  static constexpr std::array<std::array<int, 3>, 8> scores{
      {{1, 2, 6}, {4, 3, 1}, {6, 1, 2}, {7, 4, 1}, {5, 1, 1}, {2, 5, 2}, {7, 7, 1}, {5, 4, 5}}};

  unsigned ply = 0;
  unsigned bits = 0;

  unsigned turn() const { return ply % 3; }
  Choices after(unsigned bit) const { return {ply + 1, 2 * bits + bit}; }
  static int payoff(unsigned /*player*/) { return 0; }
  static std::vector<unsigned> legal_moves() { return {0, 1}; }
};

int evaluate(const Choices& choices, unsigned player) {
  return Choices::scores.at(choices.bits).at(player);
}

template <class V>
void check_mates(const std::string& file) {
  for (const std::string& line : read_lines(file)) {
    const StringList fields = split(line, " ;");
    const int plies = 2 * std::stoi(fields[1].substr(3)) - 1;
    if (plies > 3) continue;
    INFO(line);
    const auto position = require_value(read_fen<V>(fields[0]));
    const auto best = alpha_beta(position, {.depth = 3}, count_pieces<V>);
    CHECK(best.score == win_score - plies);
    CHECK((fields[2] + ' ').find(' ' + to_uci(position, best.move.value()) + ' ') !=
          std::string::npos);
  }
}

}  // namespace

TEST_CASE("The searches solve a game that is not chess") {
  for (int stones = 1; stones <= 13; ++stones) {
    for (const auto& best :
         {minimax(Stones{stones}, {.depth = 13}), alpha_beta(Stones{stones}, {.depth = 13}),
          max_n(Stones{stones}, {.depth = 13})}) {
      CHECK((best.score > 0) == (stones % 4 != 0));
      if (stones % 4 != 0) CHECK(best.move == stones % 4);
    }
  }
  CHECK_FALSE(alpha_beta(Stones{0}, {.depth = 3}).move);
  CHECK_FALSE(minimax(Stones{5}, {.depth = 0}).move);
}

TEMPLATE_TEST_CASE("Alpha-beta gives minimax's move and score", "", KnightChess, FourPlayer,
                   FourPlayerTeams) {
  CHECK(rc::check([] {
    const auto position = *testing::positions<TestType>();
    const SearchDepth limits{
        *rc::gen::element(1U, 2U, 2U, position.count_legal_moves() < 20 ? 3U : 2U)};
    const auto evaluate_with_noise = [](const auto& state, Player player) {
      return count_pieces(state, player) + static_cast<int>(state.key() % 4);
    };
    const auto full = minimax(position, limits, evaluate_with_noise);
    const auto pruned = alpha_beta(position, limits, evaluate_with_noise);
    RC_ASSERT(pruned.score == full.score);
    RC_ASSERT(pruned.move == full.move);
    RC_ASSERT(pruned.nodes <= full.nodes);
  }));
}

TEST_CASE("Alpha-beta finds the shortest mates") {
  check_mates<Chess>("mates/chess.epd");
  check_mates<KnightChess>("mates/knight.epd");
}

TEST_CASE("Max-n maximizes each player's own score, and the paranoid search minimizes the root's") {
  // The third player chooses leaves 0, 2, 5 and 7, the second 0 and 5, and the first 5.
  const auto result = max_n(Choices{}, {.depth = 3});
  CHECK(result.move == 1U);
  CHECK(result.score == 2);
  CHECK(result.nodes == 15);
  CHECK(max_n(Choices{1, 0}, {.depth = 2}).move == 0U);
  // With player 0's scores negated, each subtree has a -7 that only a paranoid opponent chooses.
  const auto evaluate_negated = [](const Choices& choices, unsigned player) {
    return player == 0 ? -evaluate(choices, 0) : evaluate(choices, player);
  };
  CHECK(max_n(Choices{}, {.depth = 3}, evaluate_negated).score == -1);
  CHECK(alpha_beta(Choices{}, {.depth = 3}, evaluate_negated).score == -7);
}
