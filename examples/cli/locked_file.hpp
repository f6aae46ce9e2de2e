// An append-only file that one run uses at a time.
#pragma once

#include <sys/file.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace cli {

/// Throws if `path` exists, and writing it would block or corrupt the program's output.
inline void require_ordinary_file(const std::string& path) {
  if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path))
    throw std::runtime_error(path + " is not a regular file");
  for (const char* const stream : {"/dev/stdout", "/dev/stderr"})
    if (std::error_code ignored; std::filesystem::equivalent(path, stream, ignored))
      throw std::runtime_error(path + " is also " + stream);
}

/// Creates the file if necessary, and holds an exclusive lock on it, except on Windows.
class LockedFile {
 public:
  explicit LockedFile(const std::string& path) {
    require_ordinary_file(path);
    file_.reset(std::fopen(path.c_str(), "ab"));
    if (!file_) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
#ifndef _WIN32
    if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
      throw std::runtime_error("another run is using " + path);
#endif
  }

  /// The first write error, after which nothing more is written.
  const std::error_code& get_write_error() const { return write_error_; }

  void append(std::string_view bytes) {
    if (!write_error_ && (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
                          std::fflush(file_.get()) != 0))
      write_error_.assign(errno, std::generic_category());
  }

  void close() { file_.reset(); }

 private:
  struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, FileCloser> file_;
  std::error_code write_error_;
};

}  // namespace cli
