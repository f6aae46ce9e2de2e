// A move places a wall: the duck of Duck chess, an arrow, or a square that sinks.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// It requires `Rules::walls`, and a board of at most 256 squares. A drop places no wall.
struct Walling {
  /// The squares on which a wall may be placed, if they are empty.
  enum Placement : std::uint8_t {
    anywhere,
    by_arrow,   ///< Those to which the moved piece could move next.
    on_origin,  ///< The one that the piece has left.
    on_edge,    ///< Those that are orthogonally adjacent to an edge of the board or to a wall.
  };

  Placement placement = anywhere;
  Region region = everywhere;
  /// Whether a player places a wall instead of moving, and only when not in check.
  bool replaces_move = false;

  template <detail::Capacity C>
  struct Compiled;

  constexpr detail::Message validate(const Rules& rules) const {
    using detail::require;
    return detail::get_first_error(
        {require(rules.walls != Walls::none, "Rules::walls"),
         require(rules.board.size() <= max_squares_for_third_square,
                 "a board of at most 256 squares"),
         require(!replaces_move || placement == anywhere || placement == on_edge,
                 "a move for this placement"),
         detail::validate_named_region(rules, "region", region)});
  }
  std::string describe(const Rules& rules) const {
    constexpr std::array phrases{
        "an empty square", "an empty square to which the moved piece could move",
        "the square that the piece has left", "an empty square that is next to an edge or a wall"};
    std::string text = replaces_move ? "Instead of moving, a player who is not in check may "
                                     : "After each move, the player must ";
    text.append(rules.walls == Walls::movable ? "move the wall to " : "place a wall on ")
        .append(phrases[placement]);
    return text +
           (region == everywhere ? "." : ": " + detail::describe_region(rules, region) + '.');
  }
  constexpr auto list_parameters() const { return std::tuple(placement, region, replaces_move); }
};

template <detail::Capacity C>
struct Walling::Compiled : Walling {
  /// The board fits a smaller set than a large capacity has.
  static constexpr unsigned square_count = std::min(C.square_count, max_squares_for_third_square);
  using Squares = SquareSet<C.square_count>;

  constexpr Compiled(const Walling& parameters, const Rules& rules) : Walling(parameters) {
    const Grid& board = rules.board;
    for (Player player = 0; player < rules.players.size(); ++player)
      squares[player] = detail::get_region_squares<Squares>(rules, region, player);
    for (Square square = 0; placement == on_edge && square < board.size(); ++square)
      axes(1).for_each(board, [&](const Vector& vector) {
        const Square neighbour = board.square_at(board.step(board.point(square), vector));
        if (neighbour == no_square) edges.insert(square);
        else neighbours[square].insert(neighbour);
      });
  }

  std::array<Squares, C.player_count> squares{};
  Squares edges;
  std::array<Squares, square_count> neighbours{};
};

inline constexpr Walling walling{};

template <class Binding>
struct detail::ModuleHook<Walling, Binding> {
  void on(event::Amend auto e) const {
    using Squares = typename Binding::RuleSet::Squares;
    const auto& parameters = Binding::get_parameters(e.rules);
    Squares squares = parameters.squares[e.player];
    if (parameters.placement == Walling::on_edge) {
      Squares border = parameters.edges;
      for (const Square square : e.position.get_walls()) border |= parameters.neighbours[square];
      squares &= border;
    }
    if (parameters.replaces_move) {
      if (!e.position.in_check()) e.add_walls(squares);
      return;
    }
    e.require_walls([&](Move move, const Squares& occupied) {
      if (parameters.placement == Walling::on_origin) return squares & Squares::of(move.from());
      if (parameters.placement != Walling::by_arrow) return squares;
      return squares & e.get_quiet_moves(e.position.piece_on(move.from()), move.to(), occupied);
    });
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
