// Plays a move in each of the three families of game.
#include <anychess/anychess.hpp>
#include <anychess/variants/four.hpp>
#include <anychess/variants/knight.hpp>
#include <anychess/variants/raumschach.hpp>

#include <iostream>

static_assert(ANYCHESS_VERSION >= 10000);

namespace {

template <class V>
bool play(std::string_view move) {
  anychess::Game<V> game;
  if (const auto played = game.play(move); !played) {
    std::cerr << move << ": " << played.error().message << '\n';
    return false;
  }
  std::cout << V::name << ": " << game.legal_moves().size() << " replies to " << move << '\n';
  return true;
}

}  // namespace

int main() {
  std::cout << "anychess " << ANYCHESS_VERSION_MAJOR << '.' << ANYCHESS_VERSION_MINOR << '.'
            << ANYCHESS_VERSION_PATCH << '\n';
  const bool played = play<anychess::KnightChess>("e3e5") && play<anychess::FourPlayer>("h2h4") &&
                      play<anychess::Raumschach>("c2:2c2:3");
  return played ? 0 : 1;
}
