// Null-move counting: the number of replies to a move, derived from the replies to a pass.
#pragma once

#include <anychess/position/position.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Whether the replies depend only on the pieces' movements, and on the safety of one king.
template <class V>
ANYCHESS_INLINE constexpr bool allows_null_move_counting(const RulesOf<V>& rules) {
  return rules.player_count == 2 && !has_rule_hooks<V>(rules) && !has_amended_moves<V>(rules) &&
         !has_turn_sequence<V>(rules) && rules.no_moves != NoMoves::eliminated &&
         (rules.peer_kinds | rules.capture_promotion_kinds | rules.limited_kinds) == 0;
}

template <class V>
inline constexpr bool may_count_by_null_move = [] {
  if constexpr (RulesOf<V>::is_static) return allows_null_move_counting<V>(RulesOf<V>());
  else return true;
}();

/// Most moves leave the opponent's checks, pins and king moves as they are. The replies to such a
/// move differ from those to a pass only in the moves of the generator's fast paths, which need no
/// new position.
template <class V>
class NullMoveCounter {
  using Squares = typename V::Squares;
  using SquaresByKind = std::array<Squares, V::capacity.kind_count>;

 public:
  /// Sums the replies to most of `moves`, and leaves only the others in it. Requires
  /// `allows_null_move_counting`.
  static std::uint64_t count_replies(const Position<V>& position, MoveList<V>& moves) {
    if (moves.size() < min_move_count || position.king_of(position.turn() ^ 1) == no_square)
      return 0;
    return dispatch_kernels<V::capacity.square_count>(
        [&position, &moves](KernelSet kernels) ANYCHESS_INLINE {
          const Position<V> passed = position.after_null_move();
          SquaresByKind critical_by_kind;
          return NullMoveCounter(passed, kernels, critical_by_kind).count(moves);
        });
  }

 private:
  /// With fewer, the masks cost more than they save.
  static constexpr std::size_t min_move_count = 8;

  ANYCHESS_INLINE NullMoveCounter(const Position<V>& passed, KernelSet kernels,
                                  SquaresByKind& critical_by_kind)
      : rules_(passed.rules()),
        tables_(get_tables(rules_)),
        passed_(passed),
        state_(passed.setup()),
        generator_(passed, kernels),
        kernels_(kernels),
        them_(passed.turn()),
        us_(them_ ^ 1),
        occupied_(passed.occupied()),
        king_square_(passed.king_of(them_)),
        critical_by_kind_(critical_by_kind) {}

  ANYCHESS_INLINE std::uint64_t count(MoveList<V>& moves) {
    add_king_dependencies();
    add_en_passant_origins();
    // They are not in check, but the mask excludes the squares that would give a hopper its hurdle.
    const auto [check_mask, king_blockers] = AttackQuery<V>::from_defender(state_, them_, tables_)
                                                 .compute_check_info(king_square_, occupied_);
    const Squares fast_pieces = generator_.get_fast_path_pieces(king_blockers);
    add_slow_path_dependencies(passed_.pieces_of(them_) - fast_pieces - state_.board.kings());
    const Squares recount_squares = get_fast_path_dependencies(fast_pieces);

    MoveList<V> recounted_moves;
    ListSink recount_sink(reconstruct_list(recounted_moves));
    recount_sink.reserve_extra(moves.size());
    const std::size_t move_count = moves.size();
    moves.erase_if([&](Move move) ANYCHESS_INLINE {
      if (!move.is_simple()) [[unlikely]]
        return false;
      const Squares squares = Squares::of(move.from()) | Squares::of(move.to());
      const Kind kind = passed_.piece_on(move.from()).kind();
      const bool is_derivable = ((critical_ | critical_by_kind_[kind]) & squares).empty();
      recount_sink.add_if(is_derivable & (recount_squares & squares).any(), move);
      return is_derivable;
    });
    recount_sink.finish();

    const Squares our_pieces = passed_.pieces_of(us_);
    const std::size_t fast_count =
        generator_.count_fast_path(fast_pieces, check_mask, occupied_, our_pieces);
    std::uint64_t total = (move_count - moves.size()) * passed_.count_legal_moves() -
                          recounted_moves.size() * fast_count;
    for (const Move move : recounted_moves) {
      const Squares from = Squares::of(move.from());
      const Squares to = Squares::of(move.to());
      total += generator_.count_fast_path(fast_pieces - to, check_mask, (occupied_ - from) | to,
                                          (our_pieces - from) | to);
    }
    return total;
  }

  /// Adds the squares that matter to the checks and pins on their king, and to its moves.
  ANYCHESS_INLINE void add_king_dependencies() {
    Squares zone;
    tables_.template for_each_group<GroupUse::king_moves>([&](const auto& group) ANYCHESS_INLINE {
      const auto& table = group.get_table(them_);
      zone |= table.get_pseudo_attacks(king_square_);
      if constexpr (!table.is_leap) add_rays(table, king_square_);
    });
    critical_ |= zone;
    zone = (zone - passed_.pieces_of(them_)) | add_castling_dependencies();
    zone.erase(king_square_);

    const Squares blockers = occupied_ - Squares::of(king_square_);
    tables_.template for_each_group<GroupUse::attacks>([&](const auto& group) ANYCHESS_INLINE {
      const auto& table = group.get_table(us_);
      const Squares pieces = get_group_pieces(state_, group, passed_.pieces_of(us_));
      if (pieces.empty()) return;
      const bool is_plain_rider = group.is_reversible && !group.movement.is_hopper();
      const auto get_origins = [&](Square square, const Squares& occupied) ANYCHESS_INLINE {
        return is_plain_rider ? table.get_attacks(square, occupied, kernels_)
                              : table.get_origins(square);
      };
      // One move changes the number of blockers on a path by at most one.
      const auto add_paths = [&](Square square, unsigned max_blocker_count) ANYCHESS_INLINE {
        if constexpr (!table.is_leap)
          table.for_each_attack_path(square, pieces, [&](Square, const auto& path) ANYCHESS_INLINE {
            const Squares between = path.get_squares();
            if (group.movement.is_hopper() || (between & blockers).size() <= max_blocker_count)
              critical_ |= between;
          });
      };
      Squares origins = get_origins(king_square_, blockers - (get_origins(king_square_, blockers) &
                                                              passed_.pieces_of(them_)));
      add_paths(king_square_, 2);
      zone.for_each([&](Square square) ANYCHESS_INLINE {
        origins |= get_origins(square, blockers);
        add_paths(square, 1);
      });
      for_each_kind(group.kinds,
                    [&](Kind kind) ANYCHESS_INLINE { critical_by_kind_[kind] |= origins; });
    });
  }

