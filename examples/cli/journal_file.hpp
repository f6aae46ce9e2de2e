// A study's journal on disk.
#pragma once

#include <anychess/balance/journal.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>

#include "locked_file.hpp"

namespace cli {

/// A rejected file is not modified.
class JournalFile : public LockedFile {
 public:
  JournalFile(const std::string& path, const anychess::AnyVariant& variant,
              const anychess::Study& study)
      : LockedFile(path) {
    std::string text(std::filesystem::file_size(path), '\0');
    if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)))
      throw std::system_error(errno, std::generic_category(), "cannot read " + path);
    auto journal = anychess::read_journal(text, variant, study);
    if (!journal) {
      const auto prefix = std::string_view(text).substr(0, journal.error().offset);
      throw std::runtime_error(path + ", line " +
                               std::to_string(std::ranges::count(prefix, '\n') + 1) + ": " +
                               std::string(journal.error().message));
    }
    games_ = std::move(journal->games);
    std::filesystem::resize_file(path, journal->length);
    if (journal->length == 0) append(anychess::journal_heading(variant, study));
  }

  const std::map<std::uint64_t, anychess::StudiedGame>& get_games() const { return games_; }

  void add(const anychess::StudiedGame& game) {
    if (games_.emplace(game.number, game).second) append(anychess::journal_line(game));
  }

 private:
  std::map<std::uint64_t, anychess::StudiedGame> games_;
};

}  // namespace cli
