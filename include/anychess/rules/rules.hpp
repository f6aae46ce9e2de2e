// The constant data that defines a variant.
#pragma once

#include <anychess/board/grid.hpp>
#include <anychess/core/static_vector.hpp>
#include <anychess/pieces/betza.hpp>
#include <anychess/pieces/orthodox.hpp>
#include <anychess/rules/end_rules.hpp>
#include <anychess/rules/piece.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct PlayerDefinition {
  /// The player's lower-case letter in FEN.
  char letter = '?';
  Orientation facing = north;
  /// Players with the same number, other than 0, are partners.
  unsigned team = 0;
};

/// The king moves along its back rank towards a rook, which moves to the adjacent square on the
/// king's other side. The outermost rooks of the start position can castle.
struct Castling {
  /// The number of squares that the king moves, or 0.
  unsigned king_steps = 0;
  /// Chess960 castling: the king and rooks may start anywhere on the back rank, and the king ends
  /// on the third or the second-last file.
  bool shuffled = false;
  /// Additional squares of the back rank from which the king may castle.
  Region extra_start_region = nowhere;
  /// The letter of the piece that castles if it is not royal, or 0. Attacks do not restrict it.
  char king_letter = '\0';
  /// `O-O` is castling with the nearer rook, as in FEN4, instead of the rook on the last file.
  bool is_short_by_distance = false;
  /// For each `Wing`, the one-based file on which the king ends, or 0 if the members above decide.
  std::array<unsigned, 2> king_files{};
  /// If not 0, the king and rooks are dropped. A player gains a right when a drop leaves the king
  /// on this one-based file of the first rank, and a rook in a corner.
  unsigned dropped_king_file = 0;
  /// Whether castling on a wing takes the right to that wing from every enemy.
  bool is_exclusive = false;

  static const Castling none;
  static const Castling two_steps;
  static const Castling chess960;
  /// Returns a copy with `member` set to `value`.
  template <class T>
  constexpr Castling with(T Castling::* member, const T& value) const {
    Castling copy = *this;
    copy.*member = value;
    return copy;
  }

  static constexpr Castling steps(unsigned count) { return {.king_steps = count}; }

  /// The king ends on a fixed file, counted from the a-file for every player.
  static constexpr Castling to_files(unsigned queenside, unsigned kingside) {
    return {.king_files = {queenside, kingside}};
  }

  constexpr Castling also_from(const Region& region) const {
    return with(&Castling::extra_start_region, region);
  }
  constexpr Castling with_king(char letter) const { return with(&Castling::king_letter, letter); }
  constexpr Castling after_drops(unsigned king_file) const {
    return with(&Castling::dropped_king_file, king_file);
  }
  constexpr Castling exclusive() const { return with(&Castling::is_exclusive, true); }
  constexpr Castling with_short_by_distance() const {
    return with(&Castling::is_short_by_distance, true);
  }

  constexpr bool allowed() const { return king_steps != 0 || shuffled || king_files[0] != 0; }
};

inline constexpr Castling Castling::none{};
inline constexpr Castling Castling::two_steps{.king_steps = 2};
inline constexpr Castling Castling::chess960{.shuffled = true};

/// A side of the king, by square index. With two players, `lower_wing` is the queenside.
enum Wing : std::uint8_t { lower_wing, upper_wing };
inline constexpr std::array wings{lower_wing, upper_wing};

/// The result for a player who has no legal move.
enum class NoMoves : std::uint8_t {
  /// In check, the player's team loses. Otherwise the game is drawn.
  mate_or_draw,
  /// In check, the player's team loses. Otherwise it wins.
  mate_or_win,
  /// The player's team loses, in check or not.
  loses,
  /// The player's team wins.
  wins,
  /// The player's pieces are removed, as when the king is captured, and the others continue until
  /// one team remains.
  eliminated,
  /// In check, the player's team wins. Otherwise the game is drawn.
  mated_wins,
};

/// Pieces that may not be left in check although they do not have `Role::royal`. A player may have
/// any number of them, and they may promote, be promoted to and be dropped.
struct PseudoRoyalty {
  std::string_view pieces{};
  /// The pieces with one letter are royal while their owner has at most this many on the board.
  unsigned max_count = max_squares;
  /// Whether an attack on all of a player's `pieces` at once is check too.
  bool has_duple_check = false;
};

/// A wall occupies a square, belongs to no player and cannot be captured.
enum class Walls : std::uint8_t {
  none,
  permanent,
  /// Placing a wall removes the previous one, as with the duck.
  movable,
};

/// The number of moves in each turn. A move that gives check ends the turn.
struct TurnSchedule {
  static constexpr unsigned max_move_count = 1000;

  /// For the turns in order, from the first player's at move 1, and then again from the beginning.
  /// If it is empty, each turn is one move.
  StaticVector<unsigned, 16> move_counts{};
  /// Each turn has this many further moves for each turn before it, as in progressive chess.
  unsigned increment = 0;

  /// `turn_index` is zero-based.
  constexpr unsigned get_move_count(std::uint64_t turn_index) const {
    return static_cast<unsigned>(std::min<std::uint64_t>(
        move_counts[static_cast<unsigned>(turn_index % move_counts.size())] +
            increment * turn_index,
        max_move_count));
  }

  /// Turns with equal phases are followed by the same schedule.
  constexpr unsigned get_phase(std::uint64_t turn_index) const {
    return static_cast<unsigned>(
        turn_index % move_counts.size() +
        (increment == 0
             ? 0
             : move_counts.size() * std::min<std::uint64_t>(turn_index, max_move_count)));
  }
};

