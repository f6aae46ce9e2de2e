// The move generator of every variant. The compiler specialises it for static rules.
#pragma once

#include <anychess/detail/attacks/tables.hpp>
#include <anychess/detail/movegen/attack_query.hpp>
#include <anychess/detail/movegen/castling.hpp>
#include <anychess/detail/movegen/en_passant.hpp>
#include <anychess/detail/movegen/legality.hpp>
#include <anychess/detail/movegen/sinks.hpp>

#include <array>
#include <type_traits>

// With rules that are not `inline`, GCC warns about the lambdas below that capture other lambdas.
#if !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Which moves to generate.
struct GenerationMode {
  /// If false, moves are pseudo-legal. Castling is always tested fully.
  bool legal = true;
  bool quiets = true;
  bool captures = true;
};

/// Whether the player to move has fewer pieces of `kind` than its promotion limit, if it has one.
template <class V>
ANYCHESS_INLINE inline bool is_below_promotion_limit(const Setup<V>& state, Kind kind) {
  const auto& rules = state.rules();
  return !has_kind(rules.limited_kinds, kind) ||
         (state.board.pieces_of(state.turn) &
          state.board.pieces_of_kinds(rules.same_letter_kinds[kind]))
                 .size() < rules.pieces[kind].promotion_limit;
}

template <class V, class Visit>
ANYCHESS_INLINE inline void for_each_promotion_choice(const Setup<V>& state, Kind kind,
                                                      Visit visit) {
  for (const Kind choice : state.rules().promotions[state.turn][kind])
    if (is_below_promotion_limit(state, choice)) visit(choice);
}

/// Whether all moves of the king, apart from castling, are one group of leaps on a small board.
template <class R>
inline constexpr bool has_one_king_leap = [] {
  if constexpr (R::is_static)
    return R::has_simple_kings && R::square_count <= 128 &&
           std::ranges::count_if(R::groups, [](const MovementGroup& group) {
             return (group.kinds & R::royal_kinds) != 0;
           }) == 1;
  else return false;
}();

/// Generates the moves of the pieces on the board. `LegalMoveGenerator` adds the effects of hooks.
template <class V, GenerationMode Mode>
class Generator {
  using Squares = typename V::Squares;

 public:
  ANYCHESS_INLINE explicit Generator(const Position<V>& position,
                                     KernelSet kernels = min_kernel_set)
      : rules_(position.rules()),
        tables_(get_tables(rules_)),
        position_(position),
        state_(position.setup()),
        kernels_(kernels),
        us_(state_.turn),
        occupied_(state_.board.occupied()),
        our_pieces_(state_.board.pieces_of(us_) - get_grey_pieces(state_)),
        capture_targets_(compute_capture_targets()) {}

  template <class Sink>
  ANYCHESS_INLINE void generate_all(Sink& sink) const {
    const Square king_square = state_.board.king_of(us_);
    const CheckInfo<Squares> check_info = compute_check_info(king_square, occupied_);
    generate_masked(our_pieces_, check_info, king_square, Squares::all(), sink);
    generate_slow_path_castling(no_square, Squares::all(), sink);
  }

  /// Generates the pseudo-legal moves of `pieces` to `targets`. If the king is one of them, it
  /// moves to `king_targets` or castles.
  template <class Sink>
  ANYCHESS_INLINE void generate_subset(const Squares& pieces, const Squares& targets,
                                       const Squares& king_targets, Sink& sink) const {
    const bool has_king = (pieces & state_.board.kings()).any();
    generate_masked(pieces, {targets, {}}, has_king ? state_.board.king_of(us_) : no_square,
                    king_targets, sink);
    if (has_king) generate_slow_path_castling(no_square, Squares::all(), sink);
  }

  /// Generates the moves from `from` to `to`.
  template <class Sink>
  ANYCHESS_INLINE void generate_between(Square from, Square to, Sink& sink) const {
    if (!our_pieces_.contains(from)) return;
    if (from == state_.board.king_of(us_)) generate_king_moves(from, Squares::of(to), sink);
    else
      this->template generate_piece_moves<true>(from, compute_check_mask(from) & Squares::of(to),
                                                sink);
    generate_slow_path_castling(from, Squares::of(to), sink);
  }

