#include "gp/app/text/progress_display.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "gp/core/files.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

constexpr const char* clear_line = "\r\x1B[K";
constexpr double bar_interval = 0.2;  // s
constexpr double first_log_line = 2;  // s; the gaps then double
constexpr double longest_log_gap = 1800;

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string format_value(double value, const Measure& measure) {
  if (measure.cost(value) == no_cost) return "none";
  if (measure.unit.empty()) return fmt::format("{:.12g}", value);
  return fmt::format("{:.2f} {}", value, measure.unit);
}

std::string stall_text(const Progress& progress) {
  constexpr double worth_saying = 30;  // s
  const double idle = progress.seconds - progress.last_gain;
  if (!progress.is_validation || idle < worth_saying) return "";
  return ", last gain " + format_duration(idle) + " ago";
}

ProgressDisplay::ProgressDisplay(Budget budget, Measure measure)
    : budget_(budget),
      measure_(std::move(measure)),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      next_update_(on_terminal_ ? bar_interval : first_log_line) {}

ProgressDisplay::~ProgressDisplay() {
  if (bar_is_shown_) print_if_ready(clear_line);
}

double ProgressDisplay::seconds_left(const Progress& progress) const {
  double left = budget_.seconds.value_or(no_cost) - progress.seconds;
  const auto limit_by = [&](std::optional<std::uint64_t> limit, std::uint64_t first,
                            std::uint64_t now) {
    if (!limit) return;
    const double rate = static_cast<double>(now - first) / (progress.seconds - first_->seconds);
    left = std::min(left, (static_cast<double>(*limit) - static_cast<double>(now)) / rate);
  };
  limit_by(budget_.generations, first_->generation, progress.generation);
  limit_by(budget_.evaluations, first_->tally.evaluations, progress.tally.evaluations);
  return std::clamp(left, 0.0, 1e12);
}

void ProgressDisplay::show(const Progress& progress) {
  if (!first_) first_ = progress;
  const double watched = progress.seconds - first_->seconds;
  if (watched < next_update_) return;
  next_update_ = watched + (on_terminal_ ? bar_interval : std::min(watched, longest_log_gap));

  const double left = seconds_left(progress);
  const auto evaluations =
      static_cast<double>(progress.tally.evaluations - first_->tally.evaluations);
  const std::string figures = fmt::format(
      "{} {}{}, {} evals/s, {} left, gen {}", progress.is_validation ? "validation" : "best",
      format_value(progress.value, measure_), stall_text(progress),
      format_count(evaluations / watched), format_duration(left), progress.generation);
  if (!on_terminal_)
    return print_if_ready(fmt::format("{}: {}\n", format_duration(progress.seconds), figures));
  constexpr int cells = 16;
  const std::string done(std::lround(cells * progress.seconds / (progress.seconds + left)), '#');
  print_if_ready(clear_line +
                 fmt::format("[{:.<{}}] {}", done, cells, figures).substr(0, terminal_width() - 1));
  bar_is_shown_ = true;
}

}  // namespace strider
