// Loads the variants of a `VariantFile`, and adds them to a catalogue.
#pragma once

#include <anychess/dynamic/loader.hpp>
#include <anychess/ini/variant_file.hpp>

#include <string>
#include <string_view>

namespace anychess {
inline namespace ANYCHESS_ISA {

inline Result<AnyVariant> load_variant(const VariantFile& file, std::string_view name,
                                       const VariantLoader& loader) {
  const Result<VariantDefinition> definition = file.define(name);
  if (!definition) return definition.error();
  return loader.load(*definition);
}

namespace detail {

inline DeferredVariant defer_variant(const VariantFile& file, const std::string& name,
                                     const VariantLoader& loader) {
  return {name, [=] { return load_variant(file, name, loader); },
          [=]() -> Result<> {
            const Result<VariantDefinition> definition = file.define(name);
            return definition ? Result<>() : definition.error();
          }};
}

}  // namespace detail

/// Each variant replaces any of its name. It is loaded, or its error reported, when it is first
/// requested.
inline void add_variants(Catalogue& catalogue, const VariantFile& file,
                         const VariantLoader& loader) {
  for (const std::string& name : file.get_names())
    catalogue.replace(detail::defer_variant(file, name, loader));
}

/// Adds the variants of `VariantFile::get_builtin`, for the names that the catalogue does not have.
inline void add_builtin_variants(Catalogue& catalogue, const VariantLoader& loader) {
  const VariantFile& file = VariantFile::get_builtin();
  for (const std::string& name : file.get_names())
    catalogue.add_fallback(detail::defer_variant(file, name, loader));
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
