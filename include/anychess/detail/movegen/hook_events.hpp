// The event objects that hooks receive during move generation and play. docs/hooks.md is the
// reference.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/detail/attacks/tables.hpp>
#include <anychess/detail/rules/hook_set.hpp>
#include <anychess/position/move_list.hpp>
#include <anychess/position/setup.hpp>
#include <anychess/rules/outcome.hpp>

#include <algorithm>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class LegalMoveGenerator;

template <class R>
struct NeighbourTable {
  ANYCHESS_COLD explicit NeighbourTable(const R& rules) : by_square(rules.square_count + 1) {
    const RayTable rays(rules.board, leap(axes(1, all_axes)), north);
    for (Square square = 0; square < rules.square_count; ++square)
      for (const RaySquare& ray_square : rays.get_rays_from(square))
        by_square[square].insert(ray_square.square);
  }

  /// The last element is empty.
  std::vector<typename R::Squares> by_square;
};

/// The members of every event.
template <class V, EventType T>
struct VariantEvent : Event<T> {
  using Variant = V;
  using Squares = typename V::Squares;

  constexpr VariantEvent(const RulesOf<V>& variant_rules) : rules(variant_rules) {}

  const RulesOf<V>& rules;

  const Squares& get_board_squares() const { return get_tables(rules).get_board_squares(); }

  /// The squares adjacent to `square` along any axes. Like the functions below, it accepts
  /// `no_square`.
  const Squares& around(Square square) const {
    return get_table<NeighbourTable<RulesOf<V>>>(rules)
        .by_square[std::min(square, rules.square_count)];
  }

  /// The squares on which `piece` could capture from `from`, with blockers on `occupied`.
  Squares get_attacks(Piece piece, Square from, const Squares& occupied) const {
    return get_targets(piece, from, occupied, is_capturing);
  }

  /// The squares not in `occupied` to which `piece` could move from `from`.
  Squares get_quiet_moves(Piece piece, Square from, const Squares& occupied) const {
    return get_targets(piece, from, occupied, is_moving) - occupied;
  }

  /// The zero-based coordinates of `square`, relative to `viewer`.
  Vector get_coordinates(Square square, Player viewer = 0) const {
    return rules.board.to_relative_coordinates(rules.players[viewer % rules.player_count].facing,
                                               square);
  }

  /// The square at `offset` from `square`, relative to `viewer`, or `no_square`.
  Square get_offset_square(Square square, const Vector& offset, Player viewer = 0) const {
    const Grid& board = rules.board;
    if (!board.contains(square)) return no_square;
    return board.square_at(
        board.step(board.point(square),
                   rotate_vector(offset, rules.players[viewer % rules.player_count].facing)));
  }

 private:
  Squares get_targets(Piece piece, Square from, const Squares& occupied,
                      MovementPredicate predicate) const {
    if (!piece || piece.kind() >= rules.kind_count || piece.owner() >= rules.player_count ||
        !rules.board.contains(from))
      return {};
    return get_tables(rules).get_attacks(piece, from, occupied, predicate);
  }
};

/// `Sink` has `drop(kind, squares)` and `add(move)`. `Hook` is the receiver of the event.
template <class V, class Sink, class Hook>
class GenerateEvent : public VariantEvent<V, EventType::generate> {
 public:
  GenerateEvent(const Position<V>& current, Sink& sink)
      : VariantEvent<V, EventType::generate>(current.rules()),
        position(current),
        player(current.turn()),
        sink_(sink) {}

  /// Adds a drop on each of `squares` that is empty and within the piece's zone.
  void drop(Kind kind, const typename V::Squares& squares = V::Squares::all()) const {
    sink_.drop(kind, squares);
  }

  /// Adds a move of one of the player's pieces, which this hook's `Apply` handler applies. A move
  /// with a square that is off the board is ignored.
  void add(Square from, Square to) const {
    add_if_on_board(from, to, Move(from, to, MoveType::special));
  }
  /// As `add`, for a move whose `promotion()` is `kind`.
  void add_with_kind(Square from, Square to, Kind kind) const {
    add_if_on_board(
        from, to,
        Move(from, to, MoveType::special).promoting_to(std::min(kind, this->rules.kind_count)));
  }
  /// As `add`, for a move whose `get_third_square()` is `third`.
  void add_with_square(Square from, Square to, Square third) const {
    static_assert(V::capacity.square_count <= max_squares_for_third_square,
                  "add_with_square needs a board of at most 256 squares.");
    if (this->rules.board.contains(third))
      add_if_on_board(from, to, Move::with_third_square(from, to, third));
  }

