#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace strider {

/// The number of processors that this process may run on.
int available_threads();

/// Runs loops in parallel. Loops may nest: a thread with nothing to do helps any open loop.
class ThreadPool {
 public:
  /// `threads` counts the caller, who works too.
  explicit ThreadPool(int threads = available_threads());
  ~ThreadPool();

  [[nodiscard]] int threads() const { return static_cast<int>(workers_.size()) + 1; }

  /// Calls task(0) ... task(count - 1), in any order, and returns when all have ended.
  /// If a task throws, those not yet begun are skipped and the exception passes to the caller.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  struct Loop;

  void work_on(Loop& loop, std::unique_lock<std::mutex>& lock);
  void help_until(const std::function<bool()>& done, std::unique_lock<std::mutex>& lock);

  void announce_change();
  void await_change(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::atomic<unsigned> changes_ = 0;  ///< raised under mutex_
  std::condition_variable changed_;
  std::vector<Loop*> open_;
  bool closing_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace strider
