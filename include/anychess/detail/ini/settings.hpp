// The value of every key for one variant, after its ancestors' sections and its own are applied.
#pragma once

#include <anychess/detail/ini/keys.hpp>
#include <anychess/detail/ini/regions.hpp>
#include <anychess/detail/ini/sections.hpp>
#include <anychess/detail/utility/parse_integer.hpp>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

struct Setting {
  std::string text{};
  /// For `pieces`, the listed slots and the last of them.
  SlotSet slots = 0;
  Slot last_slot = any_slot;
  /// For `piece_map`, the value of each slot. That of `promotedPieceType` is a slot's key, or `-`.
  std::map<Slot, std::string> by_slot{};
  /// Null if the key has its default value.
  const IniLocation* location = nullptr;
};

struct PieceSlot {
  /// In upper case, or 0 if the variant does not have the piece.
  char letter = '\0';
  std::string betza{};
  const IniLocation* location = nullptr;
  std::array<Setting, max_players> mobility{};
};

/// It keeps the first error, and stays usable after one. It refers to the sections.
class IniSettings {
 public:
  explicit IniSettings(const IniSection& section) : section_(section) {
    for (const IniKey& key : ini_keys) {
      Setting setting{std::string(key.type == ValueType::word
                                      ? key.default_value.substr(0, key.default_value.find(' '))
                                      : key.default_value)};
      if (key.type == ValueType::pieces && !setting.text.empty()) {
        setting.last_slot = setting.text == "*" ? any_slot : find_slot(setting.text);
        setting.slots = SlotSet{1} << setting.last_slot;
      }
      values_[key.name].fill(setting);
    }
    apply(section);
    for (const IniKey& key : ini_keys)
      if ((key.flags & IniKey::unsupported) != 0) reject_unless_default(key);
  }

  const Setting& get(std::string_view key, Player player = 0) const {
    return values_.at(key)[player];
  }
  bool is_set(std::string_view key, Player player = 0) const {
    return get(key, player).location != nullptr;
  }
  bool is_true(std::string_view key) const { return get(key).text == "true"; }
  unsigned get_number(std::string_view key) const {
    return parse_number(get(key).text).value_or(0);
  }
  /// One-based.
  unsigned get_file(std::string_view key) const { return parse_file(get(key).text).value_or(0); }

  /// The slot to whose promoted form the piece of `slot` promotes, or `slot_count`.
  Slot get_promoted_slot(Slot slot) const {
    const auto& targets = get("promotedPieceType").by_slot;
    const Slot target = targets.contains(slot) ? find_slot(targets.at(slot)) : slot_count;
    return slots[slot].letter != '\0' && target != slot_count && slots[target].letter != '\0'
               ? target
               : slot_count;
  }

  /// Reports the line of `location`, or else the section's header.
  template <class... Part>
  void reject_at(const IniLocation* location, Cause cause, const Part&... reason) {
    if (!error)
      error = (location != nullptr ? *location : section_.location).make_error(cause, reason...);
  }

  template <class... Part>
  void reject(std::string_view key, Cause cause, const Part&... reason) {
    reject_at(get_location(key), cause, reason...);
  }

  const IniLocation* get_location(std::string_view key) const {
    for (const Setting& setting : values_.at(key))
      if (setting.location != nullptr) return setting.location;
    return nullptr;
  }

  std::optional<Error> error;
  std::array<PieceSlot, slot_count> slots{};
  Vector extents{{8, 8}};
  unsigned dimensions = 2;
  /// The last key that changed the board, and whether `boardSize` has.
  const IniLocation* board_location = nullptr;
  bool has_board_size = false;
  /// If not 0, the board is a hexagon with this side.
  unsigned hexagon_side = 0;

 private:
  /// A key of `ini_keys`, and the players to which one spelling of it applies.
  struct Target {
    const IniKey* key = nullptr;
    PlayerSet players;
  };

