// Detects hook handlers that would never be called, or that have an invalid signature.
#pragma once

#include <anychess/detail/utility/message.hpp>
#include <anychess/rules/events.hpp>

#include <array>
#include <concepts>
#include <string_view>
#include <type_traits>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The name of a type, without its namespaces.
template <class T>
constexpr std::string_view get_type_name() {
  std::string_view name = __PRETTY_FUNCTION__;
  name.remove_prefix(name.find("T = ") + 4);
  name = name.substr(0, name.find_first_of(";]<", name.rfind('}') + 1));
  return name.substr(name.rfind(':') + 1);
}

/// Overload resolution on this finds the hook's protected and ambiguous handlers too. A private
/// one makes the using-declaration an error.
template <class Hook>
struct HandlerProbe : Hook {
  struct NoHandler {};
  using Hook::on;
  NoHandler on(...) const;
};

struct AnyArgument {
  template <class T>
  operator T() const;
};

template <class Hook, class E>
concept IsMisnamedHandlerCallable = requires(Hook& hook) { hook.On(E()); } || requires(Hook& hook) {
  hook.ON(E());
} || requires(Hook& hook) { hook.on_event(E()); };

/// Whether a member named `On`, `ON` or `on_event` accepts this event and no other type.
template <class Hook, EventType T>
concept HasMisnamedHandler = IsMisnamedHandlerCallable<Hook, Event<T>> &&
                             !IsMisnamedHandlerCallable<Hook, Event<EventType::none>>;

/// The error message for the handler of `Hook` for `T`, or "".
template <class Hook, EventType T>
constexpr std::string_view validate_handler() {
  using Probe = HandlerProbe<Hook>;
  if constexpr (Handles<Hook, T>) {
    constexpr bool may_change_state = T == EventType::apply || T == EventType::captured ||
                                      T == EventType::moved || T == EventType::read_fen;
    if (!may_change_state && !Handles<const Hook, T>)
      return "must be const: only Apply, Captured, Moved and ReadFen may change its state";
    if (!std::is_void_v<decltype(std::declval<Hook&>().on(std::declval<const Event<T>&>()))>)
      return "must return void, since its result is not used";
    if (T == EventType::apply && !Handles<Hook, EventType::generate>)
      return "is never called, since only this hook's own Generate handler can add its moves";
  } else if constexpr (HasMisnamedHandler<Hook, T>) {
    return "must be named on";
  } else if constexpr (!requires(Probe& probe, const Event<T>& event) {
                         { probe.on(event) } -> std::same_as<typename Probe::NoHandler>;
                       }) {
    return "cannot be called: it must be public, and the only one for its event";
  } else if constexpr (
      requires(Hook& hook, Event<T> event) { hook.on(event, AnyArgument()); } ||
      requires(Hook& hook, Event<T> event) { hook.on(&event); }) {
    return "must have the event as its only parameter";
  }
  return "";
}

template <class Hook, unsigned... Index>
constexpr Message validate_hook(std::integer_sequence<unsigned, Index...> /*event_types*/) {
  const std::string_view name = get_type_name<Hook>();
  if constexpr (!(Handles<Hook, EventType{Index}> || ...)) {
    return make_message(
        "Hook ", name,
        " handles no event. It needs a public member such as void on(event::Judge auto e) const.");
  } else {
    const std::array<std::string_view, event_type_count> errors{
        validate_handler<Hook, EventType{Index}>()...};
    for (unsigned index = 0; index < event_type_count; ++index)
      if (!errors[index].empty())
        return make_message("The ", event_type_names[index], " handler of hook ", name, " ",
                            errors[index], '.');
    return {};
  }
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
