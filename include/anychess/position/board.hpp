// The piece placement of a position: bitboards and a mailbox.
#pragma once

#include <anychess/board/square_set.hpp>
#include <anychess/core/result.hpp>
#include <anychess/detail/movegen/zobrist.hpp>
#include <anychess/detail/utility/static_for.hpp>
#include <anychess/rules/rules.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <span>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class MoveApplier;
template <class R>
class FastPlacementParser;

}  // namespace detail

/// The pieces of a position or a setup. `R` is the variant's rule set.
template <class R>
class Board {
  static constexpr detail::Capacity capacity = R::capacity;

 public:
  using Squares = typename R::Squares;

  /// An empty board. Only static rules may be omitted; dynamic ones must outlive the board.
  constexpr Board() = default;
  constexpr Board(const R& board_rules) : rules_(board_rules) {}

  ANYCHESS_INLINE constexpr const R& rules() const { return *rules_; }

  /// Requires a square of the board.
  ANYCHESS_INLINE constexpr Piece piece_on(Square square) const { return pieces_[square]; }

  constexpr std::span<const Piece> by_square() const {
    return {pieces_.data(), rules_->square_count};
  }

  /// The squares of all pieces and walls.
  ANYCHESS_INLINE constexpr Squares occupied() const { return get_pieces() | get_walls(); }

  ANYCHESS_INLINE constexpr Squares get_walls() const {
    if constexpr (capacity.has_walls) return walls_;
    else return {};
  }

  /// The pieces of all players.
  ANYCHESS_INLINE constexpr Squares get_pieces() const {
    Squares squares;
    detail::static_for<capacity.player_count>(
        [&](auto player) ANYCHESS_INLINE { squares |= pieces_of(player); });
    return squares;
  }

  ANYCHESS_INLINE constexpr const Squares& pieces_of(Player player) const {
    return sets_[std::size_t{kind_count} + player];
  }
  ANYCHESS_INLINE constexpr const Squares& pieces_of_kind(Kind kind) const { return sets_[kind]; }
  ANYCHESS_INLINE constexpr Squares pieces_of(Player player, Kind kind) const {
    return pieces_of(player) & pieces_of_kind(kind);
  }

  /// `kinds` is a `KindSet` of the variant's kinds, or a constant that converts to one.
  template <class Kinds>
  ANYCHESS_INLINE constexpr Squares pieces_of_kinds(Kinds kinds) const {
    Squares squares;
    detail::for_each_kind(kinds, [&](Kind kind) ANYCHESS_INLINE { squares |= sets_[kind]; });
    return squares;
  }

  /// The royal pieces of all players.
  ANYCHESS_INLINE constexpr Squares kings() const { return pieces_of_kinds(rules_->royal_kinds); }

  /// The square of a player's royal piece, or `no_square`.
  ANYCHESS_INLINE constexpr Square king_of(Player player) const {
    if constexpr (stores_kings) return kings_[player];
    else return find_king(player);
  }

  /// The pieces of every player who is not on the team of `player`.
  ANYCHESS_INLINE constexpr Squares enemies_of(Player player) const {
    if constexpr (capacity.player_count == 2) {
      return pieces_of(player ^ 1);
    } else {
      Squares squares = get_pieces() - pieces_of(player);
      for (unsigned i = 0; i < rules_->max_partner_count; ++i)
        squares -= pieces_of(rules_->partners[player][i]);
      return squares;
    }
  }

  /// The Zobrist key of the pieces and walls alone.
  ANYCHESS_INLINE constexpr Key piece_key() const { return key_; }

  /// Replaces the contents of `square`. `Piece{}` empties it.
  constexpr Result<> put(Square square, Piece piece) {
    if (!rules_->board.contains(square))
      return Error{Cause::board, square, "Square index ", square, " is not on the board."};
    if (piece && (piece.kind() >= rules_->kind_count || piece.owner() >= rules_->player_count))
      return Error{Cause::piece,
                   square,
                   "The piece has kind ",
                   piece.kind(),
                   " and owner ",
                   piece.owner(),
                   "; kind_count is ",
                   rules_->kind_count,
                   " and player_count is ",
                   rules_->player_count,
                   '.'};
    if (get_walls().contains(square)) toggle_wall(square);
    if (pieces_[square]) remove(square);
    if (piece) add(square, piece);
    return {};
  }

  /// Replaces the contents of `square` with a wall.
  constexpr Result<> put_wall(Square square) {
    if (rules_->walls == Walls::none)
      return Error{Cause::unsupported, square, "The variant has no walls."};
    const Result<> result = put(square, {});
    if (result) toggle_wall(square);
    return result;
  }

  constexpr bool operator==(const Board& other) const {
    return pieces_ == other.pieces_ && get_walls() == other.get_walls();
  }

 private:
  template <class V>
  friend class detail::MoveApplier;
  friend class detail::FastPlacementParser<R>;

  static constexpr unsigned kind_count = capacity.kind_count;
  using Sets = std::array<Squares, kind_count + capacity.player_count>;

  /// Whether a move rewrites every set. Dynamic rules leave most of a large array unused.
  static constexpr bool rewrites_sets =
      R::is_static ? Squares::word_count <= 4 : sizeof(Sets) <= 256;

  /// For each piece code, a full mask for its kind's set and its owner's set.
  alignas(64) static constexpr auto membership_masks = [] {
    std::array<Sets, rewrites_sets ? detail::piece_code_count<R> : 0> table{};
    for (Kind kind = 0; !table.empty() && kind < kind_count; ++kind) {
      for (Player player = 0; player < capacity.player_count; ++player) {
        Sets& sets = table[Piece(player, kind).code()];
        sets[kind] = sets[kind_count + player] = Squares::all();
      }
    }
    return table;
  }();