  static std::optional<unsigned> parse_number(std::string_view text) {
    constexpr unsigned max_number = 1'000'000;
    const auto number = parse_integer<unsigned>(text);
    return number <= max_number ? number : std::nullopt;
  }

  static std::optional<unsigned> parse_file(std::string_view text) {
    if (text.size() == 1 && is_letter(text[0]))
      return static_cast<unsigned>(to_lower(text[0]) - 'a' + 1);
    return parse_number(text) == 0U ? std::nullopt : parse_number(text);
  }

  static Target find_target(std::string_view name) {
    for (const IniKey& key : ini_keys) {
      if (name == key.name) return {&key, PlayerSet::make_all(max_players)};
      if ((key.flags & IniKey::per_player) == 0 || !name.starts_with(key.name)) continue;
      for (const auto& [suffix, player] : colour_suffixes)
        if (name.substr(key.name.size()) == suffix) return {&key, PlayerSet::of(player)};
    }
    return {};
  }

  /// The order of application, which does not depend on the order of the lines: the board, the
  /// pieces, aliases, keys for all players, and keys for one.
  static unsigned get_phase(const IniEntry& entry) {
    const std::string& key = entry.location.key;
    if (key == "boardSize" || key == "maxFile" || key == "maxRank")
      return key == "boardSize" ? 0 : 1;
    if (const Slot slot = find_slot(key); slot != slot_count) return 2 + slot;
    const bool has_colour = std::ranges::any_of(
        colour_suffixes, [&](const auto& suffix) { return key.contains(suffix.first); });
    return 2 + slot_count + (has_colour ? 2U : find_target(key).key != nullptr ? 1U : 0U);
  }

  void apply(const IniSection& section) {
    if (section.parent) apply(*section.parent);
    if (!error) error = section.error;
    std::multimap<unsigned, const IniEntry*> by_phase;
    std::map<std::string_view, const IniEntry*> by_key;
    for (const IniEntry& entry : section.entries) {
      const auto [first, is_new] = by_key.emplace(entry.location.key, &entry);
      if (is_new) by_phase.emplace(get_phase(entry), &entry);
      else if (first->second->value != entry.value)
        reject_at(&entry.location, Cause::ambiguous, "Line ", first->second->location.line_number,
                  " gives this key another value.");
    }
    double_step_ranks_ = {2, 2};
    for (const auto& [phase, entry] : by_phase)
      if (!error) apply(*entry);
  }

  void apply(const IniEntry& entry) {
    const std::string& key = entry.location.key;
    if (entry.value.empty())
      return reject_at(&entry.location, Cause::empty, "The key has no value.");
    if (key == "boardSize" || key == "maxFile" || key == "maxRank") return set_extents(entry);
    if (const Slot slot = find_slot(key); slot != slot_count) return set_piece(slot, entry);
    if (key == "promotionRank" || key == "doubleStepRank" || key == "doubleStepRankMin")
      return set_ranks(entry);
    if (key.starts_with("mobilityRegion") && set_mobility(entry)) return;
    bool is_alias = false;
    for (const auto& [alias, target] : key_aliases)
      if (key == alias) is_alias = true, set_value(find_target(target), entry);
    if (!is_alias) set_value(find_target(key), entry);
  }

  void reject_value(const IniEntry& entry, std::string_view expected) {
    reject_at(&entry.location, Cause::syntax, "Invalid value ", quote(entry.value), "; expected ",
              expected, '.');
  }

