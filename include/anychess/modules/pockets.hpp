// Pockets of pieces that a player may drop on empty squares.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/detail/movegen/zobrist.hpp>
#include <anychess/modules/drop_rules.hpp>

#include <cstdint>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// FEN has the pockets in brackets after the board, and `~` after a piece that would be demoted.
struct Pockets {
  /// Whether a captured piece enters its capturer's pocket. A royal piece never does.
  bool takes_captures = true;
  /// The letter of the piece as which a promotion choice enters a pocket, or 0 if it stays as it
  /// is. A promoted form always enters as its base.
  char demoted_piece = 'P';
  /// Whether a caller passes captured pieces to another game, as in bughouse.
  bool has_partner_board = false;
  DropRules drops{};

  template <detail::Capacity C>
  struct Compiled {
    constexpr Compiled(const Pockets& parameters, const Rules& rules)
        : takes_captures(parameters.takes_captures),
          has_partner_board(parameters.has_partner_board),
          demoted_kind(parameters.marks_promotions(rules) ? rules.kind_of(parameters.demoted_piece)
                                                          : no_kind),
          drops(parameters.drops, rules) {}

    bool takes_captures;
    bool has_partner_board;
    Kind demoted_kind;
    DropRules::Compiled<C> drops;
  };

  constexpr detail::Message validate(const Rules& rules) const {
    using detail::make_message;
    if (const Kind kind = rules.kind_of(demoted_piece);
        marks_promotions(rules) && (kind == no_kind || rules.pieces[kind].role == Role::royal ||
                                    rules.pieces[kind].is_promoted()))
      return make_message("demoted_piece is '", demoted_piece,
                          "'; expected a piece that is not royal, or 0");
    if (takes_captures && has_partner_board)
      return make_message("has_partner_board needs takes_captures = false");
    const detail::Message error = drops.validate(rules);
    return error.empty() ? error : make_message("drops: ", error);
  }

  std::string describe(const Rules& rules) const {
    std::string text = drops.describe(rules);
    if (!takes_captures && !has_partner_board) return text;
    text += takes_captures ? " A captured piece enters its capturer's pocket"
                           : " A captured piece enters a pocket on another board";
    if (std::ranges::any_of(rules.pieces, &PieceType::is_promoted)) text += ", without its +";
    return text + (marks_promotions(rules)
                       ? std::string(", as ") + demoted_piece + " if it was promoted."
                       : ".");
  }

  constexpr auto list_parameters() const {
    return std::tuple_cat(std::tuple(takes_captures, demoted_piece, has_partner_board),
                          drops.list_parameters());
  }

  /// Whether a position must record which pieces were promoted, since their kinds do not tell.
  constexpr bool marks_promotions(const Rules& rules) const {
    if ((!takes_captures && !has_partner_board) || demoted_piece == '\0') return false;
    bool has_promoted_forms = false;
    for (Kind kind = 0; kind < rules.pieces.size(); ++kind) {
      has_promoted_forms = has_promoted_forms || rules.pieces[kind].is_promoted();
      for (const Kind choice : rules.get_promotion_choices(kind))
        if (rules.get_base_kind(choice) != rules.get_base_kind(kind)) return true;
    }
    return !has_promoted_forms;
  }
};

inline constexpr Pockets pockets{};

template <class Binding>
struct detail::ModuleHook<Pockets, Binding> {
  using R = typename Binding::RuleSet;
  using Squares = typename R::Squares;
  static constexpr bool has_byte_counts = R::capacity.square_count <= 128;
  using Count = std::conditional_t<has_byte_counts, std::uint8_t, std::uint16_t>;

  /// These pieces enter a pocket demoted.
  Squares promoted;
  /// The pocket counts, indexed by player and kind.
  std::array<std::array<Count, (R::capacity.kind_count + 7) / 8 * 8>, R::capacity.player_count>
      held{};

