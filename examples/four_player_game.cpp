// A four-player game without teams, until one player remains or the game is drawn.
#include <anychess/anychess.hpp>
#include <anychess/variants/four.hpp>

#include <iostream>

using namespace anychess;

int main() {
  Game<FourPlayer> game;
  const auto get_name = [](Player player) {
    return to_string(get_colour(FourPlayer::rules, player));
  };

  // Noise from the position's key prevents repetition.
  const auto evaluate_with_noise = [](const Position<FourPlayer>& position, Player player) {
    return evaluate(position, player) + static_cast<int>(position.key() % 32);
  };

  while (!game.outcome().over()) {
    const Move move = *alpha_beta(game.position(), {.depth = 2}, evaluate_with_noise).move;
    const Player mover = game.turn();
    const std::string san = game.to_san(move);
    const auto eliminated = game.play(move);
    if (!eliminated) return 1;
    for (const Player player : *eliminated)
      std::cout << "Ply " << game.history().size() << ": " << get_name(mover) << " plays " << san
                << ", and " << get_name(player) << " is out.\n";
  }

  std::cout << '\n' << diagram(game) << '\n' << to_string(game.outcome().status) << '\n';
  for (const Player player : game.outcome().winners) std::cout << get_name(player) << " wins.\n";
}