  void set_extents(const IniEntry& entry) {
    board_location = &entry.location;
    if (entry.location.key != "boardSize") {
      if (hexagon_side != 0)
        return reject_at(&entry.location, Cause::board, "A hexagon's size is set by boardSize.");
      const bool is_file = entry.location.key == "maxFile";
      extents[is_file ? 0 : 1] = static_cast<int>(
          (is_file ? parse_file(entry.value) : parse_number(entry.value)).value_or(0));
      dimensions = std::max(dimensions, is_file ? 1U : 2U);
      if (extents[is_file ? 0 : 1] == 0)
        reject_value(entry, is_file ? "a letter or a positive number" : "a positive number");
      return;
    }
    has_board_size = true;
    Cursor text(entry.value);
    hexagon_side = 0;
    if (text.accept("hex-")) {
      hexagon_side = text.take_number(max_hexagon_side).value_or(0);
      extents = hexagon(hexagon_side).extents();
      dimensions = 2;
      if (hexagon_side < 2 || !text.is_at_end()) reject_value(entry, "hex-2 to hex-11");
      return;
    }
    for (dimensions = 0; dimensions == 0 || (dimensions < max_axes && text.accept('x'));
         ++dimensions)
      extents[dimensions] = static_cast<int>(text.take_number(max_squares).value_or(0));
    if (!text.is_at_end())
      reject_value(entry, "up to 12 extents, such as 5x5x5, or a hexagon such as hex-6");
  }

  void remove_piece(Slot slot) {
    slots[slot].letter = '\0';
    for (Setting& setting : values_.at("promotionPieceTypes"))
      setting.slots &= ~(SlotSet{1} << slot);
  }

  /// A piece replaces any other that has its letter, even as a promotion choice.
  void set_piece(Slot slot, const IniEntry& entry) {
    const std::string& value = entry.value;
    if (value == "-") return remove_piece(slot);
    const bool has_betza =
        value.size() > 1 && trim_spaces(std::string_view(value).substr(1)).starts_with(':');
    const bool is_custom = slot >= first_custom_slot && slot != king_slot;
    if (!is_letter(value[0]) ||
        (has_betza ? slot < first_custom_slot : value.size() > 1 || is_custom))
      return reject_value(entry, slot < first_custom_slot
                                     ? "one letter, or -"
                                     : "a letter and a Betza string such as c:NN, or -");
    if (const Slot previous = find_letter(value[0]); previous != slot_count) remove_piece(previous);
    PieceSlot& piece = slots[slot];
    piece.letter = to_upper(value[0]);
    piece.betza = has_betza ? trim_spaces(std::string_view(value).substr(value.find(':') + 1))
                  : slot == king_slot ? "K"
                                      : named_piece_keys[slot].betza;
    piece.location = &entry.location;
    for (Setting& setting : values_.at("pieceNames"))
      if (is_custom) setting.by_slot.erase(slot);
    for (Setting& setting : values_.at("enPassantTypes"))
      if (is_custom && piece.betza.contains('e')) setting.slots |= SlotSet{1} << slot;
  }

  Slot find_letter(char letter) const {
    return static_cast<Slot>(std::ranges::find(slots, to_upper(letter), &PieceSlot::letter) -
                             slots.begin());
  }

  /// The old keys count ranks from each player's side of the board as it then is.
  void set_ranks(const IniEntry& entry) {
    const int rank_number = static_cast<int>(parse_number(entry.value).value_or(0));
    if (rank_number == 0 || rank_number > extents[1])
      return reject_value(entry, "a rank of the board");
    const bool is_promotion = entry.location.key == "promotionRank";
    if (!is_promotion)
      (entry.location.key == "doubleStepRank" ? double_step_ranks_.second
                                              : double_step_ranks_.first) = rank_number;
    const auto [first, last] =
        is_promotion ? std::pair(rank_number, extents[1]) : double_step_ranks_;
    auto& settings = values_.at(is_promotion ? "promotionRegion" : "doubleStepRegion");
    for (const Player player : {white, black}) {
      const auto format_rank = [&](int number) {
        return '*' +
               std::to_string(player == white ? number : std::max(extents[1] + 1 - number, 1));
      };
      settings[player] = {.text = first > last ? "-" : format_rank(first) + '-' + format_rank(last),
                          .location = &entry.location};
    }
  }

