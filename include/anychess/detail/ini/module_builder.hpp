// Builds the modules that change moves and captures from a variant's settings.
#pragma once

#include <anychess/detail/ini/context.hpp>

#include <string>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class ModuleBuilder : IniBuilder {
 public:
  /// Requires complete pieces.
  explicit ModuleBuilder(IniContext& context) : IniBuilder(context) {}

  void build() {
    if (settings_.is_true("mustCapture")) definition_.add(forced_capture);
    add_check_rules();
    add_explosions();
    add_capture_rules();
    add_passing();
    add_walling();
    add_first_moves();
    if (settings_.is_true("sittuyinPromotion")) add_standing_promotion();
  }

 private:
  bool has_king() const { return context_.get_kind(king_slot) != no_kind; }

  std::string get_royal_letters() const {
    std::string letters(rules_.pseudo_royalty.pieces);
    for (const PieceType& piece : rules_.pieces)
      if (piece.role == Role::royal) letters += piece.letter;
    return letters;
  }

  /// A rule about checks concerns only `king`. It has no effect in a variant with no royal piece.
  bool is_king_rule_enabled(std::string_view key, bool enabling_value) {
    if (settings_.is_true(key) != enabling_value) return false;
    if (rules_.has_checks() && context_.get_letters(SlotSet{1} << king_slot) != get_royal_letters())
      settings_.reject(key, Cause::unsupported,
                       "This rule is not supported with extinctionPseudoRoyal.");
    return has_king();
  }

  void add_check_rules() {
    if (is_king_rule_enabled("checking", false)) definition_.add(forbidden_checks);
    else if (settings_.is_true("pieceDrops") && is_king_rule_enabled("dropChecks", false))
      definition_.add(ForbiddenChecks{true});
    std::string& field = context_.start.checks;
    if (!settings_.is_true("checkCounting")) return field.clear();
    if (!is_king_rule_enabled("checkCounting", true))
      return settings_.reject("checkCounting", Cause::unsupported, "The rule needs a king.");
    // The start position has the limits. Without them, one check wins.
    CheckCount check_count{field.starts_with('+') ? 3U : 1U};
    const std::size_t offset = rules_.start.find("'fields':('");
    Cursor text(uses_fen4(rules_) && offset != std::string_view::npos
                    ? rules_.start.substr(offset + 11)
                    : std::string_view(field));
    for (Player player = 0; is_digit(text.peek()) && player < max_players; ++player) {
      check_count.limits[player] = text.take_number(CheckCount::max_limit).value_or(0);
      text.accept('+');
    }
    definition_.add(check_count);
  }

  void add_explosions() {
    if (!settings_.is_true("blastOnCapture")) return;
    if (has_king() || !rules_.pseudo_royalty.pieces.empty() ||
        (rules_.has_checks() && settings_.get_number("extinctionPieceCount") != 0))
      settings_.reject("blastOnCapture", Cause::unsupported,
                       "The rule needs one commoner for each player, with extinctionPseudoRoyal, "
                       "in place of king.");
    if (settings_.is_true("capturesToHand"))
      settings_.reject("blastOnCapture", Cause::unsupported,
                       "The rule is not supported with capturesToHand.");
    const SlotSet immune = settings_.get("blastImmuneTypes").slots;
    if (has_slot(immune, any_slot) || (immune != 0 && rules_.has_checks()))
      settings_.reject("blastImmuneTypes", Cause::unsupported,
                       "The rule is not supported with * or a pseudo-royal piece.");
    definition_.add(Explosions{context_.store_letters(SlotSet{1} << pawn_slot),
                               context_.store_letters(immune),
                               settings_.is_true("petrifyBlastPieces")});
  }

  /// The letters that `key` lists. It is an error if that is `*`.
  std::string_view store_listed_letters(std::string_view key) {
    if (has_slot(settings_.get(key).slots, any_slot))
      settings_.reject(key, Cause::unsupported, "This key does not accept *.");
    return context_.store_letters(settings_.get(key).slots);
  }

  void add_capture_rules() {
    if (const std::string_view letters = store_listed_letters("mutuallyImmuneTypes");
        !letters.empty())
      definition_.add(MutualImmunity{letters});
    if (const std::string_view letters = store_listed_letters("petrifyOnCaptureTypes");
        !letters.empty()) {
      if (settings_.is_true("capturesToHand") || settings_.get("blastImmuneTypes").slots != 0)
        settings_.reject("petrifyOnCaptureTypes", Cause::unsupported,
                         "The rule is not supported with capturesToHand or blastImmuneTypes.");
      definition_.add(Petrification{letters});
    }
    if (is_king_rule_enabled("makpongRule", true)) definition_.add(makpong);
  }

  void add_passing() {
    Passing module{Passing::never};
    for (Player player = 0; player < rules_.players.size(); ++player)
      module.when[player] = settings_.get("passOnStalemate", player).text == "true"
                                ? Passing::in_stalemate
                            : settings_.get("pass", player).text == "true" ? Passing::always
                                                                           : Passing::never;
    if (module.when != PerPlayer<Passing::When>(Passing::never)) definition_.add(module);
    if (is_king_rule_enabled("bikjangRule", true)) definition_.add(bikjang);
  }

  void add_walling() {
    const std::string& rule = settings_.get("wallingRule").text;
    if (rule == "none") return;
    if (settings_.is_true("pieceDrops") || settings_.is_set("promotedPieceType") ||
        definition_.has_module<Passing>())
      settings_.reject("wallingRule", Cause::unsupported,
                       "The rule is not supported with pieceDrops, promotedPieceType or pass.");
    definition_.add(Walling{rule == "arrow"  ? Walling::by_arrow
                            : rule == "past" ? Walling::on_origin
                            : rule == "edge" ? Walling::on_edge
                                             : Walling::anywhere,
                            context_.to_region(context_.get_squares("wallingRegion")),
                            settings_.is_true("wallOrMove")});
  }

  /// `gating` makes the start position's castling field list the pieces that have not moved.
  void add_first_moves() {
    const bool has_leaps = settings_.is_true("cambodianMoves");
    if (settings_.is_true("gating") != (has_leaps || settings_.is_true("seirawanGating")))
      settings_.reject(
          settings_.is_true("gating") ? "gating"
          : has_leaps                 ? "cambodianMoves"
                                      : "seirawanGating",
          Cause::unsupported,
          "The key gating needs seirawanGating or cambodianMoves, and each of those needs it.");
    if (!has_leaps) return;
    if (settings_.slots[king_slot].betza != "K")
      settings_.reject("cambodianMoves", Cause::unsupported,
                       "The rule needs a king with its usual moves.");
    definition_.add(OpeningLeaps{context_.get_letter("fers"), context_.get_letter("rook")});
  }

  void add_standing_promotion() {
    const std::string_view choices =
        context_.store_letters(context_.get_common_slots("promotionPieceTypes"));
    if (context_.get_letter("pawn") != '\0' && !choices.empty())
      definition_.add(
          StandingPromotion{context_.get_letter("pawn"), choices,
                            context_.to_region(context_.get_squares("promotionRegion"))});
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
