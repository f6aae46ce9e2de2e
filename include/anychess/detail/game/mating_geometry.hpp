// The squares that each piece can ever reach, and those on which a king can be trapped.
#pragma once

#include <anychess/detail/attacks/tables.hpp>
#include <anychess/detail/movegen/zobrist.hpp>

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Requires `has_simple_kings`.
template <class R>
class MatingGeometry {
 public:
  using Squares = typename R::Squares;

  ANYCHESS_COLD explicit MatingGeometry(const R& rules)
      : rules_(rules),
        tables_(get_tables(rules)),
        component_indices_(piece_code_count<R> * rules.square_count) {
    for (Kind kind = 0; kind < rules.kind_count; ++kind)
      for (Player player = 0; player < rules.player_count; ++player)
        add_components(Piece(player, kind));
  }

  /// A superset of the squares that `piece` on `square` can ever occupy or attack.
  const Squares& get_reachable_squares(Piece piece, Square square) const {
    return components_[component_indices_[get_index(piece, square)]];
  }

  /// Whether some square of the enemy king guards all `flights` of a king on `king_square`.
  bool can_guard(Square king_square, const Squares& flights) const {
    Squares guard_squares = Squares::all() - get_king_moves(king_square) - Squares::of(king_square);
    for (const Square flight : flights) {
      guard_squares &= get_king_moves(flight);
      if (guard_squares.empty()) break;
    }
    return guard_squares.any();
  }

  Squares get_king_moves(Square square) const {
    return get_pseudo_attacks(
        Piece(0, static_cast<Kind>(std::countr_zero(KindSet{rules_.royal_kinds}))), square);
  }

  Squares get_pseudo_attacks(Piece piece, Square square) const {
    return tables_.get_pseudo_attacks(piece.kind(), piece.owner(), square);
  }

  /// Whether a king on one of `squares` can have no move, if `covered` is attacked and the enemy
  /// king may be on any square.
  bool can_trap(const Squares& squares, const Squares& covered) const {
    for (const Square square : squares)
      if (rules_.board.contains(square) && can_guard(square, get_king_moves(square) - covered))
        return true;
    return false;
  }

  /// Whether a king and `piece` may be able to mate a bare king. It is computed on first use.
  bool can_mate_alone(Piece piece) const {
    std::atomic<Answer>& answer = lone_mates_[piece.code()];
    if (answer == Answer::unknown) answer = compute_lone_mate(piece) ? Answer::yes : Answer::no;
    return answer == Answer::yes;
  }

 private:
  enum class Answer : std::uint8_t { unknown, no, yes };

  std::size_t get_index(Piece piece, Square square) const {
    return std::size_t{piece.code()} * rules_.square_count + square;
  }

  bool compute_lone_mate(Piece piece) const {
    for (Square square = 0; square < rules_.square_count; ++square)
      if (const Squares covered = get_pseudo_attacks(piece, square); can_trap(covered, covered))
        return true;
    return false;
  }

  void add_components(Piece piece) {
    Squares visited;
    for (Square start = 0; start < rules_.square_count; ++start) {
      if (visited.contains(start)) continue;
      visited |= components_.emplace_back(compute_component(piece, start));
      components_.back().for_each([&](Square square) {
        component_indices_[get_index(piece, square)] =
            static_cast<std::uint32_t>(components_.size() - 1);
      });
    }
  }

  Squares compute_component(Piece piece, Square start) const {
    Squares component = Squares::of(start);
    for (Squares frontier = component; frontier.any(); component |= frontier) {
      Squares next;
      frontier.for_each([&](Square square) {
        next |= get_pseudo_attacks(piece, square) |
                tables_.get_origins(piece.kind(), piece.owner(), square);
      });
      frontier = next - component;
    }
    return component;
  }

  const R& rules_;
  const Tables<R>& tables_;
  std::vector<Squares> components_;
  std::vector<std::uint32_t> component_indices_;
  mutable std::array<std::atomic<Answer>, piece_code_count<R>> lone_mates_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
