#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/command/answers.hpp"
#include "gp/problems/command/worker.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/space/space.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

/// Blanks part the words, and quotes of either kind keep them together. Nothing else is special.
std::vector<std::string> words_of(const Source& input) {
  const std::string& text = input.text;
  constexpr const char* blanks = " \t\r\n";
  std::vector<std::string> words;
  for (std::size_t at = text.find_first_not_of(blanks); at < text.size();
       at = text.find_first_not_of(blanks, at)) {
    std::string& word = words.emplace_back();
    for (; at < text.size() && !std::string_view(blanks).contains(text[at]); ++at) {
      if (text[at] != '"' && text[at] != '\'') {
        word += text[at];
        continue;
      }
      const std::size_t end = text.find(text[at], at + 1);
      if (end == std::string::npos) input.fail(at, "this quote is never closed");
      word.append(text, at + 1, end - at - 1);
      at = end;
    }
  }
  if (words.empty()) input.fail(0, "name a program");
  return words;
}

/// The option is replaced by its file's text, so that a run never needs the file again.
std::vector<Variable> read_space_option(Options& options) {
  constexpr const char* help = "a TOML file that lists the variables";
  Source file{"space", Options(options).text("space", "", help)};
  std::vector<Variable> variables;
  if (!file.text.empty()) {
    if (!file.text.contains('\n')) file = read_source(file.text, megabyte);
    variables = read_variables(file);
    options.give("space", file.text + (file.text.contains('\n') ? "" : "\n"));
  }
  options.text("space", "", help);
  return variables;
}

/// Minimise what another program answers.
class OutsideProgram : public Space {
 public:
  struct Settings {
    std::vector<Variable> variables;
    std::size_t objectives;
    WorkerSettings worker;

    static Settings read(Options& options) {
      options.suggest("nsga2.objectives", "2");
      options.suggest("sde.objectives", "3");
      Settings settings{
          read_space_option(options),
          options.integer<std::size_t>("objectives", 1, {1, Measure::most_objectives},
                                       "costs in each answer"),
          {.time_limit = *options.optional_duration("time_limit", {0.001, 1e8},
                                                    "the program's time for one answer", 3600),
           .once = options.flag("once", false,
                                "end the program's input after one line, and start it for each")}};
      constexpr const char* help = "where the program runs; by default here";
      settings.worker.directory =
          std::filesystem::current_path() / Options(options).text("directory", "", help);
      options.give("directory", settings.worker.directory);
      options.text("directory", "", help);
      return settings;
    }
  };

  OutsideProgram(const Source& input, const Settings& settings)
      : Space(needed(settings.variables)),
        objectives_(settings.objectives),
        worker_(settings.worker) {
    worker_.command = words_of(input);
  }
  OutsideProgram(const OutsideProgram&) = delete;
  OutsideProgram& operator=(const OutsideProgram&) = delete;
  ~OutsideProgram() {
    std::vector<std::jthread> farewells;
    farewells.reserve(idle_.size());
    for (const auto& worker : idle_) farewells.emplace_back(&Worker::dismiss, worker.get());
  }

  [[nodiscard]] Measure measure() const { return {.objectives = numbered_costs(objectives_)}; }

  /// Only engines with a population keep several workers busy.
  [[nodiscard]] std::string default_engine() const { return has_lists() ? "de" : "tpe"; }

  void keep_in(const std::filesystem::path& folder, FolderUse use) const {
    log_.keep_in(folder / "evaluations.jsonl");
    may_run_ = use == FolderUse::search;
  }

  [[nodiscard]] Outcome cost(const Solution& x, const Interrupt& interrupt) const {
    const std::string question = print(x);
    const AnswerLog::Claim claim(log_, question);
    std::optional<Answer> answer = log_.find(question);
    if (!answer && may_run_) answer = ask(question, interrupt);
    if (!answer || answer->costs.size() != objectives_)
      answer = {std::vector(objectives_, no_cost), no_cost};
    return {.cost = answer->costs[0],
            .violation = answer->violation,
            .objectives = {answer->costs.begin() + 1, answer->costs.end()}};
  }

  [[nodiscard]] Remarks remarks(const Solution& /*x*/) const {
    const std::uint64_t failures = log_.failures();
    return {.notes = fmt::format("program: {} evaluations, of which {} failed\n", log_.count(),
                                 failures),
            .facts = {{"program_evaluations", log_.count()}, {"failures", failures}}};
  }

 private:
  static std::vector<Variable> needed(std::vector<Variable> variables) {
    if (variables.empty()) throw InputError("command needs its variables: --set space=FILE.toml");
    return variables;
  }

  std::unique_ptr<Worker> take_worker() const {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return std::make_unique<Worker>(worker_);
    std::unique_ptr<Worker> worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }

  /// A program that waits for the end of its input, or for its output to fill a buffer, looks slow.
  Interrupt with_advice(const Interrupt& interrupt) const {
    return {[this, &interrupt, due = std::chrono::steady_clock::now() + std::chrono::seconds(10)] {
      if (std::chrono::steady_clock::now() > due && log_.count() == 0 &&
          !has_advised_.exchange(true)) {
        print_notice(
            "The program has not answered yet. It must flush each answer. If it reads its input to "
            "the end, add --set once=true\n");
      }
      interrupt.check();
      return false;
    }};
  }

  Answer ask(const std::string& question, const Interrupt& interrupt) const {
    constexpr std::uint64_t most_notices = 5;
    constexpr std::size_t longest_shown = 200;
    std::unique_ptr<Worker> worker = take_worker();
    const auto line = worker->ask(question, with_advice(interrupt));
    Answer answer = line ? Answer::parse(*line).value_or(Answer()) : Answer();
    const bool is_miscounted = !answer.costs.empty() && answer.costs.size() != objectives_;
    if (is_miscounted && log_.count() == log_.failures()) {
      throw InputError(
          fmt::format("the program's first answer has {0} costs, not {1}; add --set objectives={0}",
                      answer.costs.size(), objectives_));
    }
    if (!answer.costs.empty() && !is_miscounted) {
      const std::scoped_lock lock(mutex_);
      idle_.push_back(std::move(worker));
      log_.add(question, answer, "");
      return answer;
    }
    const std::string failure =
        !line ? line.error()
              : fmt::format("its answer {} is not {}", in_quotes(*line),
                            objectives_ == 1
                                ? R"(a finite number, or an object with "cost")"
                                : fmt::format(R"(an object with {} "costs")", objectives_));
    if (const std::uint64_t count = ++notices_; count <= most_notices) {
      print_notice(fmt::format("The program failed on {}: {}{}\n",
                               question.substr(0, std::min(question.size() - 1, longest_shown)),
                               failure,
                               count == most_notices ? ". Later failures are only logged" : ""));
    }
    log_.add(question, {}, failure);
    return {};
  }

  std::size_t objectives_;
  WorkerSettings worker_;
  mutable AnswerLog log_;
  mutable bool may_run_ = true;
  mutable std::atomic<bool> has_advised_ = false;
  mutable std::atomic<std::uint64_t> notices_ = 0;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace

ProblemEntry command_problem() {
  ProblemEntry entry =
      make_entry<OutsideProgram>({.name = "command",
                                  .summary = "the minimum of what any program answers",
                                  .input = "the program and its arguments, in quotes",
                                  .default_seconds = 60,
                                  .largest_solution_file = 16 * megabyte});
  entry.abilities.objectives = Measure::most_objectives;
  return entry;
}

}  // namespace strider
