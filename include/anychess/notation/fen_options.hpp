// Options for the castling field of a FEN.
#pragma once

#include <anychess/core/config.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// How `to_fen` identifies the rooks that may castle.
enum class CastlingLetters : std::uint8_t {
  x_fen,     ///< `KQkq` for the outermost rook of a wing, and the file letter for an inner one.
  shredder,  ///< Always the file letter.
};

/// The castling rules with which a FEN is parsed.
enum class CastlingMode : std::uint8_t {
  /// The variant's own. A `KQkq` right whose king or rook is not on its start square is cleared.
  standard,
  /// As in Chess960: the king and rooks may be anywhere on the back rank, and have the same
  /// destinations as from the variant's start position.
  shuffled,
  /// `shuffled` if only that preserves one of the rights, and otherwise `standard`.
  detect,
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
