// Compiled once for each instruction set, with a different ANYCHESS_COUNT.
#include <anychess/notation/start.hpp>
#include <anychess/position/perft.hpp>
#include <anychess/variants/knight.hpp>

std::uint64_t ANYCHESS_COUNT(std::string_view& kernels) {  // NOLINT(readability-identifier-naming)
  kernels = to_string(anychess::detail::min_kernel_set);
  return perft<anychess::LeafMode::list>(anychess::start_position<anychess::KnightChess>(), 3);
}
