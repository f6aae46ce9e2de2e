// Shows how the pieces move in three and four dimensions.
#include <anychess/anychess.hpp>
#include <anychess/variants/cube.hpp>
#include <anychess/variants/raumschach.hpp>

#include <iostream>
#include <map>

using namespace anychess;

namespace {

template <class V>
void count_opening_moves(std::string_view title) {
  const auto position = start_position<V>();
  std::map<char, int> move_counts;
  for (const Move move : position.legal_moves())
    ++move_counts[V::rules.pieces[position.piece_on(move.from()).kind()].letter];

  std::cout << title << ':';
  for (const auto& [letter, count] : move_counts) std::cout << "  " << letter << ' ' << count;
  std::cout << '\n';
}

}  // namespace

int main() {
  const auto position = start_position<Raumschach>();
  std::cout << diagram(position) << "\nThe unicorn on b1:2 can play";
  for (const Move move : position.legal_moves())
    if (move.from() == Raumschach::square("b1:2")) std::cout << ' ' << to_uci(position, move);

  std::cout << "\n\nOpening moves, by piece\n";
  count_opening_moves<Raumschach>("Raumschach");
  count_opening_moves<Cube<4, 6, Diagonals::several>>("6x6x6x6   ");
}
