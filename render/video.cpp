#include "render/video.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <limits>
#include <memory>
#include <system_error>

#include "gp/core/files.hpp"
#include "gp/core/interrupt.hpp"
#include "gp/core/process.hpp"
#include "gp/core/source.hpp"
#include "gp/core/text.hpp"
#include "gp/picture/painter.hpp"
#include "gp/run/signals.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

using OpenFile = std::unique_ptr<FILE, int (*)(FILE*)>;

/// A GIF's colours are picked from so many frames, which ffmpeg gets first. Picking them from all
/// would make it hold the whole video in memory.
constexpr int palette_frames = 12;

/// One small palette and no dithering keep flat colours flat, and so the file small.
std::string gif_settings() {
  return fmt::format(
      "-filter_complex split[a][b];[a]trim=end_frame={0},palettegen=max_colors=96[p];"
      "[b]trim=start_frame={0},setpts=PTS-STARTPTS[v];"
      "[v][p]paletteuse=dither=none:diff_mode=rectangle -f gif",
      palette_frames);
}

/// What browsers and phones play: H.264 in 4:2:0, which needs even sides.
constexpr const char* mp4_settings =
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -colorspace bt709 "
    "-c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p -movflags +faststart -f mp4";

std::vector<std::string> ffmpeg_command(VideoFormat format, int rate, const Scene& first) {
  // Without -xerror a failed write counts as success. An MP4 needs a file to seek in, not a pipe.
  const std::string line = fmt::format(
      "ffmpeg -loglevel error -xerror -y -f rawvideo -pixel_format rgba -video_size {}x{} "
      "-framerate {} "
      "-i pipe:0 {} file:/proc/self/fd/1",
      first.width, first.height, rate, format == VideoFormat::gif ? gif_settings() : mp4_settings);
  const auto words = split(line, " ");
  return {words.begin(), words.end()};
}

Process start_ffmpeg(const std::vector<std::string>& command, OpenFile input, int output) {
  try {
    return {command, {.input = fileno(input.get()), .output = output}};
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format(
        "{}. Videos need it: install the package ffmpeg, or write a .png or .svg", error.what()));
  }
}

/// Returns the video.
std::string encode(const std::vector<std::string>& command, int count,
                   const std::function<Scene(int)>& frame) {
  const OpenFile video(::fdopen(::memfd_create("video", MFD_CLOEXEC), "r"), std::fclose);
  std::array<int, 2> ends{};
  if (!video || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe to ffmpeg");
  }
  // A roomy pipe lets the next frame be painted while ffmpeg works on this one.
  ::fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
  OpenFile output(::fdopen(ends[1], "w"), std::fclose);
  Process ffmpeg =
      start_ffmpeg(command, OpenFile(::fdopen(ends[0], "r"), std::fclose), fileno(video.get()));
  for (int i = 0; i < count; ++i) {
    if (stop_signal() != 0) throw Interrupted();
    const std::vector<std::uint8_t> pixels = to_pixels(frame(i));
    if (std::fwrite(pixels.data(), pixels.size(), 1, output.get()) != 1) break;
  }
  output.reset();
  const int status = ffmpeg.wait();
  if (stop_signal() != 0) throw Interrupted();
  if (status != 0) throw std::runtime_error(fmt::format("ffmpeg failed with status {}", status));
  return read_bytes(fmt::format("/proc/self/fd/{}", fileno(video.get())),
                    std::numeric_limits<std::size_t>::max());
}

}  // namespace

void write_video(const fs::path& path, VideoFormat format, int frames_per_second, int count,
                 const std::function<Scene(int)>& frame) {
  const int samples = format == VideoFormat::gif ? palette_frames : 0;
  const auto sample_or_frame = [&](int i) {
    return frame(i < samples ? i * (count - 1) / (palette_frames - 1) : i - samples);
  };
  write_file(path, encode(ffmpeg_command(format, frames_per_second, frame(0)), samples + count,
                          sample_or_frame));
}

}  // namespace strider
