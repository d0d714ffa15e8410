#include "cli/commands.hpp"
#include "gp/app/commands/output_file.hpp"
#include "gp/app/job.hpp"
#include "gp/app/registry.hpp"
#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "render/editor/editor.hpp"
#include "render/export.hpp"
#include "render/window.hpp"
#include "sim/gallery.hpp"
#include "sim/walker_file.hpp"

namespace strider {
namespace {

/// A body by its name or its file, or that of a walker.
Body body_named(const std::string& name) {
  if (name.empty()) return {};
  const std::string lower = lower_case(name);
  if (lower != "standard" && !lower.ends_with(".toml") && !bundled_bodies().contains(lower))
    return load_entrant(name).physics.anatomy();
  Options options;
  options.give("body", name, "--from");
  return Physics::read(options).anatomy();
}

int draw(const Arguments& arguments, const Registry& registry) {
  const std::string file = arguments.one("FILE");
  if (!lower_case(file).ends_with(".toml"))
    throw InputError(file + ": a body's file must end in .toml");
  require_output("FILE", file, {});
  if (arguments.has("--from") && std::filesystem::exists(file))
    throw InputError("--from: " + file + " exists, and would be lost; name a new file");
  Draft draft(file, body_named(arguments.one("--from")));
  Options options;
  arguments.give(options, {"size", "time"});
  const PictureSize size = PictureSize::read(options, {1120, 630});
  const Physics physics = Physics::read(options);
  options.optional_duration("time", {0.001, 1e9}, "");
  options.refuse_unknown();
  if (const auto obstacle = window_obstacle())
    throw InputError(*obstacle + "; a body's file can also be written by hand");

  Editor editor(std::move(draft), physics, size.width, size.height);
  show_window(editor);
  if (editor.ending() != Editor::Ending::evolve) return 0;
  std::map<std::string, std::vector<std::string>> run{{"--set", arguments.all("--set")},
                                                      {"--watch", {}}};
  run["--set"].push_back("body=" + file);
  if (arguments.has("--time")) run["--time"] = {arguments.one("--time")};
  return evolve_command().run(Arguments(std::move(run)), registry);
}

}  // namespace

Command draw_command() {
  return {"draw",
          "Draw a body in a window, and evolve it",
          {{"FILE", "the body's TOML file, which need not exist yet", Argument::Takes::one, true},
           {"--from", "begin a new file with this body, or with this walker's"},
           {"--time", "how long Evolve runs: 90s, 10m, 8h"},
           {"--size", "of the window, such as 1280x720"},
           set_argument},
          draw};
}

}  // namespace strider