  const Position<V>& position;
  Player player;

 private:
  void add_if_on_board(Square from, Square to, Move move) const {
    constexpr Message error = Handles<Hook, EventType::apply>
                                  ? Message()
                                  : make_message("Hook ", get_type_name<Hook>(),
                                                 " adds moves, and so needs an Apply handler.");
    static_assert(assert_no_error<error>());
    if (this->rules.board.contains(from) && this->rules.board.contains(to)) sink_.add(move);
  }

  Sink& sink_;
};

template <class V, class Hook, class Sink>
ANYCHESS_INLINE inline void generate_hook_moves(const Position<V>& position, const Hook& hook,
                                                Sink& sink) {
  const GenerateEvent<V, Sink, Hook> event(position, sink);
  hook.on(event);
}

/// Passes the moves of every hook to `sink`.
template <class V, class Sink>
ANYCHESS_INLINE inline void generate_hook_moves(const Position<V>& position, Sink& sink) {
  position.setup().hooks.template for_each_handler<EventType::generate>(
      position.rules(),
      [&](const auto& hook) ANYCHESS_INLINE { generate_hook_moves(position, hook, sink); });
}

/// Whether the `Generate` handler of `hook` adds `move`.
template <class V, class Hook>
bool is_generated_by([[maybe_unused]] const Position<V>& position,
                     [[maybe_unused]] const Hook& hook, Move move) {
  struct {
    Move expected;
    bool is_found;

    void drop(Kind /*kind*/, const typename V::Squares& /*squares*/) {}
    void add(Move added) { is_found = is_found || added == expected; }
  } sink{move, false};
  if constexpr (Handles<const Hook, EventType::generate>) generate_hook_moves(position, hook, sink);
  return sink.is_found;
}

/// Whether the kind that an added move carries, if any, is one of the variant's.
template <class R>
bool has_valid_kind(const R& rules, Move move) {
  return move.has_third_square() || move == Move(move.from(), move.to(), move.type()) ||
         move.promotion() < rules.kind_count;
}

/// Whether an added move starts from a piece of the player to move, and carries a valid kind.
template <class V>
bool is_valid_hook_move(const Position<V>& position, Move move) {
  return position.pieces_of(position.turn()).contains(move.from()) &&
         has_valid_kind(position.rules(), move);
}

struct MoveRecord {
  /// Without any gated piece or wall. The placement of a wall alone is a pass.
  Move move;
  Player mover;
  /// The moved piece, before any promotion.
  Piece piece;
  Piece captured;
  /// The piece that has entered by gating, if any.
  Piece gated{};
  bool has_wall = false;
};

/// `Apply` and `Captured`.
template <class V, EventType T>
class EditEvent : public VariantEvent<V, T>, public MoveRecord {
 public:
  EditEvent(const Position<V>& current, const MoveRecord& record, MoveApplier<V>& applier)
      : VariantEvent<V, T>(current.rules()),
        MoveRecord(record),
        position(current),
        applier_(applier) {}

  /// Replaces the contents of `square`.
  void put(Square square, Piece new_piece) const { applier_.replace(square, new_piece); }
  void remove(Square square) const { put(square, {}); }
  /// It requires `Rules::walls`.
  void put_wall(Square square) const { applier_.replace_with_wall(square); }

  const Position<V>& position;

 private:
  MoveApplier<V>& applier_;
};

template <class V>
struct MovedEvent : VariantEvent<V, EventType::moved>, MoveRecord {
  MovedEvent(const Position<V>& after, const MoveRecord& record)
      : VariantEvent<V, EventType::moved>(after.rules()), MoveRecord(record), position(after) {}

  const Position<V>& position;
};

/// It exposes no pieces but the enemy kings, since the result must hold after any move by the
/// player.
template <class V>
class ThreatEvent : public VariantEvent<V, EventType::threat> {
 public:
  using Squares = typename V::Squares;

