// Pieces as the command line names them.
#pragma once

#include <anychess/analysis/named_pieces.hpp>
#include <anychess/pieces/betza.hpp>

#include <optional>
#include <string_view>

namespace cli {

/// Accepts a name in `named_pieces`, or a Betza string.
inline std::optional<anychess::PieceType> parse_piece(std::string_view text) {
  if (const anychess::PieceType* const named = anychess::find_named_piece(text)) return *named;
  const anychess::MoveSet moves = anychess::betza(text);
  if (moves.empty() || moves.has_betza_error) return std::nullopt;
  return anychess::PieceType{.moves = moves};
}

}  // namespace cli
