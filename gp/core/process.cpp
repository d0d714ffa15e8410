#include "gp/core/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

namespace strider {

Process::Process(const std::vector<std::string>& command, Streams streams,
                 const Surroundings& surroundings)
    : leads_group_(surroundings.own_group) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int standard = STDIN_FILENO;
  for (const int descriptor : {streams.input, streams.output, streams.errors}) {
    if (descriptor >= 0) posix_spawn_file_actions_adddup2(&actions, descriptor, standard);
    ++standard;
  }
  if (!surroundings.directory.empty())
    posix_spawn_file_actions_addchdir_np(&actions, surroundings.directory.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (leads_group_) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const int error = posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
  }
}

Process::~Process() {
  if (id_ == 0) return;
  signal(SIGKILL);
  wait();
}

void Process::signal(int number) const {
  if (id_ != 0) ::kill(leads_group_ ? -id_ : id_, number);
}

bool Process::has_ended() const {
  siginfo_t ended{};
  return id_ == 0 || ::waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         ended.si_pid != 0;
}

int Process::end_within(double seconds) {
  for (double pause = 1e-4; seconds > 0 && !has_ended(); pause = std::min(2 * pause, 0.01)) {
    std::this_thread::sleep_for(std::chrono::duration<double>(pause));
    seconds -= pause;
  }
  signal(SIGKILL);
  return wait();
}

int Process::wait() {
  int status = 0;
  while (id_ != 0 && ::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

}  // namespace strider
