// A capture destroys the capturing piece and the pieces around it.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct Explosions {
  /// The letters of the pieces that only an explosion on their own square destroys.
  std::string_view shielded_pieces = "P";
  /// The letters of the pieces that no explosion destroys.
  std::string_view immune_pieces{};
  /// Whether an adjacent piece leaves a wall. It requires `Rules::walls`.
  bool leaves_walls = false;

  template <detail::Capacity>
  struct Compiled {
    constexpr Compiled(const Explosions& parameters, const Rules& rules)
        : immune_kinds(rules.get_kinds_with(parameters.immune_pieces)),
          surviving_kinds(immune_kinds | rules.get_kinds_with(parameters.shielded_pieces)),
          can_destroy_kings((surviving_kinds & rules.get_kinds_with(Role::royal)) == 0),
          leaves_walls(parameters.leaves_walls) {}

    KindSet immune_kinds;
    KindSet surviving_kinds;
    bool can_destroy_kings;
    bool leaves_walls;
  };

  constexpr detail::Message validate(const Rules& rules) const {
    return detail::get_first_error(
        {detail::validate_piece_letters(rules, "shielded_pieces", shielded_pieces),
         detail::validate_piece_letters(rules, "immune_pieces", immune_pieces),
         detail::require(!leaves_walls || rules.walls == Walls::permanent, "Walls::permanent")});
  }

  std::string describe(const Rules& /*rules*/) const {
    std::string text = "A capture destroys the capturing piece and every adjacent piece";
    if (!shielded_pieces.empty()) text += " but " + detail::list_letters(shielded_pieces, "and");
    if (leaves_walls) text += ", each of which leaves a wall";
    return text + (immune_pieces.empty()
                       ? "."
                       : ". No explosion destroys " + detail::list_letters(immune_pieces) + '.');
  }

  constexpr auto list_parameters() const {
    return std::tuple(shielded_pieces, immune_pieces, leaves_walls);
  }
};

inline constexpr Explosions explosions{};

template <class Binding>
struct detail::ModuleHook<Explosions, Binding> {
  void on(event::Captured auto e) const {
    const auto& parameters = Binding::get_parameters(e.rules);
    const auto& board = e.position.board();
    const Square centre = e.move.to();
    for (const Square square :
         e.around(centre) &
             (board.get_pieces() - board.pieces_of_kinds(parameters.surviving_kinds)))
      if (parameters.leaves_walls && square != centre) e.put_wall(square);
      else e.remove(square);
    if (!board.pieces_of_kinds(parameters.immune_kinds).contains(centre)) e.remove(centre);
  }

  /// Adjacent enemy kings are safe, since capturing one would destroy both. With several enemies
  /// a third player could still capture it.
  void on(event::Threat auto e) const {
    if (e.rules.player_count > 2 || !Binding::get_parameters(e.rules).can_destroy_kings) return;
    for (const Square square : e.enemy_kings) e.protect(e.around(square));
  }

  void on(event::Judge auto e) const {
    if (e.rules.player_count == 2 && !e.position.eliminated().empty())
      e.set_reason("king exploded");
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
