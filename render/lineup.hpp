#pragma once

#include <filesystem>

#include "render/race_scene.hpp"

namespace strider {

/// What the user asked to see.
struct ReplayRequest {
  std::vector<std::string> arguments;  ///< files, and folders of runs
  Options settings;                    ///< on top of each file's physics
  std::optional<std::uint64_t> start;
  bool follow = false;          ///< whether a folder's new champions replace its old one
  bool shows_progress = false;  ///< of the first run
  std::optional<std::uint64_t> generation;  ///< one that the run has kept, in place of its champion
};

/// The walkers in a window, kept up to date with their files. Once it is made, a file that cannot
/// be read is reported by trouble(), and the last good race stays.
class Lineup final : public Show {
 public:
  /// Bad input is an InputError, but a run that is followed need not have a champion yet.
  Lineup(ReplayRequest request, ThreadPool& pool);

  [[nodiscard]] std::string title() const override;
  [[nodiscard]] double seconds() const override { return race_.seconds(); }
  [[nodiscard]] Scene frame(const View& view) const override;

  /// A strobe picture, unless there is more to show than gaits.
  [[nodiscard]] Scene still(View view, const Excerpt& excerpt) const override;

  /// It has no runners while a run has no champion.
  [[nodiscard]] const Race& race() const { return race_; }
  [[nodiscard]] const std::string& trouble() const { return trouble_; }
  [[nodiscard]] bool is_following() const { return request_.follow; }

  /// Reads the files again if any has changed, and returns whether a walker's had.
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
  void line_up(StartChoice start);
  void reload();
  void read_progress();

  ReplayRequest request_;
  ThreadPool& pool_;
  Stamps seen_;
  bool shows_champions_ = false;
  std::vector<Entrant> entrants_;
  Race race_;
  RunProgress progress_;
  std::filesystem::file_time_type progress_seen_;
  std::string trouble_;
};

}  // namespace strider
