#include "render/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/picture/painter.hpp"
#include "render/video.hpp"

namespace strider {
namespace {

using enum Export::Format;

Export::Format format_of(const std::filesystem::path& path) {
  const std::vector<std::string> endings{".gif", ".mp4", ".png", ".svg"};
  const auto found = std::ranges::find(endings, lower_case(path.extension().string()));
  if (found == endings.end()) {
    throw InputError(fmt::format("--out: {} must end in one of {}", in_quotes(path.string()),
                                 join(endings, ", ")));
  }
  return static_cast<Export::Format>(found - endings.begin());
}

PictureSize default_size(Export::Format format, std::size_t walkers) {
  const int count = static_cast<int>(std::min<std::size_t>(walkers, 16));
  if (format == gif) return {720, 170 + 110 * std::min(count, 4)};
  if (format == mp4) return {1280, walkers == 1 ? 540 : 720};
  return {1400, 90 + 230 * count};
}

/// Returns the length of the video, in seconds.
double write_clip(const Export& file, const Race& race) {
  constexpr double longest_default_gif = 20;  // s
  constexpr double last_look = 1;             // s for which the outcome stays in view
  const double begin = file.excerpt.begin.value_or(0);
  const double length =
      std::min(file.excerpt.length.value_or(file.format == gif ? longest_default_gif : no_cost),
               race.seconds() + last_look - begin);
  const int frames = std::max(static_cast<int>(std::lround(length * file.frames_per_second)), 1);
  write_video(file.path, file.format == gif ? VideoFormat::gif : VideoFormat::mp4,
              file.frames_per_second, frames, [&](int frame) {
                const double time = begin + static_cast<double>(frame) / file.frames_per_second;
                return race_scene(race, {file.size.width, file.size.height, time});
              });
  return static_cast<double>(frames) / file.frames_per_second;
}

}  // namespace

PictureSize PictureSize::read(Options& options, PictureSize fallback) {
  const std::string text = options.text(
      "size", fmt::format("{}x{}", fallback.width, fallback.height), "width and height in pixels");
  const std::vector<std::string_view> sides = split(text, "xX");
  const auto side = [&](std::size_t index) {
    const std::int64_t pixels = sides.size() == 2 ? parse_integer(sides[index]).value_or(0) : 0;
    if (pixels < 100 || pixels > 4096) {
      options.refuse("size", in_quotes(text) + " is not a size such as 640x240, with each side " +
                                 "from 100 to 4096");
    }
    return static_cast<int>(pixels);
  };
  return {side(0), side(1)};
}

Export Export::read(Options& options, const std::filesystem::path& path, std::size_t walkers) {
  const Format format = format_of(path);
  if ((format == png || format == svg) && options.is_given("fps"))
    options.refuse("fps", "goes with a video, a .gif or an .mp4");
  // A GIF counts time in hundredths of a second, and browsers slow down frames shorter than two.
  const int rate = options.integer("fps", format == gif ? 25 : 30, {1, format == gif ? 50 : 240},
                                   "frames a second");
  return {path,
          format,
          PictureSize::read(options, default_size(format, walkers)),
          rate,
          {options.optional_duration("begin", {0, 3600}, "where the excerpt begins"),
           options.optional_duration("length", {0.01, 3600}, "of the excerpt")}};
}

void Export::require_within(const Race& race) const {
  if (excerpt.begin > race.seconds()) {
    throw InputError(fmt::format("--begin: the episode ends at {:.2f} s", race.seconds()));
  }
}

std::string Export::write(const Race& race) const {
  std::string contents = "a strobe picture";
  if (format == gif || format == mp4) {
    contents = fmt::format("{:.1f} s", write_clip(*this, race));
  } else {
    const Scene scene = strobe_scene(race, size.width, size.height, excerpt);
    write_file(path, format == png ? to_png(scene) : to_svg(scene));
  }
  return fmt::format("Wrote {}: {}, {}x{}\n", path.string(), contents, size.width, size.height);
}

}  // namespace strider
