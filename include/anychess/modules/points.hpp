// Points for captures, checks and mates, of which the most win. The defaults are chess.com's.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/detail/movegen/new_checkers.hpp>
#include <anychess/rules/outcome.hpp>

#include <array>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// It needs three or four players and `NoMoves::eliminated`. A walking king scores nothing, and a
/// grey piece is worth nothing.
struct Points {
  /// For a capture. A king's is `mate`.
  PieceValues values{};
  /// For a mate, for being stalemated, and at the end for each king that still walks.
  int mate = 20;
  /// For new checks on two kings at once, and on three.
  int double_check = 1;
  int triple_check = 5;
  /// The letters of the pieces that cannot mate alone. With no other material the game is drawn.
  std::string_view minor_pieces{};

  template <detail::Capacity>
  struct Compiled;

  constexpr detail::Message validate(const Rules& rules) const {
    bool has_teams = false;
    for (Player player = 0; player < rules.players.size(); ++player)
      has_teams = has_teams || rules.get_team(player).size() > 1;
    return detail::get_first_error(
        {detail::validate_piece_values(rules, values),
         detail::require(
             rules.players.size() > 2 && !has_teams && rules.no_moves == NoMoves::eliminated,
             "three or four players, no teams and NoMoves::eliminated"),
         detail::validate_piece_letters(rules, "minor_pieces", minor_pieces)});
  }
  static constexpr bool is_goal = true;
  std::string describe(const Rules& /*rules*/) const {
    std::string text = "The highest score wins. Captures score";
    for (const PieceValue& value : values)
      text += std::string{' ', value.letter, ' '} + std::to_string(value.points) + ',';
    return text + " and a king " + std::to_string(mate) +
           ", as does a mate or being stalemated. New checks on two kings score " +
           std::to_string(double_check) + ", and on three " + std::to_string(triple_check) + '.';
  }
  constexpr auto list_parameters() const {
    return std::tuple(values, mate, double_check, triple_check, minor_pieces);
  }
};

template <detail::Capacity C>
struct Points::Compiled : Points {
  constexpr Compiled(const Points& parameters, const Rules& rules)
      : Points(parameters), minor_kinds(rules.get_kinds_with(parameters.minor_pieces)) {
    for (Kind kind = 0; kind < rules.pieces.size(); ++kind) {
      if (rules.pieces[kind].role == Role::royal) capture_points[kind] = mate;
      for (const PieceValue& value : values)
        if (value.letter == rules.pieces[kind].letter) capture_points[kind] = value.points;
    }
  }

  KindSet minor_kinds;
  std::array<int, C.kind_count> capture_points{};
};

template <class Binding>
struct detail::ModuleHook<Points, Binding> {
  void on(event::Score auto e) const {
    const int mate = Binding::get_parameters(e.rules).mate;
    const PlayerSet active_players = e.position.setup().get_active_players();
    const bool is_mover_active = e.mover != max_players && active_players.contains(e.mover);
    if (e.cause == ScoreCause::move && is_mover_active) score_move(e);
    if (e.cause == ScoreCause::mate && is_mover_active) e.add_points(e.mover, mate);
    if (e.cause == ScoreCause::stalemate) {
      const PlayerSet players =
          active_players.contains(e.victim) ? PlayerSet::of(e.victim) : active_players;
      for (const Player player : players) e.add_points(player, divide(mate, players.size()));
    }
    if (e.cause == ScoreCause::end) score_end(e);
  }

  /// Bare kings are a draw, and so are two players with one minor piece.
  void on(event::Judge auto e) const {
    const auto& board = e.position.board();
    if (board.pieces_of_kinds(e.rules.pawn_kinds).any() && e.position.get_grey_pieces().empty())
      return;
    const unsigned player_count = e.position.setup().get_active_players().size();
    const auto pieces = board.get_pieces() - board.kings() - e.position.get_grey_pieces();
    if (!is_handled<typename decltype(e)::Variant, EventType::generate>(e.rules) &&
        e.rules.royal_kinds != 0 &&
        (player_count == 2 ? cannot_mate(e.position, pieces) : pieces.empty()))
      e.draw("insufficient material");
  }

  /// The points for an ending by move count or repetition are not in the position.
  void on(event::Ended auto e) const {
    const bool lacks_award = e.outcome.winners.empty() && e.outcome.status != Status::variant_draw;
    const PlayerSet active_players = e.position.setup().get_active_players();
    const int award =
        get_draw_award(e.rules, active_players.size(), e.position.get_walking_players().size());
    PlayerSet leaders;
    int best_points = -1;
    for (Player player = 0; player < e.rules.player_count; ++player) {
      const int points = static_cast<int>(e.position.get_points(player)) +
                         (lacks_award && active_players.contains(player) ? award : 0);
      if (points > best_points) leaders = {}, best_points = points;
      if (points == best_points) leaders.insert(player);
    }
    if (leaders.size() == e.rules.player_count) e.draw("equal scores");
    else e.share_win(leaders, "highest score");
  }

  void on(event::Evaluate auto e) const {
    constexpr int centipawns_per_point = 150;
    e.add(centipawns_per_point *
          static_cast<int>(std::min(e.position.get_points(e.player), 1000U)));
  }

 private:
  /// Rounds to the nearest integer.
  static int divide(int points, unsigned player_count) {
    return (2 * points + static_cast<int>(player_count)) /
           (2 * static_cast<int>(std::max(player_count, 1U)));
  }

  /// The players share the points for all of their kings but one, and for the walking kings.
  static int get_draw_award(const typename Binding::RuleSet& rules, unsigned player_count,
                            unsigned walking_count) {
    const int mate = Binding::get_parameters(rules).mate;
    return divide(mate * (static_cast<int>(player_count) - 1), player_count) +
           divide(mate * static_cast<int>(walking_count), player_count);
  }

  static bool cannot_mate(const auto& position, const auto& pieces) {
    return !pieces.has_multiple() &&
           (pieces -
            position.board().pieces_of_kinds(Binding::get_parameters(position.rules()).minor_kinds))
               .empty();
  }

  static void score_move(const auto& e) {
    const auto& parameters = Binding::get_parameters(e.rules);
    if (e.captured && !e.previous.get_grey_pieces().contains(e.move.to()))
      e.add_points(e.mover, parameters.capture_points[e.captured.kind()]);
    if (e.checked_players.size() < 2) return;
    unsigned check_count = 0;
    for (const Player player : e.checked_players - e.position.get_walking_players())
      if (find_new_checkers(e.previous, e.position, player).any()) ++check_count;
    if (check_count > 1)
      e.add_points(e.mover, check_count == 2 ? parameters.double_check : parameters.triple_check);
  }

  /// If the last opponent leaves a player who could not mate, the two have drawn.
  static void score_end(const auto& e) {
    PlayerSet players = e.position.setup().get_active_players();
    if (!e.outcome.winners.empty() && e.outcome.status != Status::last_standing) return;
    if (players.size() == 1 && e.victim != max_players &&
        cannot_mate(e.position,
                    e.position.pieces_of(*players.begin()) - e.position.board().kings()))
      players.insert(e.victim);
    const int award = get_draw_award(e.rules, players.size(),
                                     (e.position.get_walking_players() - players).size());
    for (const Player player : players) e.add_points(player, award);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
