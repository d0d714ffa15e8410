#pragma once

#include "gp/app/command.hpp"

namespace strider {

Command check_command();
Command compare_command();
Command completion_command();
Command list_command();
Command man_command();
Command report_command();
Command resume_command();
Command solve_command();

/// The subcommands that serve any problem.
inline std::vector<Command> standard_commands() {
  return {solve_command(),  resume_command(), check_command(),      compare_command(),
          report_command(), list_command(),   completion_command(), man_command()};
}

}  // namespace strider
