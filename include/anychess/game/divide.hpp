// Perft divide: node counts for each root move, on several threads and with an optional hash table.
#pragma once

#include <anychess/detail/utility/threads.hpp>
#include <anychess/game/any_game.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

struct DivideOptions {
  LeafMode leaves = LeafMode::count;
  unsigned threads = 1;
  /// With a table, the counts are correct unless two 64-bit keys collide.
  std::size_t hash_megabytes = 0;
  /// Receives the numbers of completed tasks and of all tasks. Calls are serialised.
  std::function<void(std::size_t completed_count, std::size_t total)> progress{};
};

/// Represents any count of 2^64 - 1 or more, which is reachable only with a hash table.
inline constexpr std::uint64_t perft_overflow = UINT64_MAX;

struct RootMoveCount {
  Move move;
  /// The perft count after `move`, or `perft_overflow`.
  std::uint64_t paths;
};

namespace detail {

constexpr std::uint64_t add_saturating(std::uint64_t first, std::uint64_t second) {
  return first + std::min(second, perft_overflow - first);
}

/// Lock-free: a torn entry fails its XOR check.
class PerftTable {
 public:
  explicit PerftTable(std::size_t megabytes)
      : entries_(std::bit_floor((megabytes << 20) / sizeof(Entry))) {}

  std::uint64_t perft(AnyGame& game, unsigned depth, LeafMode leaf_mode) {
    if (entries_.empty() || depth < 2) return game.perft(depth, leaf_mode);
    const Key key = game.key() ^ Random(depth).next();
    Entry& entry = entries_[key & (entries_.size() - 1)];
    std::uint64_t paths = entry.paths.load(std::memory_order_relaxed);
    if ((entry.check.load(std::memory_order_relaxed) ^ paths) == key) return paths;

    paths = depth == 2 ? game.perft(depth, leaf_mode) : 0;
    for (const Move move : depth == 2 ? std::vector<Move>() : game.legal_moves()) {
      (void)game.play(move);
      paths = add_saturating(paths, perft(game, depth - 1, leaf_mode));
      (void)game.undo();
      if (paths == perft_overflow) break;
    }
    entry.paths.store(paths, std::memory_order_relaxed);
    entry.check.store(key ^ paths, std::memory_order_relaxed);
    return paths;
  }

 private:
  struct Entry {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> paths;
  };

  std::vector<Entry> entries_;
};

/// A root move and, at depth 5 or more, one reply. Tasks this small keep the threads balanced.
struct PerftTask {
  std::size_t root_index;
  std::optional<Move> reply;
};

inline std::vector<PerftTask> split_perft(AnyGame game, const std::vector<RootMoveCount>& counts,
                                          unsigned depth) {
  std::vector<PerftTask> tasks;
  for (std::size_t root_index = 0; root_index < counts.size(); ++root_index) {
    if (depth < 5) {
      tasks.push_back({root_index, std::nullopt});
      continue;
    }
    (void)game.play(counts[root_index].move);
    for (const Move reply : game.legal_moves()) tasks.push_back({root_index, reply});
    (void)game.undo();
  }
  return tasks;
}

}  // namespace detail

/// For each legal move, the number of sequences of `depth` plies that start with it. It is empty at
/// depth 0.
inline std::vector<RootMoveCount> divide(const AnyGame& game, unsigned depth,
                                         const DivideOptions& options = {}) {
  std::vector<RootMoveCount> counts;
  if (depth == 0) return counts;
  for (const Move move : game.legal_moves()) counts.push_back({move, 0});
  const std::vector<detail::PerftTask> tasks = detail::split_perft(game, counts, depth);
  detail::PerftTable table(options.hash_megabytes);
  std::size_t completed_count = 0;
  std::mutex mutex;

  detail::run_tasks(options.threads, tasks.size(), [&](detail::TaskQueue& queue) {
    AnyGame thread_game = game;
    while (const auto index = queue.take_index()) {
      const detail::PerftTask& task = tasks[*index];
      (void)thread_game.play(counts[task.root_index].move);
      if (task.reply) (void)thread_game.play(*task.reply);
      const std::uint64_t paths =
          table.perft(thread_game, depth - (task.reply ? 2 : 1), options.leaves);
      if (task.reply) (void)thread_game.undo();
      (void)thread_game.undo();

      const std::scoped_lock lock(mutex);
      counts[task.root_index].paths = detail::add_saturating(counts[task.root_index].paths, paths);
      if (options.progress) options.progress(++completed_count, tasks.size());
    }
  });
  return counts;
}

/// The sum of `counts`, or an error if it reaches `perft_overflow`.
inline Result<std::uint64_t> sum_node_counts(const std::vector<RootMoveCount>& counts) {
  std::uint64_t total = 0;
  for (const RootMoveCount& count : counts) total = detail::add_saturating(total, count.paths);
  if (total == perft_overflow)
    return Error{Cause::range, 0, "The node count does not fit in 64 bits."};
  return total;
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
