// Reads a file of limited size.
#pragma once

#include <cerrno>
#include <cstddef>
#include <fstream>
#include <string>
#include <system_error>

/// Stops one byte past `max_size`, which is enough for a parser to reject an endless file. Throws
/// if the file cannot be read.
inline std::string read_file(const std::string& path, std::size_t max_size) {
  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  bytes.resize_and_overwrite(max_size + 1, [&](char* data, std::size_t size) {
    return static_cast<std::size_t>(stream.read(data, static_cast<std::streamsize>(size)).gcount());
  });
  if (!stream.eof() && stream.fail())
    throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  return bytes;
}
