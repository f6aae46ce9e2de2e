// A self-play game of Knight Chess from a random start. The optional seed makes it reproducible.
#include <anychess/anychess.hpp>
#include <anychess/engine/engine.hpp>
#include <anychess/variants/knight.hpp>

#include <iostream>
#include <random>
#include <sstream>

using namespace anychess;

int main(int argc, char** argv) {
  std::uint64_t seed = std::random_device()();
  if (argc > 2 || (argc == 2 && !(std::istringstream(argv[1]) >> seed))) {
    std::cerr << "usage: knight_game [SEED]\n";
    return 2;
  }

  Game<KnightChess> game(random_start<KnightChess>(seed));
  std::cout << "Seed " << seed << "\n\n" << diagram(game) << '\n';

  Engine<KnightChess> engine;
  while (game.outcome().status == Status::ongoing) {
    const auto& position = game.position();
    const Move move = *engine.search(game, {.nodes = 20000}).move();
    if (position.turn() == white) std::cout << position.move_number() << ". ";
    const bool ends_line = position.turn() == black && position.move_number() % 6 == 0;
    std::cout << to_san(position, move) << (ends_line ? '\n' : ' ') << std::flush;
    if (!game.play(move)) return 1;
  }

  const Outcome outcome = game.outcome();
  const char* const result = outcome.winners.contains(white)   ? "1-0"
                             : outcome.winners.contains(black) ? "0-1"
                                                               : "1/2-1/2";
  std::cout << "\n\n"
            << diagram(game) << '\n'
            << result << ' ' << to_string(outcome.status) << '\n';
}