  void on(event::Generate auto e) const {
    const auto& drops = Binding::get_parameters(e.rules).drops;
    for (Kind kind = 0; drops.allows_drops && kind < e.rules.kind_count; ++kind)
      if (held[e.player][kind] != 0) drops.add_drops(e, kind, held[e.player]);
  }

  void on(event::Moved auto e) {
    const auto& parameters = Binding::get_parameters(e.rules);
    const Move move = e.move;
    if (move.type() == MoveType::drop)
      return void(--held[e.mover][get_base_kind(e.rules, move.dropped())]);
    if (e.gated && held[e.mover][e.gated.kind()] != 0) --held[e.mover][e.gated.kind()];
    if (e.captured && parameters.takes_captures &&
        !has_kind(e.rules.royal_kinds, e.captured.kind()))
      ++held[e.mover][get_pocket_kind(e.rules, e.captured.kind(), move.to())];
    if (parameters.demoted_kind == no_kind) return;
    const bool is_promoted = move.promotes() ? get_base_kind(e.rules, move.promotion()) !=
                                                       get_base_kind(e.rules, e.piece.kind()) ||
                                                   move.is_special()
                                             : promoted.contains(move.from());
    const bool is_target_promoted = promoted.contains(move.to());
    promoted -= Squares::of(move.from()) | Squares::of(move.to());
    if (move.type() == MoveType::castling) {
      const CastlingSquares squares = get_castling_squares(e.rules, e.mover, move.from(), move.to(),
                                                           e.position.has_shuffled_castling());
      if (is_promoted) promoted.insert(get_transfer_square(e.rules, squares.king_to));
      if (is_target_promoted) promoted.insert(get_transfer_square(e.rules, squares.rook_to));
    } else if (is_promoted) {
      promoted.insert(move.is_special() || move.is_pass()
                          ? move.to()
                          : get_transfer_square(e.rules, move.to()));
    }
    promoted &= e.position.board().get_pieces();
  }

  void on(event::Evaluate auto e) const {
    for (Kind kind = 0; kind < e.rules.kind_count; ++kind)
      e.add(held[e.player][kind] * (e.value_of(kind) + 40));
  }

  /// The count of each kind. More than seven of a kind add nothing but material.
  void list_features(const auto& position, Player player, auto add) const {
    const R& rules = position.rules();
    for_each_kind(rules.all_kinds & ~(rules.royal_kinds | rules.promoted_kinds),
                  [&](Kind kind) ANYCHESS_INLINE { add(held[player][kind], 7U); });
  }

  void on(event::ReadFen auto e) {
    const std::size_t max_size = get_max_size(e.rules);
    const std::string pocket = e.take_pocket();
    std::size_t size = 0;
    for (Cursor text(pocket); pocket != "-" && !text.is_at_end(); ++size) {
      if (size == max_size)
        return e.refuse(make_message("The pockets have more than ", max_size, " pieces.").view());
      const std::string_view symbol = text.get_remaining().substr(0, uses_fen4(e.rules) ? 2 : 1);
      const Result<Piece> piece = parse_piece(e.rules, text, {});
      if (!piece || has_kind(e.rules.royal_kinds | e.rules.promoted_kinds, piece->kind()))
        return e.refuse(make_message("The pocket has ", quote(symbol),
                                     "; expected a piece that is not royal or promoted.")
                            .view());
      ++held[piece->owner()][piece->kind()];
    }
    if (Binding::get_parameters(e.rules).demoted_kind != no_kind) promoted = e.take_marks();
  }

  void on(event::WriteFen auto e) const {
    std::string pocket;
    for (Player player = 0; player < e.rules.player_count; ++player)
      for (Kind kind = 0; kind < e.rules.kind_count; ++kind)
        for (unsigned index = 0; index < held[player][kind]; ++index)
          pocket += piece_name(e.rules, Piece(player, kind));
    e.write_pocket(pocket);
    e.write_marks(promoted);
  }

