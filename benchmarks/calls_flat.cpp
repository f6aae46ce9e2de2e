// Two-player variants on 2D boards.
#include <anychess/variants/chess.hpp>
#include <anychess/variants/cylinder.hpp>
#include <anychess/variants/knight.hpp>

#include "calls.hpp"

namespace {

using namespace anychess;

/// Movements that no kernel is specialized for.
constexpr Rules custom_rules{
    .board = grid(11, 10).without(file(6) & ranks(5, 6)),
    .pieces = {king,
               {'C', ride(gaps(1, 3)) + leap(axes(1))},
               {'D', betza("DDF")},
               {'H', betza("nNmW")},
               {'L', ride(exactly(1, 2)) + ride(axes(1).backward()) + ride(axes(2)).range(3)},
               pawn},
    .start = "cdhllkllhdc/ppppppppppp/11/11/5*5/5*5/11/11/PPPPPPPPPPP/CDHLLKLLHDC w"};

struct CustomVariant : Variant<custom_rules> {
  static constexpr std::string_view name = "custom";
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): Google Benchmark registers before main.
[[maybe_unused]] const bool are_flat_boards_registered =
    calls::register_benchmarks<Chess>() && calls::register_benchmarks<KnightChess>() &&
    calls::register_benchmarks<CylinderChess>() && calls::register_benchmarks<CustomVariant>();

}  // namespace
