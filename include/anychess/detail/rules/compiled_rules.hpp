// The values that the library derives from valid `Rules`, at compile time or at run time.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/detail/rules/castling_geometry.hpp>
#include <anychess/detail/rules/generation_plan.hpp>
#include <anychess/detail/rules/leap_steps.hpp>
#include <anychess/detail/rules/piece_geometry.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <functional>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The upper bounds that decide the layout of a variant's types. They are constants even if its
/// rules are not. For static rules they are exact.
struct Capacity {
  unsigned square_count = 0;
  unsigned kind_count = 0;
  unsigned player_count = 0;
  unsigned min_player_count = 2;
  /// Whether a `Setup` has the corresponding field.
  bool has_castling = true;
  bool has_shuffled_flag = true;
  bool has_castling_kings = true;
  bool has_en_passant = true;
  bool has_first_moves = true;
  bool has_walls = true;
  bool has_turn_schedule = true;
  bool has_grey_pieces = player_count > 2;
};

constexpr Capacity get_exact_capacity(const Rules& rules) {
  return {
      .square_count = rules.board.size(),
      .kind_count = rules.pieces.size(),
      .player_count = rules.players.size(),
      .min_player_count = rules.players.size(),
      .has_castling = rules.castling.allowed(),
      .has_shuffled_flag = can_shuffle_castling(rules),
      .has_castling_kings = rules.get_castling_king_kinds() != rules.get_kinds_with(Role::royal),
      .has_en_passant = rules.has_en_passant(),
      .has_first_moves = rules.has_first_moves(),
      .has_walls = rules.walls != Walls::none,
      .has_turn_schedule = rules.has_turn_schedule(),
      .has_grey_pieces = rules.has_grey_pieces()};
}

/// The squares of `region`, relative to `viewer`.
template <class Squares>
constexpr Squares get_region_squares(const Rules& rules, const Region& region, Player viewer) {
  Squares squares;
  for (Square square = 0; square < rules.board.size(); ++square)
    if (rules.board.contains(square) && rules.is_in_region(square, region, viewer))
      squares.insert(square);
  return squares;
}

/// An upper bound on the number of moves, excluding those of hooks. With k pieces there are at most
/// k times the target count of the most mobile piece. There is also at most one move per direction
/// into each of the other squares. The maximum is where those two bounds intersect.
constexpr std::size_t compute_max_move_count(const Rules& rules, const MovementGroups& groups) {
  std::size_t max_target_count = 1;
  std::size_t royal_target_count = 0;
  std::size_t promotion_count = 0;
  for (Kind kind = 0; kind < rules.pieces.size(); ++kind) {
    const PieceType& piece = rules.pieces[kind];
    std::size_t target_count = 0;
    std::size_t direction_count = 0;
    for (const MovementGroup& group : groups) {
      if (!has_kind(group.kinds, kind)) continue;
      target_count += group.max_target_count;
      direction_count += group.direction_count;
    }
    std::size_t& maximum = piece.role == Role::royal ? royal_target_count : max_target_count;
    maximum = std::max(maximum, target_count);
    std::size_t extra_count = 0;
    for (Player player = 0; piece.promotes() && player < rules.players.size(); ++player) {
      std::size_t zone_size = 0;
      for (Square square = 0; square < rules.board.size(); ++square)
        zone_size += rules.board.contains(square) && can_promote_on(rules, piece, square, player);
      const std::size_t move_count =
          zone_size * (direction_count + (piece.promotes_on_leaving ? target_count : 0));
      const bool is_optional = piece.optional_promotion_zone != nowhere;
      extra_count =
          std::max(extra_count,
                   move_count * (rules.get_promotion_choices(kind, player).size() - !is_optional));
    }
    promotion_count += extra_count;
  }
  std::size_t direction_count = 1;
  for (const MovementGroup& group : groups)
    if ((group.kinds & ~rules.get_kinds_with(Role::royal)) != 0)
      direction_count += group.direction_count;
  return rules.board.size() * max_target_count * direction_count /
             (max_target_count + direction_count) +
         1 + royal_target_count + wings.size() + promotion_count;
}

template <Capacity C>
struct CompiledRules : GenerationPlan {
  using Squares = SquareSet<C.square_count>;
  template <class T>
  using ByPlayer = std::array<T, max_players>;

