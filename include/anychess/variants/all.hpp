// Every variant that comes with the library.
#pragma once

#include <anychess/game/catalogue.hpp>
#include <anychess/variants/alice.hpp>
#include <anychess/variants/amazon.hpp>
#include <anychess/variants/antichess.hpp>
#include <anychess/variants/atomic.hpp>
#include <anychess/variants/berolina.hpp>
#include <anychess/variants/capablanca.hpp>
#include <anychess/variants/chess.hpp>
#include <anychess/variants/chess960.hpp>
#include <anychess/variants/crazyhouse.hpp>
#include <anychess/variants/cube.hpp>
#include <anychess/variants/cylinder.hpp>
#include <anychess/variants/duck.hpp>
#include <anychess/variants/four.hpp>
#include <anychess/variants/four_ffa.hpp>
#include <anychess/variants/four_teams.hpp>
#include <anychess/variants/gardner.hpp>
#include <anychess/variants/giveaway.hpp>
#include <anychess/variants/glinski.hpp>
#include <anychess/variants/grand.hpp>
#include <anychess/variants/grasshopper.hpp>
#include <anychess/variants/gryphon.hpp>
#include <anychess/variants/horde.hpp>
#include <anychess/variants/janggi.hpp>
#include <anychess/variants/king_of_the_hill.hpp>
#include <anychess/variants/knight.hpp>
#include <anychess/variants/los_alamos.hpp>
#include <anychess/variants/makruk.hpp>
#include <anychess/variants/marseillais.hpp>
#include <anychess/variants/minishogi.hpp>
#include <anychess/variants/nightrider.hpp>
#include <anychess/variants/omega.hpp>
#include <anychess/variants/racing_kings.hpp>
#include <anychess/variants/raumschach.hpp>
#include <anychess/variants/seirawan.hpp>
#include <anychess/variants/shatranj.hpp>
#include <anychess/variants/shogi.hpp>
#include <anychess/variants/tesseract.hpp>
#include <anychess/variants/three_check.hpp>
#include <anychess/variants/wildcastle.hpp>
#include <anychess/variants/xiangqi.hpp>

#include <tuple>
#include <type_traits>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

using BuiltinVariants =
    std::tuple<Alice, AmazonChess, Antichess, Atomic, Berolina, Capablanca, Chess, Chess960,
               Crazyhouse, Cube2, CubeN, CubeS, Hyper4, CylinderChess, DuckChess, FourPlayer,
               FourPlayerFfa, FourPlayerTeams, Gardner, Giveaway, Glinski, GrandChess,
               GrasshopperChess, GryphonChess, Horde, Janggi, KingOfTheHill, KnightChess,
               KnightChessApp, LosAlamos, Makruk, Marseillais, Minishogi, NightriderChess, Omega,
               RacingKings, Raumschach, Seirawan, Shatranj, Shogi, Tesseract, ThreeCheck,
               Wildcastle, Xiangqi>;

}

/// The built-in variants, followed by `Own`. Compiling them all takes a minute or two: call this
/// from a file that seldom changes, or list only the required variants in `catalogue_of`.
template <class... Own>
Catalogue shipped_variants() {
  return []<class... V>(std::type_identity<std::tuple<V...>> /*types*/) {
    return catalogue_of<V..., Own...>();
  }(std::type_identity<detail::BuiltinVariants>());
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
