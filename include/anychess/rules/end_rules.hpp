// The rules that end a game by its history: move counts and repetition.
#pragma once

#include <anychess/core/config.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The mover is the player whose move repeats the position.
enum class RepetitionResult : std::uint8_t {
  draw,
  mover_loses,
  mover_wins,
  first_player_loses,
  first_player_wins
};

/// The defaults are those of chess. A count of 0 disables its rule.
struct EndRules {
  /// Moves by each player with no capture or pawn move, after which a draw can be claimed.
  unsigned move_count = 50;
  /// As `move_count`, for an automatic draw.
  unsigned automatic_move_count = 75;
  /// Checks by one player beyond this number do not count towards those limits.
  unsigned max_counted_checks = 0;
  /// Occurrences of a position at which `repetition_result` applies. A draw must be claimed.
  unsigned repetition_count = 3;
  /// As `repetition_count`, for an automatic draw.
  unsigned automatic_repetition_count = 5;
  RepetitionResult repetition_result = RepetitionResult::draw;
  /// At `repetition_count`, a team loses if it alone has checked with every move since the first
  /// of those occurrences.
  bool perpetual_check_loses = false;
  /// If set, the halfmove clock is reset by captures, promotions and drops, and by a move of one of
  /// these pieces that it could not reverse. Otherwise it is reset by captures and pawn moves.
  std::optional<std::string_view> irreversible_pieces{};
  /// A team loses if a player moves one piece back and forth four times after moving it without a
  /// capture, unless one of those moves answers a check. A piece whose zone has no square of an
  /// enemy king's zone is exempt.
  bool move_repetition_loses = false;
  /// With `NoMoves::loses`, whether a stalemate scores 3/4 to 1/4 instead of a full point.
  bool has_partial_stalemate = false;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
