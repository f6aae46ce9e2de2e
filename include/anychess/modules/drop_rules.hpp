// Where the pieces in a pocket may be dropped. It is a parameter of `Pockets`.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/detail/utility/indirect_call.hpp>
#include <anychess/position/position.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct DropRules {
  /// A further restriction for the pieces with these letters. It may be `nowhere`.
  struct PieceRegion {
    std::string_view pieces{};
    Region region = everywhere;
  };

  /// A piece may be dropped on the squares of this region that it may occupy. If it is `nowhere`,
  /// pieces enter the board only by gating.
  Region region = everywhere;
  StaticVector<PieceRegion, max_kinds> piece_regions{};
  /// Whether a piece needs a move from the square, as if the board were empty.
  bool needs_mobility = false;
  /// Whether a piece may also be dropped in its promoted form.
  bool allows_promoted = false;
  /// The letter of a piece that may not be dropped on a file on which its owner has `file_limit`
  /// of them, or 0. A file is a line in the owner's forward direction.
  char file_limited_piece = '\0';
  unsigned file_limit = 1;
  /// The letters of the pieces whose drop may not mate.
  std::string_view non_mating_pieces{};
  /// The letter of a piece of which each player must place equally many on both colours, or 0.
  char colour_balanced_piece = '\0';

  template <detail::Capacity C>
  struct Compiled;

  constexpr detail::Message validate(const Rules& rules) const {
    using namespace detail;
    for (const PieceRegion& entry : piece_regions)
      if (const Message error =
              get_first_error({require(!entry.pieces.empty(), "pieces in each of piece_regions"),
                               validate_piece_letters(rules, "piece_regions", entry.pieces),
                               entry.region == nowhere
                                   ? Message()
                                   : validate_named_region(rules, "piece_regions", entry.region)});
          !error.empty())
        return error;
    const auto validate_letter = [&](std::string_view member, const char& letter) {
      return validate_piece_letters(rules, member, {&letter, letter == '\0' ? 0U : 1U});
    };
    return get_first_error(
        {region == nowhere ? Message() : validate_named_region(rules, "region", region),
         validate_letter("file_limited_piece", file_limited_piece),
         validate_letter("colour_balanced_piece", colour_balanced_piece),
         validate_piece_letters(rules, "non_mating_pieces", non_mating_pieces),
         require(file_limit != 0 && (file_limit == 1 || file_limited_piece != '\0'),
                 "a file_limit of at least 1, and its file_limited_piece"),
         require(non_mating_pieces.empty() || rules.has_checks(), "a royal piece"),
         require(!allows_promoted || std::ranges::any_of(rules.pieces, &PieceType::is_promoted),
                 "a promoted form")});
  }

  std::string describe(const Rules& rules) const {
    if (region == nowhere) return "Each player has a pocket of pieces.";
    std::string text =
        "Instead of moving, a player may drop a piece from their pocket on an empty square";
    text += region == everywhere ? "." : ": " + detail::describe_region(rules, region) + '.';
    for (const PieceRegion& entry : piece_regions)
      text += ' ' + detail::list_letters(entry.pieces) +
              (entry.region == nowhere ? " may not be dropped."
                                       : " may be dropped only on " +
                                             detail::describe_region(rules, entry.region) + '.');
    if (needs_mobility) text += " A dropped piece must have a move from its square.";
    if (allows_promoted) text += " A piece may be dropped in its promoted form.";
    if (file_limited_piece != '\0')
      text += std::string{' ', file_limited_piece} +
              " may not be dropped on a file on which its owner has " + std::to_string(file_limit) +
              '.';
    if (!non_mating_pieces.empty())
      text += " A drop of " + detail::list_letters(non_mating_pieces) + " may not mate.";
    if (colour_balanced_piece != '\0')
      text += std::string{' ', colour_balanced_piece} +
              " must be placed equally often on both colours.";
    return text;
  }

  constexpr auto list_parameters() const {
    return std::tuple(region, piece_regions, needs_mobility, allows_promoted, file_limited_piece,
                      file_limit, non_mating_pieces, colour_balanced_piece);
  }
};

template <detail::Capacity C>
struct DropRules::Compiled {
  using Squares = SquareSet<C.square_count>;

  constexpr Compiled(const DropRules& parameters, const Rules& rules)
      : allows_drops(parameters.region != nowhere),
        allows_promoted(parameters.allows_promoted),
        file_limited_kind(rules.kind_of(parameters.file_limited_piece)),
        file_limit(parameters.file_limit),
        non_mating_kinds(rules.get_kinds_with(parameters.non_mating_pieces)),
        colour_balanced_kind(rules.kind_of(parameters.colour_balanced_piece)) {
    for (Kind kind = 0; kind < rules.pieces.size(); ++kind)
      promoted_kinds_[kind] = rules.get_promoted_kind(kind);
    for (Player player = 0; player < rules.players.size(); ++player) {
      squares[player].fill(detail::get_region_squares<Squares>(
          rules, allows_drops ? parameters.region : everywhere, player));
      for (const PieceRegion& entry : parameters.piece_regions)
        detail::for_each_kind(rules.get_kinds_with(entry.pieces), [&](Kind kind) {
          squares[player][kind] &= detail::get_region_squares<Squares>(rules, entry.region, player);
        });
      for (Kind kind = 0; parameters.needs_mobility && kind < rules.pieces.size(); ++kind)
        for (Square square = 0; square < rules.board.size(); ++square)
          if (!detail::has_mobility(rules, rules.pieces[kind].moves, square, player))
            squares[player][kind].erase(square);
    }
    for (Square square = 0; square < rules.board.size(); ++square) {
      if (colour_balanced_kind != no_kind && is_dark(rules.board, square))
        dark_squares_.insert(square);
      for (Player player = 0;
           has_file_table && file_limited_kind != no_kind && player < rules.players.size();
           ++player)
        file_table_[player][square] = compute_file(rules, square, player);
    }
  }

