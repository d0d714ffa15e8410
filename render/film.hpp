#pragma once

#include <filesystem>

#include "render/race.hpp"
#include "render/run_progress.hpp"
#include "render/show.hpp"

namespace strider {

/// The story of a run: its first generation, and then champion after champion, each on its median
/// start, beside the growing curve.
class Film final : public Show {
 public:
  /// With at most so many champions. A folder that has none is an InputError.
  Film(const std::filesystem::path& folder, std::size_t champions, ThreadPool& pool);

  [[nodiscard]] std::string title() const override { return title_; }
  [[nodiscard]] double seconds() const override { return shots_.back().end; }
  [[nodiscard]] Scene frame(const View& view) const override;

 private:
  struct Shot {
    Race race;
    double generation = 0;
    std::string figure;
    std::string details;
    double end = 0;  ///< s into the film
  };

  void add(Shot shot, double longest);

  std::string title_;
  RunProgress progress_;
  std::vector<Shot> shots_;
};

}  // namespace strider
