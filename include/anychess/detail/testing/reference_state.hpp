// The reference's own position state and move application. After construction it reads nothing from
// the position under test.
#pragma once

#include <anychess/detail/testing/reference_board.hpp>
#include <anychess/notation/start.hpp>
#include <anychess/position/position.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Calls `visit(hook)` for each hook that handles `T`, without the dispatch of `Hooks`.
template <EventType T, class R, class... Hook, class Visit>
void visit_handlers([[maybe_unused]] const R& rules, [[maybe_unused]] Hooks<Hook...>& hooks,
                    [[maybe_unused]] Visit visit) {
  (
      [&] {
        if constexpr (Handles<Hook, T>)
          if (is_enabled<Hook>(rules)) visit(static_cast<Hook&>(hooks));
      }(),
      ...);
}

template <EventType T, class R, class... Hook, class Visit>
void visit_handlers(const R& rules, const Hooks<Hook...>& hooks, Visit visit) {
  Hooks<Hook...> copy = hooks;
  visit_handlers<T>(rules, copy, [&](const auto& hook) { visit(hook); });
}

template <class V>
class ReferenceState {
  template <class T>
  using ByPlayer = std::array<T, V::capacity.player_count>;

 public:
  explicit ReferenceState(const Position<V>& position)
      : board{&static_cast<const Rules&>(position.rules()),
              {},
              std::vector<bool>(position.rules().square_count)},
        turn(position.turn()),
        eliminated(position.eliminated()),
        halfmove_clock(position.halfmove_clock()),
        move_number(position.move_number()),
        has_shuffled_castling(position.has_shuffled_castling()),
        hooks(position.setup().hooks),
        points(position.setup().points),
        move_index(position.setup().get_move_index()),
        rules_(position.rules()),
        walking_(position.setup().walking) {
    if (board.rules->has_grey_pieces()) board.dead_players = eliminated;
    board.walking_players = position.get_walking_players();
    for_each_scheduled_step(position.setup(), V::Squares::all(),
                            [&](EnPassant step) { scheduled_steps.push_back(step); });
    board.pieces.assign(position.board().by_square().begin(), position.board().by_square().end());
    board.walls.resize(board.pieces.size());
    for (const Square square : position.get_walls()) board.walls[square] = true;
    if constexpr (V::capacity.has_first_moves)
      for (const Square square : get_first_move_start_squares())
        board.unmoved[square] = !position.setup().moved.contains(square);
    for (Player player = 0; player < rules_->player_count; ++player) {
      castling_kings[player] = get_castling_king(position.setup(), player);
      for (const Wing wing : wings)
        castling_rooks[player][wing] = position.castling_rook(player, wing);
      if constexpr (V::capacity.has_en_passant)
        double_steps[player] = position.setup().en_passant[player];
    }
  }

  const RulesOf<V>& rules() const { return *rules_; }

  /// The start squares of the pieces that have a first-move-only movement.
  std::vector<Square> get_first_move_start_squares() const {
    std::vector<Square> start_squares;
    const KindSet kinds = board.rules->get_kinds_with(&Movement::first_move);
    if (kinds == 0) return start_squares;
    const Position<V> start = start_position<V>(*rules_);
    for (const Square square : start.board().get_pieces())
      if (has_kind(kinds, start.piece_on(square).kind())) start_squares.push_back(square);
    return start_squares;
  }

