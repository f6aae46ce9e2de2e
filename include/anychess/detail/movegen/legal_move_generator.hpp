// Combines the generator's moves with the moves, filters and outcomes of hooks.
#pragma once

#include <anychess/detail/movegen/amend_event.hpp>
#include <anychess/detail/movegen/generator.hpp>
#include <anychess/detail/movegen/hook_events.hpp>
#include <anychess/detail/movegen/legality.hpp>
#include <anychess/detail/movegen/transfer_safety.hpp>
#include <anychess/position/move_list.hpp>
#include <anychess/rules/outcome.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct MoveMatch {
  /// The null move if there is no match.
  Move move{};
  bool is_ambiguous = false;
};

template <class V>
class LegalMoveGenerator {
  using Squares = typename V::Squares;

 public:
  /// The outcome by elimination or by a `Judge` handler. A decided position has no legal moves.
  ANYCHESS_INLINE static Outcome get_variant_outcome(const Position<V>& position) {
    return adjudicate(position).outcome;
  }

  ANYCHESS_INLINE static Adjudication adjudicate(const Position<V>& position) {
    const auto& rules = position.rules();
    Adjudication adjudication;
    if (can_eliminate<V>(rules))
      if (!(position.eliminated() | position.get_walking_players()).empty())
        adjudication.outcome = get_elimination_outcome(position);
    if (is_handled<V, EventType::judge>(rules))
      position.setup().hooks.dispatch_event(JudgeEvent<V>(position, adjudication));
    return adjudication;
  }

  template <GenerationMode Mode>
  ANYCHESS_INLINE static void list_moves(const Position<V>& position, MoveList<V>& moves) {
    const auto list = [&position, &moves](KernelSet kernels) ANYCHESS_INLINE {
      if (!get_variant_outcome(position).over()) append_moves<Mode>(position, moves, kernels);
    };
    if constexpr (Mode.legal) dispatch_kernels<V::capacity.square_count>(list);
    else call_with_min_kernels(list);
  }

  ANYCHESS_NOINLINE static MoveList<V> list_moves_ignoring_outcome(const Position<V>& position) {
    MoveList<V> moves;
    append_moves<GenerationMode{}>(position, moves, min_kernel_set);
    return moves;
  }

  template <bool StopsAtFirst>
  ANYCHESS_INLINE static std::size_t count_moves(const Position<V>& position, KernelSet kernels) {
    if (is_handled<V, EventType::filter>(position.rules())) return count_filtered_moves(position);
    if constexpr (may_have_amended_moves<V>) {
      if (has_amended_moves<V>(position.rules())) {
        if constexpr (StopsAtFirst)
          if (can_find_amended_move_early(position)) return 1;
        return count_filtered_moves(position);
      }
    }
    CountingSink<StopsAtFirst> counter;
    if (!get_variant_outcome(position).over())
      generate<GenerationMode{}>(position, counter, kernels);
    return counter.count;
  }

  /// The legal move that `sink` matches, or the null move.
  ANYCHESS_INLINE static Move find_match(const Position<V>& position, MatchingSink sink) {
    if (is_handled<V, EventType::filter>(position.rules()))
      return find_match_in(position, nullptr, sink);
    if constexpr (may_have_amended_moves<V>)
      if (has_amended_moves<V>(position.rules())) return find_amended_match(position, sink);
    return find_generated_match(position, sink);
  }

  /// Before any `Amend` handler.
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static void append_pseudo_legal_moves(
      const Position<V>& position, MoveList<V>& moves) {
    ListSink list_sink(moves, position.rules());
    generate<GenerationMode{.legal = false}>(position, list_sink, min_kernel_set);
    list_sink.finish();
  }

  /// Implements `Position::find_move` without formatting an error.
  static MoveMatch find_by_squares(const Position<V>& position, Square from, Square to,
                                   Kind promotion = no_kind, Square third = no_square) {
    const auto& rules = position.rules();
    if (from >= rules.square_count || to >= rules.square_count ||
        (promotion >= rules.kind_count && promotion != no_kind))
      return {};
    if constexpr (has_handler<V, EventType::apply>)
      return find_in_move_list(position, from, to, promotion, third);
    Move pattern = promotion == no_kind ? Move(from, to) : Move(from, to).promoting_to(promotion);
    if (third != no_square) {
      if (!has_wall_moves<V>(rules) || third >= rules.square_count) return {};
      pattern = pattern.with_wall(third);
    } else if (is_handled<V, EventType::amend>(rules) && pattern == Move(from, from)) {
      pattern = Move::pass(from);
    }
    return {find_match(position, {pattern, ~type_mask})};
  }

