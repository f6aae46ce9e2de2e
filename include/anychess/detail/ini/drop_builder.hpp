// Builds the pockets, their drops and gating from a variant's settings.
#pragma once

#include <anychess/detail/ini/context.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class DropBuilder : IniBuilder {
 public:
  /// Requires complete pieces.
  explicit DropBuilder(IniContext& context) : IniBuilder(context) {}

  void build() {
    const bool has_drops = settings_.is_true("pieceDrops");
    const bool has_gating = settings_.is_true("seirawanGating");
    Pockets module{.takes_captures = settings_.is_true("capturesToHand"),
                   .has_partner_board = settings_.is_true("twoBoards")};
    if (!has_drops && !has_gating) {
      if (module.takes_captures || module.has_partner_board)
        settings_.reject(module.takes_captures ? "capturesToHand" : "twoBoards", Cause::unsupported,
                         "The rule needs pieceDrops = true.");
      return;
    }
    module.demoted_piece = get_demoted_piece(module);
    module.drops.region = context_.to_region(context_.get_squares("dropRegion"));
    if (module.drops.region == nowhere)
      return settings_.reject("dropRegion", Cause::unsupported,
                              "The region has no square of the board.");
    add_piece_regions(module.drops);
    if (has_drops) add_conditions(module.drops);
    else remove_drops(module.drops);
    definition_.add(module);
    if (has_gating) definition_.add(gating);
    if (has_drops && settings_.is_true("mustDrop")) add_forced_drop();
  }

 private:
  char get_demoted_piece(const Pockets& module) {
    if (settings_.is_true("dropLoop")) {
      if (std::ranges::any_of(rules_.pieces, &PieceType::is_promoted))
        settings_.reject("dropLoop", Cause::unsupported,
                         "The rule is not supported with promotedPieceType.");
      return '\0';
    }
    if (!settings_.is_true("sittuyinPromotion") &&
        std::ranges::all_of(rules_.pieces, &std::string_view::empty, &PieceType::promotions))
      return '\0';
    const Slot slot = settings_.get("promotionPawnTypes").last_slot;
    if (context_.get_kind(slot) != no_kind &&
        slot == settings_.get("promotionPawnTypes", 1).last_slot)
      return settings_.slots[slot].letter;
    if (module.takes_captures || module.has_partner_board)
      settings_.reject("promotionPawnTypes", Cause::unsupported,
                       "A captured promoted piece needs one pawn type for both players.");
    return '\0';
  }

  void add_piece_regions(DropRules& drops) {
    const PlayerSquares promotion_squares = context_.get_squares("promotionRegion");
    const bool bars_first_rank = !settings_.is_true("firstRankPawnDrops");
    const bool bars_promotion_region = !settings_.is_true("promotionZonePawnDrops");
    const bool bars_all_files = settings_.get_number("dropNoDoubledCount") == 0;
    for (Kind kind = 0; kind < rules_.pieces.size(); ++kind) {
      const Slot slot = context_.kind_slots[kind];
      if (rules_.pieces[kind].is_promoted() || rules_.pieces[kind].role == Role::royal) continue;
      const PlayerSquares mobility = context_.get_mobility(slot);
      const bool is_barred = bars_all_files && has_slot(settings_.get("dropNoDoubled").slots, slot);
      const bool needs_first_rank =
          slot == find_slot("rook") && settings_.is_true("sittuyinRookDrop");
      const Region region = context_.select_region([&](Square square, Player player) {
        const bool is_on_first_rank = rules_.is_in_region(square, rank(1), player);
        if (slot == pawn_slot && ((bars_first_rank && is_on_first_rank) ||
                                  (bars_promotion_region && promotion_squares[player][square])))
          return false;
        return !is_barred && mobility[player][square] && (is_on_first_rank || !needs_first_rank);
      });
      if (region != everywhere)
        drops.piece_regions.push_back({context_.store_letters(SlotSet{1} << slot), region});
    }
  }

  void add_conditions(DropRules& drops) {
    drops.needs_mobility = settings_.is_true("immobilityIllegal");
    drops.allows_promoted = settings_.is_true("dropPromoted") &&
                            std::ranges::any_of(rules_.pieces, &PieceType::is_promoted);
    if (drops.needs_mobility && drops.allows_promoted)
      settings_.reject("dropPromoted", Cause::unsupported,
                       "The rule is not supported with immobilityIllegal.");
    if (const unsigned limit = settings_.get_number("dropNoDoubledCount"); limit != 0) {
      drops.file_limited_piece = context_.get_listed_letter("dropNoDoubled");
      if (drops.file_limited_piece != '\0') drops.file_limit = limit;
    }
    if (settings_.is_true("shogiPawnDropMateIllegal") && rules_.has_checks())
      drops.non_mating_pieces = context_.store_letters(SlotSet{1} << find_slot("shogiPawn"));
    if (settings_.is_true("dropOppositeColoredBishop"))
      drops.colour_balanced_piece = context_.get_letter("bishop");
  }

  /// The pocket then serves only for gating.
  void remove_drops(DropRules& drops) {
    if (drops.region != everywhere)
      settings_.reject("dropRegion", Cause::unsupported, "The region needs pieceDrops = true.");
    drops.region = nowhere;
  }

  void add_forced_drop() {
    if (has_slot(settings_.get("mustDropType").slots, any_slot)) definition_.add(forced_drop);
    else if (const char letter = context_.get_listed_letter("mustDropType"); letter != '\0')
      definition_.add(ForcedDrop{definition_.store(std::string{letter})});
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
