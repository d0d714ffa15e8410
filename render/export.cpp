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

/// Returns the length of the video, in seconds.
double write_clip(const Export& file, const Show& show, View view) {
  constexpr double last_look = 1;  // s for which the outcome stays in view
  const double begin = file.excerpt.begin.value_or(0);
  const double rest = show.seconds() + last_look - begin;
  const double length = std::min(file.excerpt.length.value_or(rest), rest);
  const int frames = std::max(static_cast<int>(std::lround(length * file.frames_per_second)), 1);
  write_video(file.path, file.format == gif ? VideoFormat::gif : VideoFormat::mp4,
              file.frames_per_second, frames, [&](int frame) {
                view.time = begin + static_cast<double>(frame) / file.frames_per_second;
                return show.frame(view);
              });
  return static_cast<double>(frames) / file.frames_per_second;
}

}  // namespace

ShowSizes ShowSizes::of_race(std::size_t lanes, bool has_panels) {
  if (has_panels) return {{1280, 720}, {960, 540}, {1280, 720}, {1400, 788}};
  const int count = static_cast<int>(std::min<std::size_t>(lanes, 16));
  return {{1120, 630},
          {720, 170 + 110 * std::min(count, 4)},
          {1280, lanes == 1 ? 540 : 720},
          {1400, 90 + 230 * count}};
}

Export Export::read(Options& options, const std::filesystem::path& path) {
  const Format format = format_of(path);
  if ((format == png || format == svg) && options.is_given("fps"))
    options.refuse("fps", "goes with a video, a .gif or an .mp4");
  // A GIF counts time in hundredths of a second, and browsers slow down frames shorter than two.
  const int rate = options.integer("fps", format == gif ? 25 : 30, {1, format == gif ? 50 : 240},
                                   "frames a second");
  return {path,
          format,
          rate,
          {options.optional_duration("begin", {0, 3600}, "where the excerpt begins"),
           options.optional_duration("length", {0.01, 3600}, "of the excerpt")}};
}

void Export::keep_gif_short() {
  if (format == gif && !excerpt.length) excerpt.length = 20;
}

void Export::require_within(const Show& show) const {
  if (excerpt.begin > show.seconds()) {
    throw InputError(fmt::format("--begin: it is over at {:.2f} s", show.seconds()));
  }
}

std::string Export::write(const Show& show, const View& view) const {
  std::string contents = "a picture";
  if (format == gif || format == mp4) {
    contents = fmt::format("{:.1f} s", write_clip(*this, show, view));
  } else {
    const Scene scene = show.still(view, excerpt);
    write_file(path, format == png ? to_png(scene) : to_svg(scene));
  }
  return fmt::format("Wrote {}: {}, {}x{}\n", path.string(), contents, view.width, view.height);
}

}  // namespace strider
