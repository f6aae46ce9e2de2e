// The transposition table. Threads share it without locks.
#pragma once

#include <anychess/detail/movegen/zobrist.hpp>
#include <anychess/detail/search/score.hpp>
#include <anychess/engine/options.hpp>
#include <anychess/rules/move.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

enum Bound : std::uint8_t { no_bound, upper_bound, lower_bound, exact_bound };

constexpr Bound get_bound(int score, Window window) {
  return score >= window.beta ? lower_bound : score > window.alpha ? exact_bound : upper_bound;
}

/// Keys may collide, so `move` may be illegal.
struct TtData {
  static constexpr int no_evaluation = INT16_MIN;

  Move move{};
  int score = 0;
  int evaluation = no_evaluation;
  int depth = 0;
  Bound bound = no_bound;

  bool is_at_least(int threshold) const { return (bound & lower_bound) != 0 && score >= threshold; }
  bool is_at_most(int threshold) const { return (bound & upper_bound) != 0 && score <= threshold; }
  bool is_outside(Window window) const {
    return is_at_least(window.beta) || is_at_most(window.alpha);
  }

  /// `estimate`, adjusted to satisfy the stored bound.
  int refine(int estimate) const {
    return !is_decisive(score) && (is_at_least(estimate) || is_at_most(estimate)) ? score
                                                                                  : estimate;
  }
};

class TranspositionTable {
 public:
  /// If `megabytes` cannot be allocated, falls back to the default size, and then to one bucket.
  explicit TranspositionTable(std::size_t megabytes) : megabytes_(megabytes) { clear(); }

  std::size_t get_megabytes() const { return megabytes_; }

  /// Requires that no search is running. `calloc` does not touch the pages of a large table until
  /// they are used.
  void clear() {
    generation_ = 0;
    memory_.reset();
    for (const std::size_t size :
         {megabytes_, std::min(megabytes_, EngineOptions().hash_megabytes)}) {
      megabytes_ = size;
      bucket_count_ = size * ((1U << 20) / sizeof(Bucket));
      memory_.reset(std::calloc(bucket_count_ + 1, sizeof(Bucket)));
      if (void* start = memory_.get()) {
        std::size_t space = (bucket_count_ + 1) * sizeof(Bucket);
        buckets_ = static_cast<Bucket*>(std::align(alignof(Bucket), sizeof(Bucket), start, space));
        return;
      }
    }
    for (Slot& slot : fallback_bucket_.slots) slot.store({});
    megabytes_ = 0, bucket_count_ = 1, buckets_ = &fallback_bucket_;
  }

  /// Advances the generation. Older entries remain, with a lower replacement priority.
  void begin_search() { generation_ = (generation_ + 1) % generation_count; }

  ANYCHESS_INLINE void prefetch(Key key) const { __builtin_prefetch(&buckets_[get_index(key)]); }

  ANYCHESS_INLINE TtData probe(Key key, int ply) const {
    for (const Slot& slot : buckets_[get_index(key)].slots)
      if (const Entry entry = slot.load(); entry.matches_key(key)) return entry.unpack(ply);
    return {};
  }

  ANYCHESS_INLINE void store(Key key, int ply, TtData data) {
    auto& slots = buckets_[get_index(key)].slots;
    const std::array entries{slots[0].load(), slots[1].load()};
    const bool use_second =
        entries[1].matches_key(key) ||
        (!entries[0].matches_key(key) &&
         get_replacement_priority(entries[1]) < get_replacement_priority(entries[0]));
    if (const Entry& old = entries[use_second]; old.matches_key(key)) {
      if (data.bound != exact_bound && old.get_generation() == generation_ &&
          old.get_depth() > data.depth + 3)
        return;
      if (data.move == Move{}) data.move = old.get_move();
    }
    slots[use_second].store(Entry::pack(key, ply, data, generation_));
  }

 private:
  static constexpr unsigned generation_count = 64;

  struct Entry {
    /// A win is stored as this minus its distance from the node, not from the root.
    static constexpr int stored_win_score = 32000;

    /// The top 48 bits of the key, and the static evaluation.
    std::uint64_t key_word = 0;
    /// From the lowest bits: the move, score, depth, bound and generation.
    std::uint64_t data_word = 0;

    static Entry pack(Key key, int ply, const TtData& data, unsigned generation) {
      const int shift = win_score - stored_win_score - ply;
      const int score = data.score - (is_win(data.score)    ? shift
                                      : is_loss(data.score) ? -shift
                                                            : 0);
      return {(key & ~Key{0xffff}) | static_cast<std::uint16_t>(data.evaluation),
              data.move.bits() | std::uint64_t{static_cast<std::uint16_t>(score)} << 32 |
                  std::uint64_t{static_cast<std::uint8_t>(data.depth)} << 48 |
                  std::uint64_t{data.bound} << 56 | std::uint64_t{generation} << 58};
    }

    TtData unpack(int ply) const {
      const int shift = win_score - stored_win_score - ply;
      const int score = static_cast<std::int16_t>(data_word >> 32);
      return {get_move(),
              score + (is_win(score)    ? shift
                       : is_loss(score) ? -shift
                                        : 0),
              static_cast<std::int16_t>(key_word), get_depth(),
              static_cast<Bound>(data_word >> 56 & 3)};
    }

    bool matches_key(Key key) const { return (key_word ^ key) >> 16 == 0; }
    Move get_move() const { return Move::from_bits(static_cast<std::uint32_t>(data_word)); }
    int get_depth() const { return static_cast<std::uint8_t>(data_word >> 48); }
    unsigned get_generation() const { return static_cast<unsigned>(data_word >> 58); }
  };

  /// The key word is stored XORed with the data word, so that a torn write matches no key.
  class Slot {
   public:
    Entry load() const {
      const std::uint64_t data_word = data_word_.load(std::memory_order_relaxed);
      return {xored_key_word_.load(std::memory_order_relaxed) ^ scramble(data_word), data_word};
    }

    void store(const Entry& entry) {
      xored_key_word_.store(entry.key_word ^ scramble(entry.data_word), std::memory_order_relaxed);
      data_word_.store(entry.data_word, std::memory_order_relaxed);
    }

   private:
    static std::uint64_t scramble(std::uint64_t data_word) { return data_word ^ data_word << 16; }

    std::atomic<std::uint64_t> xored_key_word_;
    std::atomic<std::uint64_t> data_word_;
  };

  struct alignas(32) Bucket {
    std::array<Slot, 2> slots;
  };

  std::size_t get_index(Key key) const {
    return static_cast<std::size_t>((key & UINT32_MAX) * bucket_count_ >> 32);
  }

  int get_replacement_priority(const Entry& entry) const {
    return entry.get_depth() -
           4 * static_cast<int>((generation_ - entry.get_generation()) % generation_count);
  }

  struct FreeDeleter {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::size_t megabytes_;
  std::unique_ptr<void, FreeDeleter> memory_;
  Bucket* buckets_ = nullptr;
  std::size_t bucket_count_ = 0;
  Bucket fallback_bucket_{};
  unsigned generation_ = 0;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
