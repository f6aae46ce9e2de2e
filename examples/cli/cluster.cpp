#include "cluster.hpp"

#include <cstdlib>
#include <exception>
#include <stdexcept>

namespace {

/// `MPI_Init` without a launcher is slow and starts a daemon, so a single process skips it.
bool has_mpi_launcher() {
  return std::getenv("PMIX_RANK") != nullptr || std::getenv("PMI_RANK") != nullptr;
}

}  // namespace

#ifdef ANYCHESS_MPI
#include <mpi.h>

cli::Cluster::Cluster() : is_initialized_(has_mpi_launcher()) {
  if (!is_initialized_) return;
  int thread_support = 0;
  int rank = 0;
  int size = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &thread_support);
  if (thread_support < MPI_THREAD_SERIALIZED)
    throw std::runtime_error("this MPI does not allow threads");
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  rank_ = static_cast<unsigned>(rank);
  size_ = static_cast<unsigned>(size);
}

cli::Cluster::~Cluster() {
  // The launcher terminates every rank when one exits without `MPI_Finalize`.
  if (is_initialized_ && std::uncaught_exceptions() == 0) MPI_Finalize();
}

void cli::Cluster::broadcast_bytes(std::span<std::byte> bytes) const {
  if (is_initialized_)
    MPI_Bcast(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, 0, MPI_COMM_WORLD);
}

void cli::Cluster::send_to_root(const std::string& message) const {
  MPI_Send(message.data(), static_cast<int>(message.size()), MPI_CHAR, 0, 0, MPI_COMM_WORLD);
}

std::optional<std::string> cli::Cluster::try_receive() const {
  int has_message = 0;
  MPI_Status status;
  if (is_initialized_) MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_message, &status);
  if (has_message == 0) return std::nullopt;
  int length = 0;
  MPI_Get_count(&status, MPI_CHAR, &length);
  std::string message(static_cast<std::size_t>(length), '\0');
  MPI_Recv(message.data(), length, MPI_CHAR, status.MPI_SOURCE, 0, MPI_COMM_WORLD, &status);
  return message;
}

#else

cli::Cluster::Cluster() : is_initialized_(has_mpi_launcher()) {
  if (is_initialized_) throw std::runtime_error("this program was built without MPI");
}
cli::Cluster::~Cluster() = default;
void cli::Cluster::broadcast_bytes(std::span<std::byte>) const {}
void cli::Cluster::send_to_root(const std::string&) const {}
std::optional<std::string> cli::Cluster::try_receive() const { return std::nullopt; }

#endif
