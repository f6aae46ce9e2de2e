// A scored self-play game, and its binary record. docs/training.md has the format.
#pragma once

#include <anychess/detail/utility/binary_format.hpp>
#include <anychess/game/clock.hpp>
#include <anychess/rules/move.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct TrainingGame {
  /// For a random move.
  static constexpr std::int16_t no_score = INT16_MIN;
  /// A record starts with its size, in this many bytes.
  static constexpr std::size_t size_field_size = 4;
  static constexpr std::size_t max_record_size = 8192;

  /// It seeds the opening. Both games of a match pair have the same one.
  std::uint64_t number = 0;
  /// The time that the training had taken when the game ended.
  Duration elapsed{};
  std::uint32_t start_index = 0;
  /// 1 for a win, 0 for a draw and -1 for a loss, as played or adjudicated.
  std::array<std::int8_t, max_players> payoffs{};
  std::vector<Move> moves{};
  /// The search's score before each move, for the mover.
  std::vector<std::int16_t> scores{};

  bool operator==(const TrainingGame&) const = default;

  std::string write() const {
    using detail::append_integer;
    std::string bytes;
    append_integer(bytes, static_cast<std::uint32_t>(fixed_size + ply_size * moves.size()));
    append_integer(bytes, number);
    append_integer(bytes, std::int64_t{std::chrono::microseconds(elapsed).count()});
    append_integer(bytes, start_index);
    for (const std::int8_t payoff : payoffs) append_integer(bytes, payoff);
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      append_integer(bytes, moves[ply].bits());
      append_integer(bytes, scores[ply]);
    }
    detail::append_checksum(bytes);
    return bytes;
  }

  /// The size of the record at the start of `bytes`, as the record states it.
  static std::size_t get_record_size(std::string_view bytes) {
    return detail::ByteReader(bytes).take_integer<std::uint32_t>();
  }

  /// `bytes` is one record. The result is empty if it is damaged or incomplete.
  static std::optional<TrainingGame> read(std::string_view bytes) {
    if (bytes.size() < fixed_size || get_record_size(bytes) != bytes.size() ||
        (bytes.size() - fixed_size) % ply_size != 0 || !detail::has_valid_checksum(bytes))
      return std::nullopt;
    detail::ByteReader reader(bytes.substr(size_field_size));
    TrainingGame game{reader.take_integer<std::uint64_t>(),
                      std::chrono::microseconds(reader.take_integer<std::int64_t>()),
                      reader.take_integer<std::uint32_t>()};
    for (std::int8_t& payoff : game.payoffs) payoff = reader.take_integer<std::int8_t>();
    const std::size_t ply_count = (bytes.size() - fixed_size) / ply_size;
    game.moves.resize(ply_count);
    game.scores.resize(ply_count);
    for (std::size_t ply = 0; ply < ply_count; ++ply) {
      game.moves[ply] = Move::from_bits(reader.take_integer<std::uint32_t>());
      game.scores[ply] = reader.take_integer<std::int16_t>();
    }
    return game;
  }

  /// The result for `team`, from 0 to 1. It is 0.5 if its payoff is the mean of the others'.
  double get_result(PlayerSet team, unsigned player_count) const {
    double lead = 0;
    for (Player player = 0; player < player_count; ++player)
      lead += team.contains(player) ? payoffs[player] / double(team.size())
                                    : -payoffs[player] / double(player_count - team.size());
    return 0.5 + lead / 4;
  }

 private:
  static constexpr std::size_t fixed_size = 36;
  static constexpr std::size_t ply_size = 6;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
