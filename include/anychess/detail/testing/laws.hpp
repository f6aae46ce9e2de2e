// Checks the laws along one game.
#pragma once

#include <anychess/detail/testing/reference_laws.hpp>
#include <anychess/detail/testing/text_laws.hpp>
#include <anychess/testing/random_games.hpp>
#include <anychess/testing/symmetry.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Each function returns the violation that it finds, if any.
template <class V>
class Laws {
  using Violation = testing::Violation;
  using Law = testing::Law;
  using Reference = testing::Reference<V>;
  using Symmetry = testing::Symmetry;

 public:
  static LawResult check_start(const RulesOf<V>& rules, const std::string& fen) {
    if (const auto start = read_fen<V>(fen, rules); !start)
      return Violation{Law::valid_start, std::string(start.error().message)};
    if (ParsedFen<V> parsed{{rules}}; parse_fen(fen, parsed) && parsed.dropped_right_offset)
      return Violation{Law::valid_start,
                       "A castling right lacks its king, its rook or a destination."};
    return std::nullopt;
  }

  static LawResult find_first_violation(const testing::Playout<V>& playout,
                                        Symmetry symmetry = Symmetry::none) {
    Game<V> game(playout.start);
    Reference reference(playout.start);
    for (const Move move : playout.moves) {
      if (auto violation = check_position(game, reference)) return violation;
      const Position<V> position = game.position();
      const Reference before = reference;
      reference.play(move);
      if (auto violation = move.is_pass() && reference.get_variant_outcome().over()
                               ? LawResult()
                               : check_king_safety(before, reference))
        return violation;
      if (position.after(move).turn() != reference.get_state().turn)
        return Violation{Law::turn_order,
                         "The last move does not pass the turn to the next active player."};
      if (auto violation = play_and_undo(game, move)) return violation;
      if (auto violation = ReferenceLaws<V>(game, reference).check_state()) return violation;
      if (auto violation = TextLaws<V>::check_san(position, move, before, reference))
        return violation;
    }
    if (auto violation = check_position(game, reference)) return violation;
    if (auto violation = TextLaws<V>::check_records(game)) return violation;
    return symmetry == Symmetry::none ? std::nullopt : check_symmetry(playout, symmetry);
  }

 private:
  static LawResult check_position(const Game<V>& game, const Reference& reference) {
    if (const std::string& misuse = reference.get_state().misuse; !misuse.empty())
      return Violation{Law::valid_hooks, misuse};
    const ReferenceLaws<V> laws(game, reference);
    if (auto violation = check_duplicates(game.position())) return violation;
    if (auto violation = laws.check_moves()) return violation;
    if (auto violation = laws.check_attacks()) return violation;
    if (auto violation = laws.check_key()) return violation;
    if (auto violation = check_hash(game.position())) return violation;
    return TextLaws<V>::check_round_trips(game.position());
  }

  static LawResult check_duplicates(const Position<V>& position) {
    const std::vector<Move> moves = sort_moves(position.legal_moves());
    const auto duplicate = std::adjacent_find(moves.begin(), moves.end());
    if (duplicate == moves.end()) return std::nullopt;
    return Violation{Law::no_duplicates, to_uci(position, *duplicate) + " is listed twice."};
  }

  static LawResult check_hash(const Position<V>& position) {
    if (position.key() != position.compute_key())
      return Violation{Law::hash, "The key differs from the recomputed one."};
    if (const auto result = TextLaws<V>::reread_fen(position);
        result && result->key() != position.key())
      return Violation{
          Law::hash,
          "The position's FEN has another key. Does a hook have state that it does not write, "
          "or a field of digits alone, which is read as a move counter?"};
    return std::nullopt;
  }

  /// An elimination may discover an attack, and a king capture that ends the game need not be safe.
  static LawResult check_king_safety(const Reference& before, const Reference& after) {
    if (after.get_state().eliminated != before.get_state().eliminated ||
        after.find_checkers(before.get_state().turn).empty())
      return std::nullopt;
    return Violation{Law::king_safety, "The last move leaves the mover in check."};
  }

  /// Leaves `move` played.
  static LawResult play_and_undo(Game<V>& game, Move move) {
    const auto get_snapshot = [&] {
      return std::tuple(game.position(), to_fen(game.position()), game.position().key(),
                        sort_moves(game.legal_moves()), game.repetitions(), game.outcome());
    };
    const auto before = get_snapshot();
    if (game.play(move) && game.undo() && get_snapshot() == before && game.play(move))
      return std::nullopt;
    return Violation{Law::undo,
                     "Undoing the last move does not restore the game. Does a hook keep state "
                     "outside its members?"};
  }

  static LawResult check_symmetry(const testing::Playout<V>& playout, Symmetry symmetry) {
    const auto& rules = playout.start.rules();
    if (!has_initial_hook_state(playout.start)) return std::nullopt;
    auto image = testing::apply_symmetry(playout.start, symmetry);
    if (!image)
      return Violation{Law::symmetry,
                       "The start's image is rejected: " + std::string(image.error().message)};
    Position<V> position = playout.start;
    for (std::size_t ply = 0;; ++ply) {
      MoveList<V> moves = position.legal_moves();
      for (Move& move : moves) move = testing::apply_symmetry(rules, symmetry, move);
      const Outcome outcome = position.outcome();
      if (sort_moves(moves) != sort_moves(image->legal_moves()) ||
          image->outcome() !=
              Outcome{outcome.status, testing::apply_symmetry(rules, outcome.winners)})
        return Violation{Law::symmetry,
                         "The moves or the outcome differ in the image, " + to_fen(*image) + '.'};
      if (ply == playout.moves.size()) return std::nullopt;
      position.play_unchecked(playout.moves[ply]);
      image->play_unchecked(testing::apply_symmetry(rules, symmetry, playout.moves[ply]));
    }
  }

  /// Only the initial state of the hooks is known to be symmetric.
  static bool has_initial_hook_state(const Position<V>& position) {
    const auto& rules = position.rules();
    bool is_initial = true;
    position.setup().hooks.for_each_state(rules, [&]<class Hook>(const Hook& state) {
      is_initial =
          is_initial && to_bytes(state) == to_bytes(start_position<V>(rules).template hook<Hook>());
    });
    return is_initial;
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
