// The description of variants and the view of moves, which a GUI shows.
#include <anychess/game/describe.hpp>
#include <anychess/game/view.hpp>
#include <anychess/pictures/svg.hpp>

#include <set>

#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/ini.hpp"

using namespace anychess;

namespace {

VariantDescription get_builtin_description(std::string_view name) {
  return get_description(require_value(get_builtin_catalogue().find(name)));
}

std::string join_piece_names(const Rules& rules, std::string PieceName::* member) {
  std::string text;
  for (const PieceName& name : list_piece_names(rules))
    text.append(text.empty() ? "" : ", ").append(name.*member);
  return text;
}

/// The origin and the targets of the move with this SAN, such as "e1: g1 h1".
std::string format_move_view(const AnyGame& game, std::string_view san) {
  const MoveView view = get_move_view(game, require_value(game.read_move(san)));
  const Grid& board = game.rules().board;
  std::string text = (view.from == no_square ? "" : square_name(board, view.from)) + ':';
  for (const Square square : view.targets) text += ' ' + square_name(board, square);
  return text;
}

}  // namespace

TEST_CASE("A piece is named after its movements, whatever its letter") {
  const auto join_names = [](std::string_view variant) {
    return join_piece_names(make_game(variant).rules(), &PieceName::name);
  };
  CHECK(join_names("shatranj") == "king, ferz, rook, alfil, knight, pawn");
  CHECK(join_names("xiangqi") == "general, advisor, elephant, horse, chariot, cannon, soldier");
  CHECK(join_names("raumschach") == "king, queen, rook, bishop, knight, unicorn, pawn");
  for (const std::string_view variant : {"antichess", "berolina", "glinski", "alice"})
    CHECK(join_names(variant) == "king, queen, rook, bishop, knight, pawn");
  CHECK(join_names("minishogi") ==
        "king, gold, pawn, silver, rook, bishop, promoted pawn, promoted silver, dragon, dragon "
        "horse");
}

TEST_CASE("Different pieces have different icons") {
  const Rules rules{.pieces = {king,
                               {'A', betza("RN")},
                               {'B', betza("WDA")},
                               {'Q', betza("WA")},
                               {'N', betza("F")},
                               knight.named('S').called("<x>")}};
  CHECK(join_piece_names(rules, &PieceName::name) ==
        "king, chancellor, champion, piece Q, ferz, <x>");
  CHECK(join_piece_names(rules, &PieceName::icon) == "king, A, B, Q, Fe, S");
  CHECK(piece_art("Q", Colour::white) != piece_art("queen", Colour::white));
  CHECK(piece_art('Q', Colour::white) == piece_art("queen", Colour::white));
  CHECK(piece_art("<x", Colour::white).contains(">?x<"));
  CHECK(to_svg(make_game("shatranj")).contains(">Fe<"));
}

TEST_CASE("A title is not inherited, and a piece's name is until the piece is redefined") {
  const auto describe_text = [](const std::string& keys) {
    return get_description(
        require_value(load_text("[base:chess]\ntitle = Base\ncustomPiece1 = q:WA\npieceNames = "
                                "q:war elephant\n[test:base]\n" +
                                keys)));
  };
  CHECK(describe_text("").title == "Test");
  CHECK(describe_text("title = \u00c9checs # comment").title == "\u00c9checs");
  CHECK(describe_text("").pieces[1].name == "war elephant");
  CHECK(describe_text("customPiece1 = q:C").pieces[1].name == "camel");
  CHECK(get_builtin_description("atomic960").title == "Atomic Chess 960");
  std::set<std::string> titles;
  for (const AnyVariant& variant : get_builtin_catalogue())
    CHECK(titles.insert(variant.get_title()).second);
}

TEST_CASE("A description has the goals, the pockets and each piece's diagram") {
  const VariantDescription centre = get_builtin_description("kingofthehill");
  CHECK(centre.goals.size() == 2);
  CHECK(centre.goal_squares[black] == std::vector<Square>{27, 28, 35, 36});
  CHECK(!centre.has_pockets);
  CHECK(get_builtin_description("shogi").has_pockets);
  CHECK(!get_description(require_value(load_text("[test:chess]"))).has_pockets);
  const std::vector<MoveMark>& rook_diagram = centre.pieces[2].diagram;
  CHECK(rook_diagram.size() == 12);
  CHECK(std::ranges::count_if(rook_diagram, &MoveMark::continues) == 4);
  CHECK(std::ranges::count_if(centre.pieces[5].diagram, &MoveMark::captures) == 2);
  CHECK(get_builtin_description("gryphon").pieces[3].diagram.empty());
  CHECK(get_builtin_description("xiangqi").pieces[3].move_letter == 'H');
  CHECK(get_builtin_description("four-ffa").pieces[6].rules.back() ==
        "promotes to D, on each player's ranks 8-14");
}

TEST_CASE("A board with palaces has lines, which a river interrupts") {
  CHECK(list_board_lines(make_game("chess").rules()).empty());
  CHECK(list_board_lines(make_game("janggi").rules()).size() == 4 + 10 + 9);
  CHECK(list_board_lines(make_game("xiangqi").rules()).size() == 4 + 10 + 2 + 2 * 7);
  CHECK(list_board_lines(play_text("[test:xiangqi]", "").rules()).size() == 4 + 10 + 2 + 2 * 7);
}

TEST_CASE("A move's view has the squares that select it") {
  CHECK(format_move_view(make_game("chess", "4k3/8/8/8/8/8/8/4K2R w K"), "O-O") == "e1: g1 h1");
  const AnyGame shuffled = make_game("chess960", "7k/7p/8/8/8/8/8/R5KR w KQ");
  CHECK(format_move_view(shuffled, "O-O-O") == "g1: c1 a1");
  CHECK(format_move_view(shuffled, "O-O") == "g1: h1");
  const AnyGame seirawan_game = make_game("seirawan", "4k3/8/8/8/8/8/8/4K2R[H] w KE - 0 1");
  CHECK(format_move_view(seirawan_game, "e1g1h") == "e1: g1 h1");
  CHECK(format_move_view(seirawan_game, "h1e1h") == "e1: g1 h1");
  CHECK(format_move_view(make_game("alice"), "a2:1a3:2") == "a2:1: a3:2 a3:1");
  CHECK(format_move_view(make_game("crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w"), "N@a1") == ": a1");
  CHECK(format_move_view(make_game("janggi"), "e2e2") == ":");
  CHECK(get_move_view(make_game("chess"), Move(0, 63)).uci.empty());
}

TEST_CASE("Checks and compulsory captures are listed") {
  CHECK(list_checked_squares(make_game("chess", "", "e2e4 f7f6 d1h5")) == std::vector<Square>{60});
  CHECK(must_capture(make_game("antichess", "", "e2e4 d7d5")));
  CHECK(!must_capture(make_game("chess", "", "e2e4 d7d5")));
}
