#pragma once

#include <filesystem>

#include "gp/picture/picture_size.hpp"
#include "render/show.hpp"

namespace strider {

/// A file to draw a show in: a video, or one picture.
struct Export {
  enum class Format : std::uint8_t { gif, mp4, png, svg };

  std::filesystem::path path;
  Format format;
  int frames_per_second;
  Excerpt excerpt;

  /// The format follows from the file's ending.
  static Export read(Options& options, const std::filesystem::path& path);

  /// An excerpt that begins after the show has ended is an InputError.
  void require_within(const Show& show) const;

  /// Returns a line that says what was written.
  [[nodiscard]] std::string write(const Show& show, const View& view) const;
};

}  // namespace strider
