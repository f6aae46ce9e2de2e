// The evaluation part for material.
#pragma once

#include <anychess/evaluation/piece_values.hpp>
#include <anychess/evaluation/survey.hpp>
#include <anychess/evaluation/weight.hpp>

#include <span>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// If having no move wins, material is a disadvantage and the default weights do not apply.
constexpr bool is_misere(const Rules& rules) { return rules.no_moves == NoMoves::wins; }

}  // namespace detail

/// One feature for each kind.
template <class V>
class Material {
 public:
  static constexpr std::string_view name = "material";
  static constexpr unsigned feature_count = V::capacity.kind_count;

  explicit Material(const RulesOf<V>& rules = detail::get_static_rules<V>()) : rules_(rules) {}

  void set_defaults(std::span<Weight> weights) const {
    const auto values = detail::get_exchange_values<V>(*rules_);
    for (Kind kind = 0; kind < rules_->kind_count; ++kind)
      weights[kind] =
          detail::is_misere(*rules_) ? Weight(-100, -100) : Weight(values[kind], values[kind]);
  }

  ANYCHESS_INLINE static void count_piece(const Survey<V>& /*survey*/, const Sighting<V>& piece,
                                          auto add) {
    add(piece.kind, 1);
  }

 private:
  [[no_unique_address]] detail::RulesHandle<RulesOf<V>> rules_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
