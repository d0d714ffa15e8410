#pragma once

#include <filesystem>

#include "render/race.hpp"

namespace strider {

/// What the user asked to see.
struct ReplayRequest {
  std::vector<std::string> arguments;  ///< files, and folders of runs
  Options settings;                    ///< on top of each file's physics
  std::optional<std::uint64_t> start;
  bool follow = false;  ///< whether a folder's new champions replace its old one
};

/// The walkers in a window, kept up to date with their files. Once it is made, a file that cannot
/// be read is reported by trouble(), and the last good race stays.
class Lineup {
 public:
  /// Bad input is an InputError, but a run that is followed need not have a champion yet.
  Lineup(ReplayRequest request, ThreadPool& pool);

  /// It has no runners while a run has no champion.
  [[nodiscard]] const Race& race() const { return race_; }
  [[nodiscard]] const std::string& trouble() const { return trouble_; }
  [[nodiscard]] bool is_following() const { return request_.follow; }

  /// Reads the files again if any has changed, and returns whether one had.
  bool refresh();

  void move_start(int by);

  /// Between the named walkers and the champions of the first one's run. Returns false if there
  /// are no champions.
  bool toggle_champions();

 private:
  using Stamps = std::vector<std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

  [[nodiscard]] Stamps stamps() const;
  [[nodiscard]] bool is_waiting() const;
  [[nodiscard]] std::vector<std::string> champions() const;
  void load();
  void reload();

  ReplayRequest request_;
  ThreadPool& pool_;
  Stamps seen_;
  bool shows_champions_ = false;
  std::vector<Entrant> entrants_;
  Race race_;
  std::string trouble_;
};

}  // namespace strider
