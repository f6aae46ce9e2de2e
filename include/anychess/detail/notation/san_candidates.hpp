// Finds the legal moves that match a parsed SAN move.
#pragma once

#include <anychess/detail/notation/san_parser.hpp>
#include <anychess/position/position.hpp>

#include <array>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The index of the file's letter.
ANYCHESS_INLINE constexpr unsigned get_file(const Grid& board, Square square) {
  return get_letter_index(board, square % board.extent(0));
}

/// The pieces of the player to move that have the letter of `kind`.
template <class V>
ANYCHESS_INLINE inline typename V::Squares get_pieces_with_letter(const Position<V>& position,
                                                                  Kind kind) {
  const auto& rules = position.rules();
  if (!rules.has_shared_letters) return position.pieces_of(position.turn(), kind);
  return position.pieces_of(position.turn()) &
         position.board().pieces_of_kinds(rules.same_letter_kinds[kind]);
}

/// The kind that the letter of `written` denotes after the move of a piece of kind `mover`.
/// Promoted forms share letters, and a piece's own letter denotes its promoted form.
template <class V>
ANYCHESS_INLINE inline Kind resolve_promotion(const Position<V>& position, Kind mover,
                                              Kind written) {
  const auto& rules = position.rules();
  if (!rules.has_shared_letters || written == no_kind) return written;
  Kind result = written;
  for (const Kind choice : rules.promotions[position.turn()][mover]) {
    if (choice == written) return choice;
    if (has_kind(rules.same_letter_kinds[written], choice) || rules.base_kinds[choice] == written)
      result = choice;
  }
  return result;
}

/// The squares of each file's letter.
template <class Squares>
class FileMasks {
 public:
  ANYCHESS_COLD explicit FileMasks(const Grid& board) {
    masks_[0] = Squares::all();
    for (Square square = 0; !has_wide_board(board) && square < board.size(); ++square)
      masks_[get_file(board, square) + 1].insert(square);
  }

  /// Accepts `SanParts::any`.
  ANYCHESS_INLINE const Squares& operator[](unsigned file) const { return masks_[file + 1]; }

 private:
  /// A board that is not wide has at most 23 files.
  std::array<Squares, 24> masks_{};
};

/// The squares from which the pieces with each kind's letter can reach each square on an empty
/// board.
template <class V>
class OriginTable {
 public:
  using Squares = typename V::Squares;

  ANYCHESS_COLD explicit OriginTable(const RulesOf<V>& rules) : files_(rules.board) {
    for (Player player = 0; is_stored && player < rules.player_count; ++player)
      for (Kind kind = 0; kind < rules.kind_count; ++kind)
        for (Square to = 0; to < rules.square_count; ++to)
          for (const bool is_quiet : {false, true})
            origins_[get_index(player, kind, to, is_quiet)] =
                compute_origins(rules, player, kind, to, is_quiet);
  }

  /// The pieces of the player to move that may have a move to `to`. With `is_quiet`, captures may
  /// be omitted.
  ANYCHESS_INLINE Squares get_candidates(const Position<V>& position, Kind kind, Square to,
                                         bool is_quiet) const {
    const Squares own_pieces = get_pieces_with_letter(position, kind);
    if (is_handled<V, EventType::apply, EventType::amend>(position.rules())) return own_pieces;
    if constexpr (is_stored)
      return own_pieces & origins_[get_index(position.turn(), kind, to, is_quiet)];
    else return own_pieces & compute_origins(position.rules(), position.turn(), kind, to, is_quiet);
  }

  /// Accepts `SanParts::any`.
  ANYCHESS_INLINE const Squares& get_file_mask(unsigned file) const { return files_[file]; }

 private:
  static constexpr Capacity capacity = V::capacity;
  static constexpr std::size_t entry_count =
      std::size_t{capacity.player_count} * capacity.kind_count * capacity.square_count * 2;
  static constexpr bool is_stored = capacity.square_count <= (RulesOf<V>::is_static ? 256 : 128);

  static unsigned get_index(Player player, Kind kind, Square to, bool is_quiet) {
    return ((player * capacity.kind_count + kind) * capacity.square_count + to) * 2 + is_quiet;
  }

  ANYCHESS_NOINLINE static Squares compute_origins(const RulesOf<V>& rules, Player player,
                                                   Kind kind, Square to, bool is_quiet) {
    Squares origins;
    for_each_kind(rules.same_letter_kinds[kind], [&](Kind other) {
      origins |= get_tables(rules).get_origins(other, player, to, is_quiet ? is_moving : is_any);
    });
    return origins;
  }

  std::array<Squares, is_stored ? entry_count : 1> origins_{};
  FileMasks<Squares> files_;
};

/// Visits the matching legal moves, except castling. A move with no piece letter and no file is a
/// pawn push.
template <class V, class Visit>
ANYCHESS_INLINE inline void for_each_matching_move(const Position<V>& position,
                                                   const SanParts& parts, Visit visit) {
  const auto& rules = position.rules();
  const Kind kind = parts.piece != no_kind ? parts.piece : rules.implicit_kind;
  if (kind == no_kind) return;
  const bool is_push = (parts.piece == no_kind) & (parts.file == SanParts::any);
  const OriginTable<V>& origin_table = get_table<OriginTable<V>>(rules);
  (origin_table.get_candidates(position, kind, parts.to, is_push) &
   origin_table.get_file_mask(parts.file))
      .for_each([&](Square from) ANYCHESS_INLINE {
        if (parts.rank != SanParts::any && get_rank(rules.board, from) != parts.rank) return;
        const auto [move, is_ambiguous] = LegalMoveGenerator<V>::find_by_squares(
            position, from, parts.to,
            resolve_promotion(position, position.piece_on(from).kind(), parts.promotion),
            parts.third);
        // This piece has two matching moves.
        if (has_handler<V, EventType::apply> && is_ambiguous) return visit(Move{}), visit(Move{});
        if (move == Move{} || get_piece_move(position.setup(), move).type() == MoveType::castling)
          return;
        const bool is_capture_move = position.is_capture(move);
        if (!(is_capture_move & is_push)) visit(move);
      });
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
