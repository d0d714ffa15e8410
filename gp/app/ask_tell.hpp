#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "gp/app/hosted_run.hpp"

namespace strider {

/// A search whose caller evaluates. The engine runs in a thread, and waits for each batch's costs.
class AskTell {
 public:
  AskTell(std::vector<Variable> variables, std::size_t objectives, Request request);

  /// The same until tell() is called, and empty when the search is over.
  std::vector<Space::Solution> ask();

  /// One for each solution that ask() gave, in order.
  void tell(std::span<const Outcome> outcomes);

  /// Ends the search, if it has not ended.
  HostedRun::Report finish();

 private:
  void search(const std::stop_token& stop);
  void await_outcomes(std::span<Evaluation> batch);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::span<Evaluation> batch_;  ///< the engine's own, while it waits
  bool is_asked_ = false;
  std::optional<HostedRun::Report> report_;
  std::exception_ptr error_;
  std::stop_token stop_;
  HostedRun run_;
  std::jthread thread_;
};

}  // namespace strider