  constexpr explicit CompiledRules(const Rules& rules)
      : kind_count(rules.pieces.size()),
        square_count(rules.board.size()),
        all_kinds((KindSet{1} << kind_count) - 1),
        royal_kinds(rules.get_kinds_with(Role::royal)),
        pawn_kinds(rules.get_kinds_with(Role::pawn)),
        promoting_kinds(
            rules.get_kinds_where([](const PieceType& piece) { return piece.promotes(); })),
        promoted_kinds(rules.get_kinds_where(std::mem_fn(&PieceType::is_promoted))),
        leaving_promotion_kinds(
            rules.get_kinds_where(std::mem_fn(&PieceType::promotes_on_leaving))),
        capture_promotion_kinds(
            rules.get_kinds_where(std::mem_fn(&PieceType::promotes_only_by_capture))),
        limited_kinds(rules.get_kinds_where(std::mem_fn(&PieceType::promotion_limit))),
        pseudo_royal_kinds(rules.get_kinds_with(rules.pseudo_royalty.pieces)),
        peer_kinds(rules.get_kinds_with(&Movement::avoids_peers)),
        castling_king_kinds(rules.get_castling_king_kinds()),
        implicit_kind(pawn_kinds == 0 || has_kind(pawn_kinds, rules.kind_of('P'))
                          ? rules.kind_of('P')
                          : static_cast<Kind>(std::countr_zero(pawn_kinds))),
        uses_first_moves(rules.has_first_moves()),
        uses_turn_schedule(rules.has_turn_schedule()),
        castles_without_royal(castling_king_kinds != royal_kinds),
        back_ranks(compute_back_ranks(rules)),
        groups(compute_movement_groups(rules)) {
    static_cast<GenerationPlan&>(*this) = compute_generation_plan(rules, groups);
    max_move_count = compute_max_move_count(rules, groups);
    for (Kind kind = 0; kind < kind_count; ++kind) {
      base_kinds[kind] = static_cast<std::uint8_t>(rules.get_base_kind(kind));
      same_letter_kinds[kind] = rules.get_kinds_where([&](const PieceType& piece) {
        return piece.get_move_letter() == rules.pieces[kind].get_move_letter();
      });
      has_shared_letters = has_shared_letters || rules.pieces[kind].is_promoted() ||
                           rules.pieces[kind].move_letter != '\0';
    }
    compile_players(rules);
    compile_groups(rules);
    compile_rights(rules);
  }

  unsigned kind_count;
  unsigned square_count;
  KindSet all_kinds;
  KindSet royal_kinds;
  KindSet pawn_kinds;
  KindSet promoting_kinds;
  /// The promoted forms.
  KindSet promoted_kinds;
  KindSet leaving_promotion_kinds;
  KindSet capture_promotion_kinds;
  /// The kinds that have a promotion limit.
  KindSet limited_kinds;
  KindSet pseudo_royal_kinds;
  /// The kinds that have a movement which avoids peers.
  KindSet peer_kinds;
  KindSet castling_king_kinds;
  /// The kinds whose moves reset the halfmove clock, and those among them that can reverse some of
  /// their moves, which then do not.
  KindSet clock_kinds = 0;
  KindSet reversing_clock_kinds = 0;
  /// The kinds that may attack b from a without attacking a from b.
  KindSet irreversible_attack_kinds = 0;
  /// The kind of a SAN move with no piece letter, or `no_kind`.
  Kind implicit_kind;

  bool uses_first_moves;
  bool uses_turn_schedule;
  /// Whether the piece that castles is not royal. A player may then have several of its kind.
  bool castles_without_royal;
  /// Whether a letter in SAN may stand for a kind that `kind_of` does not return.
  bool has_shared_letters = false;
  bool has_triple_steps = false;
  bool has_hoppers = false;
  /// Whether there are kings, which cannot check each other and whose moves cannot be blocked.
  bool has_simple_kings = royal_kinds != 0 && pseudo_royal_kinds == 0;
  /// The number of vectors of all double steps, and of the triple steps that extend none.
  unsigned double_step_count = 0;
  /// An upper bound on the number of a king's destinations.
  unsigned max_royal_target_count = 0;
  std::size_t max_move_count = 0;
  /// `Rules::get_team` for each player.
  ByPlayer<PlayerSet> teams{};
  /// Each player's partners, padded with the player.
  ByPlayer<ByPlayer<std::uint8_t>> partners{};
  unsigned max_partner_count = 0;
  /// The start squares of the pieces that have first-move-only movements.
  Squares first_move_start_squares;
  /// Those, and the squares on which a king or rook can hold a castling right: without and with
  /// Chess960 castling.
  std::array<Squares, 2> squares_with_rights{};
  ByPlayer<BackRank> back_ranks;
  /// The promotion choices, by player and kind.
  std::array<std::array<StaticVector<std::uint8_t, C.kind_count>, C.kind_count>, C.player_count>
      promotions{};
  /// `Rules::get_base_kind` for each kind, and the kinds that have its letter.
  std::array<std::uint8_t, C.kind_count> base_kinds{};
  std::array<KindSet, C.kind_count> same_letter_kinds{};
  MovementGroups groups;