  /// Returns false if the key names no piece.
  bool set_mobility(const IniEntry& entry) {
    std::string name = entry.location.key.substr(std::string_view("mobilityRegion").size());
    PlayerSet players = PlayerSet::make_all(max_players);
    const auto colour = std::ranges::find_if(
        colour_suffixes, [&](const auto& suffix) { return name.starts_with(suffix.first); });
    if (colour != colour_suffixes.end())
      players = PlayerSet::of(colour->second), name.erase(0, colour->first.size());
    if (name.empty() || !is_upper(name[0])) return false;
    name[0] = to_lower(name[0]);
    const Slot slot = find_slot(name);
    if (slot == slot_count) return false;
    validate_value({entry.location.key, ValueType::region, ""}, entry);
    for (const Player player : players)
      slots[slot].mobility[player] = {.text = entry.value, .location = &entry.location};
    return true;
  }

  void validate_value(const IniKey& key, const IniEntry& entry) {
    const std::string& value = entry.value;
    if (key.type == ValueType::boolean && value != "true" && value != "false")
      reject_value(entry, "true or false");
    if (key.type == ValueType::integer && !parse_number(value))
      reject_value(entry, "a number from 0 to 1,000,000");
    if (key.type == ValueType::file && !parse_file(value))
      reject_value(entry, "a letter or a positive number");
    if (key.type == ValueType::word &&
        !std::ranges::contains(split_words(key.default_value), value))
      reject_value(entry, "one of: " + std::string(key.default_value));
    if (key.type == ValueType::region && !RegionText::parse(value))
      reject_value(entry, "squares such as e4, *8, a* or d1-f3, or -");
  }

  /// `any_slot` after an error.
  Slot require_letter(const IniEntry& entry, char letter) {
    if (is_letter(letter) && find_letter(letter) != slot_count) return find_letter(letter);
    reject_at(&entry.location, Cause::piece, quote({&letter, 1}),
              " is not the letter of a piece of this variant.");
    return any_slot;
  }

  void set_value(Target target, const IniEntry& entry) {
    if (target.key == nullptr) return reject_at(&entry.location, Cause::syntax, "Unknown key.");
    validate_value(*target.key, entry);
    Setting setting{
        .text = entry.value, .by_slot = get(target.key->name).by_slot, .location = &entry.location};
    for (const char letter :
         target.key->type == ValueType::pieces && entry.value != "-" ? entry.value : "") {
      if (letter == ' ') continue;
      setting.last_slot = letter == '*' ? any_slot : require_letter(entry, letter);
      setting.slots |= SlotSet{1} << setting.last_slot;
    }
    std::string* last_name = nullptr;
    for (const std::string_view word :
         split_words(target.key->type == ValueType::piece_map && entry.value != "-"
                         ? std::string_view(entry.value)
                         : "")) {
      if (last_name != nullptr && !word.contains(':')) {
        last_name->append(" ").append(word);
        continue;
      }
      if (word.size() < 3 || word[1] != ':') return reject_value(entry, "pairs such as p:1 n:3");
      std::string value(word.substr(2));
      if (target.key->name == "promotedPieceType" && value != "-") {
        if (value.size() != 1) return reject_value(entry, "pairs of letters such as p:g");
        value = get_slot_key(std::min(require_letter(entry, value[0]), king_slot));
      }
      std::string& stored = setting.by_slot[require_letter(entry, word[0])] = value;
      if (target.key->name == "pieceNames") last_name = &stored;
    }
    for (const Player player : target.players) values_.at(target.key->name)[player] = setting;
  }

  void reject_unless_default(const IniKey& key) {
    for (const Setting& setting : values_.at(key.name))
      if (setting.location != nullptr && setting.text != key.default_value)
        reject_at(setting.location, Cause::unsupported, "This rule is not supported.");
  }

  const IniSection& section_;
  std::map<std::string_view, std::array<Setting, max_players>> values_;
  /// The current section's `doubleStepRankMin` and `doubleStepRank`.
  std::pair<int, int> double_step_ranks_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
