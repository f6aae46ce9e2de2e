// The tapered weight of one evaluation feature.
#pragma once

#include <anychess/core/config.hpp>

#include <cstdint>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// The game phase goes from this value, with all pieces on the board, down to 0.
inline constexpr int opening_phase = 256;

/// An opening and an ending value in centipawns. They are packed in one word, so that one
/// instruction adds or scales both.
class Weight {
 public:
  constexpr Weight() = default;
  constexpr Weight(int opening, int ending) : packed_(ending * ending_multiplier + opening) {}

  constexpr int opening() const { return static_cast<std::int32_t>(packed_); }
  constexpr int ending() const { return static_cast<int>((packed_ - opening()) >> 32); }
  constexpr int at(int phase) const {
    return static_cast<int>(
        (std::int64_t{opening()} * phase + std::int64_t{ending()} * (opening_phase - phase)) /
        opening_phase);
  }

  constexpr Weight& operator+=(Weight other) {
    packed_ += other.packed_;
    return *this;
  }
  friend constexpr Weight operator*(Weight weight, int count) {
    weight.packed_ *= count;
    return weight;
  }
  friend constexpr Weight operator-(Weight one, Weight other) { return one += other * -1; }
  constexpr bool operator==(const Weight&) const = default;

 private:
  static constexpr std::int64_t ending_multiplier = std::int64_t{1} << 32;

  std::int64_t packed_ = 0;
};

}  // namespace ANYCHESS_ISA
}  // namespace anychess