  /// The empty squares on which a drop leaves the king safe.
  ANYCHESS_INLINE Squares get_drop_squares(bool is_peer) const {
    return compute_check_info(state_.board.king_of(us_), occupied_, is_peer).check_mask - occupied_;
  }

  /// The pieces whose moves no pin, promotion or en passant capture affects, apart from the king.
  ANYCHESS_INLINE Squares get_fast_path_pieces(const Squares& king_blockers) const {
    return our_pieces_ - king_blockers - get_slow_path_pieces() - state_.board.kings();
  }

  /// The move count that fast path `pieces` would have among other pieces.
  ANYCHESS_INLINE std::size_t count_fast_path(const Squares& pieces, const Squares& check_mask,
                                              const Squares& occupied,
                                              const Squares& enemies) const {
    Generator generator = *this;
    generator.occupied_ = occupied;
    generator.capture_targets_ = enemies;
    CountingSink<false> sink;
    generator.generate_setwise(pieces, check_mask, sink);
    generator.generate_by_group(pieces, check_mask, sink);
    return sink.count;
  }

  /// The castling table covers only a royal king on the start squares in the rules, and no attacks
  /// by hooks.
  ANYCHESS_INLINE bool has_slow_path_castling() const {
    return rules_.castles_without_royal || rules_.pseudo_royal_kinds != 0 ||
           rules_.transfer_axis != 0 || has_attack_hooks<V> ||
           state_.has_shuffled_castling() != rules_.castling.shuffled;
  }

 private:
  /// The largest bound on a set's size for which the kernels expect its squares to be far apart.
  static constexpr unsigned sparse_count = V::capacity.square_count - 1;

  /// The destinations of one piece, by move type.
  struct Targets {
    Squares normal;
    Squares double_steps;
    /// Includes the en passant squares that its capturing movements attack.
    Squares attacked;
  };

  template <class Sink>
  ANYCHESS_INLINE void generate_masked(const Squares& pieces, const CheckInfo<Squares>& check_info,
                                       Square king_square, const Squares& king_targets,
                                       Sink& sink) const {
    const Squares pinned = check_info.king_blockers & pieces;
    // Pins, promotions and en passant are rare, so the fast paths exclude those pieces.
    const Squares slow_path_pieces =
        (pinned | (get_slow_path_pieces() & pieces)) - state_.board.kings();
    generate_setwise(pieces - slow_path_pieces, check_info.check_mask, sink);
    if (sink.is_done()) return;
    generate_by_group(pieces - slow_path_pieces, check_info.check_mask, sink);
    if (sink.is_done()) return;
    if (slow_path_pieces.any())
      sink = generate_slow_path(position_, slow_path_pieces, pinned, check_info.check_mask, sink);
    if (king_square != no_square) generate_king_moves(king_square, king_targets, sink);
  }

  ANYCHESS_INLINE Squares compute_capture_targets() const {
    Squares enemies = state_.board.enemies_of(us_) | get_grey_pieces(state_);
    if (is_handled<V, EventType::threat>(rules_))
      for (Player player = 0; player < rules_.player_count; ++player)
        enemies -= state_.board.kings() & state_.board.pieces_of(player) &
                   get_check_immune_squares(state_, player);
    return enemies;
  }

  ANYCHESS_INLINE AttackQuery<V> make_attack_query() const {
    return AttackQuery<V>::from_defender(state_, us_, tables_);
  }

  /// The king captures that end the game, and so need not leave the mover's king safe.
  ANYCHESS_INLINE Squares get_winning_captures() const {
    if (does_king_capture_win<V>(rules_)) return state_.board.kings() & capture_targets_;
    else return {};
  }

