#include "gp/app/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "gp/core/error.hpp"

namespace strider {

void require_output(const std::string& flag, const std::filesystem::path& file,
                    const std::vector<std::string>& inputs) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: cannot write {}: {}", flag, file.string(), cause));
  };
  std::error_code missing;
  if (!file.has_filename() || is_directory(file, missing)) refuse("it is a folder");
  const auto folder = absolute(file).parent_path();
  if (!is_directory(folder, missing)) refuse("its folder does not exist");
  if (::access((exists(file, missing) ? file : folder).c_str(), W_OK) != 0) refuse("no permission");
  for (const std::string& input : inputs) {
    if (equivalent(file, input, missing)) refuse("it is an input");
  }
}

}  // namespace strider
