// Builds the castling rule from a variant's settings. A variant inherits `castling = true` and its
// start's rights even if it has no king or rooks, so it has castling only where those exist.
#pragma once

#include <anychess/detail/ini/context.hpp>

#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class CastlingBuilder : IniBuilder {
 public:
  explicit CastlingBuilder(IniContext& context) : IniBuilder(context) {}

  void build() {
    if (!settings_.is_true("castling") || !assign_roles()) return disable();
    const auto back_ranks = compute_back_ranks(rules_);
    bool can_castle = false;
    for (Player player = 0; player < rules_.players.size(); ++player)
      for (const Wing wing : wings)
        can_castle = rules_.castling.dropped_king_file != 0 ||
                     validate_wing(back_ranks[player], player, wing) || can_castle;
    if (!can_castle) return disable();
    if (!rules_.castling.shuffled && rules_.castling.king_steps == 0) convert_to_steps(back_ranks);
  }

 private:
  void disable() {
    rules_.castling = Castling::none;
    const bool keeps_files = settings_.is_true("gating");
    std::erase_if(context_.start.castling, [&](char letter) {
      return !keeps_files || to_lower(letter) == 'k' || to_lower(letter) == 'q';
    });
    for (PieceType& piece : rules_.pieces)
      if (piece.role == Role::castling) piece.role = Role::ordinary;
  }

  /// Returns false if the variant lacks the king or the rook.
  bool assign_roles() {
    const std::string kings = context_.get_letters(context_.get_common_slots("castlingKingPiece"));
    const std::string rooks = context_.get_letters(context_.get_common_slots("castlingRookPieces"));
    if (kings.empty() || rooks.empty()) return false;
    if (kings.size() > 1)
      settings_.reject("castlingKingPiece", Cause::unsupported,
                       "Castling by several kinds of king is not supported.");
    for (const char letter : rooks) {
      Role& role = rules_.pieces[rules_.kind_of(letter)].role;
      if (role != Role::ordinary)
        settings_.reject("castlingRookPieces", Cause::unsupported,
                         "Castling with a royal piece or a pawn is not supported.");
      else role = Role::castling;
    }
    const unsigned step_count = settings_.is_set("castlingSteps")
                                    ? settings_.get_number("castlingSteps")
                                : uses_fen4(rules_) ? 2
                                                    : 0;
    Castling& castling = rules_.castling;
    castling = step_count != 0 ? Castling::steps(std::min(step_count, max_squares))
                               : Castling::to_files(settings_.get_file("castlingQueensideFile"),
                                                    settings_.get_file("castlingKingsideFile"));
    castling.shuffled = settings_.is_true("chess960");
    castling.is_short_by_distance = settings_.is_true("castlingShortByDistance");
    castling.extra_start_region = context_.to_region(context_.get_squares("castlingRegion"));
    if (rules_.pieces[rules_.kind_of(kings[0])].role != Role::royal)
      castling.king_letter = kings[0];
    castling.is_exclusive = settings_.is_true("oppositeCastling");
    if (settings_.is_true("castlingDroppedPiece") && settings_.is_true("pieceDrops")) {
      castling.dropped_king_file = settings_.get_file("castlingKingFile");
      if (castling.king_letter == '\0' || castling.shuffled ||
          settings_.get_number("castlingRank") != 1 ||
          castling.dropped_king_file >= rules_.board.extent(0))
        return settings_.reject("castlingDroppedPiece", Cause::unsupported,
                                "The rule needs a king that is dropped, on the first rank."),
               false;
    }
    return true;
  }

  /// Returns whether the player's start position allows castling on `wing`, and otherwise removes
  /// that right from it.
  bool validate_wing(const BackRank& back_rank, Player player, Wing wing) {
    const Square king_square = back_rank.king_start_square;
    const Square rook_square = back_rank.rook_start_squares[wing];
    const char letter = "QKqk"[2 * (player % 2) + wing];
    const bool has_right = !uses_fen4(rules_) && context_.start.castling.contains(letter);
    const auto count_kings = [&](auto is_counted) {
      return std::ranges::count_if(context_.start_pieces, [&](const auto& entry) {
        return entry.second.owner() == player &&
               has_kind(rules_.get_castling_king_kinds(), entry.second.kind()) &&
               is_counted(entry.first);
      });
    };
    const auto is_on_castling_rank = [&](Square square) {
      return context_.is_extended() ||
             rules_.board.to_relative_coordinates(rules_.players[player].facing, square)[1] + 1 ==
                 static_cast<int>(settings_.get_number("castlingRank"));
    };
    const auto king_count = count_kings(is_on_castling_rank);
    if (has_right && king_count != 0 &&
        (!is_on_castling_rank(king_square) ||
         (king_count > 1 &&
          get_file_number(king_square) != settings_.get_file("castlingKingFile"))))
      settings_.reject("castlingKingFile", Cause::unsupported,
                       "Of several kings, only the last in startFen can castle.");
    if (king_count == 0 || rook_square == no_square)
      return std::erase(context_.start.castling, letter), false;
    const unsigned rook_file = settings_.get_file(wing == upper_wing ? "castlingRookKingsideFile"
                                                                     : "castlingRookQueensideFile");
    if (has_right && !context_.is_extended() &&
        (wing == upper_wing ? get_file_number(rook_square) > rook_file
                            : get_file_number(rook_square) < rook_file))
      settings_.reject(
          wing == upper_wing ? "castlingRookKingsideFile" : "castlingRookQueensideFile",
          Cause::unsupported, "Castling with an inner rook is not supported.");
    if (back_rank.get_king_destination(rules_.castling, king_square, wing) != no_square)
      return true;
    if (has_right)
      settings_.reject_at(settings_.get_location("startFen"), Cause::castling, "The right ", letter,
                          " has no destination on the board: set castlingKingsideFile and "
                          "castlingQueensideFile, or castling = false.");
    return false;
  }

  unsigned get_file_number(Square square) const { return square % rules_.board.extent(0) + 1; }

  /// Equal steps to both sides have a faster legality test.
  void convert_to_steps(const std::array<BackRank, max_players>& back_ranks) {
    Castling& castling = rules_.castling;
    const auto [lower_file, upper_file] = castling.king_files;
    const auto is_centred = [&](const BackRank& back_rank) {
      return back_rank.square_count == 0 ||
             (back_rank.stride == 1 &&
              2 * get_file_number(back_rank.king_start_square) == lower_file + upper_file);
    };
    if (lower_file >= upper_file || castling.extra_start_region != nowhere ||
        !std::ranges::all_of(back_ranks, is_centred))
      return;
    castling.king_steps = (upper_file - lower_file) / 2;
    castling.king_files = {};
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