  /// Adds the drops of `kind`. `pocket` has the player's counts by kind.
  ANYCHESS_INLINE void add_drops(const auto& e, Kind kind, const auto& pocket) const {
    Squares targets = squares[e.player][kind];
    if (kind == file_limited_kind) targets -= get_full_files(e.position, kind);
    if (colour_balanced_kind != no_kind)
      targets &= get_balanced_squares(e.position, kind, pocket[colour_balanced_kind]);
    if (allows_promoted && promoted_kinds_[kind] != no_kind) e.drop(promoted_kinds_[kind], targets);
    if (has_kind(non_mating_kinds, kind)) targets -= find_mating_squares(e.position, kind, targets);
    e.drop(kind, targets);
  }

  bool allows_drops;
  bool allows_promoted;
  Kind file_limited_kind;
  unsigned file_limit;
  KindSet non_mating_kinds;
  Kind colour_balanced_kind;
  /// The squares that the regions and `needs_mobility` allow, by player and kind.
  std::array<std::array<Squares, C.kind_count>, C.player_count> squares{};

 private:
  static constexpr bool has_file_table = C.square_count <= 128;

  static constexpr Squares compute_file(const Rules& rules, Square square, Player player) {
    const unsigned axis = is_sideways(rules.players[player].facing) ? 0 : 1;
    const unsigned stride = axis == 0 ? 1 : rules.board.extent(0);
    const Square first = square - square / stride % rules.board.extent(axis) * stride;
    Squares file_squares;
    for (unsigned index = 0; index < rules.board.extent(axis); ++index)
      file_squares.insert(first + index * stride);
    return file_squares;
  }

  ANYCHESS_INLINE Squares get_full_files(const auto& position, Kind kind) const {
    const Player player = position.turn();
    const Squares pieces =
        position.pieces_of(player) &
        position.board().pieces_of_kinds(position.rules().same_letter_kinds[kind]);
    Squares result;
    pieces.for_each([&](Square square) ANYCHESS_INLINE {
      const Squares file_squares = has_file_table ? file_table_[player][square]
                                                  : compute_file(position.rules(), square, player);
      if (file_limit == 1 || (file_squares & pieces).size() >= file_limit) result |= file_squares;
    });
    return result;
  }

  /// Another piece may not take the last squares of a colour that the balanced pieces need.
  ANYCHESS_NOINLINE Squares get_balanced_squares(const auto& position, Kind kind,
                                                 unsigned held_count) const {
    const Squares placed = position.pieces_of(position.turn(), colour_balanced_kind);
    const Squares free_squares =
        squares[position.turn()][colour_balanced_kind] - position.occupied();
    const unsigned total_count = placed.size() + held_count;
    Squares result = Squares::all();
    for (const Squares& colour : {dark_squares_, Squares::all() - dark_squares_}) {
      const unsigned available_count = (colour & (placed | free_squares)).size();
      if (kind == colour_balanced_kind) {
        if ((colour & placed).size() >= (total_count + 1) / 2) result -= colour;
      } else if (available_count <= total_count / 2) {
        result -= available_count < total_count / 2 ? Squares::all() : colour & free_squares;
      }
    }
    return result;
  }

  /// Only a drop that attacks a royal piece is played, to test for a reply.
  template <class V>
  ANYCHESS_NOINLINE static Squares find_mating_squares(const Position<V>& position, Kind kind,
                                                       Squares targets) {
    const auto& rules = position.rules();
    const auto& board = position.board();
    const Player player = position.turn();
    Squares checking_squares;
    for (const Square square :
         board.enemies_of(player) &
             (board.kings() | board.pieces_of_kinds(rules.pseudo_royal_kinds)))
      checking_squares |=
          detail::get_tables(rules).get_origins(kind, player, square, detail::is_attacking);
    Squares result;
    for (const Square square : (checking_squares & targets) - board.occupied()) {
      const Position<V> after = position.after(Move::drop(kind, square));
      if (after.eliminated() != position.eliminated() ||
          (after.checkers().contains(square) &&
           !detail::call_indirectly([&] { return after.has_legal_move(); }) &&
           !detail::LegalMoveGenerator<V>::get_variant_outcome(after).over()))
        result.insert(square);
    }
    return result;
  }

  std::array<Kind, C.kind_count> promoted_kinds_{};
  Squares dark_squares_;
  std::array<std::array<Squares, has_file_table ? C.square_count : 1>, C.player_count>
      file_table_{};
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