  void on(event::Validate auto e) const {
    for (const Square square : promoted) {
      const Piece piece = e.position.piece_on(square);
      if (!piece || has_kind(e.rules.royal_kinds | e.rules.promoted_kinds, piece.kind()) ||
          piece.kind() == Binding::get_parameters(e.rules).demoted_kind)
        return e.refuse(
            make_message("Square ", format_square(e.rules.board, square),
                         " is marked with '~', but has no piece that a promotion creates.")
                .view());
    }
  }

  static const Squares& get_drop_squares(const R& rules, Piece piece) {
    return Binding::get_parameters(rules).drops.squares[piece.owner()][piece.kind()];
  }

  static constexpr bool takes_captures(const R& rules) {
    return Binding::get_parameters(rules).takes_captures;
  }

  static bool can_gain_pieces(const R& rules) {
    return Binding::get_parameters(rules).takes_captures ||
           Binding::get_parameters(rules).has_partner_board;
  }

  unsigned count_in_pocket(Piece piece) const { return held[piece.owner()][piece.kind()]; }

  /// The kind as which a piece of `kind` that is captured on `square` enters a pocket.
  ANYCHESS_INLINE Kind get_pocket_kind(const R& rules, Kind kind, Square square) const {
    return promoted.contains(square) ? Binding::get_parameters(rules).demoted_kind
                                     : get_base_kind(rules, kind);
  }

  /// Requires a piece of the variant.
  Result<> add_to_pocket(const Board<R>& board, Piece piece) {
    const R& rules = board.rules();
    if (has_kind(rules.royal_kinds | rules.promoted_kinds, piece.kind()))
      return Error{Cause::piece, 0, "A pocket cannot hold ", quote(piece_name(rules, piece)),
                   ", which is royal or promoted."};
    std::size_t size =
        Binding::get_parameters(rules).takes_captures ? board.get_pieces().size() : 0;
    for (const auto& counts : held)
      for (const Count count : counts) size += count;
    if (size >= get_max_size(rules))
      return Error{Cause::length, 0, "The pockets can hold at most ", get_max_size(rules),
                   " pieces."};
    ++held[piece.owner()][piece.kind()];
    return {};
  }

  /// An elimination has removed the pieces on `squares`. It may precede the `Moved` event.
  void clear_squares(const Squares& squares) { promoted -= squares; }

  /// Mixes in the marks, and then each player's counts as bytes, in words of eight kinds.
  Key mix_into_key(const R& rules, Key key) const {
    for (unsigned word = 0; word * 64 < rules.square_count; ++word)
      key = mix_word(key, promoted.bits()[word]);
    for (Player player = 0; player < rules.player_count; ++player) {
      for (Kind first = 0; first < rules.kind_count; first += 8) {
        std::array<char, 8> bytes{};
        for (unsigned index = 0; index < bytes.size(); ++index)
          bytes[index] = static_cast<char>(held[player][first + index]);
        key = mix_word(key, load_little_endian(bytes.data()));
      }
    }
    return key;
  }

 private:
  ANYCHESS_INLINE static Kind get_base_kind(const R& rules, Kind kind) {
    return rules.promoted_kinds == 0 ? kind : rules.base_kinds[kind];
  }

  /// Captures can add a full board without overflowing a count.
  static std::size_t get_max_size(const R& rules) {
    return rules.square_count < 128 ? 128 : has_byte_counts ? 127 : max_squares;
  }
};

namespace detail {

/// The number of pieces of `kinds` in a player's pocket, or 0 if the variant has no pockets.
template <class Position>
unsigned count_held_pieces([[maybe_unused]] const Position& position,
                           [[maybe_unused]] Player player, [[maybe_unused]] KindSet kinds) {
  unsigned count = 0;
  using V = typename Position::Variant;
  if constexpr (V::Hooks::template has_module<Pockets>)
    if (is_handled<V, EventType::generate>(position.rules()))
      for_each_kind(
          kinds, [&](Kind kind) { count += position.template hook<Pockets>().held[player][kind]; });
  return count;
}

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
