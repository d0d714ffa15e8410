#include "gp/app/hosted_run.hpp"

#include "gp/app/text/result_text.hpp"

namespace strider {

HostedRun::HostedRun(const Registry& registry, Request request, const std::filesystem::path& folder,
                     bool is_parent)
    : job_(Job::from(registry, std::move(request))) {
  if (folder.empty()) return;
  folder_ = is_parent ? RunFolder::create_under(folder) : RunFolder::create(folder);
}

HostedRun::HostedRun(const Registry& registry, const std::filesystem::path& folder,
                     Options overrides)
    : folder_(RunFolder::open(folder)),
      checkpoint_(folder_->read_checkpoint()),
      job_(Job::resumed(registry, *checkpoint_, std::move(overrides))) {}

HostedRun::HostedRun(Callback callback, Request request) {
  Registry registry;
  request.problem = registry.problems.emplace_back(callback_problem(std::move(callback))).name;
  job_ = Job::from(registry, std::move(request));
  job_.threads = 1;
}

HostedRun::Report HostedRun::finish(const std::stop_token& stop) {
  job_.settings.stop = stop;
  ThreadPool pool(job_.threads);
  const Cluster alone;
  Run run(job_.plan, job_.settings, pool, alone);
  if (folder_) run.keep_in(folder_.get(), job_.recipe);
  if (checkpoint_) run.restore(std::move(*checkpoint_));
  const Result result = run.finish();
  const std::string path = folder_ ? folder_->path().string() : "";
  return {result_facts(job_, result, path), result_text(job_, result, path),
          folder_ ? folder_->delivery().failures() : ""};
}

}  // namespace strider
