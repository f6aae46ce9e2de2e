// A separate executable, since it replaces the global allocator.
#include <anychess/notation/san.hpp>
#include <anychess/notation/start.hpp>
#include <anychess/notation/uci.hpp>
#include <anychess/variants/crazyhouse.hpp>
#include <anychess/variants/cube.hpp>
#include <anychess/variants/four.hpp>
#include <anychess/variants/knight.hpp>
#include <cstdlib>

#include "support/catch.hpp"

using namespace anychess;

namespace {

std::size_t allocation_count = 0;

}

ANYCHESS_NOINLINE void* operator new(std::size_t size) {
  ++allocation_count;
  return std::malloc(size);
}
ANYCHESS_NOINLINE void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}
ANYCHESS_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
ANYCHESS_NOINLINE void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

TEMPLATE_TEST_CASE("Generating and playing moves allocates nothing", "", KnightChess, FourPlayer,
                   CubeS, Crazyhouse) {
  const std::size_t initial_count = allocation_count;
  auto position = start_position<TestType>();
  REQUIRE(allocation_count >
          initial_count);  // The tables allocate, which proves that the counter works.

  const std::size_t before = allocation_count;
  Random random(5);
  unsigned plies = 0;
  for (; plies < 300; ++plies) {
    const MoveList<TestType> moves = position.legal_moves();
    if (moves.empty() || !position.play(random.choose_element(moves))) break;
  }
  const std::size_t after = allocation_count;
  CHECK(after == before);
  CHECK(plies > 20);
}

TEST_CASE("A rejected move allocates nothing") {
  auto position = start_position<KnightChess>();
  const std::size_t before = allocation_count;
  const auto played = position.play(Move(KnightChess::square("a1"), KnightChess::square("h8")));
  const auto from_uci = read_uci(position, "a1h8");
  const auto from_san = read_san(position, "Qh8");
  const std::size_t after = allocation_count;
  CHECK(after == before);
  CHECK(played.error().message == "There is no such legal move from a1 to h8.");
  CHECK(from_uci.error().message == "Move 'a1h8' is not legal in this position.");
  CHECK(from_san.error().message == "Move 'Qh8' is not legal in this position.");
}
