#include "gp/problems/command/worker.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <system_error>
#include <utility>

#include "gp/core/error.hpp"
#include "gp/core/source.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

constexpr const char* blanks = " \t\r\n";

int unread_bytes(int descriptor) {
  int count = 0;
  ::ioctl(descriptor, FIONREAD, &count);
  return count;
}

std::string ending_of(int status) {
  return status < 0 ? fmt::format("it was ended by a signal ({})", ::strsignal(-status))
                    : fmt::format("it ended with status {} and no answer", status);
}

}  // namespace

Worker::Pipe::Pipe() {
  if (::pipe2(ends_.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
}

Worker::Pipe::~Pipe() {
  close(reading);
  close(writing);
}

void Worker::Pipe::close(End end) {
  if (ends_[end] >= 0) ::close(std::exchange(ends_[end], -1));
}

/// The reading end of its input stays open here, to show whether it has read a question.
Worker::Running::Running(const WorkerSettings& settings) try
    : process(settings.command, {input[Pipe::reading], output[Pipe::writing]},
              {settings.directory, true}) {
  output.close(Pipe::writing);
  ::fcntl(input[Pipe::writing], F_SETFL, O_NONBLOCK);
} catch (const std::system_error& error) {
  throw InputError(fmt::format("{}, in {}", error.what(), settings.directory));
}

Worker::Reply Worker::exchange(std::string_view line, const Interrupt& interrupt) {
  constexpr int tick = 50;  // ms
  Reply reply;
  // No wait counts for more than two ticks, so that a laptop's sleep uses up no time.
  for (double waited = 0; !reply.is_late; reply.is_late = waited >= settings_.time_limit) {
    const auto began = std::chrono::steady_clock::now();
    std::array<pollfd, 2> ends{{{running_->output[Pipe::reading], POLLIN},
                                {line.empty() ? -1 : running_->input[Pipe::writing], POLLOUT}}};
    // What it has started may hold its output open after it.
    const bool was_over = running_->process.has_ended();
    ::poll(ends.data(), ends.size(), was_over ? 0 : tick);
    if (ends[1].revents != 0) {
      line.remove_prefix(std::max(::write(ends[1].fd, line.data(), line.size()), 0Z));
      if (line.empty() && settings_.once) running_->input.close(Pipe::writing);
    }
    if (ends[0].revents != 0) {
      std::array<char, 4096> bytes;
      const auto count = ::read(ends[0].fd, bytes.data(), bytes.size());
      reply.text.append(bytes.data(), std::max(count, 0Z));
      reply.text.erase(0, reply.text.find_first_not_of(blanks));
      reply.has_ended = count == 0;
    } else {
      reply.has_ended = was_over;
    }
    if (reply.has_ended || reply.text.contains('\n') || reply.text.size() > megabyte) break;
    interrupt.check();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    waited += std::min(taken.count(), 0.002 * tick);
  }
  return reply;
}

std::expected<std::string, std::string> Worker::ask(const std::string& line,
                                                    const Interrupt& interrupt) {
  if (!running_) running_.emplace(settings_);
  Reply reply = exchange(line, interrupt);
  const bool is_unasked =
      running_->has_answered && unread_bytes(running_->input[Pipe::reading]) > 0;
  if (reply.has_ended && reply.text.empty() && is_unasked) {  // it ends after each answer
    stop();
    return ask(line, interrupt);
  }
  reply.text.erase(reply.text.find_last_not_of(blanks) + 1);
  std::string fault;
  if (reply.is_late) {
    fault = fmt::format("it gave no answer in {:g} s", settings_.time_limit);
  } else if (reply.text.empty()) {
    fault = ending_of(running_->process.end_within(1));
  } else if (is_unasked || reply.text.contains('\n')) {
    fault = "it wrote more than one line for a question: " + in_quotes(reply.text);
  }
  running_->has_answered = true;
  if (!fault.empty()) {
    stop();
    return std::unexpected(fault);
  }
  if (reply.has_ended || settings_.once) dismiss();
  return reply.text;
}

void Worker::dismiss() {
  if (!running_) return;
  running_->input.close(Pipe::writing);
  running_->process.end_within(1);
  stop();
}

}  // namespace strider