  ThreatEvent(const RulesOf<V>& variant_rules, Player defender, const Squares& kings,
              Squares& immune_squares)
      : VariantEvent<V, EventType::threat>(variant_rules),
        player(defender),
        enemy_kings(kings),
        immune_squares_(immune_squares) {}

  /// On these squares the player's king can be neither checked nor captured.
  void protect(const Squares& squares) const { immune_squares_ |= squares; }

  Player player;
  Squares enemy_kings;

 private:
  Squares& immune_squares_;
};

template <class V>
class AttackEvent : public VariantEvent<V, EventType::attack> {
 public:
  using Squares = typename V::Squares;

  AttackEvent(const Position<V>& current, Player defender, Squares& checkers)
      : VariantEvent<V, EventType::attack>(current.rules()),
        position(current),
        player(defender),
        square(current.king_of(defender)),
        checkers_(checkers) {}

  /// The pieces that check the king, after the changes of earlier hooks.
  Squares get_attackers() const { return checkers_; }
  /// The enemy pieces on `squares` check the king.
  void add_attackers(const Squares& squares) const {
    checkers_ |= squares & position.board().enemies_of(player);
  }
  /// The pieces on `squares` neither check the king nor capture it.
  void veto_attackers(const Squares& squares) const { checkers_ -= squares; }

  const Position<V>& position;
  Player player;
  /// The square of the player's king.
  Square square;

 private:
  Squares& checkers_;
};

template <class V>
struct FilterEvent : VariantEvent<V, EventType::filter> {
  FilterEvent(const Position<V>& current, MoveList<V>& legal)
      : VariantEvent<V, EventType::filter>(current.rules()),
        position(current),
        player(current.turn()),
        moves(legal) {}

  const Position<V>& position;
  Player player;
  MoveList<V>& moves;
};

struct Adjudication {
  Outcome outcome;
  bool is_insufficient_material = false;
  /// Whether a hook passed an out-of-range player to `win`.
  bool has_invalid_winner = false;
  /// If not empty, a draw can be claimed.
  std::string_view claim_reason{};
};

/// The first outcome that a hook sets is final.
template <class V>
class JudgeEvent : public VariantEvent<V, EventType::judge> {
 public:
  JudgeEvent(const Position<V>& current, Adjudication& adjudication)
      : VariantEvent<V, EventType::judge>(current.rules()),
        position(current),
        mover(get_previous_player(current)),
        adjudication_(adjudication) {}

  /// `reason` must have static storage duration, as a string literal has.
  void win(Player winner, std::string_view reason = get_default_reason(Status::variant_win)) const {
    if (winner < this->rules.player_count)
      set_outcome({Status::variant_win, this->rules.teams[winner], reason});
    else adjudication_.has_invalid_winner = true;
  }
  /// Every other team that is not out wins.
  void lose(Player loser, std::string_view reason = get_default_reason(Status::variant_win)) const {
    if (loser >= this->rules.player_count) return void(adjudication_.has_invalid_winner = true);
    PlayerSet winners;
    for (const Player player :
         PlayerSet::make_all(this->rules.player_count) - this->rules.teams[loser])
      if (this->rules.player_count == 2 || !position.is_out(player)) winners.insert(player);
    set_outcome({winners.empty() ? Status::variant_draw : Status::variant_win, winners, reason});
  }

  void draw(std::string_view reason = get_default_reason(Status::variant_draw)) const {
    set_outcome({Status::variant_draw, {}, reason});
  }
  /// Replaces the reason of the outcome, if one has been set.
  void set_reason(std::string_view reason) const {
    if (adjudication_.outcome.over()) adjudication_.outcome.reason = reason;
  }
  /// Declares that no player can win. `Game` reports a draw, but the position keeps its legal
  /// moves.
  void insufficient_material() const { adjudication_.is_insufficient_material = true; }
  /// Lets the players claim a draw, as by the move-count rule.
  void allow_claim(std::string_view reason) const { adjudication_.claim_reason = reason; }

  /// The legal moves, ignoring any `Judge` outcome.
  MoveList<V> moves() const { return LegalMoveGenerator<V>::list_moves_ignoring_outcome(position); }

  const Position<V>& position;
  /// The previous player who is not eliminated, or within a turn of several moves the current one.
  Player mover;

