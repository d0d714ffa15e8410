#include "tests/support/pictures.hpp"

#include <unistd.h>

#include <sstream>

#include "gp/core/text.hpp"

namespace strider::test {

std::string reference_walker(const std::string& name) {
  return source_path("tests/data/walkers/reference/" + name + ".txt");
}

Image::Patch Image::find(std::uint32_t color, double top, double bottom) const {
  constexpr int tolerance = 24;  // for lossy formats
  Patch patch;
  for (int y = static_cast<int>(top * height); y < bottom * height; ++y) {
    const auto* pixel = reinterpret_cast<const unsigned char*>(rgb.data()) + 3 * y * width;
    for (int x = 0; x < width; ++x, pixel += 3) {
      if (std::abs(pixel[0] - static_cast<int>(color >> 16)) < tolerance &&
          std::abs(pixel[1] - static_cast<int>(color >> 8 & 0xFF)) < tolerance &&
          std::abs(pixel[2] - static_cast<int>(color & 0xFF)) < tolerance) {
        patch = {patch.pixels + 1, patch.x + x, patch.y + y};
      }
    }
  }
  return {patch.pixels, patch.x / patch.pixels, patch.y / patch.pixels};
}

std::vector<Image> decode(const std::string& file, const Words& options) {
  const Finished ffmpeg =
      run_program(Words{"ffmpeg", "-v", "error"} + options +
                  Words{"-i", file, "-pix_fmt", "rgb24", "-c:v", "ppm", "-f", "image2pipe", "-"});
  if (ffmpeg.status != 0) throw std::runtime_error(ffmpeg.err);
  std::istringstream stream(ffmpeg.out);
  std::vector<Image> frames;
  std::string word;
  for (Image image; stream >> word >> image.width >> image.height >> word;
       frames.push_back(image)) {
    image.rgb.resize(3 * image.width * image.height);
    stream.ignore().read(image.rgb.data(), std::ssize(image.rgb));
  }
  return frames;
}

Browsed browse(const std::string& file, const Words& flags) {
  const Scratch scratch;
  Words command{"chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--window-size=1000,1800",
                "--dump-dom",
                "--user-data-dir=" + scratch / "profile",
                "--screenshot=" + scratch / "page.png",
                "file://" + file};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");  // or it will not start
  const Finished chromium = run_program(command + flags);
  Browsed page{chromium.out, "", decode(scratch / "page.png").at(0)};
  for (const std::string_view line : split(chromium.err, "\n")) {
    if (line.contains(":CONSOLE")) page.console += line;
  }
  return page;
}

}  // namespace strider::test
