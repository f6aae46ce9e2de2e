// The events that hooks can handle. docs/hooks.md lists the members of each.
#pragma once

#include <anychess/core/config.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

enum class EventType : std::uint8_t {
  generate,
  apply,
  captured,
  moved,
  threat,
  attack,
  amend,
  filter,
  judge,
  ended,
  score,
  material,
  chase,
  read_fen,
  write_fen,
  validate,
  evaluate,
  /// Not an event. Only an unconstrained handler accepts it.
  none
};

inline constexpr unsigned event_type_count = static_cast<unsigned>(EventType::none);
inline constexpr std::array<std::string_view, event_type_count> event_type_names{
    "Generate", "Apply", "Captured", "Moved", "Threat",  "Attack",   "Amend",    "Filter",  "Judge",
    "Ended",    "Score", "Material", "Chase", "ReadFen", "WriteFen", "Validate", "Evaluate"};

template <EventType T>
struct Event {
  static constexpr EventType event_type = T;
};

template <class E, EventType T>
concept IsEvent = (std::remove_cvref_t<E>::event_type == T);

template <class Hook, EventType T>
concept Handles = requires(Hook& hook, const Event<T>& event) { hook.on(event); };

}  // namespace detail

/// The occasion of a `Score` event.
enum class ScoreCause : std::uint8_t {
  move,  ///< Before any mate that the move gives.
  mate,
  stalemate,
  end,  ///< The game has ended.
};

/// When a pass that an `Amend` handler adds is legal.
enum class PassCondition : std::uint8_t {
  not_in_check,
  /// The player is not in check, and has no other legal move.
  no_other_move,
  /// Even in check, so the pass should end the game.
  always,
};

/// Write a handler as `void on(event::Moved auto e)`.
namespace event {

/// Adds drops and special moves.
template <class E>
concept Generate = detail::IsEvent<E, detail::EventType::generate>;
/// Applies a special move.
template <class E>
concept Apply = detail::IsEvent<E, detail::EventType::apply>;
/// May change the board after a capture.
template <class E>
concept Captured = detail::IsEvent<E, detail::EventType::captured>;
/// Updates the hook's state after any move.
template <class E>
concept Moved = detail::IsEvent<E, detail::EventType::moved>;
/// Declares squares on which a king cannot be checked.
template <class E>
concept Threat = detail::IsEvent<E, detail::EventType::threat>;
/// Adds checks to a king, or vetoes them.
template <class E>
concept Attack = detail::IsEvent<E, detail::EventType::attack>;
/// Adds passes, quiet moves, gating and walls, and removes moves one by one.
template <class E>
concept Amend = detail::IsEvent<E, detail::EventType::amend>;
/// Removes moves from the complete legal move list.
template <class E>
concept Filter = detail::IsEvent<E, detail::EventType::filter>;
/// May end the game.
template <class E>
concept Judge = detail::IsEvent<E, detail::EventType::judge>;
/// May replace the result of a game that has ended.
template <class E>
concept Ended = detail::IsEvent<E, detail::EventType::ended>;
/// Awards points.
template <class E>
concept Score = detail::IsEvent<E, detail::EventType::score>;
/// Declares the players who can no longer win.
template <class E>
concept Material = detail::IsEvent<E, detail::EventType::material>;
/// Declares the pieces that a move chases, for the perpetual chase rule.
template <class E>
concept Chase = detail::IsEvent<E, detail::EventType::chase>;
template <class E>
concept ReadFen = detail::IsEvent<E, detail::EventType::read_fen>;
template <class E>
concept WriteFen = detail::IsEvent<E, detail::EventType::write_fen>;
/// May reject a position during setup.
template <class E>
concept Validate = detail::IsEvent<E, detail::EventType::validate>;
/// Adds evaluation terms for the hook's rules. It has no effect on legality.
template <class E>
concept Evaluate = detail::IsEvent<E, detail::EventType::evaluate>;

}  // namespace event
}  // namespace ANYCHESS_ISA
}  // namespace anychess
