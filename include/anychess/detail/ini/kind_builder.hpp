// Lists a variant's kinds from its settings, and decides which of them are royal.
#pragma once

#include <anychess/detail/ini/context.hpp>

#include <algorithm>
#include <bit>
#include <ranges>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

class KindBuilder : IniBuilder {
 public:
  explicit KindBuilder(IniContext& context) : IniBuilder(context) {}

  void build() {
    add_kinds();
    if (rules_.pieces.empty())
      return settings_.reject_at(
          nullptr, Cause::piece,
          "The variant has no piece: inherit from a parent such as [name:chess], or define some.");
    if (rules_.pieces.has_overflowed())
      return settings_.reject("promotedPieceType", Cause::length,
                              "With the promoted forms, there are more than ", max_kinds,
                              " kinds.");
    const Result<> parsed =
        parse_start_placement(rules_, [&](Square square, Piece piece, const PieceToken&) {
          context_.start_pieces.emplace_back(square, piece);
        });
    if (!parsed) return settings_.reject("startFen", Cause::fen, parsed.error().message);
    find_owned_slots();
    assign_royalty();
  }

 private:
  bool is_promoted_slot(Slot slot) const {
    return std::ranges::any_of(std::views::iota(Slot{0}, slot_count), [&](Slot base) {
      return settings_.get_promoted_slot(base) == slot;
    });
  }

  bool is_promotion_choice(Slot slot) const {
    for (Player player = 0; player < rules_.players.size(); ++player)
      if (has_slot(settings_.get("promotionPieceTypes", player).slots, slot)) return true;
    return false;
  }

  /// Whether `text` has `letter` in either case, other than after a `+`.
  static bool has_plain_letter(std::string_view text, char letter) {
    for (std::size_t index = 0; index < text.size(); ++index)
      if (to_upper(text[index]) == letter && (index == 0 || text[index - 1] != '+')) return true;
    return false;
  }

  bool is_in_pocket(Slot slot) const {
    return has_plain_letter(context_.start.pocket, settings_.slots[slot].letter);
  }

  /// The kinds are in descending order of slot, which for chess is KQRBNP, and then the promoted
  /// forms. A piece that occurs only as a promoted form has no kind of its own.
  void add_kinds() {
    rules_.pieces = {};
    const std::string_view placement = uses_fen4(rules_) ? rules_.start : context_.start.board;
    for (Slot slot = slot_count; slot-- > 0;)
      if (const char letter = settings_.slots[slot].letter;
          letter != '\0' && (!is_promoted_slot(slot) || is_promotion_choice(slot) ||
                             is_in_pocket(slot) || has_plain_letter(placement, letter)))
        add_kind(slot, '\0');
    for (Slot base = slot_count; base-- > 0;) {
      const Slot slot = settings_.get_promoted_slot(base);
      if (slot == slot_count) continue;
      if (settings_.get_promoted_slot(slot) != slot_count)
        settings_.reject("promotedPieceType", Cause::unsupported,
                         "A promoted form cannot promote again, as ", settings_.slots[slot].letter,
                         " would.");
      add_kind(slot, settings_.slots[base].letter);
    }
  }

  void add_kind(Slot slot, char base_letter) {
    rules_.pieces.push_back({.letter = settings_.slots[slot].letter, .base_letter = base_letter});
    context_.kind_slots.push_back(slot);
  }

  void find_owned_slots() {
    auto& owned = context_.owned_slots;
    for (const auto& [square, piece] : context_.start_pieces)
      owned[piece.owner()] |= SlotSet{1} << context_.kind_slots[piece.kind()] |
                              SlotSet{1} << context_.kind_slots[rules_.get_base_kind(piece.kind())];
    for (const char letter : context_.start.pocket)
      if (const Kind kind = rules_.kind_of(to_upper(letter)); kind != no_kind)
        owned[is_upper(letter) ? white : black] |= SlotSet{1} << context_.kind_slots[kind];
    for (Player player = 0; player < rules_.players.size(); ++player) {
      owned[player] |= settings_.get("promotionPieceTypes", player).slots;
      for (Slot base = 0; base < slot_count; ++base)
        if (has_slot(owned[player], base) && settings_.get_promoted_slot(base) != slot_count)
          owned[player] |= SlotSet{1} << settings_.get_promoted_slot(base);
    }
    if (settings_.is_true("capturesToHand")) owned.fill(owned[0] | owned[1] | owned[2] | owned[3]);
  }

  /// Whether the piece never enters or leaves the board by promotion or from a pocket.
  bool is_permanent(Slot slot) const {
    return !is_promoted_slot(slot) && settings_.get_promoted_slot(slot) == slot_count &&
           !is_promotion_choice(slot) && !is_in_pocket(slot);
  }

  /// Whether `slots` is one piece, of which each player always has exactly one.
  bool is_single_piece(SlotSet slots) const {
    const auto slot = static_cast<Slot>(std::countr_zero(slots));
    const Kind kind = std::has_single_bit(slots) ? context_.get_kind(slot) : no_kind;
    return kind != no_kind && is_permanent(slot) &&
           std::ranges::all_of(
               std::views::iota(Player{0}, rules_.players.size()), [&](Player player) {
                 return std::ranges::count(context_.start_pieces | std::views::values,
                                           Piece(player, kind)) == 1;
               });
  }

  /// A piece has `Role::royal` if it can, since that is faster than pseudo-royalty.
  void assign_royalty() {
    SlotSet slots = settings_.is_true("extinctionPseudoRoyal")
                        ? settings_.get("extinctionPieceTypes").slots
                        : 0;
    if (has_slot(slots, any_slot))
      return settings_.reject("extinctionPseudoRoyal", Cause::unsupported,
                              "The rule is not supported with *.");
    const unsigned max_count = slots == 0 ? 1 : settings_.get_number("extinctionPieceCount") + 1;
    const bool has_king = context_.get_kind(king_slot) != no_kind;
    if (has_king && is_permanent(king_slot)) {
      rules_.pieces[context_.get_kind(king_slot)].role = Role::royal;
      slots &= ~(SlotSet{1} << king_slot);
    } else if (has_king) {
      slots |= SlotSet{1} << king_slot;
    } else if (is_single_piece(slots)) {
      rules_.pieces[context_.get_kind(static_cast<Slot>(std::countr_zero(slots)))].role =
          Role::royal;
      slots = 0;
    }
    if (const std::string_view letters = context_.store_letters(slots); !letters.empty())
      rules_.pseudo_royalty = {letters, std::min(max_count, max_squares),
                               settings_.is_true("dupleCheck")};
  }
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
