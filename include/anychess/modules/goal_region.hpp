// A player wins by bringing pieces into a region.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct GoalRegion {
  enum Timing : std::uint8_t {
    immediate,     ///< The player wins on reaching the goal.
    next_turn,     ///< The pieces must still be there at the player's next turn.
    end_of_round,  ///< Later players get one more move, and draw if they reach the goal too.
    when_safe,     ///< As `immediate` if no enemy attacks the pieces, and otherwise as `next_turn`.
  };

  /// The letters of the pieces that count, or `*` for all.
  PerPlayer<std::string_view> pieces = "*";
  Region region = last_rank;
  /// Whether `region` is relative to the first player for all players, instead of to each.
  bool is_shared = false;
  /// The number of pieces that must be in the region.
  unsigned min_count = 1;
  /// Whether one piece is enough if the region has no empty square.
  bool wins_if_full = false;
  /// Whether exactly `min_count` pieces count only if no enemy attacks any of them.
  bool needs_safety = false;
  Timing timing = immediate;
  /// They must have static storage duration.
  std::string_view reason = "goal reached";
  std::string_view draw_reason = "several players reached the goal";

  template <detail::Capacity C>
  struct Compiled;

  constexpr detail::Message validate(const Rules& rules) const {
    if (timing != immediate && rules.has_turn_schedule())
      return detail::require_single_moves(rules);
    if (min_count == 0) return detail::make_message("min_count is 0");
    if (const auto error = detail::validate_region(rules, region); !error.empty())
      return detail::make_message("region", error);
    for (Player player = 0; player < rules.players.size(); ++player)
      if (const auto error = detail::validate_piece_letters(rules, "pieces", pieces[player]);
          pieces[player] != "*" && !error.empty())
        return error;
    return {};
  }

  static constexpr bool is_goal = true;
  std::string describe(const Rules& rules) const {
    std::string text =
        "A player wins by bringing " + (min_count == 1 ? "" : std::to_string(min_count) + " of ");
    text += detail::describe_by_player(rules, [&](Player player) {
      return pieces[player] == "*" ? "any piece" : detail::list_letters(pieces[player]);
    });
    text += " to " + (is_shared ? detail::describe_squares(rules, region, 0)
                                : detail::describe_region(rules, region));
    if (needs_safety) text += ", where no enemy attacks it";
    if (wins_if_full) text += ". One is enough if the goal has no empty square";
    return text + (timing == immediate ? "."
                   : timing == when_safe
                       ? ". If it is attacked, it must still be there at the player's next turn."
                   : timing == next_turn
                       ? ". It must still be there at the player's next turn."
                       : ". A later player who reaches the goal in the same round draws.");
  }

  constexpr auto list_parameters() const {
    return std::tuple(pieces, region, is_shared, min_count, wins_if_full, needs_safety, timing);
  }
};

template <detail::Capacity C>
struct GoalRegion::Compiled : GoalRegion {
  using Squares = SquareSet<C.square_count>;
  static constexpr unsigned max_ring_count = 8;

  constexpr Compiled(const GoalRegion& parameters, const Rules& rules) : GoalRegion(parameters) {
    for (Player player = 0; player < rules.players.size(); ++player) {
      kinds[player] = pieces[player] == "*" ? (KindSet{1} << rules.pieces.size()) - 1
                                            : rules.get_kinds_with(pieces[player]);
      rings[player][0] = detail::get_region_squares<Squares>(rules, region, is_shared ? 0 : player);
      for (unsigned distance = 1; distance < get_ring_count(); ++distance)
        rings[player][distance] = dilate(rules.board, rings[player][distance - 1]);
    }
  }

  constexpr const Squares& get_goal_squares(Player player) const { return rings[player][0]; }

  /// In a race, every step towards the goal counts for the evaluation.
  constexpr unsigned get_ring_count() const { return timing == end_of_round ? max_ring_count : 2; }

  std::array<KindSet, C.player_count> kinds{};
  /// For each player, the squares within 0, 1, 2... king steps of the goal.
  std::array<std::array<Squares, max_ring_count>, C.player_count> rings{};

