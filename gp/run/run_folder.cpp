#include "gp/run/run_folder.hpp"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <limits>

#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/version.hpp"
#include "gp/run/config_file.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

std::string read_all(const fs::path& path) {
  return read_bytes(path, std::numeric_limits<std::size_t>::max());
}

/// Skips a file that already has these bytes, which saves the disk a sync.
void update_file(const fs::path& path, const std::string& bytes) {
  if (!fs::exists(path) || read_all(path) != bytes) write_file(path, bytes);
}

/// A run that was killed before its first checkpoint leaves nothing worth keeping.
void require_unused(const fs::path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (file.filename() == run_files::lock || file.extension() == unfinished_suffix) continue;
    throw InputError(fmt::format(fmt::runtime(fs::exists(folder / run_files::settings)
                                                  ? "{0} holds an earlier run; go on with "
                                                    "\"{1} resume {0}\", or name another folder"
                                                  : "{0} is not empty; name a new folder"),
                                 folder.string(), program_name()));
  }
}

void require_run(const fs::path& folder) {
  if (!fs::is_directory(folder)) throw InputError(folder.string() + ": there is no such folder");
  if (fs::exists(folder / run_files::checkpoint) ||
      fs::exists(folder / run_files::previous_checkpoint))
    return;
  throw InputError(folder.string() + ": there is no checkpoint here, so it is not a run's folder");
}

/// Returns false if it was there already.
bool make_folder(const fs::path& path) {
  std::error_code error;
  const bool made = fs::create_directories(path, error);
  if (error)
    throw InputError(fmt::format("cannot make the folder {}: {}", path.string(), error.message()));
  return made;
}

}  // namespace

std::string solution_path(const std::string& argument) {
  std::error_code unreadable;
  if (!fs::is_directory(argument, unreadable)) return argument;
  return fs::path(argument) / run_files::best;
}

FoundCheckpoint find_checkpoint(const fs::path& folder) {
  require_run(folder);
  const auto read = [](const fs::path& path) {
    return fs::exists(path) ? decode(read_all(path)) : std::nullopt;
  };
  const fs::path latest = folder / run_files::checkpoint;
  if (auto checkpoint = read(latest)) return {std::move(*checkpoint), true};
  const std::string trouble =
      latest.string() + (fs::exists(latest) ? " is damaged" : " is missing");
  auto previous = read(folder / run_files::previous_checkpoint);
  if (!previous) throw InputError(trouble + ", and there is no good checkpoint before it");
  print_notice(fmt::format("{}; falling back to the previous one, from generation {}\n", trouble,
                           previous->generation));
  return {std::move(*previous), false};
}

RunFolder::RunFolder(fs::path path)
    : path_(std::move(path)),
      lock_(::open((path_ / run_files::lock).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (lock_ < 0)
    throw InputError(fmt::format("cannot write in {}: {}", path_.string(), std::strerror(errno)));
  // The kernel drops the lock when the process dies, so a killed run never blocks its resume.
  if (::flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(lock_);
    throw InputError(path_.string() + " is in use by another strider process");
  }
}

RunFolder::~RunFolder() { ::close(lock_); }

std::unique_ptr<RunFolder> RunFolder::create(const fs::path& path) {
  // Checked before locking too, so that no lock file is left in somebody else's folder.
  if (!make_folder(path) && !fs::exists(path / run_files::lock)) require_unused(path);
  std::unique_ptr<RunFolder> folder(new RunFolder(path));
  require_unused(path);
  return folder;
}

std::unique_ptr<RunFolder> RunFolder::create_under(const fs::path& parent) {
  const std::string now = fmt::format("{:%Y-%m-%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  fs::path path = parent / now;
  for (int twin = 2; !make_folder(path); ++twin) path = parent / fmt::format("{}-{}", now, twin);
  return create(path);
}

std::unique_ptr<RunFolder> RunFolder::open(const fs::path& path) {
  require_run(path);
  return std::unique_ptr<RunFolder>(new RunFolder(path));
}

Checkpoint RunFolder::read_checkpoint() {
  FoundCheckpoint found = find_checkpoint(path_);
  latest_is_good_ = found.is_latest;
  return std::move(found.checkpoint);
}

void RunFolder::write_checkpoint(const Checkpoint& checkpoint, bool repeat_by_count) {
  // A damaged checkpoint must not take the place of the good one before it.
  write_file(path_ / run_files::checkpoint, encode(checkpoint),
             latest_is_good_ ? path_ / run_files::previous_checkpoint : fs::path());
  latest_is_good_ = true;
  write_file(path_ / run_files::history, checkpoint.history.csv());

  std::vector<std::string> copies;
  for (const Source& seed : checkpoint.recipe.seeds) {
    fs::create_directory(path_ / "from");
    copies.push_back(fmt::format("from/{}.txt", copies.size() + 1));
    update_file(path_ / copies.back(), seed.text);
  }
  const bool counts = repeat_by_count && checkpoint.generation > 0;
  update_file(path_ / run_files::settings,
              print_config(checkpoint.recipe, copies,
                           counts ? std::optional(checkpoint.generation) : std::nullopt));
}

void RunFolder::write_best(const std::string& text) const {
  update_file(path_ / run_files::best, text);
}

void RunFolder::write_gallery(const std::string& subfolder,
                              const std::map<std::string, std::string>& files,
                              const std::function<bool(const std::string&)>& ours) const {
  const fs::path folder = path_ / subfolder;
  fs::create_directory(folder);
  for (const auto& [name, text] : files) update_file(folder / name, text);
  for (const auto& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    const std::string name = file.filename();
    if (!files.contains(name) && (ours(name) || name.ends_with(unfinished_suffix)))
      fs::remove(file);
  }
}

}  // namespace strider