  ANYCHESS_INLINE CheckInfo<Squares> compute_check_info(Square king_square, const Squares& occupied,
                                                        bool is_peer_moving = false) const {
    if (!Mode.legal || !can_be_checked(state_, us_, king_square)) return {};
    CheckInfo<Squares> check_info =
        make_attack_query().compute_check_info(king_square, occupied, is_peer_moving);
    check_info.check_mask |= get_winning_captures();
    return check_info;
  }

  /// The check mask of the piece on `from`, including the effect of a pin.
  ANYCHESS_INLINE Squares compute_check_mask(Square from) const {
    const bool is_peer = has_kind(rules_.peer_kinds, state_.board.piece_on(from).kind());
    return compute_check_info(state_.board.king_of(us_), occupied_ - Squares::of(from), is_peer)
        .check_mask;
  }

  /// The subset of `allowed` on which a move of the group may end.
  ANYCHESS_INLINE Squares get_target_mask(const MovementFlags& movement,
                                          const Squares& allowed) const {
    Squares result;
    if (Mode.quiets && movement.moves) result = allowed - occupied_;
    if (Mode.captures && movement.captures) result |= allowed & capture_targets_;
    return result;
  }

  ANYCHESS_INLINE static constexpr bool is_in_mode(const MovementFlags& movement) {
    return (Mode.quiets && movement.moves) || (Mode.captures && movement.captures);
  }

  /// The pieces, of any player, that neither fast path can handle in this position.
  ANYCHESS_INLINE Squares get_slow_path_pieces() const {
    Squares result = state_.board.pieces_of_kinds(rules_.slow_path_kinds);
    for_each_kind(rules_.setwise_kinds & rules_.promoting_kinds, [&](Kind kind) ANYCHESS_INLINE {
      result |= state_.board.pieces_of_kind(kind) & tables_.get_promotion_origins(kind, us_);
    });
    for_each_enemy_double_step(state_, [&](EnPassant step) ANYCHESS_INLINE {
      result |= get_pawn_attackers(state_, us_, step.target);
    });
    return result;
  }

  template <class Sink>
  ANYCHESS_INLINE void generate_setwise(const Squares& pieces, const Squares& allowed,
                                        Sink& sink) const {
    for_each_setwise_target(
        pieces, allowed, sink,
        [&](Move pattern, int offset, const Squares& targets, bool is_quiet) ANYCHESS_INLINE {
          if (is_quiet) sink.template add_setwise<max_squares>(pattern, offset, targets, kernels_);
          else sink.template add_setwise<sparse_count>(pattern, offset, targets, kernels_);
        });
  }

  template <class Sink, class Visit>
  ANYCHESS_INLINE void for_each_setwise_target(const Squares& pieces, const Squares& allowed,
                                               const Sink& sink, Visit visit) const {
    tables_.for_each_shift(us_, [&](const auto& shift) ANYCHESS_INLINE {
      if (!is_in_mode(shift.movement) || sink.is_done()) return;
      Squares movers = get_group_pieces(state_, shift, pieces) & shift.origins;
      shift.for_each_intermediate([&](auto offset)
                                      ANYCHESS_INLINE { movers -= occupied_.shifted(offset); });
      visit(Move(0, 0, shift.movement.allows_en_passant ? MoveType::double_step : MoveType::normal),
            shift.offset, movers.shifted(shift.offset) & get_target_mask(shift.movement, allowed),
            Mode.quiets && shift.movement.moves);
    });
  }

