#include "gp/store/folder_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstring>
#include <fstream>
#include <optional>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

std::string this_host() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// Its file is "lock.PROCESS@HOST", or "claim.PROCESS@HOST" if the process has no flock.
struct Claim {
  bool has_flock = false;
  pid_t process = 0;
  std::string host;

  static std::optional<Claim> parse(std::string_view name) {
    const auto parts = split(name, ".@");
    const std::size_t at = name.find('@');
    if (at == std::string_view::npos || parts.size() < 2) return std::nullopt;
    const Claim claim{parts[0] == "lock", static_cast<pid_t>(parse_integer(parts[1]).value_or(0)),
                      std::string(name.substr(at + 1))};
    return claim.process > 0 && claim.name() == name ? std::optional(claim) : std::nullopt;
  }

  [[nodiscard]] std::string name() const {
    return fmt::format("{}.{}@{}", has_flock ? "lock" : "claim", process, host);
  }

  /// Whether its process is known to have ended. Of one on another machine only a flock can tell.
  [[nodiscard]] bool is_stale(const Claim& ours) const {
    if (has_flock && ours.has_flock) return true;
    return host == ours.host &&
           (process == ours.process || (::kill(process, 0) != 0 && errno == ESRCH));
  }
};

void require_no_rival(const fs::path& folder, const Claim& ours) {
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const auto claim = Claim::parse(file.filename().string());
    if (!claim || claim->name() == ours.name()) continue;
    if (!claim->is_stale(ours)) {
      throw InputError(fmt::format(
          "{} is in use by process {} on {}. Its file system has no locks to tell whether that "
          "still runs; if it has ended, remove {}",
          folder.string(), claim->process, claim->host, file.string()));
    }
    ::unlink(file.c_str());
  }
}

}  // namespace

bool FolderLock::owns(std::string_view name) { return name == file_name || Claim::parse(name); }

FolderLock::FolderLock(const fs::path& folder) {
  try {
    take(folder);
  } catch (...) {
    release();
    throw;
  }
}

FolderLock::~FolderLock() { release(); }

void FolderLock::take(const fs::path& folder) {
  const auto refuse = [&] {
    throw InputError(fmt::format("cannot write in {}: {}", folder.string(), std::strerror(errno)));
  };
  file_ = ::open((folder / file_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0) refuse();
  const bool has_flock = ::flock(file_, LOCK_EX | LOCK_NB) == 0;
  if (!has_flock && errno == EWOULDBLOCK)
    throw InputError(folder.string() + " is in use by another strider process");
  const Claim ours{has_flock, ::getpid(), this_host()};
  claim_ = folder / ours.name();
  if (!std::ofstream(claim_) && !has_flock) refuse();
  require_no_rival(folder, ours);
}

void FolderLock::release() const {
  if (!claim_.empty()) ::unlink(claim_.c_str());
  if (file_ >= 0) ::close(file_);
}

}  // namespace strider
