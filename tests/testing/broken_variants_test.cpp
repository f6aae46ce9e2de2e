// For each law, a variant that violates it and that `check_laws` must detect.
#include <anychess/testing/check_laws.hpp>
#include <sstream>

#include "support/catch.hpp"

using namespace anychess;
using testing::Law;

namespace {

constexpr Rules small_rules{
    .board = grid(5, 5), .pieces = {king, rook, knight}, .start = "1rn1k/5/5/5/K1NR1 w"};

enum class Fault : std::uint8_t {
  none,
  duplicate_drop,
  order_dependent_filter,
  state_dependent_immunity,
  unchanged_turn,
  global_state,
  unwritten_state,
  unread_field,
  ambiguous_move,
  asymmetric_filter,
  unrecordable_field,
  royal_drop,
  empty_origin,
  unknown_piece_kind,
  invalid_winner
};

/// The fault is selected at run time, so that all tests share one instantiation.
struct FaultyHook {
  static inline Fault fault = Fault::none;
  static inline unsigned global_move_count = 0;
  std::uint8_t moved = 0;

  void on(event::Generate auto e) const {
    for (int copy = 0; fault == Fault::duplicate_drop && copy < 2; ++copy)
      e.drop(small_rules.kind_of('N'));
    if (fault == Fault::ambiguous_move) e.add(e.position.king_of(e.player), 12);
    if (fault == Fault::royal_drop) e.drop(small_rules.kind_of('K'));
    if (fault == Fault::empty_origin) e.add(12, 13);
    if (fault == Fault::unknown_piece_kind)
      e.add(e.position.king_of(e.player), e.position.king_of(e.player));
  }
  void on(event::Apply auto e) const {
    if (fault == Fault::unknown_piece_kind) e.put(12, Piece(white, 7));
  }
  void on(event::Judge auto e) const {
    if (fault == Fault::invalid_winner) e.win(2);
  }
  void on(event::Filter auto e) const {
    if (fault == Fault::order_dependent_filter && !e.moves.empty())
      e.moves.erase_if([first = e.moves[0]](Move move) { return move == first; });
    if (fault == Fault::asymmetric_filter && e.player == black)
      e.moves.erase_if([&](Move move) { return e.position.is_capture(move); });
  }
  void on(event::Threat auto e) const {
    if (fault == Fault::state_dependent_immunity && moved == 0) e.protect(SquareSet<25>::all());
  }
  void on(event::Moved auto e) {
    moved = fault == Fault::state_dependent_immunity || fault == Fault::unwritten_state ? 1 : 0;
    ++global_move_count;
    if (fault == Fault::unchanged_turn && e.captured)
      const_cast<Player&>(e.position.setup().turn) = e.mover;
  }
  void on(event::WriteFen auto e) const {
    if (fault == Fault::unread_field || (fault == Fault::state_dependent_immunity && moved != 0))
      e.write_field("bare");
    if (fault == Fault::unrecordable_field) e.write_field("a\x01");
    if (fault == Fault::global_state) e.write_field(std::to_string(global_move_count) + '+');
  }
  void on(event::ReadFen auto e) {
    if (fault == Fault::unread_field) return;
    const std::string field(e.take_field());
    moved = field == "bare" ? 1 : 0;
    if (fault == Fault::unrecordable_field && field == "a") e.refuse("The field is truncated.");
  }
};

struct FaultyVariant : Variant<small_rules, FaultyHook> {};

struct InvalidSecondStart : Variant<small_rules> {
  static constexpr std::size_t start_count = 2;
  static std::string start_fen(std::size_t index) {
    return std::string(index == 0 ? small_rules.start : "rn2k/5/5/5/K3R w");
  }
};

testing::LawReport check_with_fault(Fault fault) {
  (void)start_position<FaultyVariant>();
  FaultyHook::fault = fault;
  auto report =
      testing::check_laws<FaultyVariant>({.seed = 7, .symmetry = testing::Symmetry::rotation});
  FaultyHook::fault = Fault::none;
  return report;
}

std::string get_violated_law(Fault fault) {
  const auto report = check_with_fault(fault);
  return report ? "none" : std::string(to_string(report.violation->law));
}

}  // namespace

TEST_CASE("Each fault violates its law") {
  CHECK(get_violated_law(Fault::none) == "none");
  CHECK(get_violated_law(Fault::duplicate_drop) == "no duplicates");
  CHECK(get_violated_law(Fault::order_dependent_filter) == "reference");
  CHECK(get_violated_law(Fault::state_dependent_immunity) == "king safety");
  CHECK(get_violated_law(Fault::unchanged_turn) == "turn order");
  CHECK(get_violated_law(Fault::global_state) == "undo");
  CHECK(get_violated_law(Fault::unwritten_state) == "hash");
  CHECK(get_violated_law(Fault::unread_field) == "notation");
  CHECK(get_violated_law(Fault::ambiguous_move) == "notation");
  CHECK(get_violated_law(Fault::asymmetric_filter) == "symmetry");
  CHECK(get_violated_law(Fault::unrecordable_field) == "records");
  for (const Fault fault :
       {Fault::royal_drop, Fault::empty_origin, Fault::unknown_piece_kind, Fault::invalid_winner})
    CHECK(get_violated_law(fault) == "valid hooks");
  CHECK(testing::check_laws<InvalidSecondStart>().violation.value().law == Law::valid_start);
}

TEST_CASE("A failure shrinks to a short game, and prints it with the seed") {
  const auto report = check_with_fault(Fault::unchanged_turn);
  const auto start = require_value(read_fen<FaultyVariant>(report.fen));
  CHECK(start.occupied().size() <= 4);
  CHECK(start.is_capture(require_value(read_uci(start, report.moves))));

  std::ostringstream printed;
  printed << report;
  CHECK(printed.str().ends_with("fen:   " + report.fen + "\n  moves: " + report.moves +
                                "\n  seed:  7"));
}