 private:
  static Player get_previous_player(const Position<V>& current) {
    const auto& rules = current.rules();
    Player player = current.turn();
    if (current.setup().get_move_index() != 0) return player;
    do player = (player == 0 ? rules.player_count : player) - 1;
    while (rules.player_count > 2 && current.eliminated().contains(player));
    return player;
  }

  void set_outcome(Outcome result) const {
    if (!adjudication_.outcome.over()) adjudication_.outcome = result;
  }

  Adjudication& adjudication_;
};

/// A status of checkmate or stalemate is kept.
template <class V>
class EndedEvent : public VariantEvent<V, EventType::ended> {
 public:
  EndedEvent(const Position<V>& current, Outcome& result)
      : VariantEvent<V, EventType::ended>(current.rules()),
        position(current),
        outcome(result),
        outcome_(result) {}

  /// `reason` must have static storage duration.
  void win(Player winner, std::string_view reason) const {
    if (winner < this->rules.player_count)
      set_outcome(Status::variant_win, this->rules.teams[winner], reason);
  }
  void draw(std::string_view reason) const { set_outcome(Status::variant_draw, {}, reason); }
  void share_win(PlayerSet winners, std::string_view reason) const {
    if (!winners.empty() && (winners - PlayerSet::make_all(this->rules.player_count)).empty())
      set_outcome(Status::variant_win, winners, reason);
  }

  const Position<V>& position;
  /// It may be a draw that can be claimed.
  const Outcome& outcome;

 private:
  void set_outcome(Status status, PlayerSet winners, std::string_view reason) const {
    const bool keeps_status =
        outcome.status == Status::checkmate || outcome.status == Status::stalemate;
    outcome_ = {keeps_status ? outcome.status : status, winners, reason};
  }

  Outcome& outcome_;
};

/// `outcome`, as the `Ended` handlers leave it.
template <class V>
ANYCHESS_INLINE inline Outcome finalize_outcome(const Position<V>& position, Outcome outcome) {
  if (is_handled<V, EventType::ended>(position.rules()) && outcome.status != Status::ongoing)
    position.setup().hooks.dispatch_event(EndedEvent<V>(position, outcome));
  return outcome;
}

template <class V>
class MaterialEvent : public VariantEvent<V, EventType::material> {
 public:
  MaterialEvent(const Position<V>& current, PlayerSet& non_winners)
      : VariantEvent<V, EventType::material>(current.rules()),
        position(current),
        non_winners_(non_winners) {}

  /// Declares that no sequence of moves lets `player` win.
  void cannot_win(Player player) const {
    if (player < this->rules.player_count) non_winners_.insert(player);
  }
  /// Calls `cannot_win` for every player.
  void insufficient_material() const {
    non_winners_ = PlayerSet::make_all(this->rules.player_count);
  }

  const Position<V>& position;

 private:
  PlayerSet& non_winners_;
};

template <class V>
class ChaseEvent : public VariantEvent<V, EventType::chase> {
 public:
  using Squares = typename V::Squares;

  ChaseEvent(const Position<V>& before, Move played_move, const Position<V>& after,
             Squares& targets)
      : VariantEvent<V, EventType::chase>(before.rules()),
        previous(before),
        position(after),
        move(played_move),
        mover(before.turn()),
        targets_(targets) {}

  /// Declares that `move` chases the enemy pieces on `squares`.
  void chase(const Squares& squares) const { targets_ |= squares; }

  const Position<V>& previous;
  const Position<V>& position;
  Move move;
  Player mover;

 private:
  Squares& targets_;
};

template <class V>
class ValidateEvent : public VariantEvent<V, EventType::validate> {
 public:
  ValidateEvent(const Position<V>& candidate, Result<>& result, bool& allows_check)
      : VariantEvent<V, EventType::validate>(candidate.rules()),
        position(candidate),
        result_(result),
        allows_check_(allows_check) {}

  /// Accepts the position even if the player who has just moved is in check.
  void allow_check() const { allows_check_ = true; }

  /// Rejects the position with `Cause::state`.
  void refuse(std::string_view message) const { result_ = Error{Cause::state, no_square, message}; }

  const Position<V>& position;

 private:
  Result<>& result_;
  bool& allows_check_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