  /// This state as a `Position`, for a hook. With `is_probe`, hooks add no checks to it.
  Position<V> to_position([[maybe_unused]] bool is_probe = false) const {
    Setup<V> setup{*rules_};
    for (const Square square : board.occupied())
      (void)setup.board.put(square, board.pieces[square]);
    for (Square square = 0; square < board.walls.size(); ++square)
      if (board.walls[square]) (void)setup.board.put_wall(square);
    for (Player player = 0; player < rules_->player_count; ++player) {
      if constexpr (V::capacity.has_castling)
        for (const Wing wing : wings) setup.castling[player][wing] = castling_rooks[player][wing];
      if constexpr (V::capacity.has_castling_kings)
        if (rules_->castles_without_royal) setup.castling_kings[player] = castling_kings[player];
      if constexpr (V::capacity.has_en_passant) setup.en_passant[player] = double_steps[player];
    }
    if constexpr (V::capacity.has_first_moves)
      for (const Square square : get_first_move_start_squares())
        if (!board.unmoved[square]) setup.moved.insert(square);
    if constexpr (V::capacity.has_shuffled_flag)
      setup.shuffled = has_shuffled_castling && !rules_->castling.shuffled;
    if constexpr (has_attack_hooks<V>) setup.probe.is_active = is_probe;
    setup.points = points;
    if constexpr (V::capacity.has_grey_pieces)
      setup.walking = {board.walking_players, walking_.timed_out & board.walking_players};
    if constexpr (V::capacity.has_turn_schedule) {
      setup.move_index = static_cast<std::uint16_t>(move_index);
      for (const EnPassant step : scheduled_steps) setup.double_stepped_pawns.insert(step.pawn);
    }
    setup.turn = turn;
    setup.halfmove_clock = halfmove_clock;
    setup.move_number = move_number;
    setup.eliminated = eliminated;
    setup.hooks = hooks;
    return MoveApplier<V>::from_setup_unchecked(setup);
  }

  /// Replaces the piece on `square`, and clears the rights that depended on it.
  void put(Square square, Piece piece) {
    board.put(square, piece);
    for (Player player = 0; player < rules_->player_count; ++player) {
      for (Square& rook_square : castling_rooks[player])
        if (square == rook_square || square == castling_kings[player]) rook_square = no_square;
      if (double_steps[player].pawn == square) double_steps[player] = {};
    }
    std::erase_if(scheduled_steps, [&](EnPassant step) { return step.pawn == square; });
  }

  /// The squares on which the last step of `player` can be captured, from the first that it passed.
  std::vector<Square> list_en_passant_targets(Player player) const {
    const EnPassant step = double_steps[player];
    if (!step) return {};
    std::vector<Square> targets{step.target};
    const Vector first = rules_->board.point(step.target);
    const Vector last = rules_->board.point(step.pawn);
    Vector middle;
    bool is_triple = false;
    for (unsigned axis = 0; axis < max_axes; ++axis) {
      middle[axis] = (first[axis] + last[axis]) / 2;
      is_triple = is_triple || std::abs(first[axis] - last[axis]) == 2;
    }
    if (is_triple && !rules_->board.wraps()) targets.push_back(rules_->board.square_at(middle));
    return targets;
  }

  /// If several movements reach `to`, en passant takes precedence over a double step, and that
  /// over a normal move. It is `nullopt` if `destination` gives no move.
  std::optional<MoveType> get_move_type(Square from, const Destination& destination) const {
    const Movement& movement = *destination.movement;
    if (movement.can_capture_en_passant() && board.has(Role::pawn, from) &&
        !get_en_passant_victims(destination.to).empty())
      return MoveType::en_passant;
    if (!(board.is_empty(destination.to) ? movement.moves : movement.captures)) return std::nullopt;
    return movement.allows_en_passant ? MoveType::double_step : MoveType::normal;
  }

  /// The move of the piece, for a move that also places a gated piece or a wall.
  Move find_base_move(Move move) const {
    const Square from = move.from();
    const Square to = move.to();
    if (from == to && !move.promotes()) return Move::pass(from);
    for (const Square rook_square : castling_rooks[turn])
      if (std::minmax(from, to) == std::minmax(castling_kings[turn], rook_square))
        return {castling_kings[turn], rook_square, MoveType::castling};
    MoveType type = MoveType::normal;
    for (const Destination& destination : board.get_destinations(from))
      if (destination.to == to)
        type = std::max(type, get_move_type(from, destination).value_or(type));
    return move.promotes() ? Move(from, to, type == MoveType::en_passant ? type : MoveType::normal)
                                 .promoting_to(move.promotion())
                           : Move(from, to, type);
  }

