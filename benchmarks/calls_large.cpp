// Variants with more players or more dimensions.
#include <anychess/variants/cube.hpp>
#include <anychess/variants/four.hpp>

#include "calls.hpp"

namespace {

using namespace anychess;

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): Google Benchmark registers before main.
[[maybe_unused]] const bool are_large_boards_registered =
    calls::register_benchmarks<FourPlayer>() && calls::register_benchmarks<Cube2>() &&
    calls::register_benchmarks<Hyper4>();

}  // namespace
