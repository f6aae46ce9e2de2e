// Seeded positions and games for property tests.
#pragma once

#include <anychess/core/random.hpp>
#include <anychess/notation/start.hpp>
#include <anychess/notation/uci.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace testing {

/// A start position and the legal moves played from it.
template <class V>
struct Playout {
  Position<V> start;
  std::vector<Move> moves;

  /// The position after the first `plies` moves.
  Position<V> after(std::size_t plies) const {
    Position<V> position = start;
    for (std::size_t ply = 0; ply < plies; ++ply) position.play_unchecked(moves[ply]);
    return position;
  }
  Position<V> end() const { return after(moves.size()); }

  /// The moves in UCI, separated by spaces.
  std::string format_moves() const {
    std::string text;
    Position<V> position = start;
    for (const Move move : moves) {
      text.append(text.empty() ? "" : " ").append(to_uci(position, move));
      position.play_unchecked(move);
    }
    return text;
  }
};

/// A valid position with a few randomly placed pieces. It exercises the checks, pins, castling and
/// promotions that games from the start position rarely reach. The hooks have their initial state.
template <class V>
Position<V> scattered_position(Random& random,
                               const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  const Position<V> start = random_start<V>(random.next(), rules);
  const auto& tables = detail::get_tables(rules);
  const auto put_on_random_square = [&](Setup<V>& setup, Piece piece) {
    const auto free_squares =
        tables.get_valid_squares(piece.kind(), piece.owner()) - setup.board.occupied();
    if (free_squares.any())
      (void)setup.board.put(
          random.choose_element(std::vector<Square>(free_squares.begin(), free_squares.end())),
          piece);
  };
  for (unsigned attempt = 0; attempt < 100; ++attempt) {
    Setup<V> setup = start.setup();
    setup.turn = static_cast<Player>(random.next_below(rules.player_count));
    if constexpr (V::capacity.has_grey_pieces)
      for (Player player = 0; detail::has_grey_pieces<V>(rules) && player < rules.player_count;
           ++player) {
        const std::size_t choice = random.next_below(6);
        if (choice == 0) setup.eliminated.insert(player);
        if (choice == 1 && rules.eliminated_pieces == EliminatedPieces::grey_with_walking_king)
          setup.walking.players.insert(player);
      }
    for (const Square square : start.board().get_pieces()) {
      const Role role = rules.pieces[start.piece_on(square).kind()].role;
      if (random.next_below(role == Role::ordinary ? 6 : 2) == 0) continue;
      (void)setup.board.put(square, {});
      if (role == Role::royal) put_on_random_square(setup, start.piece_on(square));
    }
    for (std::size_t remaining_count = random.next_below(std::min(rules.square_count / 4, 24U) + 1);
         remaining_count > 0; --remaining_count) {
      const Piece piece(static_cast<Player>(random.next_below(rules.player_count)),
                        static_cast<Kind>(random.next_below(rules.kind_count)));
      if (rules.pieces[piece.kind()].role != Role::royal) put_on_random_square(setup, piece);
    }
    if (const auto position = Position<V>::from_setup(setup)) return *position;
  }
  return start;
}

/// Plays up to `plies` random moves, biased towards captures and the rarer move types.
template <class V>
Playout<V> random_playout(const Position<V>& start, std::size_t plies, Random& random) {
  Playout<V> playout{start, {}};
  for (Position<V> position = start; playout.moves.size() < plies;) {
    MoveList<V> moves = position.legal_moves();
    if (moves.empty()) break;

    Move move = random.choose_order_independent(moves);
    moves.erase_if([&](Move other) {
      const Move base = other.has_wall() ? detail::get_piece_move(position.setup(), other) : other;
      return base.type() == MoveType::normal && !base.promotes() && !base.is_pass() &&
             !position.is_capture(other);
    });
    if (!moves.empty() && random.next_below(3) == 0) move = random.choose_order_independent(moves);
    playout.moves.push_back(move);
    position.play_unchecked(move);
  }
  return playout;
}

/// Starts from a start position or from a scattered one, with equal probability.
template <class V>
Playout<V> random_playout(std::size_t plies, Random& random,
                          const RulesOf<V>& rules = detail::get_static_rules<V>()) {
  const Position<V> start = random.next_below(2) == 0 ? random_start<V>(random.next(), rules)
                                                      : scattered_position<V>(random, rules);
  return random_playout(start, plies, random);
}

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
