// The processes of a study or of training: the ranks that mpirun started, or else this process
// alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <thread>

namespace cli {

/// Rank 0 is the root. Calls must not be concurrent.
class Cluster {
 public:
  Cluster();
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  /// During stack unwinding it skips `MPI_Finalize`, which terminates the other ranks.
  ~Cluster();

  unsigned get_rank() const { return rank_; }
  unsigned get_size() const { return size_; }

  /// All cores, or 1 if there are several ranks.
  unsigned get_default_thread_count() const {
    return size_ == 1 ? std::thread::hardware_concurrency() : 1;
  }

  /// A collective call that returns the root's `values` on every rank. They are a contiguous
  /// container of integers or characters.
  template <class Container>
  Container broadcast(Container values) const {
    std::uint64_t count = values.size();
    broadcast_bytes(std::as_writable_bytes(std::span(&count, 1)));
    values.resize(count);
    broadcast_bytes(std::as_writable_bytes(std::span(values)));
    return values;
  }

  void send_to_root(const std::string& message) const;
  /// On the root, returns a pending message without blocking.
  std::optional<std::string> try_receive() const;

 private:
  void broadcast_bytes(std::span<std::byte> bytes) const;

  bool is_initialized_ = false;
  unsigned rank_ = 0;
  unsigned size_ = 1;
};

}  // namespace cli
