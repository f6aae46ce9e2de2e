// The rate at which moves are listed on other geometries and schedules, beside that of chess.
#include <anychess/variants/alice.hpp>
#include <anychess/variants/four_ffa.hpp>
#include <anychess/variants/glinski.hpp>
#include <anychess/variants/gryphon.hpp>
#include <anychess/variants/marseillais.hpp>
#include <anychess/variants/omega.hpp>

#include "calls.hpp"

namespace {

using namespace anychess;

template <class V>
void list_moves(benchmark::State& state) {
  const auto& samples = calls::get_samples<V>();
  std::size_t move_count = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    for (const auto& sample : samples) {
      const MoveList<V> moves = sample.position.legal_moves();
      benchmark::DoNotOptimize(&moves);
      move_count += moves.size();
    }
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(move_count));
}

template <class... V>
bool register_listing() {
  (benchmark::RegisterBenchmark(("listing/" + std::string(V::name)).c_str(), list_moves<V>), ...);
  return true;
}

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): Google Benchmark registers before main.
[[maybe_unused]] const bool are_geometries_registered =
    register_listing<Chess, Marseillais, Glinski, GryphonChess, Omega, Alice, FourPlayerFfa>();

}  // namespace
