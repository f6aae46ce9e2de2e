// What a position's hooks hold besides the board: pockets and counters.
#pragma once

#include <anychess/position/position.hpp>
#include <anychess/rules/colour.hpp>

#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The number of pieces of one owner and kind in a pocket. It is 0 if the variant has no pockets,
/// or no such piece.
template <class V>
unsigned count_in_pocket(const Position<V>& position, Piece piece) {
  unsigned count = 0;
  if (piece && piece.owner() < position.rules().player_count &&
      piece.kind() < position.rules().kind_count)
    position.setup().hooks.for_each_state(position.rules(), [&](const auto& hook) {
      if constexpr (requires { hook.count_in_pocket(piece); }) count += hook.count_in_pocket(piece);
    });
  return count;
}

namespace detail {

/// The number of checks with which `player` would win, or 0 if checks are not counted.
template <class V>
ANYCHESS_INLINE inline unsigned get_remaining_checks(const Position<V>& position, Player player) {
  unsigned count = 0;
  position.setup().hooks.for_each_state(position.rules(), [&](const auto& hook) ANYCHESS_INLINE {
    if constexpr (CountsChecks<std::remove_cvref_t<decltype(hook)>>)
      count = hook.get_remaining_checks(position.rules(), player);
  });
  return count;
}

}  // namespace detail

/// The piece that the legal `move` captures, as it would enter a pocket: with its owner, and
/// without its promotion. It is empty unless the move is a capture by a piece's own movement.
template <class V>
Piece get_pocket_piece(const Position<V>& position, Move move) {
  if (move.is_special() || !position.is_capture(move)) return {};
  const Square square = position.piece_on(move.to())
                            ? move.to()
                            : detail::get_en_passant_victims(position.setup(), move.to()).get_lsb();
  Piece piece = position.piece_on(square);
  position.setup().hooks.for_each_state(position.rules(), [&](const auto& hook) {
    if constexpr (requires { hook.count_in_pocket(piece); })
      piece = {piece.owner(), hook.get_pocket_kind(position.rules(), piece.kind(), square)};
  });
  return piece;
}

/// `position` with one more piece in its owner's pocket.
template <class V>
Result<Position<V>> add_to_pocket(const Position<V>& position, Piece piece) {
  const auto& rules = position.rules();
  if (!piece || piece.owner() >= rules.player_count || piece.kind() >= rules.kind_count)
    return Error{Cause::piece, 0, "The piece's owner or kind is not one of the variant's."};
  Setup<V> setup = position.setup();
  Result<> result = Error{Cause::unsupported, 0, "The variant has no pockets."};
  setup.hooks.for_each_state(rules, [&](auto& hook) {
    if constexpr (requires { hook.add_to_pocket(setup.board, piece); })
      result = hook.add_to_pocket(setup.board, piece);
  });
  if (!result) return result.error();
  return detail::MoveApplier<V>::from_setup_unchecked(setup);
}

/// One line of display text for each counter that runs, such as "Count: 5 of 16". A hook provides
/// one with a member `format_counter(rules)`.
template <class V>
std::vector<std::string> list_counters(const Position<V>& position) {
  std::vector<std::string> lines;
  const auto& rules = position.rules();
  if (rules.uses_turn_schedule)
    lines.push_back("Move " + std::to_string(position.setup().get_move_index() + 1) + " of " +
                    std::to_string(rules.turns.get_move_count(position.setup().get_turn_index())));
  if (detail::is_scored<V>(rules)) {
    std::string& line = lines.emplace_back("Points:");
    for (Player player = 0; player < rules.player_count; ++player)
      line.append(player == 0 ? " " : ", ")
          .append(to_string(get_colour(rules, player)))
          .append(" ")
          .append(std::to_string(position.get_points(player)));
  }
  position.setup().hooks.for_each_state(position.rules(), [&](const auto& hook) {
    if constexpr (requires { hook.format_counter(position.rules()); })
      if (std::string line = hook.format_counter(position.rules()); !line.empty())
        lines.push_back(std::move(line));
  });
  return lines;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
