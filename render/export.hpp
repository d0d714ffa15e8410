#pragma once

#include <filesystem>

#include "render/strobe.hpp"

namespace strider {

/// The `size` option, such as 640x240.
struct PictureSize {
  int width = 0;
  int height = 0;

  static PictureSize read(Options& options, PictureSize fallback);
};

/// A file to draw a race in: a video, or a strobe picture.
struct Export {
  enum class Format : std::uint8_t { gif, mp4, png, svg };

  std::filesystem::path path;
  Format format;
  PictureSize size;
  int frames_per_second;
  Excerpt excerpt;

  /// The format follows from the file's ending, and the default size from the number of walkers.
  static Export read(Options& options, const std::filesystem::path& path, std::size_t walkers);

  /// An excerpt that begins after the race has ended is an InputError.
  void require_within(const Race& race) const;

  /// Returns a line that says what was written.
  [[nodiscard]] std::string write(const Race& race) const;
};

}  // namespace strider