 private:
  constexpr void compile_players(const Rules& rules) {
    for (Player player = 0; player < rules.players.size(); ++player) {
      teams[player] = rules.get_team(player);
      partners[player].fill(static_cast<std::uint8_t>(player));
      unsigned partner_count = 0;
      for (const Player partner : teams[player] - PlayerSet::of(player))
        partners[player][partner_count++] = static_cast<std::uint8_t>(partner);
      max_partner_count = std::max(max_partner_count, partner_count);
      for (Kind kind = 0; kind < kind_count; ++kind)
        for (const Kind choice : rules.get_promotion_choices(kind, player))
          promotions[player][kind].push_back(static_cast<std::uint8_t>(choice));
    }
  }

  constexpr void compile_groups(const Rules& rules) {
    const auto& irreversible_pieces = rules.end_rules.irreversible_pieces;
    clock_kinds = irreversible_pieces ? rules.get_kinds_with(*irreversible_pieces) : pawn_kinds;
    for (const MovementGroup& group : groups) {
      const Movement& movement = group.movement;
      has_hoppers = has_hoppers || movement.is_hopper();
      if (!group.is_reversible() || movement.first_move) irreversible_attack_kinds |= group.kinds;
      if (irreversible_pieces && movement.moves &&
          (rules.board.wraps() || movement.is_bent() ||
           (movement.directions.get_headings(rules.board) & ~headings::forward) != 0))
        reversing_clock_kinds |= group.kinds & clock_kinds;
      if ((group.kinds & royal_kinds) != 0)
        has_simple_kings = has_simple_kings && (group.kinds & royal_kinds) == royal_kinds &&
                           group.is_leap() && group.is_reversible() && movement.moves &&
                           movement.captures && !movement.first_move;
      if ((group.kinds & royal_kinds) != 0 && (movement.moves || movement.captures))
        max_royal_target_count += group.max_target_count;
      if (movement.allows_en_passant)
        movement.directions.for_each(rules.board,
                                     [&](const Vector& vector) { count_step(rules, vector); });
    }
  }

  constexpr void count_step(const Rules& rules, const Vector& vector) {
    const Vector unit = get_lame_step(vector);
    const bool is_triple = vector != unit + unit;
    bool extends_double_step = false;
    for (const MovementGroup& group : groups)
      if (is_triple && group.movement.allows_en_passant)
        group.movement.directions.for_each(rules.board, [&](const Vector& other) {
          extends_double_step = extends_double_step || other == unit + unit;
        });
    has_triple_steps = has_triple_steps || is_triple;
    double_step_count += extends_double_step ? 0 : 1;
  }

  constexpr void compile_rights(const Rules& rules) {
    const KindSet first_move_kinds = rules.get_kinds_with(&Movement::first_move);
    if (uses_first_moves)
      (void)parse_start_placement(rules, [&](Square square, Piece piece, const PieceToken&) {
        if (has_kind(first_move_kinds, piece.kind())) first_move_start_squares.insert(square);
      });
    squares_with_rights.fill(first_move_start_squares);
    for (Player player = 0; rules.castling.allowed() && player < rules.players.size(); ++player) {
      const BackRank& back_rank = back_ranks[player];
      for (unsigned index = 0; index < back_rank.square_count; ++index) {
        const Square square = back_rank.get_square(index);
        squares_with_rights[1].insert(square);
        if (square == back_rank.king_start_square ||
            std::ranges::contains(back_rank.rook_start_squares, square) ||
            rules.is_in_region(square, rules.castling.extra_start_region, player))
          squares_with_rights[0].insert(square);
      }
    }
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
