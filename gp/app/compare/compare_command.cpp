#include <fmt/format.h>

#include "gp/app/commands/commands.hpp"
#include "gp/app/compare/comparison_text.hpp"
#include "gp/app/compare/convergence.hpp"
#include "gp/core/files.hpp"
#include "gp/core/stopwatch.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/reading.hpp"
#include "gp/run/signals.hpp"

namespace strider {
namespace {

Comparison read_contest(const Arguments& arguments, const Registry& registry) {
  ContestRequest request{arguments.one("PROBLEM"), arguments.all("INPUT"),
                         arguments.all("--engines")};
  std::vector<std::string> doubts;  // about the best-known values
  if (arguments.has("--best-known")) {
    const Source table = read_source(arguments.one("--best-known"), 64 * megabyte);
    request.best_known.emplace(TableFile(table));
    doubts = doubts_about_last_number(table);
  }
  arguments.give(request.options, {"runs", "seed", "threads", "preset", "time", "evaluations",
                                   "generations", "target"});
  Comparison comparison = Comparison::from(registry, std::move(request));
  for (Heat& heat : comparison.heats) {
    if (heat.best_known) heat.doubts.insert(heat.doubts.end(), doubts.begin(), doubts.end());
    if (!arguments.has("--best-known") || heat.best_known) continue;
    print_notice(fmt::format("{} has no value for {}\n", arguments.one("--best-known"),
                             in_quotes(heat.input)));
  }
  return comparison;
}

/// Lines come at ever longer intervals, so that a log stays short.
void hold_with_progress(Comparison& comparison) {
  const Stopwatch stopwatch;
  double next_line = 2;  // s
  comparison.hold([&](std::size_t done, std::size_t total) {
    const double seconds = stopwatch.seconds();
    if (seconds < next_line || done == total) return;
    next_line = 1.5 * seconds + 2;
    const double left = seconds * static_cast<double>(total - done) / static_cast<double>(done);
    print_notice(fmt::format("{} of {} runs; about {} left\n", done, total, format_duration(left)));
  });
}

int compare(const Arguments& arguments, const Registry& registry) {
  Comparison comparison = read_contest(arguments, registry);
  const auto folder = arguments.has("--out") ? RunFolder::create(arguments.one("--out")) : nullptr;
  catch_signals();
  hold_with_progress(comparison);
  const int status = stop_signal() != 0 ? 128 + stop_signal() : 0;
  if (status != 0) {
    print_notice(fmt::format("Stopped; every engine has finished {} runs.\n", comparison.runs));
  }
  if (comparison.runs == 0) return status;
  Delivery delivery;
  delivery.print(arguments.has("--json") ? to_json(comparison_facts(comparison))
                                         : comparison_text(comparison));
  if (folder) {
    delivery.write(folder->path() / run_files::comparison_table, comparison_csv(comparison));
    delivery.write(folder->path() / run_files::comparison_page, comparison_html(comparison));
    delivery.write(folder->path() / run_files::comparison_latex, comparison_latex(comparison));
    delivery.write(folder->path() / run_files::comparison_curves, convergence_csv(comparison));
    for (int number = 0; const Heat& heat : comparison.heats) {
      ++number;
      if (heat.has_fronts()) continue;
      delivery.write(folder->path() / fmt::format("curves-{}.svg", number),
                     convergence_picture(convergence_chart(heat, comparison.currency())));
    }
  }
  delivery.require_written();
  print_notice(folder ? "Wrote compare.html, and its tables and charts, in " +
                            folder->path().string() + '\n'
                      : "--out DIR also writes charts, CSV files and LaTeX.\n");
  return status;
}

}  // namespace

Command compare_command() {
  using enum Argument::Takes;
  return {"compare",
          "Run several engines with the same seeds and budget, and rank them",
          {{"PROBLEM", "see \"list\"", one, true},
           {"INPUT", "the instances", many},
           {"--engines", "such as hill,anneal:schedule=linear", repeated, true},
           {"--runs", "seeds for each engine and input (default: 10)"},
           {"--time", "CPU time for each run (default: a tenth of the problem's usual time)"},
           {"--evaluations", "evaluations for each run"},
           {"--generations", "generations for each run"},
           {"--target", "a run this good has succeeded, and stops"},
           {"--best-known", "a .tsv or .csv file with the columns instance and value"},
           {"--seed", "the first seed (default: 1)"},
           {"--preset", "a named set of defaults"},
           set_argument,
           {"--out", "a new folder, for compare.html, CSV files, SVG and LaTeX"},
           {"--threads", "runs at a time (default: one for each processor)"},
           json_argument},
          compare};
}

}  // namespace strider
