// Network files, and the records of training journals.
#include <anychess/training/training_game.hpp>

#include "fuzz.hpp"

void fuzz(std::string_view text) {
  // Random input seldom has a valid checksum.
  std::string bytes(text);
  anychess::detail::append_checksum(bytes);
  if (const auto network = anychess::Network::read(bytes)) require(network->write() == bytes);
  if (const auto game = anychess::TrainingGame::read(bytes)) require(game->write() == bytes);
}