  /// The enemy pawns that have just passed `target`, in ascending order.
  std::vector<Square> get_en_passant_victims(Square target) const {
    std::vector<Square> victims;
    for (Player player = 0; player < rules_->player_count; ++player)
      if (std::ranges::contains(list_en_passant_targets(player), target) &&
          board.are_enemies(turn, player))
        victims.push_back(double_steps[player].pawn);
    for (const EnPassant step : scheduled_steps)
      if (step.target == target && board.has_enemy_of(turn, step.pawn))
        victims.push_back(step.pawn);
    std::ranges::sort(victims);
    return victims;
  }

  unsigned get_back_rank_axis() const { return is_sideways(rules_->players[turn].facing) ? 1 : 0; }

  /// The destinations of the king and the rook of a castling move.
  std::pair<Square, Square> get_castling_targets(Move move) const {
    const unsigned axis = get_back_rank_axis();
    const int direction = move.to() > move.from() ? 1 : -1;
    Vector point = rules_->board.point(
        has_shuffled_castling ? rules_->back_ranks[turn].king_start_square : move.from());
    if (const unsigned file = rules_->castling.king_files[direction > 0]; file != 0)
      point[axis] = static_cast<int>(file) - 1;
    else if (rules_->castling.shuffled)
      point[axis] = direction > 0 ? rules_->board.extents()[axis] - 2 : 2;
    else point[axis] += direction * static_cast<int>(rules_->castling.king_steps);
    const Square king_to = rules_->board.square_at(point);
    point[axis] -= direction;
    return {king_to, rules_->board.square_at(point)};
  }

  /// Applies the part of a move that precedes its `Captured` handlers.
  MoveRecord move_pieces(Move move) {
    if (move.is_compound()) move = find_base_move(move);
    const bool is_drop = move.type() == MoveType::drop;
    MoveRecord record{
        move, turn, is_drop ? Piece(turn, move.dropped()) : board.pieces[move.from()], {}};
    const bool captures_grey =
        !is_drop && move.type() != MoveType::castling && board.is_grey(move.to());
    const EnPassant double_step =
        move.type() == MoveType::double_step ? find_double_step(move) : EnPassant{};
    if (is_drop) apply_drop(move.to(), record.piece);
    else if (move.type() == MoveType::castling) apply_castling(move);
    else if (move.is_special()) record.captured = apply_special(record);
    else if (!move.is_pass()) record.captured = move_piece(move, record.piece);
    if (rules_->player_count == 2) double_steps = {};
    double_steps[turn] = double_step;
    if (board.walking_players.contains(turn))
      halfmove_clock = record.captured && !captures_grey ? 0 : halfmove_clock;
    else if (captures_grey)
      halfmove_clock =
          rules_->pieces[record.piece.kind()].role == Role::pawn ? 0 : halfmove_clock + 1;
    else halfmove_clock = resets_clock(record) ? 0 : halfmove_clock + 1;
    return record;
  }

  /// The squares from which pieces change level after `move`.
  std::vector<Square> list_transfers(Move move) const {
    if (rules_->transfer_axis == 0 || move.type() == MoveType::drop || move.is_special() ||
        move.is_pass())
      return {};
    if (move.is_compound()) move = find_base_move(move);
    if (move.type() != MoveType::castling) return {move.to()};
    const auto [king_to, rook_to] = get_castling_targets(move);
    return {king_to, rook_to};
  }

