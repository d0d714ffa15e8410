#include "gp/app/ask_tell.hpp"

#include <fmt/format.h>

#include "gp/core/error.hpp"

namespace strider {

AskTell::AskTell(std::vector<Variable> variables, std::size_t objectives, Request request)
    : run_({.variables = std::move(variables),
            .objectives = objectives,
            .evaluate = [this](std::span<Evaluation> batch) { await_outcomes(batch); },
            .is_open_ended = true},
           std::move(request)),
      thread_([this](const std::stop_token& stop) { search(stop); }) {}

void AskTell::search(const std::stop_token& stop) {
  stop_ = stop;
  try {
    HostedRun::Report report = run_.finish(stop);
    const std::scoped_lock lock(mutex_);
    report_ = std::move(report);
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    error_ = std::current_exception();
  }
  changed_.notify_all();
}

void AskTell::await_outcomes(std::span<Evaluation> batch) {
  std::unique_lock lock(mutex_);
  batch_ = batch;
  changed_.notify_all();
  if (changed_.wait(lock, stop_, [this] { return batch_.empty(); })) return;
  batch_ = {};
  is_asked_ = false;
  throw Interrupted();
}

std::vector<Space::Solution> AskTell::ask() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !batch_.empty() || report_ || error_; });
  if (error_) std::rethrow_exception(error_);
  is_asked_ = !batch_.empty();
  std::vector<Space::Solution> solutions;
  solutions.reserve(batch_.size());
  for (const Evaluation& one : batch_) solutions.push_back(one.solution->as<Space::Solution>());
  return solutions;
}

void AskTell::tell(std::span<const Outcome> outcomes) {
  const std::scoped_lock lock(mutex_);
  if (!is_asked_) throw InputError("tell: no solution waits for a cost; call ask first");
  if (outcomes.size() != batch_.size()) {
    throw InputError(fmt::format("tell: {} costs, for the {} solutions that ask gave",
                                 outcomes.size(), batch_.size()));
  }
  for (std::size_t i = 0; i < outcomes.size(); ++i) batch_[i].outcome = outcomes[i];
  batch_ = {};
  is_asked_ = false;
  changed_.notify_all();
}

HostedRun::Report AskTell::finish() {
  thread_.request_stop();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return report_ || error_; });
  if (error_) std::rethrow_exception(error_);
  return *report_;
}

}  // namespace strider
