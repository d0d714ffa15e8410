#include "gp/store/run_folder.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <limits>

#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/core/version.hpp"
#include "gp/store/config_file.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

std::string read_all(const fs::path& path) {
  return read_bytes(path, std::numeric_limits<std::size_t>::max());
}

/// Skips a file that already has these bytes, which saves the disk a sync.
void update_file(const fs::path& path, const std::string& bytes) {
  std::error_code missing;
  if (file_size(path, missing) != bytes.size() || read_all(path) != bytes) write_file(path, bytes);
}

constexpr std::array<std::string_view, 12> own_files{run_files::evaluations,
                                                     run_files::front_picture,
                                                     run_files::comparison_curves,
                                                     run_files::comparison_latex,
                                                     run_files::best,
                                                     run_files::checkpoint,
                                                     run_files::previous_checkpoint,
                                                     run_files::front,
                                                     run_files::history,
                                                     run_files::settings,
                                                     run_files::comparison_page,
                                                     run_files::comparison_table};
constexpr std::array<std::string_view, 5> own_subfolders{run_files::generations,
                                                         run_files::hall_of_fame, run_files::map,
                                                         run_files::seeds, run_files::sizes};

/// A run has its lock from the first moment, but a copy of its folder may lack that empty file.
bool holds_run(const fs::path& folder) {
  std::error_code missing;
  const auto has = [&](const char* name) { return is_regular_file(folder / name, missing); };
  return file_size(folder / run_files::lock, missing) == 0 ||
         (has(run_files::settings) &&
          (has(run_files::checkpoint) || has(run_files::previous_checkpoint)));
}

/// Removes what a run that was killed had begun to write.
void remove_unfinished(const fs::path& folder) {
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const std::string name = file.filename();
    const auto is_begun = [&](std::string_view own) { return name.starts_with(own); };
    if (std::error_code stays;
        name.ends_with(unfinished_suffix) && std::ranges::any_of(own_files, is_begun))
      fs::remove(file, stays);
  }
}

/// A run that was killed before its first checkpoint leaves nothing worth keeping.
void require_unused(const fs::path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    if (FolderLock::owns(file.filename().string()) || file.extension() == unfinished_suffix)
      continue;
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

std::string seed_copy_name(std::size_t index) {
  return fmt::format("{}/{}.txt", run_files::seeds, index + 1);
}

std::string generation_file(std::uint64_t generation, std::string_view ending) {
  return fmt::format("gen-{:08}{}", generation, ending);
}

std::optional<std::uint64_t> generation_of_file(const std::string& name, std::string_view ending) {
  const auto parts = split(name, "-.");
  const std::uint64_t generation = parts.size() == 3 ? parse_integer(parts[1]).value_or(0) : 0;
  return name == generation_file(generation, ending) ? std::optional(generation) : std::nullopt;
}

std::vector<std::uint64_t> generations_in(const fs::path& folder, std::string_view ending) {
  std::vector<std::uint64_t> all;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder, missing)) {
    if (const auto generation = generation_of_file(file.filename(), ending))
      all.push_back(*generation);
  }
  std::ranges::sort(all);
  return all;
}

std::optional<fs::path> run_that_owns(const fs::path& file) {
  for (const fs::path& link : link_chain(file)) {
    std::error_code missing;
    fs::path folder = weakly_canonical(absolute(link).parent_path(), missing);
    if (missing) continue;
    const std::string name = link.filename();
    if ((std::ranges::contains(own_files, name) || std::ranges::contains(own_subfolders, name) ||
         FolderLock::owns(name)) &&
        holds_run(folder))
      return folder;
    if (std::ranges::contains(own_subfolders, folder.filename().string()) &&
        (name.ends_with(".txt") || name.ends_with(".csv")) && holds_run(folder.parent_path()))
      return folder.parent_path();
  }
  return std::nullopt;
}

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

RunFolder::RunFolder(fs::path path) : path_(std::move(path)), lock_(path_) {}

std::unique_ptr<RunFolder> RunFolder::create(const fs::path& path) {
  if (const auto run = run_that_owns(path.has_filename() ? path : path.parent_path())) {
    throw InputError(fmt::format("{} belongs to the run in {}; name a new folder", path.string(),
                                 run->string()));
  }
  // Checked before locking too, so that no lock file is left in somebody else's folder.
  if (!make_folder(path) && !fs::exists(path / run_files::lock)) require_unused(path);
  std::unique_ptr<RunFolder> folder(new RunFolder(path));
  require_unused(path);
  return folder;
}

std::unique_ptr<RunFolder> RunFolder::create_under(const fs::path& parent) {
  const std::time_t seconds = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&seconds, &local);
  const std::string now = fmt::format("{:%Y-%m-%d-%H%M%S}", local);
  fs::path path = parent / now;
  for (int twin = 2; !make_folder(path); ++twin) path = parent / fmt::format("{}-{}", now, twin);
  return create(path);
}

std::unique_ptr<RunFolder> RunFolder::open(const fs::path& path) {
  require_run(path);
  std::unique_ptr<RunFolder> folder(new RunFolder(path));
  remove_unfinished(path);
  return folder;
}

Checkpoint RunFolder::read_checkpoint() {
  FoundCheckpoint found = find_checkpoint(path_);
  latest_is_good_ = found.is_latest;
  return std::move(found.checkpoint);
}

void RunFolder::write_checkpoint(const Checkpoint& checkpoint, bool repeat_by_count) {
  const fs::path file = path_ / run_files::checkpoint;
  delivery_.attempt(file, [&] {
    // A damaged checkpoint must not take the place of the good one before it.
    write_file(file, encode(checkpoint),
               latest_is_good_ ? path_ / run_files::previous_checkpoint : fs::path());
    latest_is_good_ = true;
  });
  write(run_files::history, checkpoint.history.csv());
  for (std::size_t i = 0; i < checkpoint.recipe.seeds.size(); ++i)
    write(seed_copy_name(i), checkpoint.recipe.seeds[i].text);
  const bool counts = repeat_by_count && checkpoint.generation > 0;
  write(run_files::settings,
        print_config(checkpoint.recipe,
                     counts ? std::optional(checkpoint.generation) : std::nullopt));
}

bool RunFolder::write(const std::string& name, const std::string& text) const {
  const fs::path file = path_ / name;
  return delivery_.attempt(file, [&] {
    fs::create_directory(file.parent_path());
    update_file(file, text);
  });
}

void RunFolder::write_gallery(const std::string& subfolder,
                              const std::map<std::string, std::string>& files,
                              const std::function<bool(const std::string&)>& ours) const {
  const fs::path folder = path_ / subfolder;
  delivery_.attempt(folder, [&] {
    fs::create_directory(folder);
    for (const auto& [name, text] : files) update_file(folder / name, text);
    for (const auto& entry : fs::directory_iterator(folder)) {
      const fs::path& file = entry.path();
      const std::string name = file.filename();
      if (!files.contains(name) && (ours(name) || name.ends_with(unfinished_suffix)))
        fs::remove(file);
    }
  });
}

}  // namespace strider
