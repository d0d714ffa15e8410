#include "gp/core/thread_pool.hpp"

#include <sched.h>

#include <chrono>
#include <exception>

namespace strider {

int available_threads() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

struct ThreadPool::Loop {
  const std::function<void(std::size_t)>& task;
  std::size_t count;
  std::atomic<std::size_t> next = 0;
  int working = 0;           // guarded by mutex_
  std::exception_ptr error;  // guarded by mutex_
};

ThreadPool::ThreadPool(int threads) {
  for (int i = 1; i < threads; ++i) {
    workers_.emplace_back([this] {
      std::unique_lock lock(mutex_);
      help_until([this] { return closing_; }, lock);
    });
  }
}

ThreadPool::~ThreadPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  announce_change();
}

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (workers_.empty() || count <= 1) {
    for (std::size_t i = 0; i < count; ++i) task(i);
    return;
  }
  Loop loop{.task = task, .count = count};
  std::unique_lock lock(mutex_);
  open_.push_back(&loop);
  announce_change();
  work_on(loop, lock);
  help_until([&] { return loop.working == 0; }, lock);
  if (loop.error) std::rethrow_exception(loop.error);
}

void ThreadPool::work_on(Loop& loop, std::unique_lock<std::mutex>& lock) {
  ++loop.working;
  lock.unlock();
  std::exception_ptr error;
  try {
    for (std::size_t i = loop.next++; i < loop.count; i = loop.next++) loop.task(i);
  } catch (...) {
    error = std::current_exception();
    loop.next = loop.count;
  }
  lock.lock();
  if (!loop.error) loop.error = error;
  std::erase(open_, &loop);
  if (--loop.working == 0) announce_change();
}

void ThreadPool::help_until(const std::function<bool()>& done, std::unique_lock<std::mutex>& lock) {
  while (!done()) {
    if (open_.empty()) {
      await_change(lock);
    } else {
      work_on(*open_.front(), lock);
    }
  }
}

void ThreadPool::announce_change() {
  ++changes_;
  changed_.notify_all();
}

/// Stays awake briefly, since loops come in quick succession and a sleeping core is slow to wake.
void ThreadPool::await_change(std::unique_lock<std::mutex>& lock) {
  using namespace std::chrono;
  const unsigned seen = changes_;
  lock.unlock();
  const auto drowsy = steady_clock::now() + milliseconds(2);
  while (changes_ == seen && steady_clock::now() < drowsy) std::this_thread::yield();
  lock.lock();
  changed_.wait(lock, [&] { return changes_ != seen; });
}

}  // namespace strider