  /// Finding the king in a multi-word set or among dynamic kinds is slow, and is on the generator's
  /// critical path.
  static constexpr bool stores_kings = Squares::word_count > 1 || !R::is_static;

  ANYCHESS_INLINE constexpr Square find_king(Player player) const {
    const Squares king_squares = kings() & pieces_of(player);
    return king_squares.any() ? king_squares.get_lsb() : no_square;
  }

  /// Call after `piece` has been added or removed.
  ANYCHESS_INLINE constexpr void update_king_square([[maybe_unused]] Piece piece) {
    if constexpr (stores_kings)
      if (piece && has_kind(rules_->royal_kinds, piece.kind())) [[unlikely]]
        kings_[piece.owner()] = find_king(piece.owner());
  }

  /// For each bit of the piece code, the squares on which it is set.
  using BitPlanes = std::array<Squares, std::bit_width(detail::piece_code_count<R> - 1)>;

  /// Initialises an empty board from a mailbox array.
  ANYCHESS_INLINE void fill(const Piece* pieces) {
    BitPlanes bit_planes;
    detail::static_for<std::tuple_size_v<BitPlanes>>(
        [&](auto bit) ANYCHESS_INLINE { bit_planes[bit] = Squares::from_byte_bits(pieces, bit); });
    fill(pieces, bit_planes);
  }

  ANYCHESS_INLINE void fill(const Piece* pieces, const BitPlanes& bit_planes) {
    std::copy_n(pieces, pieces_.size(), pieces_.begin());
    // The low bits of a code are the owner, and the others the kind.
    constexpr unsigned owner_bit_count = std::countr_zero(max_players);
    const auto match_code = [&](Piece piece, unsigned first_bit, unsigned end_bit) ANYCHESS_INLINE {
      Squares squares = Squares::all();
      detail::static_for<std::tuple_size_v<BitPlanes>>([&](auto bit) ANYCHESS_INLINE {
        if (bit >= first_bit && bit < end_bit)
          squares = (piece.code() >> bit & 1) != 0 ? squares & bit_planes[bit]
                                                   : squares - bit_planes[bit];
      });
      return squares;
    };
    Squares all_pieces;
    detail::static_for<kind_count>([&](auto kind) ANYCHESS_INLINE {
      all_pieces |= sets_[kind] = match_code(Piece(0, kind), owner_bit_count, CHAR_BIT);
    });
    detail::static_for<capacity.player_count>([&](auto player) ANYCHESS_INLINE {
      sets_[kind_count + player] =
          all_pieces & match_code(Piece(player, 0), 0, std::bit_width(capacity.player_count - 1));
      if constexpr (stores_kings) kings_[player] = find_king(player);
    });
    Key key = 0;
    get_pieces().for_each([&](Square square) ANYCHESS_INLINE {
      key ^= detail::get_piece_key(*rules_, pieces[square], square);
    });
    key_ = key;
  }

  ANYCHESS_INLINE constexpr void add(Square square, Piece piece) {
    pieces_[square] = piece;
    toggle_piece(square, piece);
    update_king_square(piece);
  }

  ANYCHESS_INLINE constexpr void remove(Square square) {
    const Piece piece = std::exchange(pieces_[square], {});
    toggle_piece(square, piece);
    update_king_square(piece);
  }

  /// Moves `piece`, replacing `captured`. This board is `before` or a copy of it; reading the
  /// original avoids a dependency on the copy.
  ANYCHESS_INLINE void move_piece(const Board& before, Square from, Square to, Piece piece,
                                  Piece captured) {
    if constexpr (rewrites_sets) {
      // Rewriting every set takes a few vector instructions, and avoids stores to computed
      // addresses.
      Squares::Bits::template update_all<std::tuple_size_v<Sets>>(
          &sets_, &before.sets_, (Squares::of(from) | Squares::of(to)).bits(),
          Squares::of(to).bits(), &membership_masks[piece.code()]);
      key_ = before.key_ ^ detail::get_piece_key(*rules_, piece, from) ^
             detail::get_piece_key(*rules_, piece, to) ^
             detail::get_piece_key(*rules_, captured, to);
    } else {
      if (captured) toggle_piece(to, captured);
      toggle_piece(from, piece);
      toggle_piece(to, piece);
    }
    pieces_[from] = {};
    pieces_[to] = piece;
    update_king_square(piece);
    update_king_square(captured);
  }

  ANYCHESS_INLINE constexpr void toggle_piece(Square square, Piece piece) {
    sets_[piece.kind()].flip(square);
    sets_[std::size_t{kind_count} + piece.owner()].flip(square);
    key_ ^= detail::get_piece_key(*rules_, piece, square);
  }

  constexpr void toggle_wall([[maybe_unused]] Square square) {
    if constexpr (capacity.has_walls) {
      walls_.flip(square);
      key_ ^= detail::compute_feature_key(detail::Feature::wall, 0, square);
    }
  }

  /// One set for each kind, then one for each player.
  Sets sets_{};
  [[no_unique_address]] detail::ConditionalMember<capacity.has_walls, Squares> walls_{};
  std::array<Piece, capacity.square_count> pieces_{};
  Key key_ = 0;
  [[no_unique_address]] detail::ConditionalMember<
      stores_kings, std::array<StoredSquare, capacity.player_count>> kings_{};
  [[no_unique_address]] detail::RulesHandle<R> rules_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
