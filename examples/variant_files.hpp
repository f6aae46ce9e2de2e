// Reads the files that the option --variant-file names, for both programs.
#pragma once

#include <anychess/ini/load.hpp>

#include <builtin_variants.hpp>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "read_file.hpp"

/// Throws if the file cannot be read or exceeds a limit.
inline anychess::VariantFile read_variant_file(const std::string& path,
                                               const anychess::VariantFile& parents) {
  auto file =
      anychess::VariantFile::read(read_file(path, anychess::max_variant_file_size), path, parents);
  if (!file) throw std::runtime_error(std::string(file.error().message));
  if (file->get_names().empty()) std::cerr << path << ": The file defines no variant.\n";
  return *std::move(file);
}

/// A file's variants may inherit from those of the files before it.
inline std::vector<anychess::VariantFile> read_variant_files(
    const std::vector<std::string>& paths) {
  std::vector<anychess::VariantFile> files;
  files.reserve(paths.size());
  for (const std::string& path : paths)
    files.push_back(read_variant_file(
        path, files.empty() ? anychess::VariantFile::get_builtin() : files.back()));
  return files;
}

/// The errors that belong to no variant, and optionally those of the variants' definitions.
inline std::vector<std::string> list_errors(const anychess::VariantFile& file,
                                            bool checks_definitions) {
  std::vector<std::string> messages;
  for (const anychess::Error& error : file.get_errors()) messages.emplace_back(error.message);
  if (!checks_definitions) return messages;
  for (const std::string& name : file.get_names())
    if (const auto definition = file.define(name); !definition)
      messages.push_back(name + ": " + std::string(definition.error().message));
  return messages;
}

/// The static variants, those that ship as text, and those of the files at `paths`. It prints the
/// messages of `list_errors`.
inline anychess::Catalogue create_catalogue(const std::vector<std::string>& paths,
                                            bool checks_definitions) {
  const anychess::VariantLoader& loader = get_builtin_variants().loader;
  anychess::Catalogue catalogue = get_builtin_catalogue();
  add_builtin_variants(catalogue, loader);
  for (const anychess::VariantFile& file : read_variant_files(paths)) {
    for (const std::string& message : list_errors(file, checks_definitions))
      std::cerr << message << '\n';
    add_variants(catalogue, file, loader);
  }
  return catalogue;
}
