// The laws that every variant must satisfy.
#pragma once

#include <anychess/core/config.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace testing {

enum class Law : std::uint8_t {
  valid_start,    ///< The start positions are valid FEN.
  no_duplicates,  ///< No move is listed twice.
  reference,      ///< Moves, their results and attacks equal those of the reference generator.
  king_safety,    ///< No move leaves the mover in check.
  turn_order,     ///< The turn passes to the next active player.
  undo,           ///< Undoing a move restores all state.
  hash,           ///< The key equals the recomputed one, and that of the position's FEN.
  notation,       ///< FEN, UCI, SAN and long algebraic notation round-trip.
  records,        ///< PGN, PGN4 and saved games round-trip.
  symmetry,       ///< The rules are the same for every player.
  valid_hooks,    ///< No hook makes an invalid call, which the library would ignore.
};

constexpr std::string_view to_string(Law law) {
  constexpr std::array names{"valid start", "no duplicates", "reference",  "king safety",
                             "turn order",  "undo",          "hash",       "notation",
                             "records",     "symmetry",      "valid hooks"};
  return names[static_cast<std::size_t>(law)];
}

struct Violation {
  Law law;
  std::string detail;
};

}  // namespace testing
}  // namespace ANYCHESS_ISA
}  // namespace anychess