 private:
  static constexpr std::uint32_t type_mask = Move(0, 0, MoveType::gating).bits();

  /// Whether the generator leaves the king's safety to `RoyalSafety` or `TransferSafety`.
  ANYCHESS_INLINE static constexpr bool defers_king_safety(const RulesOf<V>& rules) {
    return (has_wall_moves<V>(rules) && rules.royal_kinds != 0) || rules.transfer_axis != 0;
  }
  static constexpr bool may_defer_king_safety =
      (V::capacity.has_walls && may_have_amended_moves<V>) || may_have_transfers<V>;

  /// As `find_match`, before any `Amend` or `Filter` handler.
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static Move find_generated_match(const Position<V>& position,
                                                                      MatchingSink sink) {
    const auto& rules = position.rules();
    const Move expected = sink.expected;
    if (expected.to() >= rules.square_count || get_variant_outcome(position).over()) return {};
    if (expected.from() < rules.square_count &&
        (uses_copy_make(rules) || defers_king_safety(rules))) {
      if constexpr (may_use_copy_make || may_defer_king_safety)
        Generator<V, GenerationMode{.legal = false}>(position).generate_between(
            expected.from(), expected.to(), sink);
      if (sink.is_done() && !defers_king_safety(rules) &&
          !is_legal_by_copy_make(position, sink.match))
        sink.match = {};
    } else if (expected.from() < rules.square_count) {
      Generator<V, GenerationMode{}>(position).generate_between(expected.from(), expected.to(),
                                                                sink);
    }
    add_hook_moves<GenerationMode{}>(position, sink, min_kernel_set);
    return sink.match;
  }

  /// Amends only the generated moves that `sink.expected` can be, or be based on.
  ANYCHESS_NOINLINE static Move find_amended_match(const Position<V>& position, MatchingSink sink) {
    const Move expected = sink.expected;
    if (expected.is_pass()) return find_match_in(position, nullptr, sink);
    if (get_variant_outcome(position).over()) return {};
    MoveList<V> moves;
    ListSink list_sink(reconstruct_list(moves));
    const auto add_match = [&](Move pattern, std::uint32_t mask) {
      if (const Move move = find_generated_match(position, {pattern, mask}); move != Move{})
        list_sink.add(move);
    };
    const Move plain(expected.from(), expected.to());
    const Kind kind = expected.get_suffix_kind();
    if (expected.type() == MoveType::drop || expected.is_special()) {
      add_match(expected, sink.mask);
    } else {
      add_match(plain, ~type_mask);
      if (kind != no_kind) add_match(plain.promoting_to(kind), ~type_mask);
      if (kind != no_kind && expected.to() == get_castling_king(position.setup(), position.turn()))
        add_match(Move(expected.to(), expected.from(), MoveType::castling), ~0U);
    }
    list_sink.finish();
    amend_moves(position, moves, {}, false);
    return find_match_in(position, &moves, sink);
  }

  /// Looks for a legal move among those that handlers add, and then among those that are based on
  /// one generated move. If it finds none, the position may still have one.
  ANYCHESS_NOINLINE static bool can_find_amended_move_early(const Position<V>& position) {
    if (get_variant_outcome(position).over()) return false;
    MoveList<V> moves;
    amend_moves(position, reconstruct_list(moves), {}, false);
    if (!moves.empty()) return true;
    append_pseudo_legal_moves(position, moves);
    if (moves.empty()) return false;
    const Move first = find_generated_match(position, {moves[0], ~0U});
    moves.erase_if([&](Move move) { return move != first; });
    amend_moves(position, moves, {}, false);
    return !moves.empty();
  }

  /// Searches `moves`, or all legal moves if that is null.
  ANYCHESS_NOINLINE static Move find_match_in(const Position<V>& position, const MoveList<V>* moves,
                                              MatchingSink sink) {
    if (moves == nullptr) {
      const MoveList<V> legal_moves = position.legal_moves();
      return find_match_in(position, &legal_moves, sink);
    }
    for (const Move move : *moves)
      if (move.has_third_square() == sink.expected.has_third_square()) sink.add(move);
    return sink.match;
  }

