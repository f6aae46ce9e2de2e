// The networks that the programs use by default.
#include <anychess/networks/antichess.hpp>
#include <anychess/networks/atomic.hpp>
#include <anychess/networks/chess.hpp>
#include <anychess/networks/crazyhouse.hpp>
#include <anychess/networks/four_teams.hpp>
#include <anychess/networks/knight.hpp>
#include <anychess/networks/shogi.hpp>
#include <anychess/networks/three_check.hpp>
#include <anychess/networks/xiangqi.hpp>

#include <builtin_variants.hpp>

const anychess::Repertoire& get_trained_repertoire() {
  using namespace anychess;
  static const Repertoire repertoire = [] {
    Repertoire trained = get_builtin_repertoire();
    for (const Network& network :
         {read_antichess_network(), read_atomic_network(), read_chess_network(),
          read_crazyhouse_network(), read_four_teams_network(), read_knight_network(),
          read_shogi_network(), read_three_check_network(), read_xiangqi_network()})
      trained.add_network(network);
    return trained;
  }();
  return repertoire;
}
