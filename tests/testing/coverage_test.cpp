// The coverage report, and the check against perft counts.
#include <anychess/testing/check_laws.hpp>
#include <anychess/testing/check_perft.hpp>
#include <anychess/variants/chess.hpp>
#include <fstream>
#include <sstream>

#include "support/catch.hpp"

using namespace anychess;

namespace {

/// A pawn never stands on rank 8, so this handler never decides a game.
struct PawnOnLastRank {
  void on(event::Judge auto e) const {
    if ((e.position.pieces_of(white, Chess::kind('P')) & Chess::squares(last_rank)).any())
      e.win(white);
  }
};

/// Omits promotion to a knight.
constexpr Rules incomplete_rules = [] {
  Rules rules = chess_rules;
  rules.pieces[Chess::kind('P')] = pawn.promotes_to("QRB");
  return rules;
}();
struct IncompleteChess : Variant<incomplete_rules, PawnOnLastRank> {};

testing::Divide divide_chess(const std::string& fen, unsigned depth) {
  const auto position = require_value(read_fen<Chess>(fen));
  testing::Divide divide;
  for (const Move move : position.legal_moves())
    divide[to_uci(position, move)] = perft(position.after(move), depth - 1);
  return divide;
}

template <class V>
testing::PerftReport check_text(const std::string& epd, const testing::PerftOptions& options = {}) {
  std::istringstream input(epd);
  return testing::check_perft<V>(input, options);
}

}  // namespace

TEST_CASE("Coverage-guided games exercise every reachable rule") {
  const auto report = testing::check_laws<IncompleteChess>({.games = 20});
  REQUIRE(report);
  CHECK(report.coverage.list_uncovered() ==
        std::vector<std::string>{"Judge handler of PawnOnLastRank"});
  for (const char* name : {"movement 3 of P", "promotion of P to B", "long castling", "en passant",
                           "ending by stalemate", "ending by automatic_repetition_count"})
    CHECK(report.coverage.get_count(name) > 0);
  std::ostringstream printed;
  printed << report << '\n' << report.coverage;
  CHECK(printed.str().find("never occurred: Judge handler of PawnOnLastRank\n") !=
        std::string::npos);
  CHECK(printed.str().find("  never  Judge handler of PawnOnLastRank\n") != std::string::npos);
}

TEST_CASE("Coverage counts each use of a rule") {
  Game<IncompleteChess> game;
  testing::Playout<IncompleteChess> playout{game.position(), {}};
  for (const char* san : {"a4", "f6", "a5", "b5", "axb6", "g5", "e3", "h6", "Qh5#"}) {
    playout.moves.push_back(require_value(game.read_san(san)));
    require_value(game.play(san));
  }
  detail::CoverageGuide<IncompleteChess> guide;
  guide.count_rules(playout);
  std::map<std::string, std::size_t> counts;
  for (const auto& [name, count] : guide.get_coverage().rules)
    if (count != 0) counts[name] = count;
  CHECK(counts == decltype(counts){{"movement 1 of P", 4},
                                   {"movement 2 of P", 3},
                                   {"movement 3 of P", 1},
                                   {"en passant", 1},
                                   {"movement 2 of Q", 1},
                                   {"ending by checkmate", 1}});
}

TEST_CASE("A perft check finds the first position and move that differ") {
  // Expected counts are from python-chess.
  const std::string epd =
      "\xEF\xBB\xBF# Counts\r\n\r\n7k/8/8/8/8/8/8/K7 w - - ;D1 3 ;D2 9\r\n7k/8/8/8/8/8/6p1/K7 w - "
      "- ;D1 3 ;D2 21";
  CHECK(check_text<Chess>(epd).checked_count == 4);
  const auto shallow = check_text<IncompleteChess>(epd);
  CHECK(shallow.line_number == 4);
  CHECK(shallow.error == "At depth 2 the count is 18, not 21.");
  const auto report = check_text<IncompleteChess>(epd, {.divide = divide_chess});
  CHECK(report.moves == "a1b1");
  CHECK(report.fen == "7k/8/8/8/8/8/6p1/1K6 b - - 1 1");
  CHECK(report.move == "g2g1n");
  CHECK(report.error.ends_with("The variant lacks g2g1n."));
}

TEST_CASE("A perft check rejects input with no valid count") {
  for (const char* epd :
       {"", "7k/8/8/8/8/8/8/K7 w - -", "7k/8/8/8/8/8/8/K7 w - - ;D1 three", "7k/8 w - - ;D1 3"})
    CHECK_FALSE(check_text<Chess>(epd));
  std::ifstream missing("missing.epd");
  CHECK_FALSE(testing::check_perft<Chess>(missing));
}
