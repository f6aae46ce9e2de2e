// Writes a game in PGN's export format, or with more than two players as PGN4.
#pragma once

#include <anychess/detail/game/replay_cursor.hpp>
#include <anychess/detail/pgn/pgn4.hpp>
#include <anychess/detail/pgn/result_parser.hpp>
#include <anychess/detail/pgn/scanner.hpp>
#include <anychess/records/pgn_game.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The tags that `PgnGame` stores as members, and those that specify the move notation if the
/// variant `has_zero_based_ranks`.
inline bool is_rules_tag(std::string_view name, bool has_zero_based_ranks) {
  return name == "Variant" || name == "SetUp" || name == "FEN" || name == "StartFen4" ||
         name == "RuleVariants" || name == "RulesHash" ||
         (has_zero_based_ranks && (name == "FirstRank" || name == "Format"));
}

class PgnWriter {
 public:
  /// `cursor` is at the game's start position.
  PgnWriter(const VariantDescriptor& variant, ReplayCursor& cursor)
      : variant_(variant),
        rules_(variant.get_rules()),
        cursor_(cursor),
        is_pgn4_(uses_fen4(rules_)),
        has_zero_based_ranks_(variant.info->has_zero_based_ranks) {}

  Result<std::string> write(const PgnGame& game) {
    // A Result tag that is not two scores, such as a forfeit's `+:-`, keeps its text.
    std::string result = game.tag("Result");
    if (const std::string_view scores = normalize_result(result, false); !scores.empty())
      result = scores;
    if (!is_pgn4_ && (result.empty() || result == "?")) result = "*";
    if (const auto status = write_tags(game, result); !status) return status.error();
    end_line();
    const ReplayCursor::TurnInfo start = cursor_.get_turn_info();
    if (const auto status = write_line(game.main_line, {start.move_number, max_players}, 0);
        !status)
      return status.error();
    if (!is_pgn4_) add_word(normalize_result(result).empty() ? "*" : normalize_result(result));
    text_ += "\n\n";
    if (text_.size() > max_game_bytes)
      return Error{Cause::length, 0, "The game is ", text_.size(), " bytes; the limit is 8 MB."};
    if (token_count_ > max_game_tokens) return token_limit_error;
    return std::move(text_);
  }

 private:
  static constexpr std::size_t line_width = 79;

  /// A round ends when the turn wraps around to a lower player index.
  struct Round {
    std::uint32_t number;
    Player last_mover;
  };

  Result<> write_tags(const PgnGame& game, const std::string& result) {
    constexpr std::array<std::string_view, 6> roster{"Event", "Site",  "Date",
                                                     "Round", "White", "Black"};
    for (const std::string_view name : roster) {
      const std::string value = game.tag(name);
      if (!is_pgn4_ || !value.empty())
        add_tag(name, !value.empty() ? value : name == "Date" ? "????.??.??" : "?");
    }
    if (!result.empty()) add_tag("Result", result);
    write_rules(game);
    for (const auto& [name, value] : game.tags) {
      if (name.empty() || !std::ranges::all_of(name, is_name_character))
        return Error{Cause::syntax, 0, "Invalid tag name ", quote(name),
                     "; expected letters, digits, '_', '+' or '-'."};
      if (!is_rules_tag(name, has_zero_based_ranks_) && name != "Result" &&
          !std::ranges::contains(roster, name))
        add_tag(name, value);
    }
    return {};
  }

  void write_rules(const PgnGame& game) {
    std::string name(variant_.get_aliases().empty() ? variant_.name
                                                    : variant_.get_aliases().front());
    if (!name.empty()) name[0] = to_upper(name[0]);
    if (!name.empty() && name != "Standard") add_tag("Variant", name);
    if (!variant_.info->fingerprint.empty()) add_tag("RulesHash", variant_.info->fingerprint);
    if (has_zero_based_ranks_) add_tag("FirstRank", "1");
    if (const std::string entries = is_pgn4_ ? pgn4::format_rule_variants(rules_) : "";
        !entries.empty())
      add_tag("RuleVariants", entries);
    if (is_pgn4_ && (game.start || name == pgn4::teams || name == pgn4::free_for_all))
      add_tag("StartFen4", game.start ? cursor_.fen() : "4PC");
    // Other programs have no default start position for Chess960.
    if (is_pgn4_ || (!game.start && !cursor_.get_turn_info().has_shuffled_castling)) return;
    add_tag("SetUp", "1");
    add_tag("FEN", cursor_.fen());
  }

  /// A value must fit on one line, so control characters become spaces.
  void add_tag(std::string_view name, std::string_view value) {
    ++token_count_;
    text_.append("[").append(name).append(" \"");
    for (const char c : value) {
      if (c == '"' || c == '\\') text_ += '\\';
      text_ += is_blank(c) ? ' ' : c;
    }
    text_ += "\"]\n";
  }

  void end_line() {
    text_ += '\n';
    line_start_ = text_.size();
  }