  /// Returns the squares that must be unattacked for them to castle.
  ANYCHESS_INLINE Squares add_castling_dependencies() {
    Squares king_paths;
    for (const Wing wing : wings) {
      const Square rook_square = passed_.castling_rook(them_, wing);
      if (rook_square == no_square) continue;
      if (generator_.has_slow_path_castling()) return critical_ = Squares::all(), Squares();
      const auto& path =
          tables_.get_castling_table().get_path(rules_, them_, wing, king_square_, rook_square);
      critical_ |= path.empty_mask | Squares::of(rook_square);
      if ((path.empty_mask & passed_.pieces_of(them_)).any()) continue;
      if (path.needs_full_legality_test) critical_ = Squares::all();
      king_paths |= path.king_path;
    }
    return king_paths;
  }

  /// Adds the squares from which a double step may allow a capture en passant.
  ANYCHESS_INLINE void add_en_passant_origins() {
    if constexpr (V::capacity.has_en_passant) {
      const Squares their_pawns =
          passed_.pieces_of(them_) & state_.board.pieces_of_kinds(rules_.pawn_kinds);
      Squares attacked = (their_pawns - state_.board.pieces_of_kinds(rules_.setwise_kinds)).any()
                             ? Squares::all()
                             : Squares();
      tables_.for_each_shift(them_, [&](const auto& shift) ANYCHESS_INLINE {
        if (shift.movement.captures_en_passant)
          attacked |=
              (get_group_pieces(state_, shift, their_pawns) & shift.origins).shifted(shift.offset);
      });
      Squares origins;
      tables_.for_each_shift(us_, [&](const auto& shift) ANYCHESS_INLINE {
        if (shift.movement.allows_en_passant)
          shift.for_each_intermediate([&](auto offset) ANYCHESS_INLINE {
            origins |= attacked.shifted(offset) & shift.origins;
          });
      });
      tables_.template for_each_group<GroupUse::double_steps>(
          [&](const auto& group) ANYCHESS_INLINE {
            for_each_kind(group.kinds, [&](Kind kind) ANYCHESS_INLINE {
              critical_by_kind_[kind] |=
                  has_kind(rules_.setwise_kinds, kind) ? origins : Squares::all();
            });
          });
    }
  }

  ANYCHESS_INLINE void add_slow_path_dependencies(const Squares& pieces) {
    critical_ |= pieces;
    pieces.for_each([&](Square from) ANYCHESS_INLINE {
      tables_.template for_each_group_of<GroupUse::piece_moves>(
          passed_.piece_on(from).kind(),
          [&](const auto& group) ANYCHESS_INLINE { add_rays(group.get_table(them_), from); });
    });
  }

  ANYCHESS_INLINE void add_rays(const auto& table, Square from) {
    for (const RaySquare& ray_square : table.get_rays().get_rays_from(from))
      critical_.insert(ray_square.square);
  }

  /// The squares whose contents can change the move count of `pieces`.
  ANYCHESS_INLINE Squares get_fast_path_dependencies(const Squares& pieces) const {
    Squares squares = pieces;
    tables_.for_each_shift(them_, [&](const auto& shift) ANYCHESS_INLINE {
      const Squares movers = get_group_pieces(state_, shift, pieces) & shift.origins;
      squares |= movers.shifted(shift.offset);
      shift.for_each_intermediate([&]<class Offset>(Offset offset) ANYCHESS_INLINE {
        if constexpr (std::is_integral_v<Offset>) squares |= movers.shifted(-offset);
        else squares |= movers.shifted(std::integral_constant<int, -Offset::value>());
      });
    });
    tables_.template for_each_group<GroupUse::per_group_moves>(
        [&](const auto& group) ANYCHESS_INLINE {
          const auto& table = group.get_table(them_);
          if (table.is_leap && group.movement.moves && group.movement.captures) return;
          get_group_pieces(state_, group, pieces).for_each([&](Square from) ANYCHESS_INLINE {
            squares |= table.is_leap || (group.is_reversible && !group.movement.is_hopper())
                           ? table.get_attacks(from, occupied_, kernels_)
                           : Squares::all();
          });
        });
    return squares;
  }

  const RulesOf<V>& rules_;
  const Tables<RulesOf<V>>& tables_;
  const Position<V>& passed_;
  const Setup<V>& state_;
  const Generator<V, GenerationMode{}> generator_;
  KernelSet kernels_;
  Player them_;
  Player us_;
  Squares occupied_;
  Square king_square_;

  /// A move from or to one of these squares must be played, whatever its piece or for one kind.
  Squares critical_;
  /// Indexing an array member would keep this whole object in memory.
  SquaresByKind& critical_by_kind_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
