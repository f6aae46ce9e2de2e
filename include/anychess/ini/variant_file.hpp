// Reads variants from text in the format of Fairy-Stockfish's variants.ini. docs/variant-files.md
// is the reference.
#pragma once

#include <anychess/detail/ini/builtin_text.hpp>
#include <anychess/detail/ini/definition_builder.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The sections of one file, and those that they may inherit from. It is cheap to copy, and
/// immutable. An error's message starts with the file, line and key, and its offset is the line.
class VariantFile {
 public:
  /// The definitions of Fairy-Stockfish's built-in variants.
  static const VariantFile& get_builtin() {
    static const VariantFile builtin =
        *read(detail::builtin_variant_text, "built-in", VariantFile());
    return builtin;
  }

  /// Fails only if `text` is not text or exceeds a limit. Its sections may inherit from those of
  /// `parents`, and replace those that have their names.
  static Result<VariantFile> read(std::string_view text, std::string_view file_name = "text",
                                  const VariantFile& parents = get_builtin()) {
    auto contents = std::make_shared<Contents>(parents.contents_->sections);
    detail::SectionReader reader(file_name, contents->sections);
    if (const Result<> result = reader.read(text); !result) return result.error();
    contents->names = std::move(reader.names);
    contents->errors = std::move(reader.errors);
    VariantFile file;
    file.contents_ = std::move(contents);
    return file;
  }

  /// The file's own variants, valid or not, in order.
  const std::vector<std::string>& get_names() const { return contents_->names; }

  /// The errors that belong to no variant: stray lines, invalid headers and repeated names.
  const std::vector<Error>& get_errors() const { return contents_->errors; }

  /// The validated definition of one of the file's variants or their possible parents. The start
  /// position is validated when the definition is loaded.
  Result<VariantDefinition> define(std::string_view name) const {
    const auto found = contents_->sections.find(name);
    if (found == contents_->sections.end())
      return Error{Cause::variant, 0, "Unknown variant ", detail::quote(name), '.'};
    return std::make_unique<detail::DefinitionBuilder>(*found->second)->build();
  }

 private:
  struct Contents {
    detail::IniSections sections{};
    std::vector<std::string> names{};
    std::vector<Error> errors{};
  };

  VariantFile() = default;

  std::shared_ptr<const Contents> contents_ = std::make_shared<const Contents>();
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