  void add_word(std::string_view word) {
    if (text_.size() > line_start_ && text_.size() - line_start_ + 1 + word.size() > line_width)
      end_line();
    else if (text_.size() > line_start_ && !is_joined_) text_ += ' ';
    text_ += word;
    is_joined_ = word == "(";
  }

  /// PGN has no escape in a comment. If a brace would end the comment or start another, its braces
  /// become parentheses.
  void add_comment(std::string comment) {
    std::ranges::replace(comment, '\0', ' ');
    if (comment.find('}') != std::string::npos ||
        comment.find('{', find_tag_line(comment)) != std::string::npos) {
      std::ranges::replace(comment, '{', '(');
      std::ranges::replace(comment, '}', ')');
    }
    ++token_count_;
    add_word('{' + comment + '}');
  }

  Result<> write_line(const PgnLine& line, Round round, std::size_t depth) {
    if (depth > max_variation_depth) return nesting_limit_error;
    for (const std::string& comment : line.comments) add_comment(comment);
    bool is_interrupted = true;
    for (const PgnMove& move : line.moves) {
      const Round before = round;
      token_count_ += 1 + move.glyphs.size();
      if (const auto status = write_step(move.step, round, is_interrupted); !status) return status;
      for (const std::uint8_t glyph : move.glyphs) add_word('$' + std::to_string(glyph));
      for (const std::string& comment : move.comments) add_comment(comment);
      for (const PgnLine& variation : move.variations)
        if (const auto status = write_variation(variation, before, depth + 1); !status)
          return status;
      is_interrupted = !move.comments.empty() || !move.variations.empty();
    }
    return {};
  }

  /// Other programs reject a variation with no move, so only its comments are written.
  Result<> write_variation(const PgnLine& line, Round round, std::size_t depth) {
    if (line.moves.empty()) return write_line(line, round, depth);
    token_count_ += 2;
    add_word("(");
    cursor_.begin_variation();
    const Result<> status = write_line(line, round, depth);
    cursor_.end_variation();
    is_joined_ = true;
    add_word(")");
    return status;
  }

  Result<> write_step(const Step& step, Round& round, bool is_interrupted) {
    const ReplayCursor::TurnInfo turn_info = cursor_.get_turn_info();
    const Result<std::string> word = step.action == Action::move
                                         ? cursor_.write(step.move)
                                         : write_withdrawal_step(step, turn_info.turn);
    if (!word) return word.error();
    add_step_word(*word, turn_info, step.action == Action::move || step.player == turn_info.turn,
                  round, is_interrupted);
    if (is_pgn4_) add_stalemate_markers(turn_info, round);
    return {};
  }

  /// Each marker takes the turn of its player. `before` is the state before the step.
  void add_stalemate_markers(ReplayCursor::TurnInfo before, Round& round) {
    const ReplayCursor::TurnInfo after = cursor_.get_turn_info();
    for (const Player player : after.stalemated) {
      before.turn = player;
      ++token_count_;
      add_step_word("S", before, true, round, false);
    }
  }

  void add_step_word(const std::string& word, const ReplayCursor::TurnInfo& turn_info,
                     bool is_in_turn, Round& round, bool is_interrupted) {
    const bool is_first = round.last_mover == max_players;
    const bool continues_turn = rules_.has_turn_schedule() && turn_info.turn == round.last_mover;
    const bool begins_round =
        is_first || (is_in_turn && !continues_turn && turn_info.turn <= round.last_mover);
    round = {is_pgn4_ ? round.number + (begins_round && !is_first) : turn_info.move_number,
             is_in_turn || is_first ? turn_info.turn : round.last_mover};
    const std::string number = std::to_string(round.number);
    if (is_pgn4_ && begins_round && text_.size() > line_start_ && !is_joined_) end_line();
    if (is_pgn4_) add_word((begins_round ? number + ". " : ".. ") + word);
    else if (continues_turn && !is_interrupted) add_word(word);
    else
      add_word((turn_info.turn == white ? number + ". "
                : is_interrupted        ? number + "... "
                                        : "") +
               word);
  }

  Result<std::string> write_withdrawal_step(const Step& step, Player turn) {
    if (!is_pgn4_ || step.action == Action::claim_draw || step.action == Action::add_to_pocket ||
        step.player >= rules_.players.size())
      return Error{Cause::illegal, 0,
                   "A resignation or timeout in the move text requires PGN4 and a valid player, "
                   "and a draw claim cannot be written."};
    Result<std::string> text = cursor_.withdraw(step);
    if (!text) return text;
    const std::string marker = pgn4::write_withdrawal(rules_, turn, step);
    return step.move == Move{} ? marker + *text : *text + marker;
  }

  const VariantDescriptor& variant_;
  const Rules& rules_;
  ReplayCursor& cursor_;
  bool is_pgn4_;
  bool has_zero_based_ranks_;
  /// Counted as `PgnLexer` counts them.
  std::size_t token_count_ = 0;
  std::string text_;
  std::size_t line_start_ = 0;
  /// Whether the next word follows without a space.
  bool is_joined_ = false;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
