#include "cli/commands.hpp"
#include "gp/app/search_command.hpp"

namespace strider {

Command evolve_command() {
  return {"evolve", "Evolve a walker, and save it in a run's folder", search_arguments(),
          [](const Arguments& arguments, const Registry& registry) {
            return start_search(arguments, registry,
                                {.problem = "walker", .default_parent = "runs"});
          }};
}

}  // namespace strider
