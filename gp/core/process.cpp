#include "gp/core/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

namespace strider {

Process::Process(const std::vector<std::string>& command, Streams streams) {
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
  const int error = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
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
  if (id_ != 0) ::kill(id_, number);
}

int Process::wait() {
  int status = 0;
  while (id_ != 0 && ::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

}  // namespace strider
