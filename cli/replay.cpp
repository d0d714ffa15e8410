#include "cli/commands.hpp"
#include "gp/app/commands/output_file.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/run/signals.hpp"
#include "gp/store/run_folder.hpp"
#include "render/export.hpp"
#include "render/window.hpp"

namespace strider {
namespace {

void print_race(const Race& race, Delivery& delivery) {
  delivery.print(race.summary());
  for (const std::string& remark : race.start.remarks) print_notice(remark + '\n');
}

int export_race(const Arguments& arguments, ReplayRequest request, ThreadPool& pool) {
  if (request.follow) throw InputError("--follow: needs the window, so it cannot go with --out");
  const Export file =
      Export::read(request.settings, arguments.one("--out"), request.arguments.size());
  std::vector<std::string> inputs = request.arguments;
  for (std::string& input : inputs) input = solution_path(input);
  require_output("--out", file.path, inputs);
  const Lineup lineup(std::move(request), pool);
  file.require_within(lineup.race());
  Delivery delivery;
  print_race(lineup.race(), delivery);
  try {
    delivery.attempt(file.path, [&] { print_notice(file.write(lineup.race())); });
  } catch (const Interrupted&) {
    return 128 + stop_signal();
  }
  delivery.require_written();
  return 0;
}

int watch_race(const Arguments& arguments, ReplayRequest request, ThreadPool& pool) {
  for (const std::string flag : {"--begin", "--length", "--fps"}) {
    if (arguments.has(flag)) throw InputError(flag + ": goes with --out");
  }
  const PictureSize size = PictureSize::read(request.settings, {1120, 630});
  Lineup lineup(std::move(request), pool);
  if (const auto obstacle = window_obstacle()) {
    throw InputError(*obstacle + "; write a file with --out walk.gif (or .mp4, .png, .svg)");
  }
  Delivery delivery;
  print_race(lineup.race(), delivery);
  Player player(lineup, size.width, size.height);
  show_window(player);
  delivery.require_written();
  return 0;
}

int replay(const Arguments& arguments, const Registry& /*registry*/) {
  ReplayRequest request{.arguments = arguments.all("FILE"), .follow = arguments.has("--follow")};
  arguments.give(request.settings,
                 {"start", "seconds", "threads", "size", "begin", "length", "fps"});
  request.start = read_start(request.settings);
  ThreadPool pool(read_threads(request.settings));
  return (arguments.has("--out") ? export_race : watch_race)(arguments, std::move(request), pool);
}

}  // namespace

Command replay_command() {
  return {"replay",
          "Watch walkers in a window, or draw them in a file",
          {walkers_argument,
           {"--start", "the start to play (default: the one with the median distance)"},
           {"--follow", "switch to each new champion of a run", Argument::Takes::nothing},
           {"--out", "write a video (.gif, .mp4) or a strobe picture (.png, .svg)"},
           {"--size", "of the window or the file, such as 640x240"},
           {"--begin", "the second at which the file's excerpt begins"},
           {"--length", "the seconds that the file shows"},
           {"--fps", "frames a second (default: 25 in a GIF, 30 in an MP4)"},
           seconds_argument,
           set_argument,
           threads_argument},
          replay};
}

}  // namespace strider
