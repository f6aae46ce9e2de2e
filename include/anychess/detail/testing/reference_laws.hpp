// Compares a position's state, moves and attacks with those of the reference.
#pragma once

#include <anychess/game/game.hpp>
#include <anychess/testing/law.hpp>
#include <anychess/testing/reference.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

using LawResult = std::optional<testing::Violation>;

template <class List>
std::vector<Move> sort_moves(const List& list) {
  std::vector<Move> moves(list.begin(), list.end());
  std::ranges::sort(moves);
  return moves;
}

/// `game` and `reference` have played the same moves.
template <class V>
class ReferenceLaws {
 public:
  ReferenceLaws(const Game<V>& game, const testing::Reference<V>& reference)
      : rules_(game.rules()),
        game_(game),
        position_(game.position()),
        reference_(reference),
        state_(reference.get_state()) {}

  LawResult check_state() const {
    for (Square square = 0; square < rules_.square_count; ++square)
      if (position_.piece_on(square) != state_.board.pieces[square] ||
          position_.get_walls().contains(square) != state_.board.walls[square])
        return make_violation("The piece on " + square_name(rules_.board, square));
    if constexpr (V::capacity.has_first_moves)
      for (const Square square : state_.get_first_move_start_squares())
        if (position_.setup().moved.contains(square) == state_.board.unmoved[square])
          return make_violation("The first-move right on " + square_name(rules_.board, square));
    for (Player player = 0; player < rules_.player_count; ++player)
      for (const Wing wing : wings)
        if (position_.castling_rook(player, wing) != state_.castling_rooks[player][wing])
          return make_violation("A castling right");
    if (position_.setup().points != state_.points) return make_violation("get_points()");
    if (position_.get_walking_players() != state_.board.walking_players)
      return make_violation("get_walking_players()");
    if (position_.setup().get_move_index() != state_.move_index)
      return make_violation("The move of the turn");
    if (position_.eliminated() != state_.eliminated) return make_violation("eliminated()");
    if (position_.halfmove_clock() != state_.halfmove_clock)
      return make_violation("halfmove_clock()");
    if (position_.move_number() != state_.move_number) return make_violation("move_number()");
    bool has_same_hooks = true;
    state_.hooks.for_each_state(rules_, [&]<class Hook>(const Hook& expected) {
      has_same_hooks =
          has_same_hooks && to_bytes(expected) == to_bytes(position_.template hook<Hook>());
    });
    return has_same_hooks ? LawResult() : make_violation("A hook's state");
  }

  LawResult check_moves() const {
    const std::vector<Move>& legal = reference_.legal_moves();
    const std::vector<Move>& pseudo_legal = reference_.pseudo_legal_moves();
    // Hundreds of moves may differ only in their walls.
    std::map<std::pair<Square, Square>, bool> wall_captures;
    const auto captures = select_moves(legal, [&](Move move) {
      if (!move.has_wall()) return reference_.is_capture(move);
      const auto [entry, is_new] = wall_captures.try_emplace({move.from(), move.to()});
      if (is_new) entry->second = reference_.is_capture(move);
      return entry->second;
    });
    if (auto violation = compare("legal_moves()", sort_moves(position_.legal_moves()), legal))
      return violation;
    if (auto violation =
            compare("legal_captures()", sort_moves(position_.legal_captures()), captures))
      return violation;
    if (auto violation = compare("pseudo_legal_moves()", sort_moves(position_.pseudo_legal_moves()),
                                 pseudo_legal))
      return violation;
    if (auto violation = compare(
            "is_legal()",
            select_moves(pseudo_legal, [&](Move move) { return position_.is_legal(move); }), legal))
      return violation;
    if (auto violation = compare(
            "is_capture()",
            select_moves(legal, [&](Move move) { return position_.is_capture(move); }), captures))
      return violation;
    if (position_.count_legal_moves() != legal.size()) return make_violation("count_legal_moves()");
    if (position_.has_legal_move() == legal.empty()) return make_violation("has_legal_move()");
    for (Player player = 0; player < rules_.player_count; ++player)
      if (position_.en_passant(player) != reference_.get_en_passant(player))
        return make_violation("en_passant()");
    return position_.outcome() == reference_.get_outcome() ? LawResult()
                                                           : make_violation("outcome()");
  }

  /// Tests the kings' squares, and one more that the key selects.
  LawResult check_attacks() const {
    Random random(position_.key());
    auto squares = position_.board().kings();
    squares.insert(pick_square(random));
    for (const Square square : squares) {
      const auto actual = position_.attackers_of(square);
      if (std::vector<Square>(actual.begin(), actual.end()) != state_.board.attackers_of(square))
        return make_violation("attackers_of(" + square_name(rules_.board, square) + ')');
    }
    for (Player player = 0; player < rules_.player_count; ++player)
      if (position_.checkers(player) != reference_.find_checkers(player))
        return make_violation("checkers()");
    const auto gives_check = position_.check_test();
    for (const Move move : position_.legal_moves())
      if (gives_check(move) != position_.gives_check(move))
        return make_violation("check_test() for " + to_uci(position_, move));
    return std::nullopt;
  }

  LawResult check_key() const {
    if (position_.key() != reference_.get_key()) return make_violation("key()", testing::Law::hash);
    return game_.repetitions() == reference_.count_repetitions() ? LawResult()
                                                                 : make_violation("repetitions()");
  }

 private:
  static LawResult make_violation(const std::string& subject,
                                  testing::Law law = testing::Law::reference) {
    return testing::Violation{law, subject + " differs from the reference."};
  }

  template <class Predicate>
  static std::vector<Move> select_moves(const std::vector<Move>& moves, Predicate predicate) {
    std::vector<Move> selected;
    std::copy_if(moves.begin(), moves.end(), std::back_inserter(selected), predicate);
    return selected;
  }

  Square pick_square(Random& random) const {
    for (;;)
      if (const auto square = static_cast<Square>(random.next_below(rules_.square_count));
          rules_.board.contains(square))
        return square;
  }

  LawResult compare(const std::string& call, const std::vector<Move>& actual,
                    const std::vector<Move>& expected) const {
    std::vector<Move> difference;
    std::set_symmetric_difference(actual.begin(), actual.end(), expected.begin(), expected.end(),
                                  std::back_inserter(difference));
    if (difference.empty()) return std::nullopt;
    const bool is_extra = std::binary_search(actual.begin(), actual.end(), difference[0]);
    return testing::Violation{
        testing::Law::reference,
        call + (is_extra ? " wrongly has " : " lacks ") + to_uci(position_, difference[0]) + '.'};
  }

  const RulesOf<V>& rules_;
  const Game<V>& game_;
  const Position<V>& position_;
  const testing::Reference<V>& reference_;
  const ReferenceState<V>& state_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
