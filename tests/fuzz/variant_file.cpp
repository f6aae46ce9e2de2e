// Variant files. Every variant that loads must obey the laws.
#include <anychess/game/describe.hpp>
#include <anychess/ini/load.hpp>

#include <iostream>
#include <ranges>

#include "fuzz.hpp"

void fuzz(std::string_view text) {
  const auto file = anychess::VariantFile::read(text);
  if (!file) return;
  const BuiltinVariants& builtin = get_builtin_variants();
  for (const std::string& name : file->get_names() | std::views::take(2)) {
    const auto variant = load_variant(*file, name, builtin.loader);
    if (!variant) {
      require(variant.error().cause == anychess::Cause::length ||
              variant.error().message.starts_with("text:") ||
              variant.error().message.starts_with("built-in:"));
      continue;
    }
    require(!describe(*variant).empty());
    const auto report = builtin.law_checker.check(*variant, {.games = 1, .plies = 4});
    if (report && !*report) std::cerr << *report << '\n';
    require(report && *report);
  }
}
