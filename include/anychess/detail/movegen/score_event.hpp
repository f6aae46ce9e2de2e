// The event through which hooks award points.
#pragma once

#include <anychess/detail/movegen/hook_events.hpp>

#include <span>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// What has happened. A member that does not apply to `cause` has its default value.
struct ScoreRecord {
  ScoreCause cause;
  /// The player who has moved, or whose check mates a player who leaves.
  Player mover = max_players;
  /// The player who is mated or stalemated, or whose resignation or timeout ends the game.
  Player victim = max_players;
  Move move{};
  Piece captured{};
  Outcome outcome{};
  /// The players who are in check after the move, apart from the mover.
  PlayerSet checked_players{};
};

/// With `ScoreCause::mate` and `ScoreCause::stalemate`, the victim is not yet eliminated.
template <class V>
class ScoreEvent : public VariantEvent<V, EventType::score>, public ScoreRecord {
 public:
  ScoreEvent(const Position<V>& before, const Position<V>& current, const ScoreRecord& record,
             std::span<std::uint16_t> points)
      : VariantEvent<V, EventType::score>(current.rules()),
        ScoreRecord(record),
        previous(before),
        position(current),
        points_(points) {}

  /// A score stays between 0 and 65,535.
  void add_points(Player player, int count) const {
    if (player < this->rules.player_count)
      points_[player] = static_cast<std::uint16_t>(
          std::clamp<std::int64_t>(std::int64_t{points_[player]} + count, 0, UINT16_MAX));
  }

  /// The position before the move or the resignation.
  const Position<V>& previous;
  const Position<V>& position;

 private:
  std::span<std::uint16_t> points_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
