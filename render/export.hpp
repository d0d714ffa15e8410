#pragma once

#include <filesystem>

#include "gp/picture/picture_size.hpp"
#include "render/show.hpp"

namespace strider {

/// The sizes that are used unless the user gives one.
struct ShowSizes {
  PictureSize window;
  PictureSize gif;
  PictureSize mp4;
  PictureSize still;

  static ShowSizes of_race(std::size_t lanes, bool has_panels = false);
};

/// A file to draw a show in: a video, or one picture.
struct Export {
  enum class Format : std::uint8_t { gif, mp4, png, svg };

  std::filesystem::path path;
  Format format;
  int frames_per_second;
  Excerpt excerpt;

  /// The format follows from the file's ending.
  static Export read(Options& options, const std::filesystem::path& path);

  [[nodiscard]] PictureSize size_among(const ShowSizes& sizes) const {
    return format == Format::gif ? sizes.gif : format == Format::mp4 ? sizes.mp4 : sizes.still;
  }

  /// A GIF of a long episode would be huge, so it shows 20 s unless a length is given.
  void keep_gif_short();

  /// An excerpt that begins after the show has ended is an InputError.
  void require_within(const Show& show) const;

  /// Returns a line that says what was written.
  [[nodiscard]] std::string write(const Show& show, const View& view) const;
};

}  // namespace strider
