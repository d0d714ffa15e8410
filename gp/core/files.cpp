#include "gp/core/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <optional>
#include <random>
#include <system_error>

#include "gp/core/text.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

// The functions here that return an int give 0 or an errno value.

int write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {  // another program has made a shared pipe non-blocking
      pollfd room{.fd = descriptor, .events = POLLOUT};
      ::poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

/// A reader that has gone away is no error. A closed terminal answers EIO, as a bad disk does.
int write_to_stream(int descriptor, std::string_view bytes) {
  const int error = write_all(descriptor, bytes);
  struct stat stream{};
  const bool hung_up = error == EIO && ::fstat(descriptor, &stream) == 0 && S_ISCHR(stream.st_mode);
  return error == EPIPE || hung_up ? 0 : error;
}

int write_and_close(int file, std::string_view bytes) {
  int error = write_all(file, bytes);
  // Pipes and terminals cannot be synced, and answer EINVAL.
  if (error == 0 && ::fsync(file) != 0 && errno != EINVAL) error = errno;
  return ::close(file) != 0 && error == 0 ? errno : error;
}

/// Makes a rename survive a power cut.
void sync_folder_of(const fs::path& path) {
  const int folder = ::open(fs::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  ::fsync(folder);
  ::close(folder);
}

/// The descriptor behind a name such as /dev/stdout or /dev/fd/3, or behind the name of the file
/// that standard output goes to. Opening that again would wipe what it holds.
std::optional<int> open_stream(const fs::path& path) {
  std::error_code missing;
  for (const fs::path& link : link_chain(path)) {
    if (equivalent(link.parent_path(), "/proc/self/fd", missing))
      return parse_integer(link.filename().string());
  }
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (is_regular_file(path, missing) &&
        equivalent(path, fmt::format("/proc/self/fd/{}", stream), missing))
      return stream;
  }
  return std::nullopt;
}

/// Writes a new file that has the mode of `model` and, if we may give it, its owner.
int write_like(const fs::path& model, const fs::path& path, std::string_view bytes) {
  struct stat old{};
  const bool inherits = ::stat(model.c_str(), &old) == 0;
  const int file =
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, inherits ? 0600 : 0666);
  if (file < 0) return errno;
  if (inherits) {
    if (::fchown(file, old.st_uid, old.st_gid) != 0)
      std::ignore = ::fchown(file, static_cast<uid_t>(-1), old.st_gid);
    ::fchmod(file, old.st_mode & ACCESSPERMS);
  }
  return write_and_close(file, bytes);
}

int replace(const fs::path& path, std::string_view bytes, const fs::path& keep_old_as) {
  constexpr int longest_stem = 200;  // bytes, of the 255 that a name may have
  const fs::path file = link_chain(path).back();
  // A fixed name could be a file of the user's, or one that another process is writing.
  const fs::path unfinished = fs::path(file).replace_filename(
      fmt::format("{}.{:08x}{}", file.filename().string().substr(0, longest_stem),
                  std::random_device()(), unfinished_suffix));
  int error = write_like(file, unfinished, bytes);
  // The target of a link may be on another disk, so it stays where it is.
  if (error == 0 && !keep_old_as.empty() && file == path &&
      ::rename(file.c_str(), keep_old_as.c_str()) != 0 && errno != ENOENT)
    error = errno;
  if (error == 0 && ::rename(unfinished.c_str(), file.c_str()) != 0) error = errno;
  if (error == 0) {
    sync_folder_of(file);
  } else {
    ::unlink(unfinished.c_str());
  }
  return error;
}

int write_through(const fs::path& path, std::string_view bytes) {
  if (const auto stream = open_stream(path)) return write_to_stream(*stream, bytes);
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  return file < 0 ? errno : write_and_close(file, bytes);
}

void require_written(const std::string& name, int error) {
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot write " + name);
}

}  // namespace

std::vector<fs::path> link_chain(const fs::path& path) {
  constexpr std::size_t most_links = 40;  // as in the kernel; more are a loop
  std::vector chain{path};
  while (chain.size() <= most_links) {
    std::error_code no_link;
    const fs::path target = read_symlink(chain.back(), no_link);
    if (no_link) break;
    chain.push_back(chain.back().parent_path() / target);
  }
  return chain;
}

bool is_replaced_when_written(const fs::path& path) {
  std::error_code missing;
  const fs::file_type type = status(path, missing).type();
  return (type == fs::file_type::regular || type == fs::file_type::not_found) && !open_stream(path);
}

void write_file(const fs::path& path, std::string_view bytes, const fs::path& keep_old_as) {
  require_written(path, is_replaced_when_written(path) ? replace(path, bytes, keep_old_as)
                                                       : write_through(path, bytes));
}

void guard_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // open() takes the lowest free number. In the wrong direction, so that using it still fails.
    if (::fcntl(stream, F_GETFD) < 0)
      ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

void print_result(std::string_view text) {
  require_written("standard output", write_to_stream(STDOUT_FILENO, text));
}

void print_notice(std::string_view text) { write_all(STDERR_FILENO, text); }

void print_if_ready(std::string_view text) {
  pollfd errors{.fd = STDERR_FILENO, .events = POLLOUT};
  if (::poll(&errors, 1, 0) == 1) print_notice(text);
}

}  // namespace strider