  /// `is_complete` tells whether `moves` has all of the generator's moves.
  ANYCHESS_NOINLINE static void amend_moves(const Position<V>& position, MoveList<V>& moves,
                                            GenerationMode mode, bool is_complete) {
    const auto& rules = position.rules();
    Move last_resort{};
    if constexpr (has_handler<V, EventType::amend>)
      if (!position.get_walking_players().contains(position.turn()))
        position.setup().hooks.dispatch_event(AmendEvent<V>(position, moves, mode, last_resort));
    if constexpr (may_have_transfers<V>) {
      if (rules.transfer_axis != 0 && mode.legal)
        TransferSafety<V>::remove_illegal_moves(position, moves);
      else if (rules.transfer_axis != 0) TransferSafety<V>::remove_blocked_moves(position, moves);
    }
    if (mode.legal && rules.transfer_axis == 0 &&
        (rules.pseudo_royal_kinds != 0 || defers_king_safety(rules)))
      RoyalSafety<V>(position, defers_king_safety(rules)).remove_unsafe_moves(moves);
    if (last_resort != Move{} && (!mode.legal || (is_complete && moves.empty())))
      append_move(moves, last_resort);
  }

  ANYCHESS_NOINLINE static MoveMatch find_in_move_list(const Position<V>& position, Square from,
                                                       Square to, Kind kind, Square third) {
    MoveMatch result;
    for (const Move move : position.legal_moves()) {
      if (move.type() == MoveType::drop || move.from() != from || move.to() != to ||
          move.get_suffix_kind() != kind || move.get_third_square() != third)
        continue;
      result = {move, result.move != Move{}};
    }
    return result;
  }

  /// Whether moves are tested by copy-make: all of them if hooks change checks, and otherwise the
  /// captures, after which a hook can open or close any line.
  static constexpr bool uses_copy_make(const RulesOf<V>& rules) {
    return is_handled<V, EventType::captured>(rules) || has_attack_hooks<V>;
  }
  static constexpr bool may_use_copy_make =
      has_handler<V, EventType::captured> || has_attack_hooks<V>;

  /// Not inlined, so that only a variant with a filter has the list in its stack frame.
  ANYCHESS_NOINLINE static std::size_t count_filtered_moves(const Position<V>& position) {
    return position.legal_moves().size();
  }

  /// Forwards the legal moves of a `Generate` handler to `sink`.
  template <GenerationMode Mode, class Sink>
  struct HookMoveSink {
    const Position<V>& position;
    Sink& sink;
    KernelSet kernels;
    /// The squares on which a drop leaves the king safe, for the last kind that was dropped.
    std::optional<Squares> drop_squares;
    bool is_for_peer = false;

    ANYCHESS_INLINE void drop(Kind kind, const Squares& squares) {
      if (!Mode.quiets || kind >= position.rules().kind_count ||
          has_kind(position.rules().royal_kinds, kind))
        return;
      const Squares zone = get_tables(position.rules()).get_valid_squares(kind, position.turn());
      const bool is_peer = has_kind(position.rules().peer_kinds, kind);
      if (std::exchange(is_for_peer, is_peer) != is_peer || !drop_squares)
        drop_squares =
            Generator<V, GenerationMode{.legal = Mode.legal && !has_attack_hooks<V>}>(position)
                .get_drop_squares(is_peer);
      Squares targets = squares & zone & *drop_squares;
      if constexpr (Mode.legal && has_attack_hooks<V>)
        for (const Square square : Squares(targets))
          if (!is_legal_by_copy_make(position, Move::drop(kind, square))) targets.erase(square);
      sink.reserve_extra(position.rules().square_count);
      sink.template add_all<V::capacity.square_count>(Move::drop(kind, 0), targets, kernels);
    }

    void add(Move move) {
      if (sink.is_done() || !is_valid_hook_move(position, move)) return;
      if constexpr (std::is_same_v<Sink, MatchingSink>)
        if (move != sink.expected) return;
      sink.reserve_extra(1);
      if ((Mode.quiets || position.is_capture(move)) &&
          (!Mode.legal || is_legal_by_copy_make(position, move)))
        sink.add(move);
    }
  };

