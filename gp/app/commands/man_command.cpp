#include <fmt/format.h>

#include "gp/app/commands/commands.hpp"
#include "gp/app/registry.hpp"
#include "gp/core/files.hpp"
#include "gp/core/version.hpp"

namespace strider {
namespace {

/// Text that roff prints as it stands, wherever on a line it begins.
std::string escaped(std::string_view text) {
  std::string roff = "\\&";
  for (const char letter : text) {
    if (letter == '\\') {
      roff += "\\e";
    } else if (letter == '-') {
      roff += "\\-";
    } else {
      roff += letter == '\n' ? ' ' : letter;
    }
  }
  return roff;
}

std::string item(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", escaped(term), escaped(meaning));
}

std::string describe(const Command& command) {
  using enum Argument::Takes;
  std::string usage = command.name;
  std::string items;
  for (const Argument& argument : command.arguments) {
    const bool is_flag = argument.name.starts_with('-');
    const std::string term = argument.name +
                             (is_flag && argument.takes != nothing ? " VALUE" : "") +
                             (argument.takes == many ? "..." : "");
    if (!is_flag) usage += ' ' + term;
    items += item(term, argument.help);
  }
  return fmt::format(".SS {}\n{}.\n{}", escaped(usage), escaped(command.summary), items);
}

int print_manual(const Arguments& /*arguments*/, const Registry& registry) {
  std::string page = fmt::format(R"(.TH "{0}" 1 "" "strider {1}"
.nh
.ad l
.SH NAME
{0} \- evolution and local search
.SH SYNOPSIS
\fB{0}\fR \fICOMMAND\fR [\fIARGUMENT\fR]...
.SH DESCRIPTION
Results go to standard output, and progress to standard error.
A search is repeatable: one seed gives one result on any number of threads.
\fB{0} list\fR \fINAME\fR gives the options of a problem or an engine, for \fB\-\-set\fR.
.SH COMMANDS
)",
                                 program_name(), version());
  for (const Command& command : registry.commands) page += describe(command);
  page += ".SH PROBLEMS\n";
  for (const ProblemEntry& problem : registry.problems) {
    const std::string input = problem.input.empty() ? "" : ". INPUT is " + problem.input;
    page += item(problem.name, problem.summary + input);
  }
  page += ".SH ENGINES\n";
  for (const EngineEntry& engine : registry.engines) page += item(engine.name, engine.summary);
  page += ".SH EXIT STATUS\n" + item("0", "the job ran, even if a target was missed") +
          item("1", "a failed check, or a fault at run time") + item("2", "bad usage or input") +
          item("130, 143", "a clean stop by SIGINT or SIGTERM");
  print_result(page);
  return 0;
}

}  // namespace

Command man_command() {
  return {"man", "Print the manual page, in the form that \"man -l -\" reads", {}, print_manual};
}

}  // namespace strider
