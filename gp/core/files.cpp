#include "gp/core/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace strider {
namespace fs = std::filesystem;
namespace {

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

/// Returns 0 or an errno value.
int write_and_sync(const fs::path& path, std::string_view bytes) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return errno;
  // Pipes and terminals cannot be synced, and answer EINVAL.
  const int error = write_all(file, bytes) && (::fsync(file) == 0 || errno == EINVAL) ? 0 : errno;
  ::close(file);
  return error;
}

/// Makes a rename survive a power cut.
void sync_folder_of(const fs::path& path) {
  const int folder = ::open(fs::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  ::fsync(folder);
  ::close(folder);
}

[[noreturn]] void fail_to_write(const std::string& name, int error) {
  throw std::system_error(error, std::generic_category(), "cannot write " + name);
}

}  // namespace

void write_file(const fs::path& path, std::string_view bytes, const fs::path& keep_old_as) {
  // A rename would replace a link or a device such as /dev/stdout, so those are written through.
  if (const auto status = fs::symlink_status(path); exists(status) && !is_regular_file(status)) {
    if (const int error = write_and_sync(path, bytes)) fail_to_write(path, error);
    return;
  }
  const fs::path unfinished = fs::path(path) += unfinished_suffix;
  if (const int error = write_and_sync(unfinished, bytes)) {
    ::unlink(unfinished.c_str());
    fail_to_write(path, error);
  }
  if (!keep_old_as.empty() && fs::exists(path)) fs::rename(path, keep_old_as);
  fs::rename(unfinished, path);
  sync_folder_of(path);
}

void print_result(std::string_view text) {
  if (write_all(STDOUT_FILENO, text) || errno == EPIPE || errno == EIO) return;
  fail_to_write("standard output", errno);
}

void print_notice(std::string_view text) { write_all(STDERR_FILENO, text); }

void print_if_ready(std::string_view text) {
  pollfd errors{.fd = STDERR_FILENO, .events = POLLOUT};
  if (::poll(&errors, 1, 0) == 1) print_notice(text);
}

}  // namespace strider