  template <GenerationMode Mode, class Sink>
  ANYCHESS_INLINE static void generate(const Position<V>& position, Sink& sink, KernelSet kernels) {
    if (!Mode.legal || !uses_copy_make(position.rules()))
      Generator<V, Mode>(position, kernels).generate_all(sink);
    else if constexpr (Mode.legal && may_use_copy_make)
      sink = generate_by_copy_make<Mode>(position, sink);
    add_hook_moves<Mode>(position, sink, kernels);
  }

  /// Takes the sink by value, so that the caller's sink stays in registers.
  template <GenerationMode Mode, class Sink>
  ANYCHESS_NOINLINE ANYCHESS_FLATTEN static Sink generate_by_copy_make(const Position<V>& position,
                                                                       Sink sink) {
    if constexpr (Mode.quiets && !has_attack_hooks<V>)
      Generator<V, GenerationMode{.captures = false}>(position).generate_all(sink);
    if (sink.is_done()) return sink;
    MoveList<V> candidates;
    ListSink list_sink(reconstruct_list(candidates), position.rules());
    Generator<V, GenerationMode{.legal = false, .quiets = Mode.quiets && has_attack_hooks<V>}>(
        position)
        .generate_all(list_sink);
    list_sink.finish();
    for (const Move move : candidates)
      if (!sink.is_done() && is_legal_by_copy_make(position, move)) sink.add(move);
    return sink;
  }

  template <GenerationMode Mode, class Sink>
  ANYCHESS_INLINE static void add_hook_moves([[maybe_unused]] const Position<V>& position,
                                             Sink& sink, [[maybe_unused]] KernelSet kernels) {
    if constexpr (has_handler<V, EventType::generate>) {
      if (!is_handled<V, EventType::generate>(position.rules()) || sink.is_done() ||
          position.get_walking_players().contains(position.turn()))
        return;
      HookMoveSink<Mode, Sink> hook_sink{position, sink, kernels, std::nullopt};
      generate_hook_moves(position, hook_sink);
    }
  }

  template <GenerationMode Mode>
  ANYCHESS_INLINE static void append_moves(const Position<V>& position, MoveList<V>& moves,
                                           [[maybe_unused]] KernelSet kernels) {
    const auto& rules = position.rules();
    const bool has_filter = Mode.legal && is_handled<V, EventType::filter>(rules);
    if (has_filter && !Mode.quiets) {
      // A filter receives the whole list, even if only captures are requested.
      moves = position.legal_moves();
      return moves.erase_if([&](Move move) { return !position.is_capture(move); });
    }
    if constexpr (may_have_transfers<V> && Mode.legal && Mode.quiets)
      if (rules.transfer_axis != 0 && !has_filter && TransferSafety<V>::can_use_masks(position))
        return TransferSafety<V>::append_legal_moves(position, moves);
    if (Mode.legal && !defers_king_safety(rules)) {
      if constexpr (Mode.legal) {
        ListSink list_sink(moves, rules);
        generate<Mode>(position, list_sink, kernels);
        list_sink.finish();
      }
    } else if constexpr (!Mode.legal || may_defer_king_safety) {
      append_pseudo_legal_moves(position, moves);
      if (!Mode.quiets) moves.erase_if([&](Move move) { return !position.is_capture(move); });
    }
    if constexpr (may_have_amended_moves<V>)
      if (has_amended_moves<V>(rules)) amend_moves(position, moves, Mode, true);
    if constexpr (has_handler<V, EventType::filter>)
      if (has_filter) position.setup().hooks.dispatch_event(FilterEvent<V>(position, moves));
  }

  ANYCHESS_NOINLINE static Outcome get_elimination_outcome(const Position<V>& position) {
    const auto& rules = position.rules();
    PlayerSet active_players = position.setup().get_active_players();
    if (has_grey_pieces<V>(rules))
      return active_players.size() <= 1 ? Outcome{Status::last_standing, active_players}
                                        : Outcome{};
    if (does_king_capture_win<V>(rules)) {
      for (Player player = 0; player < rules.player_count; ++player)
        if (position.eliminated().contains(player))
          active_players = active_players - rules.teams[player];
      return {Status::king_captured, active_players};
    } else {
      const PlayerSet team = rules.teams[position.turn()];
      return (active_players - team).empty() ? Outcome{Status::last_standing, team} : Outcome{};
    }
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
