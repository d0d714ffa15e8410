#include "gp/app/commands/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/store/run_folder.hpp"

namespace strider {

void require_output(const std::string& flag, const std::filesystem::path& file,
                    const std::vector<std::string>& inputs) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: cannot write {}: {}", flag, file.string(), cause));
  };
  std::error_code missing;
  if (!file.has_filename() || is_directory(file, missing)) refuse("it is a folder");
  for (const std::string& input : inputs) {
    if (equivalent(file, input, missing)) refuse("it is an input");
  }
  if (const auto run = run_that_owns(file)) refuse("it belongs to the run in " + run->string());
  if (is_replaced_when_written(file)) {
    const auto folder = absolute(link_chain(file).back()).parent_path();
    if (!is_directory(folder, missing)) refuse("its folder does not exist");
    if (::access(folder.c_str(), W_OK) != 0) refuse("no permission to write in its folder");
    if (exists(file, missing) && ::access(file.c_str(), W_OK) != 0) refuse("no permission");
  } else if (!exists(file, missing)) {
    refuse(missing ? missing.message() : "it is not open");
  }
}

}  // namespace strider
