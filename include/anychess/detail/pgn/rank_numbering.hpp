// Detects whether a game numbers its ranks from 0 or from 1, by replaying it both ways.
#pragma once

#include <anychess/detail/pgn/replayer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A visitor that collects the moves of all lines, and stops after `max_move_count`.
struct TrialReplay {
  std::size_t max_move_count;
  std::vector<Move> moves{};
  bool is_legal = false;

  void on_step(const Step& step, bool /*is_main_line*/) { moves.push_back(step.move); }
  bool should_stop() const { return moves.size() >= max_move_count; }
  static void on_annotation(const PgnText::Token& /*token*/) {}
  static void on_variation_begin() {}
  static void on_variation_end() {}
};

inline std::optional<FirstRank> get_tagged_first_rank(const PgnText& text) {
  const std::string first_rank = text.tag("FirstRank");
  if (first_rank == "1") return FirstRank::one;
  if (first_rank == "0" || normalize_variant_name(text.tag("Format")) == "iccs")
    return FirstRank::zero;
  return std::nullopt;
}

/// The numbering under which more moves are legal. If the whole game is legal under both, the tags
/// must decide. `cursor` is at the game's start position before and after.
inline Result<FirstRank> detect_first_rank(const PgnText& text, const Rules& rules,
                                           ReplayCursor& cursor) {
  const auto replay = [&](FirstRank first_rank, std::size_t max_move_count) {
    TrialReplay trial{max_move_count};
    trial.is_legal = static_cast<bool>(PgnReplayer(rules, cursor, trial, first_rank).run(text));
    cursor.restart();
    return trial;
  };
  const std::optional<FirstRank> tagged = get_tagged_first_rank(text);
  const FirstRank first = tagged.value_or(FirstRank::zero);
  const FirstRank second = first == FirstRank::zero ? FirstRank::one : FirstRank::zero;
  const TrialReplay first_trial = replay(first, SIZE_MAX);
  if (first_trial.is_legal && tagged) return first;
  const TrialReplay second_trial = replay(second, first_trial.moves.size() + 1);
  if (first_trial.is_legal && second_trial.is_legal && first_trial.moves != second_trial.moves) {
    const auto is_move = [](const PgnText::Token& token) {
      return token.type == PgnText::Type::move;
    };
    return Error{
        Cause::ambiguous, text.get_offset(std::ranges::find_if(text.tokens, is_move)->text),
        "The moves are legal with ranks from 0 and with ranks from 1: add a FirstRank tag with the "
        "value 0 or 1."};
  }
  if (first_trial.moves.size() == second_trial.moves.size()) return tagged.value_or(FirstRank::one);
  return first_trial.moves.size() > second_trial.moves.size() ? first : second;
}

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
