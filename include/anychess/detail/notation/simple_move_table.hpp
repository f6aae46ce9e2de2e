// The fast path for finding a SAN move: it is resolved from the origins of its destination, with no
// branch on the piece. It only accepts, and leaves every other case to the generator.
#pragma once

#include <anychess/detail/notation/san_candidates.hpp>

#include <array>
#include <span>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Whether a simple move is legal if its path is empty and it leaves one king unattacked. The
/// table's size is quadratic in the board's.
template <class V>
inline constexpr bool has_simple_move_table = [] {
  using R = RulesOf<V>;
  using enum EventType;
  if constexpr (R::is_static)
    return R::player_count == 2 && R::square_count <= 128 && R::peer_kinds == 0 &&
           !R::has_shared_letters && !has_amended_moves<V>(R()) && !has_turn_sequence<V>(R()) &&
           !is_handled<V, apply, captured, threat, attack, filter>(R());
  else return false;
}();

/// It is filled from the generator's attack tables.
template <class V>
class SimpleMoveTable {
  using Squares = typename V::Squares;
  using R = RulesOf<V>;

 public:
  ANYCHESS_COLD explicit SimpleMoveTable(const R& rules) : files_(rules.board) {
    // Every movement between two squares must have the same path, since one is stored.
    std::array<Squares, R::square_count> connected{};
    std::array<Squares, R::square_count> conflicting{};
    for_each_path([&](Piece, Square from, Square to, const Squares& path, const MovementFlags&) {
      if (connected[to].contains(from) && paths_[to][from] != path) conflicting[to].insert(from);
      connected[to].insert(from);
      paths_[to][from] = path;
    });
    for_each_path(
        [&](Piece piece, Square from, Square to, const Squares&, const MovementFlags& movement) {
          const Squares& zone =
              get_tables(rules).get_promotion_squares(piece.kind(), piece.owner()).possible;
          Origins& origins = origins_[piece.owner()][piece.kind()][to];
          if ((origins.by_target[0] | origins.by_target[1]).contains(from) ||
              conflicting[to].contains(from) || movement.is_hopper() || movement.first_move ||
              zone.contains(from) || zone.contains(to))
            origins.complex.insert(from);
          if (movement.moves) origins.by_target[0].insert(from);
          if (movement.captures) origins.by_target[1].insert(from);
          if (movement.allows_en_passant) origins.double_steps.insert(from);
        });
  }

  /// The only legal move that matches `parts`, or the null move if the generator must decide.
  ANYCHESS_INLINE Move find_move(const Position<V>& position, const SanParts& parts) const {
    const Kind kind = parts.piece != no_kind ? parts.piece : R::implicit_kind;
    if (parts.form != SanParts::ordinary || parts.from != no_square ||
        parts.rank != SanParts::any || parts.promotion != no_kind || kind == no_kind) [[unlikely]]
      return {};
    const Player us = position.turn();
    const Square to = parts.to;
    const Squares occupied = position.occupied();
    const Origins& origins = origins_[us][kind][to];
    const bool is_capture = position.pieces_of(us ^ 1).contains(to);
    const bool is_push = (parts.piece == no_kind) & (parts.file == SanParts::any);
    const Squares pieces = position.pieces_of(us, kind) & files_[parts.file];
    const bool has_invalid_target = occupied.contains(to) & (is_push | !is_capture);
    bool is_complex = has_invalid_target | (pieces & origins.complex).any();
    for_each_enemy_double_step(
        position.setup(), [&](EnPassant step) ANYCHESS_INLINE { is_complex |= step.target == to; });

    Square from = 0;
    unsigned match_count = 0;
    (pieces & origins.by_target[is_capture]).for_each([&](Square square) ANYCHESS_INLINE {
      const bool is_match = (paths_[to][square] & occupied).empty();
      from |= square & -unsigned{is_match};
      match_count += is_match;
    });
    if (is_complex || match_count != 1 || !is_king_safe(position, from, to) ||
        LegalMoveGenerator<V>::get_variant_outcome(position).over()) [[unlikely]]
      return {};
    return {from, to,
            origins.double_steps.contains(from) ? MoveType::double_step : MoveType::normal};
  }

 private:
  /// The squares from which one piece pseudo-attacks one square.
  struct alignas(32) Origins {
    /// For an empty square, and for an enemy piece.
    std::array<Squares, 2> by_target;
    Squares double_steps;
    /// Those whose move depends on more than an empty path, or may promote.
    Squares complex;
  };

  template <class Visit>
  static void for_each_path(Visit visit) {
    const auto& tables = get_tables(static_rules<R>);
    for (Player player = 0; player < R::player_count; ++player)
      for (Kind kind = 0; kind < R::kind_count; ++kind)
        tables.template for_each_group_of<GroupUse::any>(kind, [&](const auto& group) {
          visit_paths(Piece(player, kind), group.get_table(player).get_rays(), group.movement,
                      visit);
        });
  }

  template <class Visit>
  ANYCHESS_COLD static void visit_paths(Piece piece, const RayTable& rays, MovementFlags movement,
                                        Visit& visit) {
    for (Square from = 0; from < R::square_count; ++from)
      rays.for_each_destination(from, [&](Square to, std::span<const RaySquare> between) {
        visit(piece, from, to, AttackPath<BlockingRule::normal, Squares>(between).get_squares(),
              movement);
      });
  }

  ANYCHESS_INLINE static bool is_king_safe(const Position<V>& position, Square from, Square to) {
    const Square king_square = position.king_of(position.turn());
    if (king_square == no_square) [[unlikely]]
      return true;
    const Squares occupied = (position.occupied() - Squares::of(from)) | Squares::of(to);
    return (AttackQuery<V>::from_defender(position.setup(), position.turn())
                .get_attackers(king_square == from ? to : king_square, occupied) -
            Squares::of(to))
        .empty();
  }

  template <class T>
  using BySquare = std::array<T, R::square_count>;

  std::array<std::array<BySquare<Origins>, R::kind_count>, R::player_count> origins_{};
  /// The squares between, by destination and origin.
  BySquare<BySquare<Squares>> paths_{};
  FileMasks<Squares> files_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
