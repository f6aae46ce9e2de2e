// Resolves the variant and the start position from a game's tags.
#pragma once

#include <anychess/detail/game/replay_cursor.hpp>
#include <anychess/detail/pgn/pgn4.hpp>
#include <anychess/detail/pgn/scanner.hpp>
#include <anychess/game/catalogue.hpp>
#include <anychess/records/pgn_game.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace detail {

class PgnVariants {
 public:
  struct Entry {
    VariantDescriptor descriptor;
    /// Both are created on first use.
    std::unique_ptr<ReplayCursor> cursor{};
    std::string default_start_fen{};

    friend const VariantDescriptor& get_descriptor(const Entry& entry) { return entry.descriptor; }
    ReplayCursor& get_cursor() {
      return *(cursor ? cursor : cursor = descriptor.make_cursor(*descriptor.info));
    }

    /// `nullopt` if `start` is the variant's own start position.
    std::optional<std::string> get_custom_start_fen(std::string start) {
      if (default_start_fen.empty())
        default_start_fen = descriptor.make_cursor(*descriptor.info)->fen();
      return start == default_start_fen ? std::nullopt : std::optional(std::move(start));
    }
  };

  PgnVariants(Catalogue catalogue, PgnDefaults defaults)
      : catalogue_(std::move(catalogue)), defaults_(std::move(defaults)) {
    for (const AnyVariant& variant : catalogue_) add(get_descriptor(variant));
  }

  void add(VariantDescriptor descriptor) {
    // Without a `Variant` tag, its games would be mistaken for chess.
    if (descriptor.name.empty()) descriptor.name = "unnamed";
    entries_.add({std::move(descriptor)});
    ++variant_count_;
  }

  /// A dynamic variant matches any other load of its name and rules.
  Entry* find_by_rules(const VariantInfo& info) {
    if (Entry* const entry = entries_.find_by_id(&info)) return entry;
    Entry* const entry = info.fingerprint.empty() ? nullptr : find_by_name(info.name);
    return entry != nullptr && entry->descriptor.info->fingerprint == info.fingerprint ? entry
                                                                                       : nullptr;
  }

  /// Matches `name` as `Catalogue::find` does. Returns null if there is no match.
  Entry* find_by_name(std::string_view name) {
    if (cached_entry_ != nullptr && name == cached_name_) return cached_entry_;
    auto [entry, match] = entries_.find_by_name(name);
    if (const Result<AnyVariant> variant =
            match == NameMatch::exact ? Result<AnyVariant>(Error()) : catalogue_.find(name)) {
      entry = get_entry(get_descriptor(*variant));
    } else if (match == NameMatch::shuffled) {
      entry = get_entry(entry->descriptor.to_shuffled());
    }
    cached_name_ = name;
    return cached_entry_ = entry;
  }

  /// The entry for the same variant with Chess960 castling, if `has_shuffled_castling` differs from
  /// that of `entry`.
  Entry* match_castling(Entry* entry, bool has_shuffled_castling) {
    return has_shuffled_castling && entry->descriptor.can_shuffle()
               ? find_by_name(entry->descriptor.get_shuffled_name())
               : entry;
  }

  /// Sets a cursor to `start`, and returns its entry. That differs from `entry` if the castling
  /// rights of `start` require Chess960 castling.
  Result<Entry*> begin_game(Entry* entry, const std::optional<std::string>& start) {
    const CastlingMode mode =
        entry->descriptor.is_shuffled ? CastlingMode::shuffled : CastlingMode::detect;
    if (const auto result = entry->get_cursor().begin(start, mode); !result) return result.error();
    Entry* const matching =
        start ? match_castling(entry, entry->get_cursor().get_turn_info().has_shuffled_castling)
              : entry;
    return matching == entry ? entry : begin_game(matching, start);
  }

  struct ResolvedStart {
    Entry* entry;
    bool has_custom_start;
  };

