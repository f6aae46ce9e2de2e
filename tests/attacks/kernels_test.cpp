// Each kernel set must agree with the portable ray walk.
#include <rapidcheck.h>

#include <anychess/core/random.hpp>
#include <anychess/detail/attacks/tables.hpp>
#include <anychess/detail/movegen/sinks.hpp>

#include "support/catch.hpp"
#include "support/kernel_sets.hpp"

using namespace anychess;
using namespace anychess::detail;

namespace {

constexpr Rules make_fairy_rules(const Grid& board) {
  return {.board = board,
          .pieces = {queen_s,
                     {'N', ride(gaps(1, 2)).range(3)},
                     {'H', leap(gaps(1, 3)).lame()},
                     {'C', ride(axes(1)).hop()}}};
}

constexpr Rules lanes{.board = grid(9, 7).without_corners(1),
                      .pieces = {queen, knight, {'L', ride(exactly(1, 2))}}};
constexpr Rules one_word = make_fairy_rules(grid(8, 8));
constexpr Rules cylinder = make_fairy_rules(grid(8, 8).without_corners(1).wrapping(0));
constexpr Rules torus = make_fairy_rules(grid(4, 8).wrapping(0).wrapping(1));
constexpr Rules two_words = make_fairy_rules(grid(11, 10));
constexpr Rules four_words = make_fairy_rules(grid(6, 6, 6).without_corners(1));
constexpr Rules eight_words = make_fairy_rules(grid(22, 23));

/// The minimal list type that `ListSink` accepts.
struct List {
  static constexpr bool has_fixed_capacity = true;
  std::array<Move, 512> moves{};
  Move* last = moves.data();

  Move* end() const { return last; }
  void truncate(Move* new_end) { last = new_end; }
};

template <const Rules& R>
void check_kernels(std::uint64_t seed) {
  using Squares = SquareSet<R.board.size()>;
  const KernelSet kernels = get_kernel_set();
  Random random(seed);
  const auto generate_squares = [&] {
    const std::size_t density = random.next_below(8);
    Squares squares;
    for (Square square = 0; square < R.board.size(); ++square)
      if (R.board.contains(square) && random.next_below(8) <= density) squares.insert(square);
    return squares;
  };
  const Squares occupied = generate_squares();
  const Squares pieces = occupied & generate_squares();
  const Squares targets = generate_squares();
  const auto player = static_cast<Player>(random.next_below(2));
  const StaticRules<R> rules;
  const auto& tables = get_tables(rules);
  Squares expected_attacks;
  std::size_t expected_move_count = 0;

  static_for<StaticRules<R>::groups.size()>([&](auto group_index) {
    const auto& table = tables.template get_group<GroupUse::any, group_index>().get_table(player);
    for (const Square from : pieces) {
      Squares expected_squares;
      table.get_rays().template walk<StaticRules<R>::groups[group_index].movement.blocking_rule>(
          from, occupied, [&](Square to) { expected_squares.insert(to); });
      RC_ASSERT(!!(table.get_attacks(from, occupied, kernels) == expected_squares));
      RC_ASSERT(!!(table.get_attacks_among(from, occupied, targets, kernels) ==
                   (expected_squares & targets)));

      List list;
      ListSink sink(list, rules);
      table.add_moves(from, occupied, targets, sink, kernels);
      sink.finish();
      std::vector<std::uint32_t> written;
      std::vector<std::uint32_t> expected;
      for (const Move* move = list.moves.data(); move != list.end(); ++move)
        written.push_back(move->bits());
      for (const Square to : expected_squares& targets) expected.push_back(Move(from, to).bits());
      std::ranges::sort(written);
      if (R.board.wraps())
        written.erase(std::unique(written.begin(), written.end()), written.end());
      RC_ASSERT(written == expected);
      expected_attacks |= expected_squares;
      expected_move_count += expected.size();
    }
  });

  if constexpr (Tables<StaticRules<R>>::MoveFill::is_usable) {
    const auto get_group_pieces = [&](auto) { return pieces; };
    RC_ASSERT(!!(tables.get_attack_fill().get_attacks(player, occupied, get_group_pieces) ==
                 expected_attacks));
    RC_ASSERT(tables.get_move_fill().count_moves(player, occupied, get_group_pieces, [&](auto) {
      return targets;
    }) == expected_move_count);
  }
}

}  // namespace

static_assert(Tables<StaticRules<lanes>>::MoveFill::is_usable == (ANYCHESS_VECTOR_BITS == 512));

TEST_CASE("The kernels agree with the portable walk") {
  for (const KernelSet kernels : list_kernel_sets()) {
    INFO(to_string(kernels));
    const KernelSetGuard guard(kernels);
    CHECK(rc::check(check_kernels<lanes>));
    CHECK(rc::check(check_kernels<one_word>));
    CHECK(rc::check(check_kernels<cylinder>));
    CHECK(rc::check(check_kernels<torus>));
    CHECK(rc::check(check_kernels<two_words>));
    CHECK(rc::check(check_kernels<four_words>));
    CHECK(rc::check(check_kernels<eight_words>));
  }
}
