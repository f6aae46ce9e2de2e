// Writes moves in standard and in long algebraic notation.
#pragma once

#include <anychess/detail/movegen/new_checkers.hpp>
#include <anychess/detail/notation/san_candidates.hpp>
#include <anychess/detail/utility/text_buffer.hpp>

#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class SanWriter {
 public:
  SanWriter(const Position<V>& position, Move move)
      : rules_(position.rules()), position_(position), move_(move) {}

  ANYCHESS_NOINLINE ANYCHESS_FLATTEN std::string write(bool is_long) {
    if (const Move base = get_piece_move(position_.setup(), move_);
        base.type() == MoveType::castling)
      write_castling(base);
    else if (move_.type() == MoveType::drop) write_drop();
    else write_move(is_long || uses_fen4(rules_));
    if (has_third_squares<V>(rules_) && move_.has_third_square())
      text_.push_back(','), write_square(move_.get_third_square());
    if (rules_.player_count == 2) write_check();
    else if constexpr (V::capacity.player_count > 2) write_checks();
    return text_.str();
  }

 private:
  char get_letter(Kind kind) const {
    const std::string_view letters = get_variant_info<V>(rules_).san_letters;
    return letters.empty() ? rules_.pieces[kind].letter : letters[kind];
  }

  /// The letter of a piece that moves or is captured.
  char get_move_letter(Kind kind) const {
    return get_letter(rules_.has_shared_letters && rules_.pieces[kind].move_letter != '\0'
                          ? rules_.kind_of(rules_.pieces[kind].move_letter)
                          : kind);
  }
  bool is_implicit(Kind kind) const {
    return kind == rules_.implicit_kind && rules_.pawn_kinds != 0;
  }

  ANYCHESS_INLINE void write_square(Square square) { append_square(text_, rules_.board, square); }

  void write_castling(Move base) {
    const bool is_short = get_wing(base.from(), base.to()) ==
                          get_short_and_long_wings(position_.setup(), position_.turn())[0];
    text_.append(is_short ? "O-O" : "O-O-O");
    if (move_.gated() != no_kind) write_suffix('/', move_.gated()), write_square(move_.from());
  }

  void write_suffix(char separator, Kind kind) {
    text_.push_back(separator);
    text_.push_back(get_letter(kind));
  }

  ANYCHESS_NOINLINE void write_drop() {
    const Kind kind = move_.dropped();
    const bool names_base = has_kind(rules_.promoted_kinds, kind) &&
                            !std::has_single_bit(rules_.same_letter_kinds[kind]);
    text_.push_back(get_letter(names_base ? rules_.base_kinds[kind] : kind));
    text_.push_back('@');
    write_square(move_.to());
    if (names_base) write_suffix('=', kind);
  }

  ANYCHESS_INLINE void write_move(bool is_long) {
    const Kind kind = position_.piece_on(move_.from()).kind();
    // On a board of this width, `xa` is a file.
    const bool captures = position_.is_capture(move_) && rules_.board.extent(0) <= 24 * 26;
    text_.push_if(!is_implicit(kind), get_move_letter(kind));
    if (is_long) write_square(move_.from());
    else write_origin(kind);
    text_.push_if(captures | is_long, captures ? 'x' : '-');
    if (const Piece victim = position_.piece_on(move_.to());
        uses_fen4(rules_) && captures && victim)
      text_.push_if(!is_implicit(victim.kind()), get_move_letter(victim.kind()));
    write_square(get_transfer_square(rules_, move_.to()));
    if (move_.get_suffix_kind() != no_kind)
      write_suffix(move_.promotes() ? '=' : '/', get_written_kind());
  }

  /// The kind whose letter follows the squares, or `no_kind`.
  Kind get_written_kind() const {
    const Kind kind = move_.get_suffix_kind();
    if (rules_.promoted_kinds == 0 || kind == no_kind) return kind;
    const Kind mover = position_.piece_on(move_.from()).kind();
    const Kind written = rules_.kind_of(rules_.pieces[kind].letter);
    return resolve_promotion(position_, mover, written) == kind ? written : mover;
  }

  /// Disambiguates by file, or else by rank, or else by square. A pawn capture always has the file.
  ANYCHESS_INLINE void write_origin(Kind kind) {
    const bool captures = position_.is_capture(move_);
    const bool needs_file = is_implicit(kind) & captures;
    const bool is_push = is_implicit(kind) & !needs_file;
    const bool is_unique = !get_table<OriginTable<V>>(rules_)
                                .get_candidates(position_, kind, move_.to(), is_push)
                                .has_multiple();
    if (is_unique && !has_wide_board(rules_.board)) [[likely]]
      text_.push_if(needs_file, static_cast<char>('a' + get_file(rules_.board, move_.from())));
    else write_disambiguation(kind, needs_file);
  }

  ANYCHESS_NOINLINE void write_disambiguation(Kind kind, bool needs_file) {
    const Square from = move_.from();
    bool shares_file = has_wide_board(rules_.board);
    // A pawn move that began with a digit would be mistaken for a move number.
    bool shares_rank = has_wide_board(rules_.board) || is_implicit(kind);
    (get_table<OriginTable<V>>(rules_).get_candidates(position_, kind, move_.to(), false) -
     V::Squares::of(from))
        .for_each([&](Square other) {
          const auto [other_move, is_ambiguous] = LegalMoveGenerator<V>::find_by_squares(
              position_, other, move_.to(),
              resolve_promotion(position_, position_.piece_on(other).kind(), get_written_kind()),
              move_.get_third_square());
          if (other_move == Move{} || is_ambiguous ||
              get_piece_move(position_.setup(), other_move).type() == MoveType::castling)
            return;
          // A pawn push is never confused with an en passant capture.
          needs_file |= !is_implicit(kind) || !position_.is_capture(other_move);
          shares_file |= get_file(rules_.board, other) == get_file(rules_.board, from);
          shares_rank |= get_rank(rules_.board, other) == get_rank(rules_.board, from);
        });
    if (!needs_file) return;
    if (!shares_file) text_.push_back(static_cast<char>('a' + get_file(rules_.board, from)));
    else if (!shares_rank) text_.append_number(get_rank(rules_.board, from) + 1);
    else write_square(from);
  }

  /// A win by a variant's own rule is written as mate.
  ANYCHESS_INLINE void write_check() {
    const Position<V> next = position_.after(move_);
    const Outcome outcome =
        finalize_outcome(next, LegalMoveGenerator<V>::get_variant_outcome(next));
    const auto has_no_move = [&] { return !outcome.over() && !next.has_legal_move(); };
    if (!outcome.winners.empty() || (rules_.no_moves == NoMoves::wins && has_no_move()))
      text_.push_back('#');
    else if (next.in_check()) text_.push_back(has_no_move() ? '#' : '+');
  }

  /// One suffix for each king that the move captures, or attacks with a new piece.
  void write_checks() {
    Position<V> moved = position_;
    MoveApplier<V>(moved).apply(position_.setup(), move_);
    if (has_grey_pieces<V>(rules_)) return write_grey_checks(moved);
    const Position<V> next = position_.after(move_);
    std::size_t mate_count = 0;
    for (Player player = 0; player < rules_.player_count; ++player) {
      if (position_.are_allies(position_.turn(), player) || position_.king_of(player) == no_square)
        continue;
      const bool is_checked =
          (find_new_checkers(position_, moved, player) & moved.pieces_of(position_.turn())).any();
      if (!is_checked && moved.king_of(player) != no_square) continue;
      if (next.eliminated().contains(player) || (next.turn() == player && !next.has_legal_move()))
        ++mate_count;
      else text_.push_back('+');
    }
    text_.append(std::string_view("###", mate_count));
  }

  /// With grey pieces, a new check by any player's piece has a `+`, even if it mates. The capture
  /// of a walking king has `#S`.
  void write_grey_checks(const Position<V>& moved) {
    std::size_t mate_count = 0;
    const PlayerSet victims = position_.after(move_).eliminated() - position_.eliminated();
    for (Player player = 0; player < rules_.player_count; ++player) {
      text_.push_if(find_new_checkers(position_, moved, player).any(), '+');
      mate_count +=
          victims.contains(player) && (moved.king_of(player) == no_square || moved.in_check(player))
              ? 1U
              : 0U;
    }
    text_.append(std::string_view("###", mate_count));
    for (const Player player : position_.get_walking_players())
      text_.push_if(moved.king_of(player) == no_square, 'S');
  }

  const RulesOf<V>& rules_;
  const Position<V>& position_;
  Move move_;
  TextBuffer<3 * max_square_name_length + 16> text_;
};

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
