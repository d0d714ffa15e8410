#pragma once

#include "gp/app/job.hpp"
#include "gp/problems/callback/callback.hpp"

namespace strider {

/// A search inside another program, which prints no progress and catches no signal.
class HostedRun {
 public:
  /// With no folder it saves nothing. With `is_parent` it makes a new one in that folder.
  HostedRun(const Registry& registry, Request request, const std::filesystem::path& folder,
            bool is_parent);

  /// Goes on with the run in a folder.
  HostedRun(const Registry& registry, const std::filesystem::path& folder, Options overrides);

  /// `request` names no problem.
  HostedRun(Callback callback, Request request);

  struct Report {
    Facts facts;           ///< as --json gives them
    std::string text;      ///< as the command prints it
    std::string failures;  ///< the files that could not be written
  };

  /// Call it once. A request to stop ends the run as SIGINT would, with its work saved.
  Report finish(const std::stop_token& stop);

 private:
  std::unique_ptr<RunFolder> folder_;
  std::optional<Checkpoint> checkpoint_;
  Job job_;
};

}  // namespace strider
