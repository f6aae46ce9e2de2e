// Whether the horde, which has no king, has mating material.
#pragma once

#include <anychess/core/words.hpp>
#include <anychess/detail/modules/parameters.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// Material is a string of piece letters, with `B` and `b` for bishops of the two colours. In a
/// pattern, `?` is any piece and `!` is any but `B`. Wildcards come last.
inline bool contains_material(std::string material, std::string_view pattern) {
  for (const char letter : pattern) {
    const std::size_t index = letter == '?'   ? material.find_first_not_of(' ')
                              : letter == '!' ? material.find_first_not_of('B')
                                              : material.find(letter);
    if (index == std::string::npos) return false;
    material.erase(index, 1);
  }
  return true;
}

/// A minimal mating material, given that Black's own pieces block flight squares.
struct HordeMate {
  std::string_view horde;
  /// Space-separated patterns of those pieces. It is empty if none is required.
  std::string_view blockers{};
};

inline constexpr std::string_view queen_mate_blockers = "P R BB";
inline constexpr std::string_view knight_mate_blockers = "NN? PP? RN? RP? NP? RB! NB! PB!";

inline constexpr auto horde_mates = std::to_array<HordeMate>({{"????"},
                                                              {"Q?"},
                                                              {"P?"},
                                                              {"RR"},
                                                              {"RN"},
                                                              {"R??"},
                                                              {"NN?"},
                                                              {"Bb?"},
                                                              {"BBN", "?"},
                                                              {"RB", "!"},
                                                              {"NN", "P B N"},
                                                              {"Bb", "P B NR NQ"},
                                                              {"BN", "P b !!"},
                                                              {"BB", "PP Pb PN bb bN NN"},
                                                              {"Q", queen_mate_blockers},
                                                              {"P", queen_mate_blockers},
                                                              {"N", knight_mate_blockers},
                                                              {"P", knight_mate_blockers},
                                                              {"R", "PP PR PN RN"},
                                                              {"B", "PP Pb bb"}});

/// The pieces of `player` except the king, with `B` for the bishops on `colour`. A third bishop of
/// one colour cannot contribute to a mate, so it is omitted.
template <class Position>
std::string list_material(const Position& position, Player player,
                          const typename Position::Squares& colour) {
  std::string material;
  for (const char letter : {'P', 'N', 'R', 'Q'})
    material.append(position.pieces_of(player, position.rules().kind_of(letter)).size(), letter);
  const auto bishops = position.pieces_of(player) & get_pieces(position, "B");
  return material.append(std::min((bishops & colour).size(), 2U), 'B')
      .append(std::min((bishops - colour).size(), 2U), 'b');
}

template <class Position>
bool can_horde_mate(const Position& position, const typename Position::Squares& dark_squares) {
  if ((position.pieces_of(white) - get_pieces(position, "B")).size() >= 4) return true;
  for (const auto& colour : {dark_squares, Position::Squares::all() - dark_squares}) {
    const std::string horde = list_material(position, white, colour);
    const std::string defenders = list_material(position, black, colour);
    for (const HordeMate& mate : horde_mates) {
      if (!contains_material(horde, mate.horde)) continue;
      if (mate.blockers.empty()) return true;
      for (const std::string_view blockers : split_words(mate.blockers))
        if (contains_material(defenders, blockers)) return true;
    }
  }
  return false;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
