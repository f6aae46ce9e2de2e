// A player wins with a number of pieces in an unbroken line.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The lines lie in the plane of files and ranks.
struct Connection {
  unsigned length = 5;
  /// The letters of the pieces that count, or `*` for all.
  std::string_view pieces = "*";
  bool along_ranks = true;
  bool along_files = true;
  bool along_diagonals = true;

  template <detail::Capacity C>
  struct Compiled {
    constexpr Compiled(const Connection& parameters, const Rules& rules)
        : length(parameters.length),
          kinds(parameters.pieces == "*" ? (KindSet{1} << rules.pieces.size()) - 1
                                         : rules.get_kinds_with(parameters.pieces)) {
      const Grid& board = rules.board;
      const std::array<std::pair<Vector, bool>, 4> directions{
          {{{{1, 0}}, parameters.along_ranks},
           {{{0, 1}}, parameters.along_files},
           {{{1, 1}}, parameters.along_diagonals},
           {{{-1, 1}}, parameters.along_diagonals}}};
      for (unsigned index = 0; index < directions.size(); ++index)
        for (Square square = 0; directions[index].second && square < board.size(); ++square)
          successors[square][index] =
              board.square_at(board.step(board.point(square), directions[index].first));
    }

    unsigned length;
    KindSet kinds;
    /// The next square in each direction, or `no_square`.
    std::array<std::array<StoredSquare, 4>, C.square_count> successors{};
  };

  constexpr detail::Message validate(const Rules& rules) const {
    using detail::require;
    return detail::get_first_error(
        {require(length >= 2, "a length of at least 2"),
         require(along_ranks || along_files || along_diagonals, "a direction"),
         require(!pieces.empty(), "pieces"),
         require(!rules.board.is_hexagonal(), "a board of squares"),
         detail::validate_piece_letters(rules, "pieces", pieces == "*" ? "" : pieces)});
  }
  static constexpr bool is_goal = true;
  std::string describe(const Rules& /*rules*/) const {
    std::vector<std::string> lines;
    if (along_ranks) lines.emplace_back("rank");
    if (along_files) lines.emplace_back("file");
    if (along_diagonals) lines.emplace_back("diagonal");
    return "A player wins with " + std::to_string(length) +
           (pieces == "*" ? " pieces" : " of " + detail::list_letters(pieces)) +
           " in an unbroken line along a " + detail::join_list(lines, "or") + '.';
  }
  constexpr auto list_parameters() const {
    return std::tuple(length, pieces, along_ranks, along_files, along_diagonals);
  }
};

template <class Binding>
struct detail::ModuleHook<Connection, Binding> {
  void on(event::Judge auto e) const {
    const auto& parameters = Binding::get_parameters(e.rules);
    const auto pieces =
        e.position.pieces_of(e.mover) & e.position.board().pieces_of_kinds(parameters.kinds);
    if (pieces.size() < parameters.length) return;
    pieces.for_each([&](Square first) {
      for (unsigned direction = 0; direction < 4; ++direction) {
        unsigned length = 1;
        for (Square square = parameters.successors[first][direction];
             square != no_square && square != first && pieces.contains(square);
             square = parameters.successors[square][direction])
          ++length;
        if (length >= parameters.length) e.win(e.mover, "line completed");
      }
    });
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