 private:
  static constexpr Squares dilate(const Grid& board, Squares squares) {
    for (unsigned axis = 0, stride = 1; axis < board.dimensions(); stride *= board.extent(axis++)) {
      Squares(squares).for_each([&](Square square) {
        const unsigned coordinate = square / stride % board.extent(axis);
        if (coordinate > 0) squares.insert(square - stride);
        if (coordinate + 1 < board.extent(axis)) squares.insert(square + stride);
      });
    }
    return squares;
  }
};

template <class Binding>
struct detail::ModuleHook<GoalRegion, Binding> {
  ANYCHESS_INLINE void on(event::Judge auto e) const {
    const auto& parameters = Binding::get_parameters(e.rules);
    typename Binding::RuleSet::Squares pieces_in_goal;
    for (Player player = 0; player < e.rules.player_count; ++player)
      pieces_in_goal |= get_goal_pieces(e.position, player) & parameters.rings[player][0];
    if (pieces_in_goal.any()) [[unlikely]]
      judge_arrivals(e);
  }

  void on(event::Evaluate auto e) const {
    const auto& parameters = Binding::get_parameters(e.rules);
    const auto pieces = get_goal_pieces(e.position, e.player);
    int progress = 0;
    for (unsigned distance = 0; distance < parameters.get_ring_count(); ++distance)
      progress += (pieces & parameters.rings[e.player][distance]).any() ? 1 : 0;
    if (progress != 0)
      e.add(parameters.timing == GoalRegion::end_of_round ? (progress - 1) * (80 + 20 * progress)
                                                          : 200);
  }

 private:
  ANYCHESS_INLINE static auto get_goal_pieces(const auto& position, Player player) {
    return position.pieces_of(player) &
           position.board().pieces_of_kinds(
               Binding::get_parameters(position.rules()).kinds[player]);
  }

  static bool has_reached_goal(const auto& position, Player player) {
    const auto& parameters = Binding::get_parameters(position.rules());
    const auto& goal = parameters.rings[player][0];
    const auto pieces = get_goal_pieces(position, player) & goal;
    if (pieces.size() < parameters.min_count)
      return parameters.wins_if_full && pieces.any() && (goal - position.occupied()).empty();
    const bool needs_safety =
        parameters.needs_safety ||
        (parameters.timing == GoalRegion::when_safe && player != position.turn());
    if (!needs_safety || pieces.size() > parameters.min_count) return true;
    for (const Square square : pieces)
      if ((position.attackers_of(square) & position.board().enemies_of(player)).any()) return false;
    return true;
  }

  /// Whether a player after all of `arrivals` can still reach the goal in this round.
  static bool is_round_open(const auto& e, PlayerSet arrivals) {
    const Player turn = e.position.turn();
    if (!(arrivals - PlayerSet::make_all(turn)).empty()) return false;
    if (turn + 1 < e.rules.player_count) return true;
    const auto pieces = get_goal_pieces(e.position, turn);
    for (const Move move : e.moves())
      if (move.type() != MoveType::drop && pieces.contains(move.from()) &&
          Binding::get_parameters(e.rules).rings[turn][0].contains(move.to()))
        return true;
    return false;
  }

  ANYCHESS_NOINLINE static void judge_arrivals(const auto& e) {
    const GoalRegion& parameters = Binding::get_parameters(e.rules);
    PlayerSet arrivals;
    for (Player player = 0; player < e.rules.player_count; ++player)
      if ((parameters.timing != GoalRegion::next_turn || player == e.position.turn()) &&
          has_reached_goal(e.position, player))
        arrivals.insert(player);
    if (arrivals.empty() ||
        (parameters.timing == GoalRegion::end_of_round && is_round_open(e, arrivals)))
      return;
    if (parameters.timing == GoalRegion::when_safe && arrivals.contains(e.position.turn()))
      arrivals = PlayerSet::of(e.position.turn());
    const Player winner = *arrivals.begin();
    if ((arrivals - e.rules.teams[winner]).empty()) e.win(winner, parameters.reason);
    else e.draw(parameters.draw_reason);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