  /// Applies a move, without passing the turn or eliminating players.
  MoveRecord apply(Move move, bool transfers = true) {
    const std::vector<Square> arrivals = transfers ? list_transfers(move) : std::vector<Square>();
    MoveRecord record = move_pieces(move);
    if (record.captured)
      visit_handlers<EventType::captured>(*rules_, hooks, [&](auto& hook) {
        call_editing_handler<EventType::captured>(hook, record);
      });
    for (const Square square : arrivals) {
      board.put(board.find_next_level(square), board.pieces[square]);
      board.put(square, {});
    }
    if (move.type() == MoveType::gating) put(move.from(), record.gated = Piece(turn, move.gated()));
    record.has_wall = move.has_wall();
    if (record.has_wall && rules_->walls == Walls::movable)
      board.walls.assign(board.walls.size(), false);
    if (record.has_wall) board.walls[move.get_third_square()] = true;
    return record;
  }

  template <EventType T, class Hook>
  void call_editing_handler(Hook& hook, const MoveRecord& record) {
    Position<V> view = to_position();
    hook.on(ReferenceEditEvent<T>{{*rules_}, record, view, view, *this});
  }

  /// Records only the first message.
  void report_misuse(std::string_view message) {
    if (misuse.empty()) misuse = message;
  }

  ReferenceBoard board;
  Player turn;
  PlayerSet eliminated;
  ByPlayer<Square> castling_kings{};
  ByPlayer<std::array<Square, 2>> castling_rooks{};
  ByPlayer<EnPassant> double_steps{};
  std::uint32_t halfmove_clock;
  std::uint32_t move_number;
  bool has_shuffled_castling;
  typename V::Hooks hooks;
  decltype(Setup<V>::points) points;
  unsigned move_index;
  /// With a `TurnSchedule`, they replace `double_steps`.
  std::vector<EnPassant> scheduled_steps;
  /// The first invalid call by a hook, or "".
  std::string misuse;

 private:
  /// Edits the state, and keeps the hook's view of the position equal to it.
  template <EventType T>
  struct ReferenceEditEvent : VariantEvent<V, T>, MoveRecord {
    const Position<V>& position;
    Position<V>& view;
    ReferenceState& state;

    void put(Square square, Piece new_piece) const {
      if (!this->rules.board.contains(square)) return;
      if (new_piece && (new_piece.kind() >= this->rules.kind_count ||
                        new_piece.owner() >= this->rules.player_count))
        return state.report_misuse(
            "put() was given a piece whose kind or owner the variant does not have.");
      state.put(square, new_piece);
      view = state.to_position();
    }
    void remove(Square square) const { put(square, {}); }
    void put_wall(Square square) const {
      if (this->rules.walls == Walls::none)
        return state.report_misuse("put_wall() needs Rules::walls.");
      if (!this->rules.board.contains(square)) return;
      state.put(square, {});
      state.board.walls[square] = true;
      view = state.to_position();
    }
  };

  struct MoveCollector {
    std::vector<Move> moves;

    void drop(Kind /*kind*/, const typename V::Squares& /*squares*/) {}
    void add(Move move) { moves.push_back(move); }
  };

  bool resets_clock(const MoveRecord& record) const {
    const PieceType& type = rules_->pieces[record.piece.kind()];
    const auto& letters = rules_->end_rules.irreversible_pieces;
    if (record.captured || record.move.is_pass()) return bool{record.captured};
    if (!letters) return type.role == Role::pawn;
    const Move move = record.move;
    if (move.type() == MoveType::drop) return true;
    if (move.promotes() && !move.is_special()) {
      const PieceType& result = rules_->pieces[move.promotion()];
      if (result.get_fen_letter() != type.get_fen_letter() || !result.promotes()) return true;
    }
    ReferenceBoard alone{board.rules, std::vector<Piece>(board.pieces.size()),
                         std::vector<bool>(board.pieces.size(), true)};
    alone.pieces[move.to()] = record.piece;
    return letters->contains(type.letter) &&
           std::ranges::none_of(
               alone.get_destinations(move.to()), [&](const Destination& destination) {
                 return destination.movement->moves && destination.to == move.from();
               });
  }

