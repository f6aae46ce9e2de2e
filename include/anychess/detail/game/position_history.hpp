// The positions of a game in order, with their occurrence counts.
#pragma once

#include <anychess/position/position.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

/// A stack with an intrusive chained hash table, so that the cost of a move is independent of the
/// length of the game.
template <class V>
class History {
 public:
  explicit History(const Position<V>& start) { push(start); }

  std::size_t size() const { return entries_.size(); }
  const Position<V>& operator[](std::size_t index) const { return entries_[index].position; }
  const Position<V>& get_last() const { return entries_.back().position; }
  /// The number of occurrences of the last position, including itself.
  unsigned get_occurrence_count() const { return entries_.back().occurrence_count; }

  /// The distance to the earliest of the last `count` occurrences of the last position. Requires
  /// that many occurrences.
  unsigned get_cycle_length(unsigned count) const {
    std::size_t index = entries_.size() - 1;
    while (--count > 0) index = entries_[index].previous_occurrence;
    return static_cast<unsigned>(entries_.size() - 1 - index);
  }

  void push(const Position<V>& position) {
    if (2 * entries_.size() >= buckets_.size()) grow();
    const Key key = position.key();
    std::uint32_t match_index = get_bucket(key);
    while (match_index != no_index &&
           (entries_[match_index].key != key || !entries_[match_index].position.repeats(position)))
      match_index = entries_[match_index].next_in_bucket;
    entries_.push_back({position, key, get_bucket(key), match_index,
                        match_index == no_index ? 1 : entries_[match_index].occurrence_count + 1});
    get_bucket(key) = static_cast<std::uint32_t>(entries_.size() - 1);
  }

  void pop() {
    get_bucket(entries_.back().key) = entries_.back().next_in_bucket;
    entries_.pop_back();
  }

 private:
  static constexpr std::uint32_t no_index = UINT32_MAX;

  struct Entry {
    Position<V> position;
    Key key;
    /// The next entry in this entry's bucket.
    std::uint32_t next_in_bucket;
    std::uint32_t previous_occurrence;
    unsigned occurrence_count;
  };

  std::uint32_t& get_bucket(Key key) { return buckets_[key & (buckets_.size() - 1)]; }

  void grow() {
    buckets_.assign(buckets_.empty() ? 64 : 4 * buckets_.size(), no_index);
    for (std::uint32_t index = 0; index < entries_.size(); ++index)
      entries_[index].next_in_bucket = std::exchange(get_bucket(entries_[index].key), index);
  }

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
