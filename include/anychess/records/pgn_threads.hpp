// Processes the games of a PGN file on several threads, and delivers the results in file order.
#pragma once

#include <anychess/detail/pgn/game_batch.hpp>
#include <anychess/detail/utility/threads.hpp>
#include <anychess/records/pgn_reader.hpp>

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <type_traits>
#include <utility>
#include <vector>

namespace anychess {
inline namespace ANYCHESS_ISA {

/// Each of `thread_count` threads calls `make_worker()` once, and then `worker(const PgnText&)` for
/// some games. `consume(result)` receives the workers' results one at a time, in file order, and
/// returns whether to continue. Memory is proportional to `thread_count`, whatever the file's size.
template <class MakeWorker, class Consume>
void transform_games(PgnReader& reader, unsigned thread_count, MakeWorker make_worker,
                     Consume consume) {
  if (thread_count <= 1) {
    auto worker = make_worker();
    while (const PgnText* const text = reader.next())
      if (!consume(worker(*text))) break;
    return;
  }
  std::mutex reader_mutex;
  std::size_t read_batch_count = 0;
  std::mutex consumer_mutex;
  std::condition_variable has_consumed;
  std::size_t consumed_batch_count = 0;
  bool is_cancelled = false;

  const auto work = [&](std::size_t /*thread_index*/) {
    auto worker = make_worker();
    detail::GameBatch batch;
    std::vector<std::decay_t<decltype(worker(PgnText()))>> results;
    for (bool continues = true; continues; results.clear()) {
      std::unique_lock reader_lock(reader_mutex);
      if (!batch.fill(reader)) return;
      const std::size_t batch_index = read_batch_count++;
      reader_lock.unlock();

      for (const PgnText& text : batch.get_games()) results.push_back(worker(text));

      std::unique_lock lock(consumer_mutex);
      has_consumed.wait(lock, [&] { return is_cancelled || consumed_batch_count == batch_index; });
      for (auto&& result : results) is_cancelled = is_cancelled || !consume(std::move(result));
      ++consumed_batch_count;
      continues = !is_cancelled;
      has_consumed.notify_all();
    }
  };
  detail::run_parallel(thread_count, work, [&] {
    const std::scoped_lock lock(consumer_mutex);
    is_cancelled = true;
    has_consumed.notify_all();
  });
}

}  // namespace ANYCHESS_ISA
}  // namespace anychess
