// The evaluation part for the variant's hooks.
#pragma once

#include <anychess/evaluation/piece_values.hpp>
#include <anychess/evaluation/survey.hpp>
#include <anychess/evaluation/weight.hpp>

#include <span>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class EvaluateEvent : public VariantEvent<V, EventType::evaluate> {
 public:
  EvaluateEvent(const Position<V>& current, Player evaluated_player, int& bonus)
      : VariantEvent<V, EventType::evaluate>(current.rules()),
        position(current),
        player(evaluated_player),
        bonus_(bonus) {}

  /// Adds `centipawns` to the player's score.
  void add(int centipawns) const { bonus_ += centipawns; }
  int value_of(Kind kind) const { return piece_value<V>(kind, this->rules); }

  const Position<V>& position;
  Player player;

 private:
  int& bonus_;
};

}  // namespace detail

/// The sum from the `Evaluate` handlers, such as the value of a pocket.
template <class V>
struct HookBonus {
  static constexpr std::string_view name = "hooks";
  static constexpr unsigned feature_count =
      detail::has_handler<V, detail::EventType::evaluate> ? 1 : 0;

  static void set_defaults(std::span<Weight> weights) {
    for (Weight& weight : weights) weight = {1, 1};
  }

  static void count_side(const Survey<V>& survey, Player player, auto add) {
    if (detail::is_handled<V, detail::EventType::evaluate>(survey.position.rules())) {
      int bonus = 0;
      survey.position.setup().hooks.dispatch_event(
          detail::EvaluateEvent<V>(survey.position, player, bonus));
      add(0, bonus);
    }
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
