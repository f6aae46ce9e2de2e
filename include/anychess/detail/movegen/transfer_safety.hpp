// The legal moves of a variant whose pieces transfer to another level.
#pragma once

#include <anychess/detail/movegen/generator.hpp>
#include <anychess/detail/movegen/legality.hpp>
#include <anychess/position/move_list.hpp>

#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// No movement changes the level, so a piece affects a king on another level only by arriving.
/// Validation excludes en passant, walls and pseudo-royal pieces.
template <class V>
class TransferSafety {
  using Squares = typename V::Squares;

 public:
  ANYCHESS_NOINLINE static void remove_blocked_moves(const Position<V>& position,
                                                     MoveList<V>& moves) {
    moves.erase_if([&](Move move) { return !is_transfer_unblocked(position.setup(), move); });
  }

  /// Tests the pseudo-legal moves from `first_index` on, one at a time.
  ANYCHESS_NOINLINE static void remove_illegal_moves(const Position<V>& position,
                                                     MoveList<V>& moves,
                                                     std::size_t first_index = 0) {
    const bool is_plain = has_plain_checks(position);
    std::size_t index = 0;
    moves.erase_if([&](Move move) {
      if (index++ < first_index || move.is_pass()) return false;
      return is_plain && move.is_simple() ? !is_simple_move_legal(position, move)
                                          : !is_legal_by_copy_make(position, move);
    });
  }

  /// Whether `append_legal_moves` supports the position.
  ANYCHESS_INLINE static bool can_use_masks(const Position<V>& position) {
    const auto& rules = position.rules();
    return has_plain_checks(position) && !rules.has_hoppers &&
           !is_handled<V, EventType::generate>(rules) && !is_handled<V, EventType::amend>(rules);
  }

  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static void append_legal_moves(const Position<V>& position,
                                                                    MoveList<V>& moves) {
    const Setup<V>& state = position.setup();
    const Square king_square = position.king_of(state.turn);
    const Squares our_pieces = position.pieces_of(state.turn);
    // A captured piece and its capturer both leave the level, so no enemy counts as a blocker.
    const CheckInfo<Squares> check_info = AttackQuery<V>::from_defender(state, state.turn)
                                              .compute_check_info(king_square, our_pieces);
    const Squares unverified_pieces = check_info.check_mask == Squares::all()
                                          ? check_info.king_blockers
                                          : our_pieces - Squares::of(king_square);
    const Squares targets = Squares::all() - get_sources(position.rules(), position.occupied());
    append_subset(position, our_pieces - unverified_pieces, targets,
                  find_safe_king_targets(state, king_square, targets - our_pieces), moves);
    if (unverified_pieces.empty()) return;
    const std::size_t verified_count = moves.size();
    append_subset(position, unverified_pieces, targets, {}, moves);
    remove_illegal_moves(position, moves, verified_count);
  }

 private:
  struct LevelTable {
    ANYCHESS_COLD explicit LevelTable(const RulesOf<V>& rules) {
      for (Square square = 0; square < rules.square_count; ++square)
        (rules.board.point(square)[rules.transfer_axis] == 0 ? first_level : other_levels)
            .insert(square);
    }

    Squares first_level;
    Squares other_levels;
  };

  /// Whether only the pieces' own attacks on one king decide legality.
  ANYCHESS_INLINE static bool has_plain_checks(const Position<V>& position) {
    const auto& rules = position.rules();
    return position.king_of(position.turn()) != no_square && !has_attack_hooks<V> &&
           rules.peer_kinds == 0 && !can_eliminate<V>(rules) &&
           !is_handled<V, EventType::threat>(rules) && !is_handled<V, EventType::captured>(rules);
  }

  /// The squares from which a piece transfers to one of `squares`.
  ANYCHESS_INLINE static Squares get_sources(const RulesOf<V>& rules, const Squares& squares) {
    const auto& levels = get_table<LevelTable>(rules);
    const auto shift = [&](const Squares& subset, auto get_offset) ANYCHESS_INLINE {
      if constexpr (RulesOf<V>::is_static)
        return subset.shifted(std::integral_constant<int, get_offset(RulesOf<V>())>());
      else return subset.shifted(get_offset(rules));
    };
    return shift(squares & levels.first_level,
                 [](const auto& r) { return static_cast<int>(get_transfer_square(r, 0, -1)); }) |
           shift(squares & levels.other_levels,
                 [](const auto& r) { return -static_cast<int>(get_transfer_square(r, 0)); });
  }

  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static void append_subset(const Position<V>& position,
                                                               Squares pieces, Squares targets,
                                                               Squares king_targets,
                                                               MoveList<V>& moves) {
    ListSink list_sink(moves, position.rules());
    Generator<V, GenerationMode{.legal = false}>(position).generate_subset(pieces, targets,
                                                                           king_targets, list_sink);
    list_sink.finish();
  }

  /// The king's destinations among `targets` that are unattacked before and after the transfer.
  ANYCHESS_INLINE static Squares find_safe_king_targets(const Setup<V>& state, Square king_square,
                                                        const Squares& targets) {
    const auto& rules = state.rules();
    const auto attack_query = AttackQuery<V>::from_defender(state, state.turn);
    const Squares occupied = state.board.occupied() - Squares::of(king_square);
    Squares steps;
    get_tables(rules).template for_each_group<GroupUse::king_moves>(
        [&](const auto& group) ANYCHESS_INLINE {
          steps |= group.get_table(state.turn).get_pseudo_attacks(king_square) & targets;
        });
    if (steps.empty()) return steps;
    Squares arrivals;
    attack_query.get_unattacked_squares(king_square, steps, occupied)
        .for_each([&](Square square)
                      ANYCHESS_INLINE { arrivals.insert(get_transfer_square(rules, square)); });
    return get_sources(rules, attack_query.get_unattacked_squares(
                                  get_transfer_square(rules, king_square), arrivals, occupied));
  }

  /// Requires `has_plain_checks`.
  static bool is_simple_move_legal(const Position<V>& position, Move move) {
    const auto& rules = position.rules();
    const Square arrival = get_transfer_square(rules, move.to());
    if (position.piece_on(arrival)) return false;
    const Square king_square = position.king_of(position.turn());
    const bool is_king = move.from() == king_square;
    const Squares victims = Squares::of(move.to());
    const Squares others = position.occupied() - Squares::of(move.from()) - victims;
    const auto is_safe = [&](Square square) {
      return (find_enemy_attackers(position.setup(), position.turn(),
                                   is_king ? square : king_square, others | Squares::of(square)) -
              victims)
          .empty();
    };
    return is_safe(arrival) &&
           (!are_on_same_level(rules, king_square, move.from()) || is_safe(move.to()));
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
