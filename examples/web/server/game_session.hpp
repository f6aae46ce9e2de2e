// One human player's game against the engine, which controls all other players.
#pragma once

#include <anychess/engine/options.hpp>
#include <anychess/game/any_game.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace web {

struct GameResult {
  /// For the human player: "win", "draw" or "loss".
  std::string_view result;
  /// A status, or "eliminated".
  std::string_view reason;
  /// The reason as a phrase for display.
  std::string_view description = reason;
};

struct GameSession {
  anychess::AnyGame game;
  anychess::Clock clock;
  std::string level;
  anychess::Player seat;

  /// The game ends when the human player leaves, or is eliminated from one that points do not
  /// decide.
  std::optional<GameResult> get_result() const {
    using anychess::Action;
    const anychess::Outcome outcome = game.outcome();
    const bool has_left =
        game.get_walking_players().contains(seat) ||
        (game.eliminated().contains(seat) &&
         (game.get_scores().empty() || game.history().back().action != Action::move));
    if (game.rules().no_moves == anychess::NoMoves::eliminated && has_left &&
        !outcome.winners.contains(seat)) {
      const Action last = game.history().back().action;
      return GameResult{"loss", last == Action::move     ? "eliminated"
                                : last == Action::resign ? "resignation"
                                                         : "timeout"};
    }
    if (!outcome.over()) return std::nullopt;
    const int payoff = game.payoff(seat);
    return GameResult{payoff > 0   ? "win"
                      : payoff < 0 ? "loss"
                                   : "draw",
                      to_string(outcome.status), outcome.reason};
  }

  bool awaits_engine() const { return game.turn() != seat && !get_result(); }

  /// The tokens that a registered player earns.
  int get_token_reward() const {
    const auto ending = get_result();
    const std::string& variant = game.variant_name();
    if (!ending || ending->result != "win" || (variant != "knight" && variant != "knight-app"))
      return 0;
    return level == "easy" ? 10 : level == "medium" ? 25 : 50;
  }

  anychess::Limits get_engine_limits() const {
    anychess::Limits limits = limits_of(anychess::find_level(level).value());
    limits.clock = get_time_left(clock, game.turn());
    return limits;
  }

  /// Requires a legal move. If the mover's time has expired, it applies the timeout instead.
  void play(anychess::Move move) {
    (void)clock.start(game.turn());
    if (!clock.press(game.turn())) return apply_timeout();
    (void)game.play(move);
    advance();
  }

  void apply_timeout() {
    (void)game.time_out(game.turn());
    advance();
  }

  void resign() {
    (void)game.resign(seat);
    advance();
  }

  /// Claims any draw, and updates the clock. The engine's clock is paused while it is queued, so
  /// that server load cannot cause a timeout.
  void advance() {
    (void)game.claim_draw();
    if (get_result() || game.turn() != seat) clock.pause();
    else (void)clock.start(seat);
  }
};

}  // namespace web
