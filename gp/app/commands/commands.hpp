#pragma once

#include "gp/app/command.hpp"
#include "gp/picture/picture_size.hpp"
#include "gp/picture/scene.hpp"

namespace strider {

/// Shows a picture, which it has drawn at each size, until the user closes it.
using PictureWindow = std::function<void(const std::string& title, PictureSize size,
                                         const std::function<Scene(int, int)>& draw)>;

/// With a window it has the flag --window.
Command ancestry_command(const PictureWindow& window = {});
Command check_command();
Command compare_command();
Command completion_command();
Command export_command();
Command list_command();
Command man_command();
Command predict_command();
Command report_command();
Command resume_command();
Command solve_command();

/// The subcommands that serve any problem.
inline std::vector<Command> standard_commands() {
  return {solve_command(),   resume_command(),     check_command(),
          compare_command(), report_command(),     ancestry_command(),
          list_command(),    completion_command(), man_command()};
}

}  // namespace strider
