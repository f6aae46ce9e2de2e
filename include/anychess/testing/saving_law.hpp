// The law that a saved game round-trips. It is separate because it requires nlohmann-json.
#pragma once

#include <anychess/records/saved_game.hpp>
#include <anychess/testing/law.hpp>

#include <algorithm>
#include <optional>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class G, class Load>
std::optional<testing::Violation> saving_breach(G game, Load load) {
  const auto text = save_game(game);
  auto loaded = text ? load(*text) : text.error();
  if (!loaded)
    return testing::Violation{testing::Law::records, std::string(loaded.error().message)};
  for (G& copy = loaded->game;; (void)copy.undo()) {
    if (copy.fen() != game.fen() || copy.outcome() != game.outcome() ||
        copy.repetitions() != game.repetitions() ||
        copy.history().size() != game.history().size() ||
        (!game.history().empty() && copy.history().back() != game.history().back()))
      return testing::Violation{testing::Law::records, *text + " loads as another game."};
    if (!game.undo()) return std::nullopt;
  }
}

}  // namespace detail

namespace testing {

/// Saves and loads `game`, and compares the two after each undo.
template <class V>
std::optional<Violation> saving_breach(const Game<V>& game) {
  return detail::saving_breach(game, [&](const std::string& text) {
    return load_game<V>(text, get_steady_time, game.rules());
  });
}

inline std::optional<Violation> saving_breach(const AnyGame& game, const Catalogue& catalogue) {
  return detail::saving_breach(game,
                               [&](const std::string& text) { return load_game(text, catalogue); });
}

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
