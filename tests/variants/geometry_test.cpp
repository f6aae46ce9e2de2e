// The notation and endings of hexagons, turn schedules and piece lists.
#include "support/ini.hpp"
#include "support/records.hpp"

using namespace anychess;

TEST_CASE("Positions with new geometry or schedules are written back as they were read") {
  for (const std::string variant : {"glinski", "marseillais", "alice", "omega", "gryphon"}) {
    const StringList lines = read_lines("perft/" + variant + ".epd");
    for (std::size_t number = 1; number <= lines.size(); ++number) {
      // These name an en passant capture that is illegal.
      if ((variant == "glinski" && number == 11) ||
          (variant == "gryphon" && (number == 11 || number == 12)))
        continue;
      const std::string fen = split(lines[number - 1], " ;")[0];
      CHECK(make_game(variant, fen).fen() == fen);
    }
  }
}

TEST_CASE("The text forms give the same counts as the data") {
  const VariantFile file =
      require_value(VariantFile::read(read_file(get_data_path("compiled_variants.ini"))));
  for (const std::string name : {"glinski", "marseillais", "alice", "omega", "gryphon"}) {
    const AnyVariant variant =
        require_value(load_variant(file, name, get_builtin_variants().loader));
    for (const std::string& line : read_lines("perft/" + name + ".epd")) {
      INFO(line);
      const StringList fields = split(line, " ;");
      CHECK("D2 " + std::to_string(require_value(variant.from_fen(fields[0])).perft(2)) ==
            fields[2]);
    }
  }
}

TEST_CASE("A hexagon has 91 cells, and no file j") {
  constexpr Grid board = hexagon(6);
  unsigned cell_count = 0;
  for (Square square = 0; square < board.size(); ++square) {
    if (!board.contains(square)) continue;
    ++cell_count;
    CHECK(find_square(board, square_name(board, square)) == square);
  }
  CHECK(cell_count == 91);
  CHECK(board.point(find_square(board, "l6")) == Vector{{10, 10}});
  for (const char* const name : {"j1", "a7", "l7", "f12"})
    CHECK(find_square(board, name) == no_square);
}

TEST_CASE("A stalemate in Glinski's chess scores three quarters") {
  const AnyGame stalemate = make_game("glinski", "(kf11 Kf8 Pf10) w", "f8f9");
  CHECK(stalemate.outcome().status == Status::stalemate);
  Pgn pgn(get_builtin_catalogue());
  const std::string text = require_value(pgn.write(require_value(pgn.record(stalemate))));
  CHECK(text.ends_with("1. Kf9 3/4-1/4\n\n"));
  CHECK(replay_games(text) == StringList{"1 " + stalemate.fen()});
}

TEST_CASE("A schedule gives each turn its moves, and a check ends the turn") {
  CHECK(make_game("marseillais", "", "e2e4 f7f6").turn() == black);
  CHECK(make_game("marseillais", "", "e2e4 f7f6 a7a6 d2d4").turn() == white);
  CHECK(make_game("marseillais", "", "e2e4 f7f6 a7a6 d1h5").turn() == black);
  constexpr std::string_view progressive = "[test:chess]\nturnMoves = 1\nturnMovesIncrement = 1";
  CHECK(play_text(progressive, "", "e2e4 e7e5 a7a6 a2a3 b2b3").turn() == white);
  CHECK(play_text(progressive, "", "e2e4 e7e5 a7a6 a2a3 b2b3 c2c3").turn() == black);
}

TEST_CASE("Games with double moves or transfers survive PGN") {
  Pgn pgn(get_builtin_catalogue());
  for (const AnyGame& game : {make_game("marseillais", "", "e2e4 f7f6 a7a6 d1h5 g7g6 b7b6 h5g6"),
                              make_game("alice", "", "e2:1e4:2 d7:1d5:2 e4:2d5:1")}) {
    const std::string text = require_value(pgn.write(require_value(pgn.record(game))));
    CHECK(replay_games(text) ==
          StringList{std::to_string(game.history().size()) + ' ' + game.fen()});
  }
}

TEST_CASE("A list of pieces stands for a board") {
  CHECK(make_game("chess", "(mirrored Ra1 Nb1 Bc1 Qd1 Ke1 Bf1 Ng1 Rh1 P*2) w KQkq").fen() ==
        make_game("chess").fen());
  CHECK(make_game("chess", "(rotated Ke1, Pa2) b").fen() == "3k4/7p/8/8/8/8/P7/4K3 b - - 0 1");
  const AnyVariant chess = require_value(get_builtin_catalogue().find("chess"));
  for (const char* const fen :
       {"(Ke1 ke1) w", "(Ke1 ke9) w", "(Ke1 ke8", "(mirrored Ke1 Pa2 pa7) w"})
    CHECK(get_error_code(chess.from_fen(fen)) == "board");
}
