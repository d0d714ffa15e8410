#pragma once

#include <optional>

namespace strider {

/// What a launcher such as mpirun or srun has told this process in its environment.
struct Launch {
  int rank = 0;
  std::optional<int> size = 1;  ///< not every launcher says
  bool has_pmix = false;        ///< OpenMPI needs it to join the ranks

  /// One process alone, if there is no launcher.
  static Launch read();

  [[nodiscard]] bool is_alone() const { return size == 1; }
};

/// MPI joins a launched process once, and aborts a second program that the same script starts.
/// Returns false for that one. It leaves a mark in a folder that the launcher removes.
bool is_first_to_join(const Launch& launch);

}  // namespace strider
