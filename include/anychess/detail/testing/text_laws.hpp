// The laws of notation and records: text round-trips, and SAN matches the reference's.
#pragma once

#include <anychess/detail/testing/reference_laws.hpp>
#include <anychess/records/pgn.hpp>

#include <array>
#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class V>
class TextLaws {
  using Violation = testing::Violation;
  using Law = testing::Law;
  using Reference = testing::Reference<V>;

 public:
  static Result<Position<V>> reread_fen(const Position<V>& position) {
    return read_fen<V>(
        to_fen(position),
        position.has_shuffled_castling() ? CastlingMode::shuffled : CastlingMode::standard,
        position.rules());
  }

  static LawResult check_round_trips(const Position<V>& position) {
    const std::string fen = to_fen(position);
    const auto result = reread_fen(position);
    if (!result)
      return Violation{Law::notation, fen + " is rejected: " + std::string(result.error().message)};
    // A count replaces the halfmove clock in FEN.
    FormattedExtensions<V> extensions;
    position.setup().hooks.dispatch_event(WriteFenEvent<V>(position, extensions));
    Setup<V> expected = position.setup();
    if (extensions.count_limit != 0) expected.halfmove_clock = 0;
    if (*result != MoveApplier<V>::from_setup_unchecked(expected) || to_fen(*result) != fen)
      return Violation{Law::notation, fen + " reads back as another position."};
    for (const Move move : position.legal_moves()) {
      // One wall in 16 is enough, since hundreds of moves may differ in nothing else.
      if (move.has_wall() && Random(position.key() ^ move.bits()).next_below(16) != 0) continue;
      const std::array texts{to_uci(position, move), to_san(position, move),
                             to_lan(position, move)};
      for (const std::string& text : texts)
        for (const auto& parsed :
             {&text == texts.data() ? read_uci(position, text) : read_san(position, text),
              read_move(position, text)})
          if (!parsed || *parsed != move)
            return Violation{Law::notation,
                             text + " does not read back as the same move" +
                                 (parsed ? "." : ": " + std::string(parsed.error().message))};
    }
    return std::nullopt;
  }

  /// Checks the parts of SAN that the parser tolerates. `before` and `after` are the states around
  /// `move`.
  static LawResult check_san(const Position<V>& position, Move move, const Reference& before,
                             const Reference& after) {
    const auto& rules = position.rules();
    // On wider boards, x is also a file.
    if (rules.player_count > 2 || rules.board.extent(0) >= 24) return std::nullopt;
    const std::string san = to_san(position, move);
    const std::size_t mark_offset = std::min(san.find_first_of("+#"), san.size());
    const auto make_violation = [&](const std::string& part) {
      return Violation{Law::notation, san + " has the wrong " + part + '.'};
    };
    if (san.substr(mark_offset) != get_check_mark(after)) return make_violation("check mark");
    if ((san.find('x') != std::string::npos) != before.is_capture(move))
      return make_violation("capture mark");
    if (rules.board.dimensions() != 2 || move.type() == MoveType::drop ||
        is_castling(before, move) || before.get_state().board.has(Role::pawn, move.from()))
      return std::nullopt;
    const std::string squares = get_origin(before, move) + (before.is_capture(move) ? "x" : "") +
                                square_name(rules.board, move.to());
    return san.compare(1, squares.size(), squares) == 0 ? LawResult() : make_violation("origin");
  }

  /// The record also has the whole game again, as a variation of its first move.
  static LawResult check_records(const Game<V>& game) {
    Pgn pgn = Pgn::of<V>(game.rules());
    PgnGame record = *pgn.record(game);
    if (const PgnLine line = record.main_line; !line.moves.empty()) {
      PgnMove& first = record.main_line.moves[0];
      first.glyphs = {1};
      first.comments = {"a comment"};
      first.variations = {line};
    }
    const auto text = pgn.write(record);
    if (!text) return Violation{Law::records, std::string(text.error().message)};
    PgnReader reader = PgnReader::of(*text);
    const auto result = pgn.read(*reader.next());
    if (result && result->start == record.start && result->main_line == record.main_line)
      return std::nullopt;
    return Violation{Law::records, *text + (result ? "This reads back as another game."
                                                   : std::string(result.error().message))};
  }

 private:
  static std::string get_check_mark(const Reference& after) {
    const auto& rules = after.get_state().rules();
    const Outcome outcome = after.get_outcome();
    const bool is_unmarked_win =
        outcome.status == Status::stalemate && rules.no_moves != NoMoves::wins;
    if ((!outcome.winners.empty() && !is_unmarked_win) || outcome.status == Status::checkmate ||
        (outcome.status == Status::stalemate && !is_unmarked_win))
      return "#";
    return after.find_checkers(after.get_state().turn).any() ? "+" : "";
  }

  static bool is_castling(const Reference& before, Move move) {
    return move.from() != move.to() && !move.is_special() && move.type() != MoveType::drop &&
           before.get_state().board.pieces[move.to()] &&
           !before.get_state().board.has_enemy_of(before.get_state().turn, move.to());
  }

  /// The disambiguation that distinguishes `move` from those of other pieces with the same letter.
  static std::string get_origin(const Reference& before, Move move) {
    const auto& rules = before.get_state().rules();
    const ReferenceBoard& board = before.get_state().board;
    const auto get_suffix = [&](Move legal) {
      return legal.get_suffix_kind() == no_kind ? '\0'
                                                : rules.pieces[legal.get_suffix_kind()].letter;
    };
    const Vector origin = rules.board.to_relative_coordinates(north, move.from());
    bool is_ambiguous = false;
    std::array<bool, 2> shares_axis{};
    for (const Move other : before.legal_moves()) {
      if (other.type() == MoveType::drop || is_castling(before, other) ||
          other.from() == move.from() || other.to() != move.to() ||
          get_suffix(other) != get_suffix(move) ||
          other.get_third_square() != move.get_third_square() ||
          board.get_type(other.from()).get_move_letter() !=
              board.get_type(move.from()).get_move_letter())
        continue;
      is_ambiguous = true;
      for (const unsigned axis : {0U, 1U})
        shares_axis[axis] = shares_axis[axis] || rules.board.to_relative_coordinates(
                                                     north, other.from())[axis] == origin[axis];
    }
    const std::string name = square_name(rules.board, move.from());
    return !is_ambiguous     ? ""
           : !shares_axis[0] ? name.substr(0, 1)
           : !shares_axis[1] ? name.substr(1)
                             : name;
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
