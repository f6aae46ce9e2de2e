// A game: its current position, its history and its outcome.
#pragma once

#include <anychess/detail/game/adjudication.hpp>
#include <anychess/detail/game/helpmate.hpp>
#include <anychess/detail/game/position_history.hpp>
#include <anychess/detail/game/variant_registry.hpp>
#include <anychess/game/insufficient_material.hpp>
#include <anychess/game/step.hpp>
#include <anychess/notation/san.hpp>
#include <anychess/notation/start.hpp>
#include <anychess/position/holdings.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {
struct GameRestorer;
}

/// A rejected call changes nothing. An invalid square, player or move gives an empty result.
/// References to positions and steps are valid until the next mutation.
template <class V>
class Game {
 public:
  Game() : Game(start_position<V>()) {}
  explicit Game(const RulesOf<V>& variant_rules) : Game(start_position<V>(variant_rules)) {}
  explicit Game(const Position<V>& start) : positions_(start) {}

  static Result<Game> from_fen(std::string_view fen, CastlingMode mode = CastlingMode::standard,
                               const RulesOf<V>& rules = detail::get_static_rules<V>()) {
    const auto start = read_fen<V>(fen, mode, rules);
    if (!start) return start.error();
    return Game(*start);
  }

  const RulesOf<V>& rules() const { return position().rules(); }
  /// Empty if the variant has no `name`.
  std::string_view variant_name() const { return detail::get_variant_info<V>(rules()).name; }

  /// A new game from the same start position.
  Game restarted() const { return Game(position_after(0)); }

  /// These functions query the current position.
  Piece piece_on(Square square) const {
    return rules().board.contains(square) ? position().piece_on(square) : Piece();
  }
  Player turn() const { return position().turn(); }
  PlayerSet eliminated() const { return position().eliminated(); }
  PlayerSet get_walking_players() const { return position().get_walking_players(); }
  typename V::Squares get_grey_pieces() const { return position().get_grey_pieces(); }
  Key key() const { return position().key(); }
  std::uint32_t halfmove_clock() const { return position().halfmove_clock(); }
  std::uint32_t move_number() const { return position().move_number(); }
  bool in_check() const { return position().in_check(); }
  bool has_shuffled_castling() const { return position().has_shuffled_castling(); }
  typename V::Squares checkers(Player player) const {
    return player < rules().player_count ? position().checkers(player) : typename V::Squares();
  }
  typename V::Squares attackers_of(Square square) const {
    return rules().board.contains(square) ? position().attackers_of(square) : typename V::Squares();
  }

  typename V::Squares get_walls() const { return position().get_walls(); }
  unsigned count_in_pocket(Piece piece) const {
    return anychess::count_in_pocket(position(), piece);
  }
  std::vector<std::string> list_counters() const { return anychess::list_counters(position()); }
  std::string fen() const { return to_fen(position()); }
  std::string start_fen() const { return to_fen(position_after(0)); }
  /// The formatting functions return "" for an illegal move.
  std::string to_uci(Move move) const {
    return is_legal(move) ? anychess::to_uci(position(), move) : "";
  }
  std::string to_san(Move move) const {
    return is_legal(move) ? anychess::to_san(position(), move) : "";
  }
  std::string to_lan(Move move) const {
    return is_legal(move) ? anychess::to_lan(position(), move) : "";
  }
  Result<Move> read_uci(std::string_view uci) const { return anychess::read_uci(position(), uci); }
  Result<Move> read_san(std::string_view san, Reading reading = Reading::forgiving) const {
    return anychess::read_san(position(), san, reading);
  }
  /// Parses SAN or UCI.
  Result<Move> read_move(std::string_view text) const {
    return anychess::read_move(position(), text);
  }

  const Position<V>& position() const { return positions_.get_last(); }
  std::span<const Step> history() const { return steps_; }
  /// The position after the first `step_count` steps, or after all if the history has fewer.
  const Position<V>& position_after(std::size_t step_count) const {
    return positions_[std::min(step_count, steps_.size())];
  }
  /// The number of occurrences of the current position, including this one.
  unsigned repetitions() const { return positions_.get_occurrence_count() - (is_stopped_ ? 1 : 0); }

