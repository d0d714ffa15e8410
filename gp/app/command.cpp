#include "gp/app/command.hpp"

#include "gp/core/thread_pool.hpp"

namespace strider {

void Arguments::give(Options& options, const std::vector<std::string>& keys) const {
  for (const std::string& assignment : all("--set")) options.give(assignment);
  for (const std::string& key : keys) {
    const std::string flag = "--" + key;
    if (has(flag)) options.give(key, one(flag), flag);
  }
}

int read_threads(Options& options) {
  return static_cast<int>(
      options.optional_integer("threads", {1, 1024}, "threads to use; all if not set")
          .value_or(available_threads()));
}

}  // namespace strider
