#include <fmt/format.h>

#include "gp/app/ancestry/ancestry.hpp"
#include "gp/app/commands/commands.hpp"
#include "gp/app/commands/output_file.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/picture/painter.hpp"
#include "gp/run/publish.hpp"

namespace strider {
namespace {

namespace fs = std::filesystem;

/// Those that an earlier call wrote go, since a run that went on may have another line.
void write_ancestors(const Ancestry& ancestry, const fs::path& folder, const SearchPlan& plan,
                     Delivery& delivery) {
  delivery.attempt(folder / run_files::ancestors, [&] {
    fs::create_directory(folder / run_files::ancestors);
    for (std::size_t step = 0; step <= Ancestry::most_steps; ++step)
      fs::remove(folder / Ancestry::file_of(step));
    for (const Ancestry::Step& step : ancestry.steps) {
      if (step.file.empty()) continue;
      write_file(folder / step.file,
                 plan.problem->presenter.file(step.solution,
                                              {plan.engine_name, plan.seed, step.generation}));
    }
  });
}

int show_ancestry(const Arguments& arguments, const Registry& registry,
                  const PictureWindow& window) {
  Options options;
  arguments.give(options, {"threads", "size"});
  ThreadPool pool(read_threads(options));
  const PictureSize size = PictureSize::read(options, {1200, 700});
  const fs::path folder = arguments.one("DIR");
  Checkpoint checkpoint = find_checkpoint(folder).checkpoint;
  const fs::path picture = arguments.one("--out");
  const std::string ending = lower_case(picture.extension().string());
  if (arguments.has("--out")) {
    if (ending != ".svg" && ending != ".png")
      throw InputError(
          fmt::format("--out: {} must end in .svg or .png", in_quotes(picture.string())));
    require_output("--out", picture, checkpoint.recipe.files());
  }
  const Job job = Job::from(registry, checkpoint.recipe);
  const Ancestry ancestry(folder, std::move(checkpoint), job, pool);

  Delivery delivery;
  write_ancestors(ancestry, folder, job.plan, delivery);
  delivery.print(arguments.has("--json") ? to_json(ancestry_facts(ancestry, folder))
                                         : ancestry_text(ancestry, folder));
  const auto draw = [&](int width, int height) { return ancestry_scene(ancestry, width, height); };
  if (arguments.has("--out"))
    delivery.write(picture, (ending == ".svg" ? to_svg : to_png)(draw(size.width, size.height)));
  if (arguments.has("--window")) window("the ancestry of " + folder.string(), size, draw);
  delivery.require_written();
  return 0;
}

}  // namespace

Command ancestry_command(const PictureWindow& window) {
  std::vector<Argument> arguments{{"DIR", "the run's folder", Argument::Takes::one, true},
                                  {"--out", "also draw it in a file (.svg, .png)"},
                                  {"--size", "of the picture, such as 1200x700"},
                                  threads_argument,
                                  json_argument};
  if (window)
    arguments.push_back({"--window", "also draw it in a window", Argument::Takes::nothing});
  return {"ancestry", "Trace a run's champion back to the first generation", arguments,
          [window](const Arguments& given, const Registry& registry) {
            return show_ancestry(given, registry, window);
          }};
}

}  // namespace strider
