// A type-erased position that follows a record through its variations. Unlike a game it keeps no
// history, and allows null moves.
#pragma once

#include <anychess/detail/game/variant_registry.hpp>
#include <anychess/game/step.hpp>
#include <anychess/notation/san.hpp>
#include <anychess/notation/start.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class ReplayCursor {
 public:
  /// The state that PGN needs.
  struct TurnInfo {
    Player turn;
    PlayerSet eliminated;
    std::uint32_t move_number;
    bool has_shuffled_castling;
    /// With walking kings, the players whom the last step has stalemated.
    PlayerSet stalemated;
  };

  virtual ~ReplayCursor() = default;

  /// Sets the position to `fen`, or to the variant's start position.
  virtual Result<> begin(std::optional<std::string_view> fen, CastlingMode mode) = 0;
  /// Returns to the position of the last `begin`.
  virtual void restart() = 0;
  /// Plays `san` and returns the move. On failure, returns the null move and sets `error`.
  virtual Move play(std::string_view san, Error& error) = 0;
  /// Plays a move or the null move, and returns its SAN.
  virtual Result<std::string> write(Move move) = 0;
  /// Plays a resignation or timeout, which changes the position only if the variant eliminates
  /// players. Returns the SAN of a walking king's move, or `#` if the player is then mated.
  virtual Result<std::string> withdraw(const Step& step) = 0;
  /// The move with which the player to move would leave the game, as a walking king.
  virtual Result<Move> read_walking_move(std::string_view san) const = 0;
  /// Returns to the position before the last step, until `end_variation`.
  virtual void begin_variation() = 0;
  virtual void end_variation() = 0;

  virtual TurnInfo get_turn_info() const = 0;
  virtual bool is_scored() const = 0;
  virtual Outcome outcome() const = 0;
  virtual std::string fen() const = 0;
  /// A `Position` of the variant: the current one, or the one before the last step.
  virtual const void* get_position(bool is_previous) const = 0;
};

template <class V>
class ReplayCursorImpl final : public ReplayCursor {
 public:
  explicit ReplayCursorImpl(const RulesOf<V>& rules) : rules_(rules) {}
  Result<> begin(std::optional<std::string_view> fen, CastlingMode mode) override {
    const auto start = fen || mode == CastlingMode::shuffled
                           ? read_fen<V>(fen.value_or(rules_.start), mode, rules_)
                           : start_position<V>(rules_);
    if (!start) return start.error();
    start_ = *start;
    restart();
    return {};
  }

  void restart() override {
    outer_frames_.clear();
    frame_ = {start_, start_};
  }

  ANYCHESS_ENTRY_POINT Move play(std::string_view san, Error& error) override {
    if constexpr (has_simple_move_table<V>) {
      if (const Move move = parse_simple_san(get_current(), san); move != Move{}) [[likely]] {
        frame_.previous = frame_.current;
        frame_.current.play_unchecked(move);
        return move;
      }
    }
    return play_any_move(san, error);
  }

  Result<std::string> write(Move move) override {
    if (move != Move{}) {
      if (!get_current().is_legal(move)) return make_illegal_move_error(rules_.board, move);
      std::string san = to_san(get_current(), move);
      advance(move);
      return san;
    }
    if (get_current().in_check() ||
        LegalMoveGenerator<V>::get_variant_outcome(get_current()).over())
      return Error{Cause::illegal, 0, "A null move is illegal in check and in a decided position."};
    set_current(get_current().after_null_move());
    return std::string("--");
  }

  Result<std::string> withdraw(const Step& step) override {
    Position<V> next = get_current();
    if (rules_.no_moves == NoMoves::eliminated || step.move != Move{})
      if (const auto result = step.action == Action::resign ? next.resign(step.player, step.move)
                                                            : next.time_out(step.player, step.move);
          !result)
        return result.error();
    std::string text;
    if constexpr (V::capacity.has_grey_pieces) {
      if (step.move != Move{}) {
        const Position<V> left = *get_current().with_walking_king();
        text = to_san(left, *left.find_move(step.move.from(), step.move.to()));
      } else if (rules_.eliminated_pieces == EliminatedPieces::grey_with_walking_king &&
                 next.eliminated().contains(step.player) && get_current().in_check(step.player)) {
        text = "#";
      }
    }
    set_current(next);
    return text;
  }

  Result<Move> read_walking_move(std::string_view san) const override {
    const auto left = get_current().with_walking_king();
    return left ? read_san(*left, san) : left.error();
  }

  void begin_variation() override {
    outer_frames_.push_back(frame_);
    frame_.current = frame_.previous;
  }

  void end_variation() override {
    frame_ = outer_frames_.back();
    outer_frames_.pop_back();
  }

  TurnInfo get_turn_info() const override {
    return {get_current().turn(), get_current().eliminated(), get_current().move_number(),
            get_current().has_shuffled_castling(), find_stalemated_players()};
  }
  bool is_scored() const override { return detail::is_scored<V>(rules_); }
  Outcome outcome() const override { return get_current().outcome(); }
  std::string fen() const override { return to_fen(get_current()); }
  const void* get_position(bool is_previous) const override {
    return is_previous ? &frame_.previous : &frame_.current;
  }

 private:
  struct Frame {
    Position<V> current;
    Position<V> previous;
  };

  const Position<V>& get_current() const { return frame_.current; }

  PlayerSet find_stalemated_players() const {
    PlayerSet players;
    if (rules_.eliminated_pieces != EliminatedPieces::grey_with_walking_king) return players;
    const Position<V>& current = get_current();
    for (const Player player : current.eliminated() - frame_.previous.eliminated())
      if (const Square square = current.king_of(player);
          square != no_square && (current.attackers_of(square) - current.pieces_of(player)).empty())
        players.insert(player);
    return players;
  }

  void set_current(const Position<V>& next) {
    frame_.previous = std::exchange(frame_.current, next);
  }

  ANYCHESS_NOINLINE Move play_any_move(std::string_view san, Error& error) {
    const Result<Move> move = read_any_san(get_current(), san, Reading::forgiving);
    if (!move) return error = move.error(), Move{};
    advance(*move);
    return *move;
  }

  ANYCHESS_NOINLINE ANYCHESS_FLATTEN void advance(Move move) {
    frame_.previous = frame_.current;
    frame_.current.play_unchecked(move);
  }

  const RulesOf<V>& rules_;
  Position<V> start_ = start_position<V>(rules_);
  Frame frame_{start_, start_};
  std::vector<Frame> outer_frames_;
};

template <class V>
VariantDescriptor make_replay_descriptor(const RulesOf<V>& rules = get_static_rules<V>()) {
  VariantDescriptor descriptor = make_descriptor<V>(rules);
  descriptor.make_cursor = [](const VariantInfo& info) -> std::unique_ptr<ReplayCursor> {
    return std::make_unique<ReplayCursorImpl<V>>(get_rule_set<V>(info));
  };
  return descriptor;
}
}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