  /// Generates the moves of those unpinned `pieces` that are cheaper to handle as a set, and
  /// returns them.
  template <class Sink>
  ANYCHESS_INLINE Squares generate_setwise_promotions(const Squares& pieces, const Squares& allowed,
                                                      Sink& sink) const {
    Squares result;
    Squares candidates = pieces;
    for_each_enemy_double_step(state_, [&](EnPassant step) ANYCHESS_INLINE {
      candidates -= get_pawn_attackers(state_, us_, step.target);
    });
    const KindSet kinds = rules_.setwise_kinds & rules_.promoting_kinds &
                          ~(rules_.leaving_promotion_kinds | rules_.capture_promotion_kinds);
    for_each_kind(kinds, [&](Kind kind) ANYCHESS_INLINE {
      const Squares movers = candidates & state_.board.pieces_of_kind(kind);
      if (!movers.has_multiple()) return;
      result |= movers;
      const auto& zone = tables_.get_promotion_squares(kind, us_);
      for_each_setwise_target(
          movers, allowed, sink,
          [&](Move pattern, int offset, const Squares& targets, bool /*is_quiet*/) ANYCHESS_INLINE {
            if (targets.empty()) return;
            for_each_promotion_choice(state_, kind, [&](Kind choice) ANYCHESS_INLINE {
              sink.template add_setwise<max_squares>(Move(0, 0).promoting_to(choice), offset,
                                                     targets & zone.possible, kernels_);
            });
            sink.template add_setwise<max_squares>(pattern, offset, targets - zone.mandatory,
                                                   kernels_);
          });
    });
    return result;
  }

  template <class Sink>
  ANYCHESS_INLINE void generate_by_group(const Squares& pieces, const Squares& allowed,
                                         Sink& sink) const {
    if constexpr (std::is_same_v<Sink, CountingSink<false>> &&
                  Tables<RulesOf<V>>::MoveFill::is_usable) {
      const auto get_group = [&](auto index) ANYCHESS_INLINE {
        return tables_.template get_group<GroupUse::per_group_moves, index>();
      };
      sink.count += tables_.get_move_fill().count_moves(
          us_, occupied_,
          [&](auto index)
              ANYCHESS_INLINE { return get_group_pieces(state_, get_group(index), pieces); },
          [&](auto index)
              ANYCHESS_INLINE { return get_target_mask(get_group(index).movement, allowed); });
    } else {
      // A ray walk indexes the set, which would keep this whole object in memory.
      const Squares occupied = occupied_;
      tables_.template for_each_group<GroupUse::per_group_moves>(
          [&](const auto& group) ANYCHESS_INLINE {
            if (!is_in_mode(group.movement) || sink.is_done()) return;
            const auto& table = group.get_table(us_);
            const Squares targets = get_target_mask(group.movement, allowed);
            get_group_pieces(state_, group, pieces).for_each([&](Square from) ANYCHESS_INLINE {
              table.add_moves(from, occupied, targets, sink, kernels_);
            });
          });
    }
  }

  /// Takes the sink by value, so that the caller's sink stays in registers.
  template <class Sink>
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static Sink generate_slow_path(const Position<V>& position,
                                                                    Squares pieces, Squares pinned,
                                                                    Squares check_mask, Sink sink) {
    const Generator generator(position);
    // Without unrolled groups, one piece costs about as much as all the shifts.
    if constexpr (!RulesOf<V>::is_static)
      if (pieces.has_multiple())
        pieces -= generator.generate_setwise_promotions(pieces - pinned, check_mask, sink);
    pieces.for_each([&](Square from) ANYCHESS_INLINE {
      if (sink.is_done()) return;
      generator.generate_piece_moves(
          from, pinned.contains(from) ? generator.compute_check_mask(from) : check_mask, sink);
    });
    return sink;
  }

  template <GroupUse Use, bool IsSparse = false>
  ANYCHESS_INLINE Targets compute_targets(Square from, const Squares& allowed,
                                          const Squares& en_passant_squares = {}) const {
    Targets result;
    tables_.template for_each_group_of<Use>(
        state_.board.piece_on(from).kind(), [&](const auto& group) ANYCHESS_INLINE {
          if (group.movement.first_move &&
              !get_group_pieces(state_, group, our_pieces_).contains(from))
            return;
          const Squares target_mask = get_target_mask(group.movement, allowed);
          const auto& table = group.get_table(us_);
          Squares attacks = apply_blockers(state_, table, group.movement.avoids_peers, occupied_,
                                           [&](const Squares& blockers) ANYCHESS_INLINE {
                                             return table.template get_attacks_among<IsSparse>(
                                                 from, blockers, target_mask | en_passant_squares);
                                           });
          if (table.can_avoid_peers && group.movement.avoids_peers) attacks -= get_peers(state_);
          if (group.movement.allows_en_passant) result.double_steps |= attacks & target_mask;
          else result.normal |= attacks & target_mask;
          if (group.movement.captures_en_passant) result.attacked |= attacks;
        });
    return result;
  }

