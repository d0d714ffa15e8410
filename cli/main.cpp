#include "cli/commands.hpp"
#include "cli/presenting.hpp"
#include "gp/app/registry.hpp"
#include "gp/problems/problems.hpp"
#include "render/walker_report.hpp"
#include "sim/walker_problem.hpp"

int main(int argc, char** argv) {
  using namespace strider;
  Registry registry;
  registry.problems = classic_problems();
  registry.problems.push_back(command_problem());
  registry.problems.push_back(walker_problem());
  registry.report_sections["walker"] = walker_report();
  registry.commands.insert(
      registry.commands.begin(),
      {evolve_command(), replay_command(), score_command(), show_command(), draw_command(),
       breed_command(), film_command(), predict_command(), export_command()});
  *std::ranges::find(registry.commands, "ancestry", &Command::name) =
      ancestry_command(show_picture);
  return run_main(argc, argv, registry);
}
