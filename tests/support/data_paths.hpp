// Locates the test data. Only data_paths.cpp contains an absolute path, so that checkouts can share
// the other object files through a compiler cache.
#pragma once

#include <string>

/// Returns the absolute form of `path`, which is relative to tests/data.
std::string get_data_path(const std::string& path);
/// The same for a `path` that is relative to the directory of third-party data.
std::string get_external_data_path(const std::string& path);
