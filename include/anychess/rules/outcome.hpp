// The status and result of a game.
#pragma once

#include <anychess/core/static_vector.hpp>
#include <anychess/rules/piece.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

enum class Status : std::uint8_t {
  ongoing,
  claim_fifty,      ///< The game continues unless a player claims the draw.
  claim_threefold,  ///< As `claim_fifty`.
  checkmate,
  stalemate,  ///< A draw, unless the variant's `NoMoves` says otherwise.
  insufficient_material,
  seventyfive,
  fivefold,
  fifty,          ///< A claimed draw.
  threefold,      ///< A claimed draw.
  last_standing,  ///< All other players or teams are eliminated.
  king_captured,
  resignation,
  timeout,      ///< A draw if no opponent has mating material.
  variant_win,  ///< A hook or a repetition has decided the game.
  variant_draw,
};

/// The status as a lower-case identifier, such as "insufficient-material".
constexpr std::string_view to_string(Status status) {
  switch (status) {
    case Status::ongoing: return "ongoing";
    case Status::claim_fifty: return "claim-fifty";
    case Status::claim_threefold: return "claim-threefold";
    case Status::checkmate: return "checkmate";
    case Status::stalemate: return "stalemate";
    case Status::insufficient_material: return "insufficient-material";
    case Status::seventyfive: return "seventyfive";
    case Status::fivefold: return "fivefold";
    case Status::fifty: return "fifty";
    case Status::threefold: return "threefold";
    case Status::last_standing: return "last-standing";
    case Status::king_captured: return "king-captured";
    case Status::resignation: return "resignation";
    case Status::timeout: return "timeout";
    case Status::variant_win: return "variant-win";
    case Status::variant_draw: return "variant-draw";
  }
  return {};
}

/// The inverse of `to_string`.
constexpr std::optional<Status> find_status(std::string_view name) {
  for (unsigned index = 0; index <= std::to_underlying(Status::variant_draw); ++index)
    if (to_string(static_cast<Status>(index)) == name) return static_cast<Status>(index);
  return std::nullopt;
}

namespace detail {

constexpr std::string_view get_default_reason(Status status) {
  switch (status) {
    case Status::ongoing: return "";
    case Status::claim_fifty:
    case Status::fifty: return "fifty-move rule";
    case Status::claim_threefold:
    case Status::threefold: return "threefold repetition";
    case Status::insufficient_material: return "insufficient material";
    case Status::seventyfive: return "seventy-five-move rule";
    case Status::fivefold: return "fivefold repetition";
    case Status::last_standing: return "all opponents eliminated";
    case Status::king_captured: return "king captured";
    case Status::timeout: return "time ran out";
    case Status::variant_win:
    case Status::variant_draw: return "rule of the variant";
    default: return to_string(status);
  }
}

}  // namespace detail

/// The players whom one move or resignation has eliminated, in order.
using Eliminations = StaticVector<Player, max_players>;

struct Outcome {
  Status status = Status::ongoing;
  /// Empty unless the game is won. Partners win together.
  PlayerSet winners{};
  /// A display phrase with static storage duration, such as "third check". It is empty for
  /// `ongoing`, and is ignored by `==`.
  std::string_view reason = detail::get_default_reason(status);

  constexpr bool can_claim_draw() const {
    return status == Status::claim_fifty || status == Status::claim_threefold;
  }
  constexpr bool over() const { return status != Status::ongoing && !can_claim_draw(); }
  constexpr bool drawn() const { return over() && winners.empty(); }
  constexpr bool operator==(const Outcome& other) const {
    return status == other.status && winners == other.winners;
  }
};

namespace detail {

/// An eliminated team has lost, even if the others draw or continue.
constexpr int payoff(const Outcome& outcome, Player player, bool is_out) {
  return outcome.winners.contains(player) ? 1 : !outcome.winners.empty() || is_out ? -1 : 0;
}

}  // namespace detail

}  // namespace ANYCHESS_ISA
}  // namespace anychess
