// A game with its tags, comments, glyphs and variations.
#pragma once

#include <anychess/core/result.hpp>
#include <anychess/game/step.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct PgnLine;

struct PgnMove {
  /// A move or the null move; `player` is unused for those. PGN4 also has resignations and
  /// timeouts. `eliminated` is empty.
  Step step;
  /// Numeric annotation glyphs: 1 is `!`, 2 is `?` and so on.
  std::vector<std::uint8_t> glyphs;
  std::vector<std::string> comments;
  /// The alternatives to this move.
  std::vector<PgnLine> variations;

  explicit PgnMove(const Step& initial_step);
  bool operator==(const PgnMove& other) const;
};

/// The main line or a variation.
struct PgnLine {
  /// The comments before the first move.
  std::vector<std::string> comments;
  std::vector<PgnMove> moves;

  bool operator==(const PgnLine&) const = default;
};

inline PgnMove::PgnMove(const Step& initial_step) : step(initial_step) {}

inline bool PgnMove::operator==(const PgnMove& other) const {
  return step == other.step && glyphs == other.glyphs && comments == other.comments &&
         variations == other.variations;
}

struct PgnGame {
  /// Its name in the catalogue.
  std::string variant{};
  /// The start position as FEN, or `nullopt` for the variant's own. The writer derives the tags for
  /// `variant` and `start`.
  std::optional<std::string> start{};
  std::vector<std::pair<std::string, std::string>> tags{};
  PgnLine main_line{};

  /// Empty if there is no such tag.
  std::string tag(std::string_view name) const {
    for (const auto& [tag_name, value] : tags)
      if (tag_name == name) return value;
    return {};
  }

  void set_tag(std::string_view name, std::string value) {
    const auto found =
        std::ranges::find_if(tags, [name](const auto& entry) { return entry.first == name; });
    if (found == tags.end()) tags.emplace_back(name, std::move(value));
    else found->second = std::move(value);
  }

  bool operator==(const PgnGame&) const = default;
};

/// The values for games that lack the corresponding tags.
struct PgnDefaults {
  /// If empty: the only variant, if there is just one, and otherwise chess.
  std::string variant{};
  /// FEN, FEN4, or chess.com's `4PC` or `4PCo`. If `nullopt`, the variant's start position.
  std::optional<std::string> start{};
};

/// Plays a record's main line in a `Game` or `AnyGame` that is at the record's start position. A
/// null move is an error. An error's offset is the index of the failing step.
template <class G>
Result<G> play_main_line(G game, const PgnGame& record) {
  for (const PgnMove& move : record.main_line.moves)
    if (const auto result = game.perform(move.step); !result)
      return Error{result.error().cause, game.history().size(), result.error().message};
  return game;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
