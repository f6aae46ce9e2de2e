// Builds the promotions of one piece from a variant's settings.
#pragma once

#include <anychess/detail/ini/context.hpp>
#include <anychess/detail/rules/piece_geometry.hpp>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// The format has two kinds of promotion. A pawn chooses a piece when it enters the region. Any
/// piece may change to or from its promoted form, when it enters or leaves the region.
class PromotionBuilder : IniBuilder {
 public:
  /// `movements` are the piece's, without initial ones. `build` removes from `mobility` the squares
  /// that the piece may not enter.
  PromotionBuilder(IniContext& context, Kind kind, const MoveSet& movements,
                   PlayerSquares& mobility)
      : IniBuilder(context),
        piece_(rules_.pieces[kind]),
        slot_(context.kind_slots[kind]),
        movements_(movements),
        mobility_(mobility),
        region_(context.get_squares("promotionRegion")),
        changes_form_(piece_.is_promoted() ? settings_.is_true("pieceDemotion")
                                           : rules_.get_promoted_kind(kind) != no_kind) {}

  void build() {
    set_limit();
    add_choices();
    const auto is_immobile = [&, is_illegal = settings_.is_true("immobilityIllegal")](
                                 Square square, Player player) {
      return is_illegal && !has_mobility(rules_, movements_, square, player);
    };
    const auto can_promote = [&](Square square, Player player) {
      return promotes_[player] && region_[player][square] && mobility_[player][square];
    };
    for (Player player = 0; player < rules_.players.size(); ++player)
      for (Square square = 0; square < rules_.board.size(); ++square)
        if (!can_promote(square, player) &&
            (is_immobile(square, player) || (is_mandatory_[player] && region_[player][square])))
          mobility_[player][square] = false;

    piece_.promotion_zone = context_.select_region([&](Square square, Player player) {
      return can_promote(square, player) && (is_mandatory_[player] || is_immobile(square, player));
    });
    piece_.optional_promotion_zone = context_.select_region([&](Square square, Player player) {
      return can_promote(square, player) && !is_mandatory_[player];
    });
    if (piece_.promotes()) set_triggers();
    else piece_.promotions = {}, piece_.player_promotions = {};
  }

 private:
  void set_limit() {
    const auto& limits = settings_.get("promotionLimit").by_slot;
    const auto limit = limits.contains(slot_) ? parse_integer<unsigned>(limits.at(slot_)) : 0;
    if (!limit)
      settings_.reject("promotionLimit", Cause::syntax, "The limit of ", piece_.letter,
                       " is not a number.");
    piece_.promotion_limit = limit.value_or(0);
  }

  void add_choices() {
    for (Player player = 0; player < rules_.players.size(); ++player) {
      const bool is_pawn = slot_ == pawn_slot
                               ? !settings_.is_true("sittuyinPromotion")
                               : has_slot(settings_.get("promotionPawnTypes", player).slots, slot_);
      const std::string_view choices =
          context_.store_letters(is_pawn ? settings_.get("promotionPieceTypes", player).slots : 0);
      if (!choices.empty()) piece_.promotions = piece_.player_promotions[player] = choices;
      if (is_pawn && piece_.is_promoted())
        settings_.reject("promotedPieceType", Cause::unsupported,
                         "A promoted form cannot be a pawn.");
      has_choices_ = has_choices_ || is_pawn;
      promotes_[player] = changes_form_ || !choices.empty();
      is_mandatory_[player] =
          (is_pawn && settings_.is_true("mandatoryPawnPromotion")) ||
          (changes_form_ && slot_ != pawn_slot && settings_.is_true("mandatoryPiecePromotion"));
    }
  }

  bool can_leave_region() const {
    return has_square(rules_, [&](Square from, Player player) {
      return region_[player][from] &&
             std::ranges::any_of(movements_, [&](const Movement& movement) {
               return has_destination(rules_, movement, from, player, [&](Square to) {
                 return !region_[player][to] && mobility_[player][to];
               });
             });
    });
  }

  void set_triggers() {
    const bool is_mandatory = std::ranges::contains(is_mandatory_, true);
    const bool can_be_dropped_in_region =
        settings_.is_true("pieceDrops") &&
        (slot_ != pawn_slot || settings_.is_true("promotionZonePawnDrops"));
    piece_.promotes_on_leaving = changes_form_ && slot_ != pawn_slot && can_leave_region();
    piece_.declines_promotion_en_passant = piece_.optional_promotion_zone != nowhere;
    piece_.promotes_only_by_capture = changes_form_ && settings_.is_true("piecePromotionOnCapture");
    piece_.may_occupy_promotion_zone =
        piece_.promotes_only_by_capture || (is_mandatory && changes_form_ && slot_ != pawn_slot) ||
        (can_be_dropped_in_region && (is_mandatory || !settings_.is_true("immobilityIllegal")));
    if (has_choices_ && (piece_.promotes_on_leaving || piece_.promotes_only_by_capture))
      settings_.reject("promotedPieceType", Cause::unsupported, "The pawn ", piece_.letter,
                       " can have a promoted form only if it never leaves the region, and also "
                       "promotes without a capture.");
    const auto& limits = settings_.get("promotionLimit").by_slot;
    if (const auto limit = limits.find(settings_.get_promoted_slot(slot_));
        is_mandatory && !has_choices_ && limit != limits.end() && limit->second != "0")
      settings_.reject("promotionLimit", Cause::unsupported,
                       "A limit on a mandatory promoted form is not supported.");
  }

  PieceType& piece_;
  Slot slot_;
  const MoveSet& movements_;
  PlayerSquares& mobility_;
  PlayerSquares region_;
  bool changes_form_;
  /// Whether it is a pawn for some player.
  bool has_choices_ = false;
  std::array<bool, max_players> promotes_{};
  std::array<bool, max_players> is_mandatory_{};
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