  /// The slow path, for any piece but the king. `IsSparse` means that `allowed` has very few
  /// squares.
  template <bool IsSparse = false, class Sink>
  ANYCHESS_INLINE void generate_piece_moves(Square from, const Squares& allowed, Sink& sink) const {
    const Kind kind = state_.board.piece_on(from).kind();
    Squares en_passant_squares;
    for_each_enemy_double_step(state_, [&](EnPassant step) ANYCHESS_INLINE {
      en_passant_squares |= Squares::of(step.target);
    });
    Targets result =
        compute_targets<GroupUse::piece_moves, IsSparse>(from, allowed, en_passant_squares);
    if (has_kind(rules_.pawn_kinds, kind)) {
      // A pawn that can capture en passant has no quiet move to the same square.
      en_passant_squares &= result.attacked - (occupied_ - capture_targets_);
      result.normal -= en_passant_squares | result.double_steps;
      result.double_steps -= en_passant_squares;
      if constexpr (Mode.captures)
        en_passant_squares.for_each([&](Square to) ANYCHESS_INLINE {
          add_en_passant(Move(from, to, MoveType::en_passant), kind, sink);
        });
    }
    if (has_kind(rules_.promoting_kinds, kind)) {
      const Squares targets = result.normal | result.double_steps;
      const auto [possible, mandatory] = select_promotions(
          from, kind,
          has_kind(rules_.capture_promotion_kinds, kind) ? targets & occupied_ : targets);
      if (possible.any())
        for_each_promotion_choice(state_, kind, [&](Kind choice) ANYCHESS_INLINE {
          sink.template add_all<V::capacity.square_count>(Move(from, 0).promoting_to(choice),
                                                          possible, kernels_);
        });
      result.normal -= mandatory;
      result.double_steps -= mandatory;
    }
    sink.template add_all<V::capacity.square_count>(Move(from, 0), result.normal, kernels_);
    if constexpr (V::capacity.has_en_passant)
      if (result.double_steps.any())
        sink.template add_all<V::capacity.square_count>(Move(from, 0, MoveType::double_step),
                                                        result.double_steps, kernels_);
  }

  /// The subsets of `targets` on which a move from `from` may promote, and must.
  ANYCHESS_INLINE PromotionSquares<Squares> select_promotions(Square from, Kind kind,
                                                              const Squares& targets) const {
    const auto select = [&](const Squares& zone) ANYCHESS_INLINE {
      return has_kind(rules_.leaving_promotion_kinds, kind) && zone.contains(from) ? targets
                                                                                   : targets & zone;
    };
    const auto& [possible, mandatory] = tables_.get_promotion_squares(kind, us_);
    return {select(possible), select(mandatory)};
  }

  /// Two pieces leave their squares, which pin masks do not cover.
  template <class Sink>
  ANYCHESS_INLINE void add_en_passant(Move move, Kind kind, Sink& sink) const {
    const auto add_if_legal = [&](Move candidate) ANYCHESS_INLINE {
      if (!Mode.legal || is_legal_by_copy_make(position_, candidate)) sink.add(candidate);
    };
    const auto [possible, mandatory] = select_promotions(move.from(), kind, Squares::of(move.to()));
    if (mandatory.any() || (possible.any() && !rules_.pieces[kind].declines_promotion_en_passant))
      for_each_promotion_choice(state_, kind, [&](Kind choice) ANYCHESS_INLINE {
        add_if_legal(move.promoting_to(choice));
      });
    if (mandatory.empty()) add_if_legal(move);
  }

