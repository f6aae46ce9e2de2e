// anychess show
#include <anychess/core/words.hpp>
#include <anychess/pictures/diagram.hpp>
#include <anychess/pictures/svg.hpp>

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>

#include "commands.hpp"
#include "marks.hpp"

namespace {

using Json = nlohmann::ordered_json;

std::string format_key(anychess::Key key) {
  std::ostringstream text;
  text << std::hex << std::setfill('0') << std::setw(16) << key;
  return text.str();
}

Json describe_move(const anychess::AnyGame& game, anychess::Move move) {
  return {{"uci", game.to_uci(move)}, {"san", game.to_san(move)}};
}

/// `players` is a set or a list.
template <class Players>
Json list_letters(const anychess::Rules& rules, const Players& players) {
  Json letters = Json::array();
  for (const anychess::Player player : players)
    letters.push_back(
        std::string(1, static_cast<char>(std::toupper(rules.players[player].letter))));
  return letters;
}

/// Plays a legal move, and describes it.
Json play_move(anychess::AnyGame& game, anychess::Move move) {
  Json played = describe_move(game, move);
  played["eliminated"] = list_letters(game.rules(), *game.play(move));
  return played;
}

anychess::Result<Json> play_moves(anychess::AnyGame& game, std::string_view moves) {
  Json played = Json::array();
  for (const std::string_view word : anychess::split_words(moves)) {
    const auto move = game.read_uci(word);
    if (!move) {
      anychess::Error error = move.error();
      error.offset += static_cast<std::size_t>(word.data() - moves.data());
      return error;
    }
    played.push_back(play_move(game, *move));
  }
  return played;
}

void print_json(const anychess::AnyGame& game, const Json& played) {
  Json moves = Json::array();
  for (const anychess::Move move : game.legal_moves()) moves.push_back(describe_move(game, move));
  const anychess::Outcome outcome = game.outcome();
  Json object{{"fen", game.fen()},
              {"key", format_key(game.key())},
              {"status", to_string(outcome.status)},
              {"winners", list_letters(game.rules(), outcome.winners)},
              {"reason", outcome.reason},
              {"played", played},
              {"moves", moves}};
  if (const std::vector<unsigned> scores = game.get_scores(); !scores.empty())
    object["scores"] = scores;
  std::cout << object << '\n';
}

void print_text(const anychess::AnyGame& game, const anychess::Picture& picture) {
  const anychess::Outcome outcome = game.outcome();
  std::cout << diagram(picture) << "\nfen:    " << game.fen()
            << "\nkey:    " << format_key(game.key()) << "\nstatus: " << to_string(outcome.status);
  if (!outcome.reason.empty()) std::cout << "\nreason: " << outcome.reason;
  std::cout << "\nmoves: ";
  for (const anychess::Move move : game.legal_moves()) std::cout << ' ' << game.to_uci(move);
  std::cout << '\n';
}

}  // namespace

int cli::run_show(const ShowArguments& arguments, const anychess::Catalogue& catalogue) {
  const auto print_error = [&](std::string_view option, const anychess::Error& error) {
    if (!arguments.json) return report_error(option, error);
    std::cout << Json{{"error",
                       {{"cause", to_string(error.cause)},
                        {"offset", error.offset},
                        {"message", error.message}}}}
              << '\n';
    return exit_rejected;
  };
  auto game = arguments.start.create_game(catalogue);
  if (!game) return print_error("--fen", game.error());
  auto played = play_moves(*game, arguments.moves);
  if (!played) return print_error("--moves", played.error());
  if (arguments.san) {
    const auto move = game->read_san(*arguments.san);
    if (!move) return print_error("--san", move.error());
    played->push_back(play_move(*game, *move));
  }
  if (arguments.json) print_json(*game, *played);
  else if (arguments.svg) std::cout << to_svg(make_picture(*game, arguments.marks));
  else print_text(*game, make_picture(*game, arguments.marks));
  return 0;
}