/// What becomes of a player's pieces under `NoMoves::eliminated`.
enum class EliminatedPieces : std::uint8_t {
  removed,
  /// They stay, block and can be captured, but neither move nor attack. A mate eliminates at once,
  /// without waiting for the player's turn.
  grey,
  /// As `grey`, but after a resignation or timeout the king goes on moving, until it is eliminated.
  grey_with_walking_king,
};

struct Rules {
  Grid board = grid(8, 8);
  /// In turn order.
  StaticVector<PlayerDefinition, max_players> players = {{'w', north}, {'b', south}};
  StaticVector<PieceType, max_kinds> pieces = {king, queen, rook, bishop, knight, pawn};
  Castling castling = Castling::none;
  NoMoves no_moves = NoMoves::mate_or_draw;
  /// FEN for two players, and FEN4 for more.
  std::string_view start{};
  EndRules end_rules{};
  PseudoRoyalty pseudo_royalty{};
  Walls walls = Walls::none;
  TurnSchedule turns{};
  /// If not 0, a piece that has moved goes on to the next coordinate of this zero-based axis, where
  /// the square must be empty. A king on the piece's first level must be safe before that too.
  unsigned transfer_axis = 0;
  EliminatedPieces eliminated_pieces = EliminatedPieces::removed;
  /// Whether FEN's en passant field is always the first square passed and the pawn's square.
  bool writes_en_passant_pawn = false;

  /// The kind with this upper-case letter, or `no_kind`. A promoted form is the last resort.
  constexpr Kind kind_of(char letter) const {
    Kind promoted_kind = no_kind;
    for (Kind kind = 0; kind < pieces.size(); ++kind) {
      if (pieces[kind].letter != letter) continue;
      if (!pieces[kind].is_promoted()) return kind;
      promoted_kind = std::min(promoted_kind, kind);
    }
    return promoted_kind;
  }

  /// The promoted form of `kind`, or `no_kind`.
  constexpr Kind get_promoted_kind(Kind kind) const {
    for (Kind other = 0; !pieces[kind].is_promoted() && other < pieces.size(); ++other)
      if (pieces[other].base_letter == pieces[kind].letter) return other;
    return no_kind;
  }

  /// The kind of which `kind` is the promoted form, or else `kind`.
  constexpr Kind get_base_kind(Kind kind) const {
    return pieces[kind].is_promoted() ? kind_of(pieces[kind].base_letter) : kind;
  }

  /// The player and their partners.
  constexpr PlayerSet get_team(Player player) const {
    PlayerSet team = PlayerSet::of(player);
    for (Player other = 0; other < players.size(); ++other)
      if (players[player].team != 0 && players[other].team == players[player].team)
        team.insert(other);
    return team;
  }

  constexpr StaticVector<Kind, max_kinds> get_promotion_choices(Kind kind,
                                                                Player player = 0) const {
    StaticVector<Kind, max_kinds> choices;
    if (!pieces[kind].promotes()) return choices;
    const std::string_view letters = pieces[kind].get_promotions(player);
    for (const char letter : letters) choices.push_back(kind_of(letter));
    if (const Kind form = get_promoted_kind(kind); form != no_kind) choices.push_back(form);
    if (!choices.empty()) return choices;
    if (pieces[kind].is_promoted()) return {get_base_kind(kind)};
    for (Kind other = 0; other < pieces.size(); ++other)
      if (const PieceType& piece = pieces[other];
          piece.role != Role::royal && !piece.promotes() && !piece.is_promoted())
        choices.push_back(other);
    return choices;
  }

  /// The kinds whose `PieceType` satisfies `predicate`.
  template <class Predicate>
  constexpr KindSet get_kinds_where(Predicate predicate) const {
    KindSet kinds = 0;
    for (Kind kind = 0; kind < pieces.size(); ++kind)
      if (predicate(pieces[kind])) kinds |= KindSet{1} << kind;
    return kinds;
  }

  constexpr KindSet get_kinds_with(Role role) const {
    return get_kinds_where([role](const PieceType& piece) { return piece.role == role; });
  }

  /// The kinds with these upper-case `letters`. Unknown letters are ignored.
  constexpr KindSet get_kinds_with(std::string_view letters) const {
    return get_kinds_where(
        [letters](const PieceType& piece) { return letters.contains(piece.letter); });
  }

  /// The kinds that have a movement with `flag` set.
  constexpr KindSet get_kinds_with(bool Movement::* flag) const {
    return get_kinds_where(
        [flag](const PieceType& piece) { return std::ranges::any_of(piece.moves, flag); });
  }

  /// The kinds that castle with a rook.
  constexpr KindSet get_castling_king_kinds() const {
    if (castling.king_letter == '\0') return get_kinds_with(Role::royal);
    return get_kinds_where(
        [&](const PieceType& piece) { return piece.letter == castling.king_letter; });
  }

  /// Whether any piece can be in check.
  constexpr bool has_checks() const {
    return get_kinds_with(Role::royal) != 0 || !pseudo_royalty.pieces.empty();
  }

  constexpr bool has_en_passant() const {
    return get_kinds_with(&Movement::allows_en_passant) != 0;
  }
  constexpr bool has_grey_pieces() const { return eliminated_pieces != EliminatedPieces::removed; }
  constexpr bool has_turn_schedule() const { return !turns.move_counts.empty(); }
  constexpr bool has_first_moves() const { return get_kinds_with(&Movement::first_move) != 0; }

  constexpr bool is_in_region(Square square, const Region& region, Player viewer) const {
    return board.is_in_region(square, region, players[viewer].facing);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
