// What the stages that turn a variant's settings into a definition share.
#pragma once

#include <anychess/detail/ini/settings.hpp>
#include <anychess/detail/ini/start_text.hpp>

#include <array>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct IniContext {
  explicit IniContext(const IniSection& section)
      : settings(section), start(settings.get("startFen").text) {
    definition.name = section.name;
  }

  Rules& get_rules() { return definition.rules; }
  unsigned get_player_count() const { return definition.rules.players.size(); }

  /// Whether the variant uses a board or players that Fairy-Stockfish lacks. The default regions
  /// are then relative to each player, instead of those of an 8x8 board.
  bool is_extended() const { return settings.has_board_size || settings.is_set("players"); }

  /// `no_kind` if the variant does not have the piece.
  Kind get_kind(Slot slot) const {
    return slot < slot_count && settings.slots[slot].letter != '\0'
               ? definition.rules.kind_of(settings.slots[slot].letter)
               : no_kind;
  }

  /// The letters of the variant's pieces among `slots`, in the order of their kinds.
  std::string get_letters(SlotSet slots) const {
    std::string letters;
    for (const Slot slot : kind_slots)
      if (has_slot(slots, slot) && !letters.contains(settings.slots[slot].letter))
        letters += settings.slots[slot].letter;
    return letters;
  }

  /// The letter of the piece that `key` defines, or 0 if the variant does not have it.
  char get_letter(std::string_view key) const { return settings.slots[find_slot(key)].letter; }

  /// The letter of the one piece that `key` lists, or 0.
  char get_listed_letter(std::string_view key) {
    if (std::popcount(settings.get(key).slots) > 1)
      settings.reject(key, Cause::syntax, "Expected one letter.");
    return get_letters(settings.get(key).slots).c_str()[0];
  }

  /// Every square is in the mobility region of a piece that has none.
  PlayerSquares get_mobility(Slot slot) const {
    return evaluate_regions([&](Player player) {
      const std::string& text = settings.slots[slot].mobility[player].text;
      return text.empty() || text == "-" ? std::string("**") : text;
    });
  }

  std::string_view store_letters(SlotSet slots) { return definition.store(get_letters(slots)); }

  /// The slots that `key` lists, for a rule that the library applies to all players alike. It is an
  /// error if two players who can have a piece disagree about it.
  SlotSet get_common_slots(std::string_view key) {
    SlotSet included = 0;
    SlotSet excluded = 0;
    SlotSet listed = 0;
    for (Player player = 0; player < get_player_count(); ++player) {
      const SlotSet slots = settings.get(key, player).slots;
      if (has_slot(slots, any_slot))
        settings.reject(key, Cause::unsupported, "This key does not accept *.");
      included |= slots & owned_slots[player];
      excluded |= ~slots & owned_slots[player];
      listed |= slots;
    }
    if ((included & excluded) != 0)
      settings.reject(key, Cause::unsupported, "A different rule for each player's ",
                      get_letters(included & excluded), " is not supported.");
    return listed & ~excluded;
  }

  /// `get_text(player)` returns a valid region.
  template <class GetText>
  PlayerSquares evaluate_regions(GetText get_text) const {
    PlayerSquares squares;
    for (Player player = 0; player < get_player_count(); ++player)
      squares[player] = RegionText::parse(get_text(player))->list_squares(definition.rules, player);
    return squares;
  }

  PlayerSquares get_squares(std::string_view key) const {
    if (const Rules& rules = definition.rules; rules.board.is_hexagonal() &&
                                               settings.get_location(key) == nullptr &&
                                               settings.get(key).text.empty())
      return select_squares(rules, [&](Square square, Player player) {
        return key == "promotionRegion" && rules.is_in_region(square, last_rank, player);
      });
    return evaluate_regions([&](Player player) -> std::string {
      const std::string& text = settings.get(key, player).text;
      if (!text.empty()) return text;
      if (key == "doubleStepRegion")
        return is_extended() ? "relative *2" : player == white ? "*2" : "*7";
      const int rank_count =
          definition.rules.board.get_relative_extents(definition.rules.players[player].facing)[1];
      return is_extended()     ? "relative *" + std::to_string(rank_count)
             : player == white ? "*8"
                               : "*1";
    });
  }

  Region to_region(const PlayerSquares& squares) {
    const std::optional<Region> region = make_region(definition, squares);
    if (!region)
      settings.reject("players", Cause::unsupported,
                      "Players who face the same way need the same regions.");
    return region.value_or(everywhere);
  }

  template <class Predicate>
  Region select_region(Predicate is_member) {
    return to_region(select_squares(definition.rules, is_member));
  }

  IniSettings settings;
  StartText start;
  VariantDefinition definition;
  /// The slot of each kind. That of a promoted form is the one whose movements it has.
  std::vector<Slot> kind_slots;
  /// The pieces that each player can have in a game from the start position.
  std::array<SlotSet, max_players> owned_slots{};
  std::vector<std::pair<Square, Piece>> start_pieces;
};

/// The base of the classes that each build one part of a definition.
class IniBuilder {
 protected:
  explicit IniBuilder(IniContext& context)
      : context_(context),
        settings_(context.settings),
        definition_(context.definition),
        rules_(context.get_rules()) {}

  IniContext& context_;
  IniSettings& settings_;
  VariantDefinition& definition_;
  Rules& rules_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
