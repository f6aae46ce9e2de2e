// Dispatches events to a variant's hooks. A hook is a struct with an `on` overload for each event
// that it handles. Its data members are part of the position: they are copied, compared and hashed
// with it.
#pragma once

#include <anychess/board/square.hpp>
#include <anychess/detail/rules/validate_hooks.hpp>
#include <anychess/detail/utility/indirect_call.hpp>
#include <anychess/rules/events.hpp>
#include <anychess/rules/piece.hpp>

#include <array>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The hook of the module whose parameters have the type `Module`. Each module specialises it.
/// `Binding::get_parameters(rules)` returns its `Module::Compiled`.
template <class Module, class Binding>
struct ModuleHook;

template <class Module, class Binding>
constexpr auto& get_module_state(ModuleHook<Module, Binding>& hook) {
  return hook;
}

template <class Module, class Binding>
constexpr const auto& get_module_state(const ModuleHook<Module, Binding>& hook) {
  return hook;
}

template <class Hook>
inline constexpr std::string_view hook_name = get_type_name<Hook>();

template <class Module, class Binding>
inline constexpr std::string_view hook_name<ModuleHook<Module, Binding>> = get_type_name<Module>();

/// What the enabled hooks contribute to the description of a variant.
struct HookSummary {
  /// One sentence for each hook: those that say how to win, and the others.
  std::vector<std::string> goals;
  std::vector<std::string> other_rules;
  /// For each player, the squares that they must reach to win.
  std::array<std::vector<Square>, max_players> goal_squares;
  bool has_pockets = false;
};

/// A hook may have a static member `description`.
template <class R, class Hook>
void describe_hook(const R& /*rules*/, std::type_identity<Hook> /*hook*/, HookSummary& summary) {
  std::string& text =
      (Handles<Hook, EventType::judge> ? summary.goals : summary.other_rules).emplace_back();
  if constexpr (requires { Hook::description; }) text = Hook::description;
  else text = "The hook " + std::string(hook_name<Hook>) + " adds rules that are defined in C++.";
}

template <class R, class Module, class Binding>
void describe_hook(const R& rules, std::type_identity<ModuleHook<Module, Binding>> /*hook*/,
                   HookSummary& summary) {
  (requires {
    requires Module::is_goal;
  } ? summary.goals : summary.other_rules).push_back(Binding::describe(rules));
  if constexpr (requires { Binding::get_parameters(rules).get_goal_squares(0); })
    for (Player player = 0; player < rules.player_count; ++player)
      for (const Square square : Binding::get_parameters(rules).get_goal_squares(player))
        summary.goal_squares[player].push_back(square);
}

/// Every hook of a static variant is enabled. A dynamic variant has every module, and enables some.
template <class Hook, class R>
ANYCHESS_INLINE constexpr bool is_enabled([[maybe_unused]] const R& rules) {
  if constexpr (R::is_static) return true;
  else return rules.is_enabled(std::type_identity<Hook>());
}

/// Whether a hook's state is excluded from keys and repetition, as the move counters are.
template <class Hook>
concept IsCounter = Hook::is_counter;

template <class Hook>
concept HasPockets = requires { &Hook::count_in_pocket; };

/// The state of all of a variant's hooks. Events are dispatched in the order of `Hook...`.
template <class... Hook>
struct Hooks : Hook... {
  static_assert((assert_no_error<validate_hook<Hook>(
                     std::make_integer_sequence<unsigned, event_type_count>())>() &&
                 ...));

  template <EventType T>
  static constexpr unsigned handler_count = (0U + ... + (Handles<Hook, T> ? 1U : 0U));

  /// Calls `visit(hook)` for each enabled hook that handles `T`.
  template <EventType T, class Self, class R, class Visit>
  ANYCHESS_INLINE void for_each_handler([[maybe_unused]] this Self& self,
                                        [[maybe_unused]] const R& rules,
                                        [[maybe_unused]] Visit visit) {
    (
        [&] ANYCHESS_INLINE {
          using Base = std::conditional_t<std::is_const_v<Self>, const Hook, Hook>;
          if constexpr (Handles<Base, T>)
            if (is_enabled<Hook>(rules)) visit(static_cast<Base&>(self));
        }(),
        ...);
  }

  /// A dynamic variant has many `Judge` and `Filter` handlers, which are kept out of the generator.
  template <class E>
  ANYCHESS_INLINE void dispatch_event(this auto& self, const E& event) {
    const auto dispatch = [&] ANYCHESS_INLINE {
      self.template for_each_handler<E::event_type>(
          event.rules, [&](auto& hook) ANYCHESS_INLINE { hook.on(event); });
    };
    if constexpr (!std::remove_cvref_t<decltype(event.rules)>::is_static &&
                  (E::event_type == EventType::judge || E::event_type == EventType::filter))
      call_indirectly(dispatch);
    else dispatch();
  }

  /// Visits the enabled hooks that have data members.
  template <class Self, class R, class Visit>
  ANYCHESS_INLINE void for_each_state([[maybe_unused]] this Self& self,
                                      [[maybe_unused]] const R& rules,
                                      [[maybe_unused]] Visit visit) {
    (
        [&] ANYCHESS_INLINE {
          using Base = std::conditional_t<std::is_const_v<Self>, const Hook, Hook>;
          if constexpr (!std::is_empty_v<Hook>)
            if (is_enabled<Hook>(rules)) visit(static_cast<Base&>(self));
        }(),
        ...);
  }

  /// Whether `predicate(std::type_identity<Hook>())` holds for an enabled hook.
  template <class R, class Predicate>
  ANYCHESS_INLINE static constexpr bool has_enabled([[maybe_unused]] const R& rules,
                                                    [[maybe_unused]] Predicate predicate) {
    return ((predicate(std::type_identity<Hook>()) && is_enabled<Hook>(rules)) || ...);
  }

  template <class R>
  static HookSummary describe([[maybe_unused]] const R& rules) {
    HookSummary summary;
    (
        [&] {
          if (!is_enabled<Hook>(rules)) return;
          describe_hook(rules, std::type_identity<Hook>(), summary);
          summary.has_pockets |= HasPockets<Hook>;
        }(),
        ...);
    return summary;
  }

  /// The state of `Target`: a hook, or the type of a module's parameters.
  template <class Target, class Self>
  constexpr auto& get_state(this Self& self) {
    if constexpr (std::is_base_of_v<Target, Hooks>)
      return static_cast<std::conditional_t<std::is_const_v<Self>, const Target, Target>&>(self);
    else return get_module_state<Target>(self);
  }

  template <class Target>
  static constexpr bool has_module = requires(Hooks& hooks) { get_module_state<Target>(hooks); };
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
