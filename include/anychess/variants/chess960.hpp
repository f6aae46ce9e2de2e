// Chess960: chess from a shuffled back rank.
#pragma once

#include <anychess/variants/chess.hpp>

#include <algorithm>
#include <cstddef>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline constexpr Rules chess960_rules{.castling = Castling::chess960, .start = chess_rules.start};

struct Chess960 : Variant<chess960_rules> {
  static constexpr std::string_view name = "chess960";
  using NameOwner = Chess960;
  static constexpr auto pgn_names = std::to_array<std::string_view>(
      {"Chess960", "Fischerandom", "Fischer Random", "FRC", "wild/fr"});
  static constexpr std::size_t start_count = 960;

  /// `index` is the Scharnagl number; 518 is the start position of chess.
  static std::string start_fen(std::size_t index) {
    std::string back_rank = "nn---";
    for (std::size_t skipped = 0; skipped < index / 96; ++skipped)
      std::prev_permutation(back_rank.begin(), back_rank.end());
    for (const char piece : {'r', 'k', 'r'}) back_rank[back_rank.find('-')] = piece;
    back_rank.insert(index / 16 % 6, 1, 'q');
    const std::size_t light = index % 4 * 2 + 1;
    const std::size_t dark = index / 4 % 4 * 2;
    back_rank.insert(std::min(light, dark), 1, 'b').insert(std::max(light, dark), 1, 'b');

    std::string fen = back_rank + "/pppppppp/8/8/8/8/PPPPPPPP/";
    for (const char piece : back_rank) fen += detail::to_upper(piece);
    return fen + " w KQkq - 0 1";
  }
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
