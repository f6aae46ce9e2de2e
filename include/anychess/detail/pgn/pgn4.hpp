// The parts of chess.com's PGN4 that differ from PGN: start positions, rule tags, resignations and
// timeouts.
#pragma once

#include <anychess/core/words.hpp>
#include <anychess/detail/rules/placement.hpp>
#include <anychess/game/step.hpp>
#include <anychess/records/pgn_text.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail::pgn4 {

/// The `Variant` tags of chess.com's games, whose default start position depends on the date.
inline constexpr std::string_view free_for_all = "FFA";
inline constexpr std::string_view teams = "Teams";

inline bool is_pgn4(const PgnText& text) {
  return text.has_pgn4_separator || std::ranges::any_of(text.tags, [](const PgnText::Tag& tag) {
           return tag.name == "StartFen4" || tag.name == "RuleVariants";
         });
}

/// The entry of `RuleVariants` for the promotions of the first pawn kind, such as `PromoteTo=D`.
inline std::string format_promotions(const Rules& rules) {
  std::string entry = "PromoteTo=";
  if (const KindSet pawns = rules.get_kinds_with(Role::pawn); pawns != 0)
    for (const Kind kind : rules.get_promotion_choices(static_cast<Kind>(std::countr_zero(pawns))))
      entry += rules.pieces[kind].letter;
  return entry;
}

inline std::string format_rule_variants(const Rules& rules) {
  std::string text =
      rules.eliminated_pieces == EliminatedPieces::grey_with_walking_king ? " DeadKingWalking" : "";
  if (rules.has_en_passant()) text += " EnPassant";
  if (rules.has_grey_pieces()) text += ' ' + format_promotions(rules);
  return text.erase(0, 1);
}

/// The first entry of `RuleVariants` that changes the moves or the result, if any.
inline std::optional<std::string_view> find_unsupported_rule(const PgnText& text,
                                                             const Rules& rules) {
  const PgnText::Tag* const tag = text.find_tag("RuleVariants");
  for (const std::string_view rule : split_words(tag != nullptr ? tag->escaped : "")) {
    if (rule == "DeadKingWalking" &&
        rules.eliminated_pieces == EliminatedPieces::grey_with_walking_king)
      continue;
    const std::string default_promotions = format_promotions(rules);
    const bool has_default_promotions =
        rule.starts_with("PromoteTo=") &&
        std::is_permutation(rule.begin(), rule.end(), default_promotions.begin(),
                            default_promotions.end());
    // All but the first two affect only the display.
    constexpr auto allowed = std::to_array<std::string_view>(
        {"EnPassant", "Prom=11", "Anonymous", "SemiAnonymous", "Ghostboard", "Blindfold"});
    if (!has_default_promotions && !std::ranges::contains(allowed, rule)) return rule;
  }
  return std::nullopt;
}

/// The name of the start position of a game with no `StartFen4`.
inline std::string_view get_start_name(std::string_view date) {
  for (Cursor text(date); !text.is_at_end();) {
    const auto number = text.take_number(9999);
    if (number >= 1000U) return number < 2022U ? "4PCo" : "4PC";
    if (!number) text.take();
  }
  return "4PC";
}

/// Expands `4PC` and `4PCo` to FEN4, and returns other text unchanged. In `4PCo` the king and queen
/// of Blue and of Green are swapped.
inline std::string expand_start_name(std::string_view name) {
  if (name != "4PC" && name != "4PCo") return std::string(name);
  const std::string queen_king = "bQ,bP,10,gP,gK/";
  const std::string king_queen = "bK,bP,10,gP,gQ/";
  return "R-0,0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0-3,yR,yN,yB,yK,yQ,yB,yN,yR,3/"
         "3,yP,yP,yP,yP,yP,yP,yP,yP,3/14/"
         "bR,bP,10,gP,gR/bN,bP,10,gP,gN/bB,bP,10,gP,gB/" +
         (name == "4PC" ? queen_king + king_queen : king_queen + queen_king) +
         "bB,bP,10,gP,gB/bN,bP,10,gP,gN/bR,bP,10,gP,gR/14/3,rP,rP,rP,rP,rP,rP,rP,rP,3/"
         "3,rR,rN,rB,rQ,rK,rB,rN,rR,3";
}

/// `R` is a resignation and `T` a timeout. Out of turn, the player's letter comes first.
inline std::optional<Step> read_withdrawal(const Rules& rules, Player turn, std::string_view word) {
  if (word.size() > 2 || (word.back() != 'R' && word.back() != 'T')) return std::nullopt;
  const Player player = word.size() == 1    ? turn
                        : is_lower(word[0]) ? find_player(rules, word[0])
                                            : max_players;
  if (player == max_players) return std::nullopt;
  return Step{word.back() == 'R' ? Action::resign : Action::time_out, player};
}

inline std::string write_withdrawal(const Rules& rules, Player turn, const Step& step) {
  std::string word(step.player == turn ? 0 : 1, rules.players[step.player].letter);
  return word += step.action == Action::resign ? 'R' : 'T';
}

}  // namespace detail::pgn4
}  // namespace ANYCHESS_ISA
}  // namespace anychess
