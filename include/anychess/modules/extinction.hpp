// The game ends when a player runs out of some kind of piece.
#pragma once

#include <anychess/detail/modules/parameters.hpp>
#include <anychess/modules/pockets.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Pieces in a pocket count too. If one move makes several players extinct, the mover's extinction
/// decides.
struct Extinction {
  enum Verdict : std::uint8_t { loss, win, draw };

  /// Each letter is a kind that is counted separately, and `*` is all pieces together.
  std::string_view pieces = "*";
  /// The result for the player who has run out.
  Verdict result = loss;
  /// A player has run out with this many pieces or fewer.
  unsigned max_count = 0;
  /// The rule applies only if the player's enemies have at least this many of those pieces.
  unsigned min_enemy_count = 0;
  /// The player to move gets a reply if one capture would take the enemies below that count.
  bool allows_reply = false;
  /// It must have static storage duration.
  std::string_view reason = "extinction";

  template <detail::Capacity C>
  struct Compiled;

  constexpr detail::Message validate(const Rules& rules) const {
    if (allows_reply && rules.has_turn_schedule()) return detail::require_single_moves(rules);
    if (pieces.empty()) return detail::make_message("pieces is empty");
    for (const char& letter : pieces)
      if (const auto error = detail::validate_piece_letters(rules, "pieces", {&letter, 1});
          letter != '*' && !error.empty())
        return error;
    return {};
  }

  static constexpr bool is_goal = true;
  std::string describe(const Rules& /*rules*/) const {
    std::vector<std::string> kinds;
    for (const char letter : pieces)
      kinds.push_back(letter == '*' ? (max_count == 1 ? "piece" : "pieces")
                                    : std::string(1, letter));
    std::string text = "A player who has " +
                       (max_count == 0 ? "no " : "at most " + std::to_string(max_count) + ' ') +
                       detail::join_list(kinds, "or");
    text += result == loss ? " loses" : result == win ? " wins" : " draws";
    if (min_enemy_count != 0)
      text += ", if the enemy has at least " + std::to_string(min_enemy_count);
    return text + (allows_reply ? ". The player has one move in which to equalise." : ".");
  }

  constexpr auto list_parameters() const {
    return std::tuple(pieces, result, max_count, min_enemy_count, allows_reply);
  }
};

template <detail::Capacity C>
struct Extinction::Compiled : Extinction {
  constexpr Compiled(const Extinction& parameters, const Rules& rules)
      : Extinction(parameters),
        kinds(rules.get_kinds_with(pieces)),
        counts_all(pieces.contains('*')) {}

  KindSet kinds;
  bool counts_all;
};

template <class Binding>
struct detail::ModuleHook<Extinction, Binding> {
  void on(event::Judge auto e) const {
    judge_player(e, e.mover);
    for (Player player = 0; player < e.rules.player_count; ++player)
      if (player != e.mover) judge_player(e, player);
  }

 private:
  template <class Event>
  ANYCHESS_INLINE static void judge_player(const Event& e, Player player) {
    const auto& parameters = Binding::get_parameters(e.rules);
    const auto& board = e.position.board();
    const auto judge = [&](const auto& pieces, KindSet kinds) ANYCHESS_INLINE {
      const auto count_pieces = [&](Player owner) {
        return (pieces & board.pieces_of(owner)).size() +
               count_held_pieces(e.position, owner, kinds);
      };
      if (count_pieces(player) > parameters.max_count) [[likely]]
        return;
      unsigned enemy_count = 0;
      for (const Player enemy : PlayerSet::make_all(e.rules.player_count) - e.rules.teams[player])
        enemy_count += count_pieces(enemy);
      const bool is_replying = parameters.allows_reply && player == e.position.turn();
      if (enemy_count < parameters.min_enemy_count + is_replying) return;
      if (e.rules.no_moves == NoMoves::eliminated && e.position.eliminated().contains(player))
        return;
      if (parameters.result == Extinction::loss) e.lose(player, parameters.reason);
      else if (parameters.result == Extinction::win) e.win(player, parameters.reason);
      else e.draw(parameters.reason);
    };
    for_each_kind(parameters.kinds, [&](Kind kind) ANYCHESS_INLINE {
      const KindSet kinds =
          e.rules.promoted_kinds == 0 ? KindSet{1} << kind : e.rules.same_letter_kinds[kind];
      judge(board.pieces_of_kinds(kinds), kinds);
    });
    if (parameters.counts_all) judge(board.occupied(), e.rules.all_kinds);
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