  template <class Sink>
  ANYCHESS_INLINE void add_king_steps(Square from, const Squares& targets, Sink& sink) const {
    if constexpr (has_one_king_leap<RulesOf<V>> && !std::is_same_v<Sink, MatchingSink>)
      tables_.template for_each_group<GroupUse::king_moves>([&](const auto& group) ANYCHESS_INLINE {
        group.get_table(us_).add_moves(from, occupied_, targets, sink, kernels_);
      });
    else sink.template add_all<sparse_count>(Move(from, 0), targets, kernels_);
  }

  /// One attack query covers the king's steps and both castling moves.
  template <class Sink>
  ANYCHESS_INLINE void generate_king_moves(Square from, const Squares& allowed, Sink& sink) const {
    const Squares step_targets = compute_targets<GroupUse::king_moves>(from, allowed).normal;
    Squares unverified_king_squares =
        Mode.legal ? step_targets - get_winning_captures() : Squares();
    std::array<const CastlingPath<Squares>*, 2> paths{};
    if constexpr (Mode.quiets && V::capacity.has_castling) {
      static_for<2>([&](auto wing) ANYCHESS_INLINE {
        const Square rook_square = state_.castling[us_][wing];
        if (rook_square == no_square || !allowed.contains(rook_square)) return;
        const auto& path =
            tables_.get_castling_table().get_path(rules_, us_, Wing{wing()}, from, rook_square);
        if ((path.empty_mask & occupied_).any() || has_slow_path_castling()) return;
        paths[wing] = &path;
        unverified_king_squares |= path.king_path;
      });
    }
    unverified_king_squares -= get_check_immune_squares(state_, us_);
    const Squares attacked =
        unverified_king_squares.any()
            ? unverified_king_squares -
                  make_attack_query().get_unattacked_squares(
                      from, unverified_king_squares, occupied_ - Squares::of(from), kernels_)
            : Squares();
    add_king_steps(
        from, Mode.legal ? step_targets - (attacked - get_winning_captures()) : step_targets, sink);
    if constexpr (Mode.quiets && V::capacity.has_castling) {
      static_for<2>([&](auto wing) ANYCHESS_INLINE {
        const auto* const path = paths[wing];
        // A king that a hook protects may castle while a rider attacks through its square, and the
        // rook then blocks that rider.
        if (path != nullptr &&
            (path->needs_full_legality_test || is_handled<V, EventType::threat>(rules_)
                 ? is_castling_path_safe(state_, path->squares)
                 : (path->king_path & attacked).empty()))
          sink.add(Move(from, path->squares.rook_from, MoveType::castling));
      });
    }
  }

  /// Adds castling with `rooks` from `from`, or from any square if that is `no_square`.
  template <class Sink>
  ANYCHESS_INLINE void generate_slow_path_castling([[maybe_unused]] Square from,
                                                   [[maybe_unused]] const Squares& rooks,
                                                   [[maybe_unused]] Sink& sink) const {
    if constexpr (Mode.quiets && V::capacity.has_castling) {
      if (has_slow_path_castling()) [[unlikely]]
        sink = generate_castling_by_scan(position_, from, rooks, sink);
    }
  }

  /// Takes the sink by value, as `generate_slow_path` does.
  template <class Sink>
  ANYCHESS_NOINLINE static Sink generate_castling_by_scan(const Position<V>& position, Square from,
                                                          Squares rooks, Sink sink) {
    for (const Square rook_square : position.setup().castling[position.turn()]) {
      if (rook_square == no_square || !rooks.contains(rook_square)) continue;
      const Move move = find_castling_move(position, rook_square);
      if (move != Move{} && (from == no_square || from == move.from())) sink.add(move);
    }
    return sink;
  }

  const RulesOf<V>& rules_;
  const Tables<RulesOf<V>>& tables_;
  const Position<V>& position_;
  const Setup<V>& state_;
  KernelSet kernels_;
  Player us_;
  Squares occupied_;
  Squares our_pieces_;
  Squares capture_targets_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess

#if !defined(__clang__)
#pragma GCC diagnostic pop
#endif
