#include "cli/presenting.hpp"

#include "gp/app/commands/output_file.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/run/signals.hpp"
#include "gp/store/run_folder.hpp"
#include "render/window.hpp"

namespace strider {
namespace {

void require_window(const std::string& otherwise) {
  if (const auto obstacle = window_obstacle())
    throw InputError(*obstacle + "; write a file with --out " + otherwise);
}

struct Picture final : Show {
  Picture(std::string name, std::function<Scene(int, int)> draw)
      : name(std::move(name)), draw(std::move(draw)) {}

  [[nodiscard]] std::string title() const override { return name; }
  [[nodiscard]] double seconds() const override { return 0; }
  [[nodiscard]] Scene frame(const View& view) const override {
    return draw(view.width, view.height);
  }

  std::string name;
  std::function<Scene(int, int)> draw;
};

}  // namespace

std::vector<Argument> presenting_arguments(const std::string& stills) {
  return {{"--out", "write a video (.gif, .mp4) or " + stills + " (.png, .svg)"},
          {"--size", "of the window or the file, such as 640x240"},
          {"--begin", "the second at which the file's excerpt begins"},
          {"--length", "the seconds that the file shows"},
          {"--fps", "frames a second (default: 25 in a GIF, 30 in an MP4)"}};
}

Presenting::Presenting(const Arguments& arguments, Options& options, const ShowSizes& sizes,
                       std::vector<std::string> inputs) {
  PictureSize size = sizes.window;
  if (arguments.has("--out")) {
    file = Export::read(options, arguments.one("--out"));
    for (std::string& input : inputs) input = solution_path(input);
    require_output("--out", file->path, inputs);
    size = file->size_among(sizes);
  }
  for (const std::string flag : {"--begin", "--length", "--fps"}) {
    if (!file && arguments.has(flag)) throw InputError(flag + ": goes with --out");
  }
  size = PictureSize::read(options, size);
  view = {size.width, size.height};
}

int Presenting::present(Show& show, const std::string& summary, Delivery& delivery) const {
  file ? file->require_within(show) : require_window("walk.gif (or .mp4, .png, .svg)");
  delivery.print(summary);
  if (file) catch_signals();
  try {
    if (file) delivery.attempt(file->path, [&] { print_notice(file->write(show, view)); });
  } catch (const Interrupted&) {
    return 128 + stop_signal();
  }
  if (!file) {
    Player player(show, view);
    show_window(player);
  }
  delivery.require_written();
  return 0;
}

void show_picture(const std::string& title, PictureSize size,
                  const std::function<Scene(int, int)>& draw) {
  require_window("line.svg (or .png)");
  Picture picture(title, draw);
  Player player(picture, {size.width, size.height});
  show_window(player);
}

}  // namespace strider
