#include "cli/commands.hpp"
#include "gp/app/commands/search_command.hpp"
#include "render/watcher.hpp"

namespace strider {
namespace {

int evolve(const Arguments& arguments, const Registry& registry) {
  SearchVariant variant{.problem = "walker", .default_parent = "runs"};
  if (!arguments.has("--watch")) return start_search(arguments, registry, variant);
  Watcher watcher;
  variant.on_start = [&](const std::filesystem::path& folder) { watcher.open(folder); };
  const int status = start_search(arguments, registry, variant);
  if (status == 0) watcher.linger();
  return status;
}

}  // namespace

Command evolve_command() {
  std::vector<Argument> arguments = search_arguments();
  arguments.push_back({"--watch", "show the champion, its programs and the progress in a window",
                       Argument::Takes::nothing});
  return {"evolve", "Evolve a walker, and save it in a run's folder", arguments, evolve, "walker"};
}

}  // namespace strider