  /// Empty after a resignation, timeout or claim has ended the game.
  MoveList<V> legal_moves() const { return is_stopped_ ? MoveList<V>() : position().legal_moves(); }

  bool is_legal(Move move) const { return !is_stopped_ && position().is_legal(move); }

  /// False for a move that is not legal.
  bool is_capture(Move move) const { return is_legal(move) && position().is_capture(move); }

  /// The piece that a legal move captures, as it would enter a pocket, or an empty one.
  Piece get_pocket_piece(Move move) const {
    return is_legal(move) ? anychess::get_pocket_piece(position(), move) : Piece();
  }

  /// Real games sometimes continue past an automatic draw or a perpetual check, so those do not
  /// prevent a move: check `outcome`.
  Result<Eliminations> play(Move move) {
    if (is_stopped_) return detail::game_over_error;
    Position<V> next = position();
    const auto eliminations = next.play(move);
    if (eliminations) record({Action::move, position().turn(), move, *eliminations}, next);
    return eliminations;
  }

  /// Parses SAN or UCI.
  Result<Eliminations> play(std::string_view text) {
    const auto move = read_move(text);
    if (!move) return move.error();
    return play(*move);
  }

  /// `player` need not be the player to move. If the variant eliminates players the others
  /// continue; otherwise the player's team loses.
  Result<Eliminations> resign(Player player) { return withdraw(Action::resign, player); }

  /// As `resign`, but a draw if the only remaining opponent lacks mating material.
  Result<Eliminations> time_out(Player player) { return withdraw(Action::time_out, player); }

  /// Ends the game by the move-count rule or by repetition.
  Result<> claim_draw() {
    const Outcome current = outcome();
    if (!current.can_claim_draw())
      return Error{Cause::illegal, 0, "No draw can be claimed in this position."};
    record_claim(current.status == Status::claim_fifty ? Status::fifty : Status::threefold);
    return {};
  }

  /// Adds a piece to its owner's pocket, at any player's turn, as a step of the history. It is
  /// allowed in checkmate too, since the piece may block the check.
  Result<> add_to_pocket(Piece piece) {
    if (is_stopped_) return detail::game_over_error;
    const Result<Position<V>> next = anychess::add_to_pocket(position(), piece);
    if (!next) return next.error();
    record({.action = Action::add_to_pocket, .player = piece.owner(), .kind = piece.kind()}, *next);
    return {};
  }

  /// Applies a step from the history of any game.
  Result<Eliminations> perform(const Step& step) {
    if (step.action == Action::move) return play(step.move);
    if (step.action == Action::resign || step.action == Action::time_out)
      return withdraw(step.action, step.player, step.move);
    if (step.action != Action::claim_draw && step.action != Action::add_to_pocket)
      return Error{Cause::range, 0, "Step::action is ", std::to_underlying(step.action),
                   ", which is not a value of Action."};
    const Result<> result =
        step.action == Action::claim_draw ? claim_draw() : add_to_pocket({step.player, step.kind});
    return result ? Result<Eliminations>(Eliminations()) : result.error();
  }

  /// Reverts the last step, and returns it.
  Result<Step> undo() {
    if (steps_.empty()) return Error{Cause::illegal, 0, "There is no step to undo."};
    const Step step = steps_.back();
    steps_.pop_back();
    positions_.pop();
    forced_outcome_ = {};
    is_stopped_ = false;
    return step;
  }

  /// The outcome of the position, the players' actions, the material and `EndRules`.
  Outcome outcome() const {
    if (forced_outcome_.over()) return forced_outcome_;
    if (const Outcome position_outcome = position().outcome(); position_outcome.over())
      return position_outcome;
    return detail::finalize_outcome(
        position(), has_insufficient_material(position())
                        ? Outcome{Status::insufficient_material}
                        : detail::adjudicate_history(position(), Line{*this}, repetitions()));
  }

