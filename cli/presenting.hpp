#pragma once

#include <optional>

#include "gp/app/commands/commands.hpp"
#include "gp/core/delivery.hpp"
#include "render/export.hpp"

namespace strider {

/// --out, --size, --begin, --length and --fps. `stills` says what a .png or an .svg holds.
std::vector<Argument> presenting_arguments(const std::string& stills);

/// Where a command's show goes: into the file that --out names, or else into a window.
class Presenting {
 public:
  /// Call it before the slow part. It declares its options in `options`. The file may not be one of
  /// the `inputs`, which are walker files or folders of runs.
  Presenting(const Arguments& arguments, Options& options, const ShowSizes& sizes,
             std::vector<std::string> inputs);

  /// Prints the summary, and then writes the file or plays until the window is closed. Returns the
  /// exit status. Having no display is an InputError.
  int present(Show& show, const std::string& summary, Delivery& delivery) const;

  View view;
  std::optional<Export> file;
};

/// For a picture that does not move.
void show_picture(const std::string& title, PictureSize size,
                  const std::function<Scene(int, int)>& draw);

}  // namespace strider
