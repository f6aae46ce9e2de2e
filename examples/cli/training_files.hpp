// The files of a training run: the network, and the journal of its games.
#pragma once

#include <anychess/training/trainer.hpp>

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>

#include "commands.hpp"
#include "locked_file.hpp"

namespace cli {

/// A rejected file is not modified. Every member throws if a write fails.
class TrainingFiles {
 public:
  /// Restores `trainer` from the files that exist.
  TrainingFiles(const std::string& path, anychess::Trainer& trainer)
      : path_(restore_network(path, trainer)),
        journal_path_(path + ".games"),
        journal_(journal_path_) {
    const std::string heading = "anychess-games 1 " +
                                std::to_string(get_parameters(trainer.get_network()).fingerprint) +
                                '\n';
    const std::uintmax_t length = restore_games(heading, trainer);
    std::filesystem::resize_file(journal_path_, length);
    if (length == 0) append(heading);
  }

  void add_game(const anychess::TrainingGame& game) { append(game.write()); }

  /// Renaming is atomic, so a kill leaves either the old network or the new one.
  void save_network(const anychess::Network& network) const {
    const std::string temporary_path = journal_path_ + ".tmp";
    std::filesystem::remove(temporary_path);
    std::ofstream stream(temporary_path, std::ios::binary | std::ios::noreplace);
    stream << network.write();
    if (stream.close(); !stream)
      throw std::system_error(errno, std::generic_category(), "cannot write " + temporary_path);
    std::filesystem::rename(temporary_path, path_);
  }

 private:
  static std::string restore_network(const std::string& path, anychess::Trainer& trainer) {
    require_ordinary_file(path);
    if (!std::filesystem::exists(path) || std::filesystem::is_empty(path)) return path;
    const auto network = read_network(path);
    const anychess::Result<> result = network ? trainer.restore_network(*network) : network.error();
    if (!result) throw std::runtime_error(path + ": " + std::string(result.error().message));
    return path;
  }

  /// Returns the length of the heading and the complete records.
  std::uintmax_t restore_games(const std::string& heading, anychess::Trainer& trainer) const {
    using anychess::TrainingGame;
    std::ifstream stream(journal_path_, std::ios::binary);
    const auto read_bytes = [&](std::size_t count) {
      std::string bytes(count, '\0');
      bytes.resize(static_cast<std::size_t>(stream.read(bytes.data(), std::ssize(bytes)).gcount()));
      if (stream.fail() && !stream.eof())
        throw std::system_error(errno, std::generic_category(), "cannot read " + journal_path_);
      return bytes;
    };
    if (!heading.starts_with(read_bytes(heading.size())))
      throw std::runtime_error(journal_path_ + " is not a journal of games with these rules");
    if (!stream) return 0;
    for (std::uintmax_t length = heading.size();;) {
      std::string record = read_bytes(TrainingGame::size_field_size);
      const std::size_t size = TrainingGame::get_record_size(record);
      if (size > record.size() && size <= TrainingGame::max_record_size)
        record += read_bytes(size - record.size());
      if (!stream) return length;
      auto game = TrainingGame::read(record);
      if (!game)
        throw std::runtime_error(
            journal_path_ + " is damaged. To keep the games before the damage, truncate it to " +
            std::to_string(length) + " bytes");
      trainer.restore_game(*std::move(game));
      length += size;
    }
  }

  void append(std::string_view bytes) {
    journal_.append(bytes);
    if (journal_.get_write_error())
      throw std::system_error(journal_.get_write_error(), "cannot write " + journal_path_);
  }

  std::string path_;
  std::string journal_path_;
  LockedFile journal_;
};

}  // namespace cli
