// The counting rules of makruk and its relatives, which limit the moves in which to mate.
#pragma once

#include <anychess/detail/modules/parameters.hpp>

#include <algorithm>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// While a count runs, FEN has its limit in the en passant field and its value in the halfmove
/// field, both in plies. A draw can be claimed once the value exceeds the limit.
struct Counting {
  enum Rule : std::uint8_t { makruk, cambodian, asean };
  static constexpr std::array<std::string_view, 3> rule_names{"makruk", "cambodian", "asean"};

  Rule rule = makruk;
  /// The letters of the pieces that decide the limit. A letter that the variant lacks counts none.
  char pawn = 'P';
  char rook = 'R';
  char khon = 'S';
  char knight = 'N';

  template <detail::Capacity>
  struct Compiled {
    constexpr Compiled(const Counting& parameters, const Rules& rules)
        : rule(parameters.rule),
          pawns(rules.get_kinds_with({&parameters.pawn, 1})),
          rooks(rules.get_kinds_with({&parameters.rook, 1})),
          khons(rules.get_kinds_with({&parameters.khon, 1})),
          knights(rules.get_kinds_with({&parameters.knight, 1})) {}

    Rule rule;
    KindSet pawns;
    KindSet rooks;
    KindSet khons;
    KindSet knights;
  };

  static constexpr detail::Message validate(const Rules& rules) {
    if (rules.has_turn_schedule()) return detail::require_single_moves(rules);
    return detail::require(rules.players.size() == 2 && !rules.has_en_passant(),
                           "two players, and no en passant");
  }
  std::string describe(const Rules& /*rules*/) const {
    return "In an ending, the moves are counted by the " + std::string(rule_names[rule]) +
           " rule, and a draw can be claimed past its limit.";
  }
  constexpr auto list_parameters() const { return std::tuple(rule, pawn, rook, khon, knight); }
};

inline constexpr Counting counting{};

template <class Binding>
struct detail::ModuleHook<Counting, Binding> {
  static constexpr bool is_counter = true;

  /// In plies. A limit of 0 means that no count runs.
  std::uint16_t limit = 0;
  std::uint16_t count = 0;

  ANYCHESS_INLINE void on(event::Moved auto e) {
    if (limit != 0 && count != UINT16_MAX) ++count;
    const auto& parameters = Binding::get_parameters(e.rules);
    if (parameters.rule == Counting::cambodian
            ? e.position.pieces_of(e.mover ^ 1).size() <= 3 || e.captured
            : e.position.board().pieces_of_kinds(parameters.pawns).empty())
      start_count(e);
  }

  void on(event::Judge auto e) const {
    if (count > limit) e.allow_claim("counting rule");
  }

  void on(event::ReadFen auto e) {
    const auto [fen_limit, fen_count] = e.take_count();
    if (std::max(fen_limit, fen_count) > UINT16_MAX)
      return e.refuse("A count and its limit must be at most 65,535.");
    set_count(fen_limit, fen_count);
  }

  void on(event::WriteFen auto e) const {
    if (limit != 0) e.write_count(limit, count);
  }

  std::string format_counter(const typename Binding::RuleSet& /*rules*/) const {
    return limit == 0 ? ""
                      : "Count: " + std::to_string(count / 2) + " of " + std::to_string(limit / 2);
  }

 private:
  void set_count(unsigned new_limit, unsigned new_count) {
    limit = static_cast<std::uint16_t>(new_limit);
    count = static_cast<std::uint16_t>(new_count);
  }

  /// The count of a bare king starts from the number of pieces, and replaces any other.
  ANYCHESS_NOINLINE void start_count(const auto& e) {
    const auto& parameters = Binding::get_parameters(e.rules);
    const auto& board = e.position.board();
    const Player opponent = e.mover ^ 1;
    const unsigned piece_count = board.get_pieces().size();
    const bool is_asean = parameters.rule == Counting::asean;
    // The bare king has captured the last pawn.
    if (!is_asean && e.captured && has_kind(parameters.pawns, e.captured.kind()) &&
        !board.pieces_of(e.mover).has_multiple())
      if (const unsigned move_count = get_move_limit(board, e.mover); move_count != 0)
        set_count(2 * move_count, 2 * piece_count - 1);
    const bool is_bare = !board.pieces_of(opponent).has_multiple();
    if (limit == 0 || (is_bare && (e.captured || e.move.promotes())))
      if (const unsigned move_count = get_move_limit(board, opponent); move_count != 0)
        set_count(2 * move_count, is_bare && !is_asean ? 2 * piece_count : 0);
  }

  /// The number of moves for which `defender` must hold out, or 0 if they cannot count yet.
  static unsigned get_move_limit(const auto& board, Player defender) {
    const auto& parameters = Binding::get_parameters(board.rules());
    const auto count_attackers = [&](KindSet kinds) {
      return (board.pieces_of(defender ^ 1) & board.pieces_of_kinds(kinds)).size();
    };
    const unsigned rook_count = count_attackers(parameters.rooks);
    const unsigned khon_count = count_attackers(parameters.khons);
    const unsigned knight_count = count_attackers(parameters.knights);
    const unsigned defender_count = board.pieces_of(defender).size();
    const bool has_pawns = board.pieces_of_kinds(parameters.pawns).any();
    if (parameters.rule == Counting::asean)
      return has_pawns || defender_count > 1 ? 0
             : rook_count != 0               ? 16
             : khon_count != 0               ? 44
             : knight_count != 0             ? 64
                                             : 0;

    const bool is_cambodian = parameters.rule == Counting::cambodian;
    if (board.pieces_of(defender ^ 1).size() == 1 ||
        (is_cambodian && defender_count > 1 ? defender_count > 3 : has_pawns))
      return 0;
    const unsigned move_count = defender_count > 1 ? 64
                                : rook_count > 1   ? 8
                                : rook_count == 1  ? 16
                                : khon_count > 1   ? 22
                                : knight_count > 1 ? 32
                                : khon_count == 1  ? 44
                                                   : 64;
    return move_count - (is_cambodian ? 1 : 0);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
