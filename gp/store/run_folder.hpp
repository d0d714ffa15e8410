#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "gp/core/delivery.hpp"
#include "gp/store/checkpoint.hpp"
#include "gp/store/folder_lock.hpp"

namespace strider {

namespace run_files {
inline constexpr const char* ancestors = "ancestors";
inline constexpr const char* best = "best.txt";
inline constexpr const char* checkpoint = "checkpoint";
inline constexpr const char* previous_checkpoint = "checkpoint.previous";
inline constexpr const char* comparison_page = "compare.html";
inline constexpr const char* comparison_table = "runs.csv";
inline constexpr const char* comparison_curves = "curves.csv";
inline constexpr const char* comparison_latex = "tables.tex";
inline constexpr const char* evaluations = "evaluations.jsonl";
inline constexpr const char* front = "front.csv";
inline constexpr const char* front_picture = "front.svg";
inline constexpr const char* generations = "generations";
inline constexpr const char* hall_of_fame = "hall-of-fame";
inline constexpr const char* history = "history.csv";
inline constexpr const char* lock = FolderLock::file_name;
inline constexpr const char* map = "map";
inline constexpr const char* seeds = "from";
inline constexpr const char* settings = "settings.toml";
inline constexpr const char* sizes = "sizes";
}  // namespace run_files

/// "from/1.txt" for the first: a run's copy of a file that it started from.
std::string seed_copy_name(std::size_t index);

/// "gen-00000042" and the ending. Such names sort by age.
std::string generation_file(std::uint64_t generation, std::string_view ending = ".txt");

/// Nothing for a file of the user's own.
std::optional<std::uint64_t> generation_of_file(const std::string& name,
                                                std::string_view ending = ".txt");

/// Those that have such a file in a folder, in order.
std::vector<std::uint64_t> generations_in(const std::filesystem::path& folder,
                                          std::string_view ending = ".txt");

/// The folder of the run or the comparison that writes a file of this name, or of one that it
/// links to.
std::optional<std::filesystem::path> run_that_owns(const std::filesystem::path& file);

/// The file that an argument names; a run's folder stands for its best.txt.
std::string solution_path(const std::string& argument);

struct FoundCheckpoint {
  Checkpoint checkpoint;
  bool is_latest;
};

/// The latest good checkpoint of a run, which may be in progress. Falling back to the one before
/// is reported on standard error; having none is an InputError.
FoundCheckpoint find_checkpoint(const std::filesystem::path& folder);

/// A run's folder, held against other processes for as long as this object lives. A write that
/// fails throws nothing, so that the work goes on; delivery() remembers it.
class RunFolder {
 public:
  /// For a new run: the folder must not exist yet, or be empty.
  static std::unique_ptr<RunFolder> create(const std::filesystem::path& path);

  /// A new folder under `parent`, named after the date and time.
  static std::unique_ptr<RunFolder> create_under(const std::filesystem::path& parent);

  /// For going on with an earlier run.
  static std::unique_ptr<RunFolder> open(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const Delivery& delivery() const { return delivery_; }

  [[nodiscard]] Checkpoint read_checkpoint();

  /// Also writes the history and the settings. `repeat_by_count` records the generation reached
  /// in place of the budget.
  void write_checkpoint(const Checkpoint& checkpoint, bool repeat_by_count);

  /// Returns whether the file now holds this text.
  bool write(const std::string& name, const std::string& text) const;

  /// Makes a subfolder hold these files, by name. Files that an earlier call wrote and this one
  /// does not name are removed; `ours` tells them from the user's own.
  void write_gallery(const std::string& subfolder, const std::map<std::string, std::string>& files,
                     const std::function<bool(const std::string&)>& ours) const;

 private:
  explicit RunFolder(std::filesystem::path path);

  std::filesystem::path path_;
  FolderLock lock_;
  mutable Delivery delivery_;
  bool latest_is_good_ = true;
};

}  // namespace strider
