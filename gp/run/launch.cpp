#include "gp/run/launch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "gp/core/archive.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

std::optional<int> number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? parse_integer(text) : std::nullopt;
}

}  // namespace

Launch Launch::read() {
  // In Slurm only srun sets this, and not sbatch. An mpirun that runs within it comes first.
  const auto tasks = number_in("SLURM_STEP_NUM_TASKS");
  if (const auto size = number_in("OMPI_COMM_WORLD_SIZE"))
    return {number_in("OMPI_COMM_WORLD_RANK").value_or(0), size, true};
  if (const auto rank = number_in("PMIX_RANK")) return {*rank, tasks, true};
  if (const auto rank = number_in("PMI_RANK")) return {*rank, number_in("PMI_SIZE")};
  if (tasks) return {number_in("SLURM_PROCID").value_or(0), tasks};
  return {};
}

bool is_first_to_join(const Launch& launch) {
  const char* folder = std::getenv("PMIX_SERVER_TMPDIR");
  const char* job = std::getenv("PMIX_NAMESPACE");
  if (folder == nullptr || job == nullptr) return true;
  const std::string mark =
      fmt::format("{}/strider-joined-{:x}-{}", folder, hash_bytes(job), launch.rank);
  const int file = ::open(mark.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return errno != EEXIST;
  ::close(file);
  return true;
}

}  // namespace strider
