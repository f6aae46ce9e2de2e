// Creates an `AnyVariant` from a definition, in the smallest size class that holds it.
#pragma once

#include <anychess/dynamic/definition.hpp>
#include <anychess/game/catalogue.hpp>

#include <algorithm>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Defined in size_classes.hpp, which `VariantLoader::of` requires.
template <class V>
Result<std::shared_ptr<const RulesOf<V>>> compile_rules(const VariantDefinition& definition);

class VariantLoader {
 public:
  /// Instantiates all of the code of each size class, which takes about as long as a static
  /// variant does. A program builds fastest with one call per translation unit, combined by `add`.
  template <class... V>
  static VariantLoader of() {
    VariantLoader loader;
    (loader.add_class({V::capacity.square_count, V::can_hold, load_as<V>}), ...);
    return loader;
  }

  void add(const VariantLoader& other) {
    for (const Entry& entry : other.classes_) add_class(entry);
  }

  /// The variant, and each game of it, owns its rules. Any thread may call this.
  Result<AnyVariant> load(const VariantDefinition& definition) const {
    const Rules& rules = definition.rules;
    for (const Entry& entry : classes_)
      if (entry.can_hold(rules)) return entry.load(definition);
    return Error{Cause::length,
                 0,
                 "No size class of this program holds ",
                 rules.board.size(),
                 " squares, ",
                 rules.pieces.size(),
                 " kinds and ",
                 rules.players.size(),
                 " players."};
  }

 private:
  struct Entry {
    unsigned square_count;
    bool (*can_hold)(const Rules& rules);
    Result<AnyVariant> (*load)(const VariantDefinition& definition);
  };

  template <class V>
  static Result<AnyVariant> load_as(const VariantDefinition& definition) {
    const auto rules = compile_rules<V>(definition);
    if (!rules) return rules.error();
    return AnyVariant::of<V>(definition.name, **rules);
  }

  void add_class(const Entry& entry) {
    classes_.insert(
        std::ranges::upper_bound(classes_, entry.square_count, {}, &Entry::square_count), entry);
  }

  std::vector<Entry> classes_;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
