// For each rule of a variant, a predicate for whether a game's last move used it.
#pragma once

#include <anychess/detail/testing/handler_effects.hpp>
#include <anychess/game/game.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The history that a rule requires, if a position alone cannot provide it.
enum class Precondition : std::uint8_t { none, double_step, high_clock, repetition };

template <class V>
struct RuleProbe {
  std::string name;
  /// Takes the position before the last move, that move, and the game after it.
  std::function<bool(const Position<V>&, Move, const Game<V>&)> matches;
  Precondition precondition = Precondition::none;
  /// For `high_clock`, the halfmove clock at which the rule applies.
  unsigned clock_limit = 0;
};

template <class V>
class RuleProbes {
 public:
  static std::vector<RuleProbe<V>> list(const RulesOf<V>& rules) {
    RuleProbes probes(rules);
    for (Kind kind = 0; kind < rules.kind_count; ++kind) probes.add_piece(kind);
    if (rules.castling.allowed()) probes.add_castling();
    if (rules.double_step_count != 0)
      probes.add(
          "en passant",
          [](const Position<V>& before, Move move, const auto&) {
            return get_piece_move(before.setup(), move).type() == MoveType::en_passant;
          },
          Precondition::double_step);
    probes.add_handlers(static_cast<const typename V::Hooks*>(nullptr));
    probes.add_endings();
    return std::move(probes.probes_);
  }

 private:
  explicit RuleProbes(const RulesOf<V>& rules) : rules_(rules) {}

  using Predicate = decltype(RuleProbe<V>::matches);

  void add(std::string name, Predicate predicate, Precondition precondition = Precondition::none,
           unsigned clock_limit = 0) {
    probes_.push_back({std::move(name), std::move(predicate), precondition, clock_limit});
  }

  static bool is_own_movement(const Position<V>& position, Move move, Kind kind) {
    return get_piece_move(position.setup(), move).type() <= MoveType::en_passant &&
           position.piece_on(move.from()).kind() == kind;
  }

  static bool uses_movement(const Position<V>& position, Move move, const Movement& movement) {
    if (!(position.is_capture(move) ? movement.captures : movement.moves)) return false;
    for (const Destination& destination :
         ReferenceState<V>(position).board.get_destinations(move.from()))
      if (destination.movement == &movement && destination.to == move.to()) return true;
    return false;
  }

  void add_piece(Kind kind) {
    const PieceType& piece = rules_.pieces[kind];
    for (unsigned index = 0; index < piece.moves.size(); ++index) {
      const Movement* const movement = &piece.moves[index];
      if ((!movement->moves && !movement->captures) || needs_more_axes(rules_, *movement)) continue;
      add("movement " + std::to_string(index + 1) + " of " + piece.get_symbol(),
          [=](const Position<V>& before, Move move, const auto&) {
            return is_own_movement(before, move, kind) && uses_movement(before, move, *movement);
          });
    }
    if (!piece.promotes()) return;
    KindSet choices = 0;
    for (Player player = 0; player < rules_.player_count; ++player)
      for (const Kind choice : rules_.promotions[player][kind]) choices |= KindSet{1} << choice;
    for (Kind choice = 0; choice < rules_.kind_count; ++choice)
      if (has_kind(choices, choice))
        add("promotion of " + piece.get_symbol() + " to " + rules_.pieces[choice].get_symbol(),
            [=](const Position<V>& before, Move move, const auto&) {
              return is_own_movement(before, move, kind) && move.promotion() == choice;
            });
  }

  void add_castling() {
    const Position<V> start = start_position<V>(rules_);
    for (const unsigned wing_index : {0U, 1U}) {
      bool has_right = false;
      for (Player player = 0; player < rules_.player_count; ++player)
        has_right = has_right || start.castling_rook(
                                     player, get_short_and_long_wings(
                                                 start.setup(), player)[wing_index]) != no_square;
      if (!has_right && rules_.castling.dropped_king_file == 0) continue;
      add(wing_index == 0 ? "short castling" : "long castling",
          [wing_index](const Position<V>& before, Move move, const auto&) {
            move = get_piece_move(before.setup(), move);
            return move.type() == MoveType::castling &&
                   get_wing(move.from(), move.to()) ==
                       get_short_and_long_wings(before.setup(), before.turn())[wing_index];
          });
    }
  }

  template <class... Hook>
  void add_handlers(const Hooks<Hook...>* /*type*/) {
    (add_handlers_of<Hook>(), ...);
  }

  template <class Hook>
  void add_handlers_of() {
    if (!is_enabled<Hook>(rules_)) return;
    // The later event types are not rules of play.
    static_for<static_cast<unsigned>(EventType::read_fen)>([&](auto index) {
      constexpr auto event_type = static_cast<EventType>(decltype(index)::value);
      if constexpr (Handles<Hook, event_type>)
        add(std::string(event_type_names[index]) + " handler of " + std::string(hook_name<Hook>),
            [](const Position<V>& before, Move move, const Game<V>& game) {
              return HandlerEffects<V, Hook>{before, move, game.position()}.has_effect(
                  Event<event_type>());
            });
    });
  }

  void add_ending(const std::string& name, Status status,
                  Precondition precondition = Precondition::none, unsigned clock_limit = 0) {
    add(
        "ending by " + name,
        [status](const auto&, Move, const Game<V>& game) {
          return game.outcome().status == status;
        },
        precondition, clock_limit);
  }

  /// It does not call `outcome`, which is left for the laws to test.
  void add_ending_without_moves(const std::string& name, bool is_check) {
    add("ending by " + name, [is_check](const auto&, Move, const Game<V>& game) {
      const Position<V>& after = game.position();
      return !after.has_legal_move() && after.in_check() == is_check &&
             !LegalMoveGenerator<V>::get_variant_outcome(after).over();
    });
  }

  void add_endings() {
    if (rules_.no_moves == NoMoves::eliminated) {
      add("elimination", [](const Position<V>& before, Move, const Game<V>& game) {
        return game.eliminated() != before.eliminated();
      });
      add_ending("last standing", Status::last_standing);
    } else {
      if ((rules_.royal_kinds | rules_.pseudo_royal_kinds) != 0)
        add_ending_without_moves("checkmate", true);
      add_ending_without_moves("stalemate", false);
      if (rules_.player_count > 2) add_ending("king captured", Status::king_captured);
    }
    const EndRules& end_rules = rules_.end_rules;
    if (end_rules.move_count != 0 && end_rules.move_count != end_rules.automatic_move_count)
      add_ending("move_count", Status::claim_fifty, Precondition::high_clock,
                 end_rules.move_count * rules_.player_count);
    if (end_rules.automatic_move_count != 0)
      add_ending("automatic_move_count", Status::seventyfive, Precondition::high_clock,
                 end_rules.automatic_move_count * rules_.player_count);
    if (end_rules.repetition_count != 0)
      add(
          "ending by repetition_count",
          [](const auto&, Move, const Game<V>& game) {
            return game.repetitions() >= game.rules().end_rules.repetition_count &&
                   game.outcome().status != Status::ongoing;
          },
          Precondition::repetition);
    if (end_rules.automatic_repetition_count != 0)
      add_ending("automatic_repetition_count", Status::fivefold, Precondition::repetition);
  }

  const RulesOf<V>& rules_;
  std::vector<RuleProbe<V>> probes_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
