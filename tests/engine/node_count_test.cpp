// Pins the node count of a fixed-depth search, so that a change meant to preserve behaviour cannot
// alter the search unnoticed. A deliberate change to the search or the evaluation updates the
// counts.
#include <anychess/engine/engine.hpp>
#include <anychess/variants/crazyhouse.hpp>
#include <anychess/variants/four.hpp>
#include <anychess/variants/knight.hpp>
#include <anychess/variants/xiangqi.hpp>

#include "support/catch.hpp"

using namespace anychess;

namespace {

template <class V>
std::uint64_t count_nodes(const Limits& limits) {
  return Engine<V>({.hash_megabytes = 1}).search(Game<V>(), limits).nodes;
}

}  // namespace

TEST_CASE("Node counts at a fixed depth are unchanged") {
  CHECK(count_nodes<KnightChess>({.depth = 10}) == 11327);
  CHECK(count_nodes<KnightChess>({.depth = 7, .lines = 3}) == 4621);
  CHECK(count_nodes<KnightChess>({.depth = 4, .method = Method::full_width}) == 7953);
  CHECK(count_nodes<Crazyhouse>({.depth = 10}) == 19424);
  CHECK(count_nodes<Xiangqi>({.depth = 9}) == 7709);
  CHECK(count_nodes<FourPlayer>({.depth = 7}) == 14600);
  CHECK(count_nodes<FourPlayer>({.depth = 3, .method = Method::max_n}) == 8738);
}
