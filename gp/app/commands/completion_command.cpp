// Each shell's script only passes the line to the program, which knows what may come next.

#include <fmt/format.h>

#include <algorithm>

#include "gp/app/commands/commands.hpp"
#include "gp/app/job.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/core/version.hpp"

namespace strider {
namespace {

using Words = std::vector<std::string>;

/// {0} is the program's name. Where it offers nothing, the shell completes a file's name.
const std::map<std::string, std::string_view> scripts{{"bash", R"(_{0}() {{
  mapfile -t COMPREPLY < <("$1" completion --line "${{COMP_LINE:0:COMP_POINT}}" 2>/dev/null)
  [[ ${{COMPREPLY[0]}} != *= ]] || compopt -o nospace
}}
complete -o default -F _{0} {0}
)"},
                                                      {"fish", R"(function __{0}_next
  {0} completion --line (commandline --current-process --cut-at-cursor) 2>/dev/null
end
complete --command {0} --condition '__{0}_next | count >/dev/null' --no-files --arguments '(__{0}_next)'
)"},
                                                      {"zsh", R"sh(#compdef {0}
local -a next=(${{(f)"$($words[1] completion --line "$words[1,CURRENT-1] $PREFIX" 2>/dev/null)"}})
if [[ $next[1] == *= ]]; then compadd -S '' -a next; else compadd -a next || _files; fi
)sh"}};

Words names_of(const auto& entries) {
  Words names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.push_back(entry.name);
  return names;
}

/// The keys of the problem, of the engine that the line chooses, and of every search.
Words option_keys(const ProblemEntry& problem, const Words& typed, const Registry& registry) {
  const auto flag = std::ranges::find(typed, "--engine");
  const EngineEntry& engine =
      registry.engine(typed.end() - flag > 1 ? flag[1] : registry.engines_for(problem).at(0));
  Options options;
  problem.configure(options);
  engine.configure(options, problem.abilities, registry.engines);
  SearchOptions::read(options, problem.default_seconds);
  Words keys;
  for (const Option& option : options.declared()) keys.push_back(option.key + '=');
  return keys;
}

/// What may follow the `typed` words, of which the first is the program.
Words what_follows(const Words& typed, bool wants_flag, const Registry& registry) {
  if (typed.size() < 2)
    return wants_flag ? Words{"--help", "--version"} : names_of(registry.commands);
  const auto command = std::ranges::find(registry.commands, typed[1], &Command::name);
  if (command == registry.commands.end()) return {};
  if (wants_flag) return names_of(command->arguments);

  const std::string first = command->arguments.empty() ? "" : command->arguments[0].name;
  if (typed.size() == 2 && first == "SHELL") return {"bash", "fish", "zsh"};
  Words problems = names_of(registry.problems);
  if (typed.size() == 2 && first == "PROBLEM") return problems;
  if (typed.size() == 2 && first == "NAME") {
    std::ranges::copy(names_of(registry.engines), std::back_inserter(problems));
    return problems;
  }

  const auto problem = std::ranges::find(
      registry.problems, first == "PROBLEM" ? typed[2] : command->problem, &ProblemEntry::name);
  if (problem == registry.problems.end()) return {};
  if (typed.back().starts_with("--engine")) return registry.engines_for(*problem);
  if (typed.back() == "--set") return option_keys(*problem, typed, registry);
  Words presets;
  if (typed.back() == "--preset") {
    for (const auto& [name, preset] : problem->presets) presets.push_back(name);
  }
  return presets;
}

std::string completions(const std::string& line, const Registry& registry) {
  Words typed;
  for (const std::string_view word : split(line, " \t")) typed.emplace_back(word);
  std::string begun;
  if (!typed.empty() && line.ends_with(typed.back())) {
    begun = std::move(typed.back());
    typed.pop_back();
  }
  std::string text;
  for (const std::string& word : what_follows(typed, begun.starts_with('-'), registry)) {
    if (word.starts_with(begun) && !begun.ends_with('=')) text += word + '\n';
  }
  return text;
}

int complete(const Arguments& arguments, const Registry& registry) {
  if (arguments.has("--line")) {
    print_result(completions(arguments.one("--line"), registry));
  } else if (const auto script = scripts.find(arguments.one("SHELL")); script != scripts.end()) {
    print_result(fmt::format(fmt::runtime(script->second), program_name()));
  } else {
    throw InputError("SHELL: name bash, fish or zsh");
  }
  return 0;
}

}  // namespace

Command completion_command() {
  return {
      "completion",
      "Print the script that completes commands in a shell",
      {{"SHELL", "bash, fish or zsh"}, {"--line", "print the words that may complete this line"}},
      complete};
}

}  // namespace strider
