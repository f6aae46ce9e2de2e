// Defines a variant, tests its rules and plays it. docs/getting-started.md builds it step by step.
#include <anychess/anychess.hpp>
#include <anychess/testing/check_laws.hpp>

#include <array>
#include <cstdint>
#include <iostream>
#include <string>

using namespace anychess;

inline constexpr PieceType camel_rider{'C', ride(gaps(1, 3))};
inline constexpr PieceType archer{'A', betza("mKcDcA")};

inline constexpr Rules oasis_rules{
    .board = grid(9, 9).without(file(5) & rank(5)),
    .pieces = {king, queen, rook, camel_rider, archer, knight, pawn.promotes_to("QC")},
    .castling = Castling::two_steps,
    .start = "rnacknaqr/ppppppppp/9/9/4*4/9/9/PPPPPPPPP/RNACKNAQR w KQkq - 0 1"};

/// The first player to capture five pieces wins.
struct FiveCaptures {
  static constexpr std::string_view description = "The first player to capture five pieces wins.";
  std::array<std::uint8_t, 2> capture_counts{};

  void on(event::Moved auto e) {
    if (e.captured) ++capture_counts[e.mover];
  }
  void on(event::Judge auto e) const {
    if (capture_counts[e.mover] >= 5) e.win(e.mover, "fifth capture");
  }
  void on(event::WriteFen auto e) const {
    e.write_field(std::to_string(capture_counts[white]) + ':' +
                  std::to_string(capture_counts[black]));
  }
  void on(event::ReadFen auto e) {
    const std::string field = e.take_field();
    if (field.empty()) return;
    const auto parse_digit = [&](unsigned index) {
      return static_cast<std::uint8_t>(field[index] - '0');
    };
    if (field.size() == 3 && field[1] == ':' && parse_digit(0) <= 5 && parse_digit(2) <= 5)
      capture_counts = {parse_digit(0), parse_digit(2)};
    else e.refuse("The captures are two numbers from 0 to 5, such as 2:1.");
  }
};

struct Oasis : Variant<oasis_rules, FiveCaptures> {
  static constexpr std::string_view name = "oasis";
};

int main() {
  const auto report = testing::check_laws<Oasis>({.symmetry = testing::Symmetry::mirror});
  std::cout << report << "\n\n";
  if (!report) return 1;

  Game<Oasis> game;
  while (game.outcome().status == Status::ongoing)
    if (!game.play(*alpha_beta(game.position(), {.depth = 3}).move)) return 1;
  std::cout << diagram(game) << '\n'
            << to_fen(game.position()) << '\n'
            << to_string(game.outcome().status) << '\n';
}
