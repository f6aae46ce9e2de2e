// Plays the tokens of a game, including its variations, and reports each to a visitor.
#pragma once

#include <anychess/detail/game/replay_cursor.hpp>
#include <anychess/detail/notation/wxf_parser.hpp>
#include <anychess/detail/pgn/pgn4.hpp>
#include <anychess/records/pgn_text.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The number of the first rank in a game's text, for a variant in which that varies.
enum class FirstRank : std::uint8_t { fixed, zero, one };

/// Rewrites a move for `read_san`: converts upper-case coordinates such as `C0-E2` to lower case,
/// and ranks to one-based.
inline std::string normalize_coordinates(std::string_view move, FirstRank first_rank) {
  if (parse_wxf(move)) return std::string(move);
  const bool is_upper_case =
      move.size() > 1 && is_digit(move[1]) && std::ranges::count_if(move, is_upper) == 2;
  std::string normalized;
  for (const char c : move) {
    if (first_rank == FirstRank::zero && is_digit(c)) normalized += std::to_string(c - '0' + 1);
    else normalized += is_upper_case ? to_lower(c) : c;
  }
  return normalized;
}

/// The visitor has `on_step(step, is_main_line)`, `on_annotation(token)`, `on_variation_begin()`,
/// `on_variation_end()` and `should_stop()`.
template <class Visitor>
class PgnReplayer {
 public:
  PgnReplayer(const Rules& rules, ReplayCursor& cursor, Visitor& visitor, FirstRank first_rank)
      : rules_(rules),
        cursor_(cursor),
        visitor_(visitor),
        is_pgn4_(uses_fen4(rules)),
        first_rank_(first_rank) {}

  Result<> run(const PgnText& text) {
    const bool has_standard_moves = !is_pgn4_ && first_rank_ == FirstRank::fixed;
    for (const PgnText::Token& token : text.tokens) {
      const bool is_standard_move =
          token.type == PgnText::Type::move && has_standard_moves && token.text.size() > 1;
      if (!(is_standard_move ? play(token.text) : process_token(token))) [[unlikely]]
        return Error{error_.cause, text.get_offset(token.text), error_.message};
      if (visitor_.should_stop()) return {};
    }
    return text.lexer_error ? Result<>(*text.lexer_error) : Result<>();
  }

  /// The number of main-line moves played so far.
  std::size_t get_ply_count() const {
    return outer_lines_.empty() ? line_.ply_count : outer_lines_.front().ply_count;
  }

  /// Leaves the cursor on the main line, even after an error inside a variation.
  void return_to_main_line() {
    while (!outer_lines_.empty()) end_variation();
  }

 private:
  struct Line {
    std::size_t ply_count = 0;
    bool has_steps = false;
    /// Whether a resignation or timeout has ended the game.
    bool is_ended = false;
  };

  bool reject(const Error& error) { return error_ = error, false; }

  ANYCHESS_INLINE bool play(std::string_view san) {
    const Move move = cursor_.play(san, error_);
    return move != Move{} && record_step({.move = move});
  }

  ANYCHESS_INLINE bool record_step(const Step& step) {
    line_.ply_count += step.action == Action::move || step.move != Move{};
    line_.has_steps = true;
    visitor_.on_step(step, outer_lines_.empty());
    return true;
  }

  ANYCHESS_NOINLINE bool process_token(const PgnText::Token& token) {
    using Type = PgnText::Type;
    const bool is_step = token.type == Type::move || token.type == Type::null_move;
    if (is_step && line_.is_ended) return reject(game_over_error);
    switch (token.type) {
      case Type::move:
        if (is_pgn4_) return process_pgn4_word(token.text);
        return token.text == "#" || play(normalize_coordinates(token.text, first_rank_));
      case Type::null_move: {
        const auto result = cursor_.write(Move{});
        return result ? record_step({}) : reject(result.error());
      }
      case Type::open: return begin_variation();
      case Type::close: end_variation(); break;
      default: visitor_.on_annotation(token);
    }
    return true;
  }

  bool process_pgn4_word(std::string_view word) {
    const ReplayCursor::TurnInfo turn_info = cursor_.get_turn_info();
    // The rules have already applied a mate or stalemate.
    if (word == "#" || word == "S")
      return !turn_info.eliminated.empty() || cursor_.outcome().over() ||
             reject(
                 {Cause::illegal, 0, "The marker ", quote(word), " follows no mate or stalemate."});
    const bool has_walking_kings =
        rules_.eliminated_pieces == EliminatedPieces::grey_with_walking_king;
    if (word.size() <= 3 && word.ends_with('#')) word.remove_suffix(1);
    auto withdrawal = pgn4::read_withdrawal(rules_, turn_info.turn, word);
    if (!withdrawal && has_walking_kings && (word.starts_with('K') || word.starts_with('O')))
      withdrawal = pgn4::read_withdrawal(rules_, turn_info.turn, word.substr(word.size() - 1));
    if (!withdrawal) return play(word);
    if (word.size() > 2) {
      const Result<Move> move = cursor_.read_walking_move(word.substr(0, word.size() - 1));
      if (!move) return reject(move.error());
      withdrawal->move = Move(move->from(), move->to());
    }
    if (const auto result = cursor_.withdraw(*withdrawal); !result) return reject(result.error());
    line_.is_ended = rules_.no_moves != NoMoves::eliminated;
    return record_step(*withdrawal);
  }

  bool begin_variation() {
    if (!line_.has_steps)
      return reject({Cause::syntax, 0, "A variation must follow the move that it replaces."});
    outer_lines_.push_back(std::exchange(line_, {}));
    cursor_.begin_variation();
    visitor_.on_variation_begin();
    return true;
  }

  void end_variation() {
    line_ = outer_lines_.back();
    outer_lines_.pop_back();
    cursor_.end_variation();
    visitor_.on_variation_end();
  }

  const Rules& rules_;
  ReplayCursor& cursor_;
  Visitor& visitor_;
  bool is_pgn4_;
  FirstRank first_rank_;
  /// The reason why the last token was rejected.
  Error error_;
  Line line_;
  std::vector<Line> outer_lines_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
