// Points, grey pieces and walking kings, in play and in records.
#include <anychess/game/walking_king.hpp>
#include <anychess/records/saved_game.hpp>

#include "support/records.hpp"

using namespace anychess;

namespace {

using Scores = std::vector<unsigned>;

PgnGame read_scored_game(const std::string& text) {
  Pgn pgn(get_builtin_catalogue());
  PgnReader reader = PgnReader::of(text);
  return require_value(pgn.read(*reader.next()));
}

/// The words after the tags.
StringList get_movetext(const std::string& text) {
  const auto words = split_words(std::string_view(text).substr(text.rfind("\"]") + 2));
  return {words.begin(), words.end()};
}

}  // namespace

TEST_CASE("Free-for-all games of chess.com replay to their scores", "[external]") {
  const std::string directory = get_external_data_path("four/real/ffa/");
  const StringList lines = split(read_file(directory + "expected.tsv"), "\n");
  REQUIRE(lines.size() > 23);
  Pgn pgn(get_builtin_catalogue());
  for (std::size_t index = 1; index + 1 < lines.size(); ++index) {
    const StringList row = split(lines[index], "\t");
    INFO(row[0]);
    const std::string text = read_file(directory + row[0]);
    const PgnGame record = read_scored_game(text);
    const AnyGame game =
        require_value(play_main_line(make_game("four-ffa", record.start.value_or("")), record));
    Scores expected;
    for (const std::string& score : split(row[2], ","))
      expected.push_back(static_cast<unsigned>(std::stoul(score)));
    CHECK(game.outcome().over());
    CHECK(game.get_scores() == expected);
    CHECK(require_value(read_scores(record, game.rules())) == expected);
    CHECK(replay_games(text) == StringList{row[1] + ' ' + game.fen()});
    const StringList written =
        get_movetext(require_value(pgn.write(require_value(pgn.record(game)))));
    const StringList original = get_movetext(text);
    CHECK(written.size() == original.size());
    for (const auto& [word, expected_word] : std::views::zip(written, original))
      CHECK(word == expected_word);
    const auto saved = load_game(require_value(save_game(game)), get_builtin_catalogue());
    CHECK(require_value(saved).game.get_scores() == expected);
    CHECK(make_game("four-ffa", game.fen()).key() == game.key());
  }
}

TEST_CASE("A Result tag may list the players out of turn order") {
  const AnyGame game = make_game("four-ffa");
  const std::string tags = R"([Variant "FFA"][Red "a"][Blue "b"][Yellow "c"][Green "d"])";
  const auto read_result = [&](const std::string& result) {
    return read_scores(read_scored_game(tags + "[Result \"" + result + "\"]"), game.rules());
  };
  CHECK(require_value(read_result("d: 4 - a: 1 - c: 3 - b: 2")) == Scores{1, 2, 3, 4});
  CHECK(get_error_code(read_result("d: 4 - a: 1 - c: 3")) == "syntax");
  CHECK(get_error_code(read_result("d: 4 - a: 1 - c: 3 - d: 2")) == "syntax");
}

TEST_CASE("A walking king's seeded moves survive undo, FEN4 and saving") {
  AnyGame game = make_game("four-ffa", "", "h2h3 b4c4 k13k12 m4l4");
  const AnyGame before = game;
  CHECK(get_error_code(choose_walking_move(game, 1)) == "illegal");
  require_value(game.resign(0));
  CHECK(game.get_walking_players() == PlayerSet::of(0));
  CHECK(game.get_grey_pieces().size() == 15);
  CHECK(game.fen().contains("'resigned':(true,null,null,null)"));
  for (const char* const move : {"c4d4", "k12k11", "l4k4"}) require_value(game.play(move));

  const Move move = require_value(choose_walking_move(game, 1));
  CHECK(square_name(game.rules().board, move.from()) == "h1");
  const AnyGame loaded =
      require_value(load_game(require_value(save_game(game)), get_builtin_catalogue())).game;
  CHECK(require_value(choose_walking_move(loaded, 1)) == move);
  CHECK(make_game("four-ffa", game.fen()).key() == game.key());
  require_value(game.play(move));
  CHECK(game.get_scores() == Scores{0, 0, 0, 0});
  while (game.history().size() > before.history().size()) require_value(game.undo());
  CHECK(game.fen() == before.fen());
  CHECK(game.key() == before.key());
}

TEST_CASE("The last player gets 20 points for each walking king, and the highest score wins") {
  AnyGame game = make_game("four-ffa", "", "h2h3 b4c4 k13k12 m4l4");
  for (const Player player : {0U, 1U, 2U}) require_value(game.resign(player));
  CHECK(game.get_scores() == Scores{0, 0, 0, 60});
  CHECK(game.outcome().winners == PlayerSet::of(3));
}
