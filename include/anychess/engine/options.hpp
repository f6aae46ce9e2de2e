// The configuration of an engine, and the limits of a search.
#pragma once

#include <anychess/core/config.hpp>
#include <anychess/game/clock.hpp>
#include <anychess/rules/move.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The heuristics of the selective search. Each can be disabled, to measure its effect.
enum class Idea : std::uint8_t {
  static_cutoff,       ///< Reverse futility pruning.
  null_move,           ///< Null-move pruning, in variants with drops.
  late_move_pruning,   ///< Move-count pruning of quiet moves.
  futility,            ///< Futility pruning, and delta pruning in the quiescence search.
  exchange_pruning,    ///< Pruning by static exchange evaluation.
  reductions,          ///< Late move reductions.
  blind_reduction,     ///< Internal iterative reduction.
  singular_extension,  ///< Singular extensions.
  history,             ///< The butterfly, continuation and capture history heuristics.
  correction,          ///< Correction history for the static evaluation.
  aspiration,          ///< Aspiration windows.
  checks,              ///< Good checks are searched early, and are not pruned.
  single_reply,        ///< The only legal move is extended, where captures may be compulsory.
};

inline constexpr std::array<std::string_view, 13> idea_names{
    "static-cutoff", "null-move",       "late-move-pruning",  "futility", "exchange-pruning",
    "reductions",    "blind-reduction", "singular-extension", "history",  "correction",
    "aspiration",    "checks",          "single-reply"};

class IdeaSet {
 public:
  constexpr void insert(Idea idea) { bits_ |= 1U << std::to_underlying(idea); }
  constexpr bool contains(Idea idea) const { return (bits_ >> std::to_underlying(idea) & 1) != 0; }

  constexpr bool operator==(const IdeaSet&) const = default;

 private:
  unsigned bits_ = 0;
};

inline constexpr std::size_t max_hash_megabytes = 65536;
inline constexpr unsigned max_threads = 256;

/// Out-of-range values are clamped.
struct EngineOptions {
  /// The size of the transposition table, at least 1.
  std::size_t hash_megabytes = 16;
  unsigned threads = 1;
  IdeaSet without{};

  bool operator==(const EngineOptions&) const = default;
};

inline constexpr unsigned max_depth = 100;

/// With more than two players the first two are paranoid: they assume that every player but the
/// searcher's partners opposes it.
enum class Method : std::uint8_t {
  selective,   ///< Full strength: principal variation search with pruning, reductions and
               ///< extensions.
  full_width,  ///< Alpha-beta over every move, to exactly the depth.
  max_n,       ///< Every move, with each player maximising their own score.
};

/// The searching player's clock.
struct TimeLeft {
  Duration remaining{};
  Duration increment{};
  /// The number of moves to the next time control, or 0 if there is none.
  unsigned moves_to_go = 0;
  /// Reserved for communication latency.
  Duration overhead = std::chrono::milliseconds(50);
};

/// The search ends when it reaches any limit, or when it is stopped.
struct Limits {
  /// In plies, from 1 to `max_depth`.
  unsigned depth = max_depth;
  std::optional<std::uint64_t> nodes{};
  std::optional<Duration> time{};
  /// The engine allocates part of this time.
  std::optional<TimeLeft> clock{};
  Method method = Method::selective;
  /// The number of principal variations (MultiPV).
  unsigned lines = 1;
  /// If any of these is legal, no other root move is searched.
  std::vector<Move> only{};
};

/// Each value is the level's depth in plies.
enum class Level : std::uint8_t { easy = 2, medium = 3, difficult = 5 };

/// The level with the lower-case `name`.
constexpr std::optional<Level> find_level(std::string_view name) {
  if (name == "easy") return Level::easy;
  if (name == "medium") return Level::medium;
  return name == "difficult" ? std::optional(Level::difficult) : std::nullopt;
}

/// The limits of `level`. On a large board `difficult` can take hours: also set `time`.
inline Limits limits_of(Level level) {
  return {.depth = static_cast<unsigned>(level), .method = Method::full_width};
}

inline TimeLeft get_time_left(const Clock& clock, Player player) {
  return {clock.remaining(player), clock.control().increment};
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
