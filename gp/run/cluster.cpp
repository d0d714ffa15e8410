#include "gp/run/cluster.hpp"

#ifdef STRIDER_HAS_MPI
#include <mpi.h>
#endif

#include <exception>
#include <limits>
#include <numeric>

#include "gp/core/error.hpp"
#include "gp/run/launch.hpp"

namespace strider {
namespace {

[[noreturn]] void refuse_to_join(const std::string& cause) {
  throw InputError(cause + ", or add --independent for a run of its own on each rank");
}

}  // namespace

#ifdef STRIDER_HAS_MPI

bool has_mpi() { return true; }

Cluster::Cluster(Joining joining) {
  // Starting MPI takes a large part of a second, so only a launched process does it.
  const Launch launch = Launch::read();
  if (joining == Joining::alone || launch.is_alone()) return;
  const std::string other_launcher =
      "this launcher cannot join the ranks of the MPI that strider was built with; use that "
      "MPI's mpirun";
#ifdef OPEN_MPI
  if (!launch.has_pmix) refuse_to_join(other_launcher + " (OpenMPI)");
#endif
  if (!is_first_to_join(launch)) {
    refuse_to_join(
        "MPI joins launched ranks only once, and an earlier search in this script did that; give "
        "each search its own mpirun");
  }
  joined_ = true;
  int threading = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  if (launch.size && size_ != *launch.size) refuse_to_join(other_launcher);
}

Cluster::~Cluster() {
  // A rank that fails must not wait for the others. It exits, and the launcher ends the job.
  if (joined_ && std::uncaught_exceptions() == 0) MPI_Finalize();
}

std::vector<std::string> Cluster::share_bytes(std::string mine) const {
  if (size_ == 1) return {std::move(mine)};
  const std::uint64_t length = mine.size();
  std::vector<std::uint64_t> lengths(size_);
  MPI_Allgather(&length, 1, MPI_UINT64_T, lengths.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
  const std::uint64_t total = std::accumulate(lengths.begin(), lengths.end(), std::uint64_t{0});
  if (total > std::numeric_limits<int>::max()) {
    throw std::runtime_error("the islands' state is over MPI's limit of 2 GB for one message");
  }
  const std::vector<int> counts(lengths.begin(), lengths.end());
  std::vector<int> offsets(size_);
  std::exclusive_scan(counts.begin(), counts.end(), offsets.begin(), 0);
  std::string joined(total, '\0');
  MPI_Allgatherv(mine.data(), counts[rank_], MPI_BYTE, joined.data(), counts.data(), offsets.data(),
                 MPI_BYTE, MPI_COMM_WORLD);
  std::vector<std::string> all(size_);
  for (int i = 0; i < size_; ++i) all[i] = joined.substr(offsets[i], counts[i]);
  return all;
}

#else

bool has_mpi() { return false; }

Cluster::Cluster(Joining joining) {
  if (joining != Joining::alone && !Launch::read().is_alone()) {
    refuse_to_join("this strider was built without MPI; install libopenmpi-dev and build again");
  }
}

Cluster::~Cluster() = default;

std::vector<std::string> Cluster::share_bytes(std::string mine) const { return {std::move(mine)}; }

#endif

}  // namespace strider
