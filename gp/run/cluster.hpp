#pragma once

#include <string>
#include <vector>

#include "gp/core/archive.hpp"

namespace strider {

/// Whether this build can join MPI ranks.
bool has_mpi();

/// The processes that share a run: the MPI ranks, or this process alone.
/// Every rank must make the same calls of share() and broadcast(), in the same order.
class Cluster {
 public:
  enum class Joining : std::uint8_t { alone, if_launched_by_mpi };

  /// Ranks that were launched together and cannot be joined are an InputError.
  explicit Cluster(Joining joining = Joining::alone);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  ~Cluster();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int size() const { return size_; }

  /// The one rank that prints and that writes files.
  [[nodiscard]] bool is_leader() const { return rank_ == 0; }

  /// Every rank's bytes, in the order of the ranks.
  [[nodiscard]] std::vector<std::string> share_bytes(std::string mine) const;

  template <class T>
  [[nodiscard]] std::vector<T> share(T mine) const {
    std::vector<T> all(size_);
    if (size_ == 1) {
      all[0] = std::move(mine);
      return all;
    }
    std::vector<std::string> bytes = share_bytes(to_bytes(mine));
    for (int i = 0; i < size_; ++i) from_bytes(std::move(bytes[i]), all[i]);
    return all;
  }

  /// The leader's value.
  template <class T>
  [[nodiscard]] T broadcast(T value) const {
    return std::move(share(is_leader() ? std::move(value) : T{})[0]);
  }

 private:
  [[maybe_unused]] bool joined_ = false;  // in a build without MPI
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace strider