  /// Each player's points, with those for the ending. It is empty unless hooks award points.
  std::vector<unsigned> get_scores() const {
    std::vector<unsigned> scores;
    if constexpr (detail::has_handler<V, detail::EventType::score>) {
      if (!detail::is_scored<V>(rules())) return scores;
      Position<V> last = position();
      if (!last.outcome().over() && outcome().over())
        detail::TurnSequence<V>::score_end(last, {Status::variant_draw});
      for (Player player = 0; player < rules().player_count; ++player)
        scores.push_back(last.get_points(player));
    }
    return scores;
  }

  /// 1 if `player` has won, -1 if they have lost, and otherwise 0. An eliminated team has lost
  /// immediately, unless points decide.
  int payoff(Player player) const {
    return player < rules().player_count
               ? detail::payoff(outcome(), player,
                                position().is_out(player) && !detail::is_scored<V>(rules()))
               : 0;
  }

 private:
  friend struct detail::GameRestorer;

  /// The history interface of `adjudicate_history`.
  struct Line {
    const Game& game;

    const Position<V>& get_position(unsigned distance) const {
      return game.positions_[game.steps_.size() - distance];
    }
    Move get_move(unsigned distance) const {
      return distance < game.steps_.size() ? game.steps_[game.steps_.size() - 1 - distance].move
                                           : Move{};
    }
    unsigned get_cycle_length(unsigned count) const {
      return game.positions_.get_cycle_length(count);
    }
  };

  bool is_active(Player player) const {
    return player < rules().player_count &&
           position().setup().get_active_players().contains(player);
  }

  Result<Eliminations> withdraw(Action action, Player player, Move king_move = {}) {
    if (outcome().over()) return detail::game_over_error;
    if (!is_active(player)) return detail::make_inactive_player_error(player);
    return record_withdrawal(
        {action, player, king_move},
        action == Action::time_out && !has_mating_material_against(position(), player));
  }

  Result<Eliminations> record_withdrawal(const Step& step, bool is_draw) {
    const Action action = step.action;
    const Player player = step.player;
    if (step.move != Move{} &&
        rules().eliminated_pieces != EliminatedPieces::grey_with_walking_king)
      return Error{Cause::illegal, 0,
                   "A resignation or timeout has a move only if the king walks."};
    Position<V> next = position();
    Eliminations eliminations;
    Outcome forced_outcome{action == Action::resign ? Status::resignation : Status::timeout};
    if (is_draw) {
      forced_outcome.reason = "time ran out against insufficient material";
    } else if (rules().no_moves == NoMoves::eliminated) {
      const auto result = action == Action::resign ? next.resign(player, step.move)
                                                   : next.time_out(player, step.move);
      if (!result) return result.error();
      eliminations = *result;
      forced_outcome = {};
    } else {
      forced_outcome.winners = PlayerSet::make_all(rules().player_count) - rules().teams[player];
    }
    record({action, player, step.move, eliminations}, next, forced_outcome);
    return eliminations;
  }

  void record_claim(Status status) {
    Outcome claimed = detail::make_counted_draw(rules().end_rules, status);
    if (const Outcome current = outcome();
        current.status == Status::claim_fifty && status == Status::fifty)
      claimed.reason = current.reason;
    record({Action::claim_draw, position().turn()}, Position<V>(position()), claimed);
  }

  void record(const Step& step, const Position<V>& next, const Outcome& forced_outcome = {}) {
    positions_.push(next);
    steps_.push_back(step);
    forced_outcome_ = forced_outcome;
    is_stopped_ = forced_outcome.over();
  }

  detail::History<V> positions_;
  std::vector<Step> steps_;
  /// Overrides the outcome by the rules, after a player's action or from a saved game.
  Outcome forced_outcome_;
  /// Whether a player's action has ended the game.
  bool is_stopped_ = false;
};

namespace detail {

template <class V>
const VariantInfo* get_variant_id(const Game<V>& game) {
  return &get_variant_info<V>(game.rules());
}

/// The name under which a `Catalogue` finds the rules of `game`.
template <class V>
std::string get_record_name(const Game<V>& game) {
  const VariantDescriptor descriptor = make_descriptor<V>(game.rules());
  return descriptor.can_shuffle() && game.has_shuffled_castling() ? descriptor.get_shuffled_name()
                                                                  : descriptor.name;
}

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