  /// Leaves the variant's cursor at the game's start position.
  Result<ResolvedStart> resolve_start(const PgnText& text) {
    // The lexer error may have hidden the tag.
    if (text.lexer_error && text.tokens.empty() && text.find_tag("Variant") == nullptr)
      return *text.lexer_error;
    const auto entry = resolve_variant(text);
    if (!entry) return entry.error();
    if (const PgnText::Tag* const hash = text.find_tag("RulesHash");
        hash != nullptr && hash->escaped != (*entry)->descriptor.info->fingerprint)
      return make_other_rules_error((*entry)->descriptor.name, text.get_offset(hash->escaped));
    const bool is_pgn4 = uses_fen4((*entry)->descriptor.get_rules());
    const PgnText::Tag* tag = is_pgn4 ? text.find_tag("StartFen4") : nullptr;
    if (tag == nullptr) tag = text.find_tag("FEN");
    std::optional<std::string> start = tag != nullptr ? tag->value() : defaults_.start;
    if (!start && is_pgn4 &&
        (*entry == find_by_name(pgn4::teams) || *entry == find_by_name(pgn4::free_for_all)))
      start = pgn4::get_start_name(text.tag("Date"));
    if (start && is_pgn4) start = pgn4::expand_start_name(*start);

    const Result<Entry*> result = begin_game(*entry, start);
    if (const auto rule = is_pgn4
                              ? pgn4::find_unsupported_rule(text, (*entry)->descriptor.get_rules())
                              : std::nullopt)
      return Error{result ? Cause::variant : Cause::fen, text.get_offset(*rule),
                   "The RuleVariants entry ", quote(*rule), " is not supported."};
    if (!result)
      return Error{Cause::fen,
                   tag != nullptr ? text.get_offset(tag->escaped) +
                                        std::min(result.error().offset, tag->escaped.size())
                                  : get_first_offset(text),
                   result.error().message};
    return ResolvedStart{*result, start.has_value()};
  }

 private:
  /// Adds an entry for `descriptor` unless one has its name.
  Entry* get_entry(const VariantDescriptor& descriptor) {
    const auto existing = entries_.find_by_name(descriptor.name);
    return existing.match == NameMatch::exact ? existing.entry : &entries_.add({descriptor});
  }

  static std::size_t get_first_offset(const PgnText& text) {
    return !text.tags.empty()     ? text.get_offset(text.tags[0].name)
           : !text.tokens.empty() ? text.get_offset(text.tokens[0].text)
                                  : 0;
  }

  Result<Entry*> resolve_variant(const PgnText& text) {
    const PgnText::Tag* const tag = text.find_tag("Variant");
    if (tag != nullptr && !tag->escaped.empty() && tag->escaped != "?") {
      if (Entry* const entry = find_by_name(tag->escaped)) return entry;
      return make_unknown_variant_error(tag->escaped, text.get_offset(tag->escaped));
    }
    // Xiangqi programs put the variant in this tag, and others a game number.
    if (const PgnText::Tag* const game = text.find_tag("Game"))
      if (Entry* const entry = find_by_name(game->escaped)) return entry;
    Entry* const entry = !defaults_.variant.empty() ? find_by_name(defaults_.variant)
                         : variant_count_ == 1      ? &*entries_.begin()
                                                    : find_by_name("chess");
    if (entry != nullptr && (!defaults_.variant.empty() ||
                             uses_fen4(entry->descriptor.get_rules()) || !pgn4::is_pgn4(text)))
      return entry;
    return Error{Cause::variant, get_first_offset(text),
                 "The game has no Variant tag, and no default variant matches it."};
  }

  Catalogue catalogue_;
  PgnDefaults defaults_;
  /// The first `variant_count_` entries were added by the caller. The others are deferred, or
  /// have Chess960 castling.
  VariantRegistry<Entry> entries_;
  std::size_t variant_count_ = 0;
  std::string cached_name_;
  Entry* cached_entry_ = nullptr;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