  EnPassant find_double_step(Move move) const {
    Square passed = no_square;
    for (const Destination& destination : board.get_destinations(move.from()))
      if (destination.to == move.to() && destination.movement->allows_en_passant)
        passed = std::min(passed, destination.passed.front());
    return {passed, move.to()};
  }

  void apply_drop(Square square, Piece piece) {
    put(square, piece);
    if (rules_->castling.dropped_king_file == 0) return;
    const BackRank& back_rank = rules_->back_ranks[turn];
    const auto has_own = [&](Square own) {
      return board.pieces[own] && board.pieces[own].owner() == turn;
    };
    const Square king_square = back_rank.king_start_square;
    if (!has_own(king_square) || board.get_type(king_square).letter != rules_->castling.king_letter)
      return;
    for (const Wing wing : wings) {
      const Square corner = back_rank.rook_start_squares[wing];
      if ((square != corner && square != king_square) || !has_own(corner) ||
          !board.has(Role::castling, corner))
        continue;
      castling_kings[turn] = king_square;
      castling_rooks[turn][wing] = corner;
    }
  }

  void apply_castling(Move move) {
    for (Player player = 0; rules_->castling.is_exclusive && player < rules_->player_count;
         ++player)
      if (board.are_enemies(turn, player))
        castling_rooks[player][move.to() > move.from()] = no_square;
    const auto [king_to, rook_to] = get_castling_targets(move);
    const Piece castling_king = board.pieces[move.from()];
    const Piece castling_rook = board.pieces[move.to()];
    for (const Square square : {move.from(), move.to()}) put(square, {});
    put(king_to, castling_king);
    put(rook_to, castling_rook);
  }

  /// Returns the captured piece.
  Piece move_piece(Move move, Piece piece) {
    Piece captured = move.from() == move.to() ? Piece() : board.pieces[move.to()];
    for (const Square victim : move.type() == MoveType::en_passant
                                   ? get_en_passant_victims(move.to())
                                   : std::vector<Square>()) {
      if (!captured) captured = board.pieces[victim];
      put(victim, {});
    }
    put(move.from(), {});
    put(move.to(), move.promotes() ? Piece(turn, move.promotion()) : piece);
    return captured;
  }

  /// The first hook that generates the move applies it. Returns the captured piece.
  Piece apply_special(const MoveRecord& record) {
    const ReferenceBoard before = board;
    bool is_applied = false;
    visit_handlers<EventType::apply>(*rules_, hooks, [&](auto& hook) {
      if (is_applied) return;
      MoveCollector sink;
      if ((V::Hooks::template handler_count<EventType::apply>) > 1)
        generate_hook_moves(to_position(), hook, sink);
      else sink.add(record.move);
      is_applied = std::ranges::contains(sink.moves, record.move);
      if (is_applied) call_editing_handler<EventType::apply>(hook, record);
    });
    return find_captured_piece(before, record.move);
  }

  Piece find_captured_piece(const ReferenceBoard& before, Move move) const {
    const auto count_enemies = [&](const ReferenceBoard& counted) {
      return std::ranges::count_if(counted.pieces, [&](Piece piece) {
        return piece && board.are_enemies(turn, piece.owner());
      });
    };
    if (count_enemies(board) >= count_enemies(before)) return {};
    std::vector<Square> candidates = before.occupied();
    candidates.insert(candidates.begin(), move.to());
    for (const Square square : candidates)
      if (const Piece piece = before.pieces[square];
          before.has_enemy_of(turn, square) && board.pieces[square] != piece &&
          std::ranges::count(board.pieces, piece) < std::ranges::count(before.pieces, piece))
        return piece;
    return {};
  }

  RulesHandle<RulesOf<V>> rules_;
  decltype(Setup<V>::walking) walking_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
