// Shatar's conditions on a mate.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/detail/movegen/attack_query.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// While a series of checks includes one by a strong piece, FEN ends with a field such as `shak:w`.
struct ShatarMate {
  /// A mate is a draw unless one of these gave a check in the unbroken series that led to it.
  std::string_view strong_pieces = "JRN";
  /// A mate by these alone loses.
  std::string_view forbidden_pieces = "N";

  template <detail::Capacity>
  struct Compiled {
    constexpr Compiled(const ShatarMate& parameters, const Rules& rules)
        : strong_kinds(rules.get_kinds_with(parameters.strong_pieces)),
          forbidden_kinds(rules.get_kinds_with(parameters.forbidden_pieces)) {}

    KindSet strong_kinds;
    KindSet forbidden_kinds;
  };

  constexpr detail::Message validate(const Rules& rules) const {
    if (rules.has_turn_schedule()) return detail::require_single_moves(rules);
    return detail::get_first_error(
        {detail::require(rules.players.size() == 2 && rules.has_checks(),
                         "two players and a royal piece"),
         detail::validate_piece_letters(rules, "strong_pieces", strong_pieces),
         detail::validate_piece_letters(rules, "forbidden_pieces", forbidden_pieces)});
  }
  std::string describe(const Rules& /*rules*/) const {
    return "A mate is a draw unless " + detail::list_letters(strong_pieces) +
           " gave a check in the series that led to it." +
           (forbidden_pieces.empty()
                ? ""
                : " A mate by " + detail::list_letters(forbidden_pieces) + " alone loses.");
  }
  constexpr auto list_parameters() const { return std::tuple(strong_pieces, forbidden_pieces); }
};

template <class Binding>
struct detail::ModuleHook<ShatarMate, Binding> {
  static constexpr bool is_counter = true;

  /// For each player, whether their current series of checks includes a strong one.
  std::array<std::uint8_t, 2> has_strong_check{};

  void on(event::Moved auto e) { normalize(e.position.setup()); }

  void on(event::Ended auto e) const {
    if (e.outcome.status != Status::checkmate) return;
    const auto forbidden =
        e.position.board().pieces_of_kinds(Binding::get_parameters(e.rules).forbidden_kinds);
    if ((e.position.checkers() - forbidden).empty()) e.win(e.position.turn(), "forbidden mate");
    else if (has_strong_check[e.position.turn() ^ 1] == 0) e.draw("mate without a strong check");
  }

  void on(event::ReadFen auto e) {
    for (const char letter : e.take_named_field("shak").value_or("")) {
      const Player player = find_player(e.rules, letter);
      if (player == max_players) return e.refuse("The field 'shak' needs the letters of players.");
      has_strong_check[player] = 1;
    }
  }

  void on(event::WriteFen auto e) const {
    std::string letters;
    for (const Player player : {white, black})
      if (has_strong_check[player] != 0) letters += e.rules.players[player].letter;
    if (!letters.empty()) e.write_named_field("shak", letters);
  }

  /// Updates the series of the player who has just moved.
  void normalize(const auto& setup) {
    if (setup.turn > black) return;
    const auto checkers = get_checkers(setup, setup.turn);
    std::uint8_t& flag = has_strong_check[setup.turn ^ 1];
    flag = checkers.any() &&
           (flag != 0 || (checkers & setup.board.pieces_of_kinds(
                                         Binding::get_parameters(setup.rules()).strong_kinds))
                             .any());
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
