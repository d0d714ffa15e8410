// The only file that includes CLI11, which is slow to compile.

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "gp/app/registry.hpp"
#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/text.hpp"
#include "gp/core/version.hpp"
#include "gp/run/launch.hpp"

namespace strider {
namespace {

void declare(CLI::App& parser, const Argument& argument) {
  using enum Argument::Takes;
  if (argument.takes == nothing) {
    parser.add_flag(argument.name, argument.help);
    return;
  }
  CLI::Option* option =
      parser.add_option(argument.name, argument.help)->required(argument.required);
  if (option->nonpositional()) option->type_name("VALUE");
  if (argument.takes == many) option->expected(1, -1)->allow_extra_args();
  if (argument.takes != one) option->take_all();
  if (argument.takes == one && option->nonpositional()) option->take_last();
}

void fill_in_rank(std::string& value) {
  constexpr std::string_view mark = "{rank}";
  for (std::size_t at = value.find(mark); at != std::string::npos; at = value.find(mark, at))
    value.replace(at, mark.size(), std::to_string(Launch::read().rank));
}

Arguments collect(const CLI::App& parser, const Command& command) {
  std::map<std::string, std::vector<std::string>> values;
  for (const Argument& argument : command.arguments) {
    const CLI::Option& option = *parser.get_option(argument.name);
    if (option.count() > 0) values[argument.name] = option.results();
  }
  if (values.contains("--independent")) {
    for (auto& [name, typed] : values) std::ranges::for_each(typed, fill_in_rank);
  }
  return Arguments(std::move(values));
}

void refuse_unknown_command(const std::string& word, const Registry& registry) {
  std::vector<std::string> names;
  names.reserve(registry.commands.size());
  for (const Command& command : registry.commands) names.push_back(command.name);
  if (word.starts_with('-') || std::ranges::find(names, word) != names.end()) return;
  throw InputError(fmt::format("there is no subcommand {}{}", in_quotes(word), hint(word, names)));
}

int dispatch(int argc, char** argv, const Registry& registry) {
  CLI::App parser("Evolution and local search.", std::string(program_name()));
  parser.set_version_flag("--version", fmt::format("strider {}", version()));
  parser.require_subcommand(1);
  for (const Command& command : registry.commands) {
    CLI::App& subparser = *parser.add_subcommand(command.name, command.summary);
    for (const Argument& argument : command.arguments) declare(subparser, argument);
  }
  if (argc < 2) {
    print_notice(parser.help());
    return 2;
  }
  refuse_unknown_command(argv[1], registry);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    std::ostringstream help;
    const int status = parser.exit(error, help) == 0 ? 0 : 2;
    print_result(help.str());
    return status;
  }
  const CLI::App& chosen = *parser.get_subcommands().front();
  const Command& command = *std::ranges::find(registry.commands, chosen.get_name(), &Command::name);
  return command.run(collect(chosen, command), registry);
}

}  // namespace

int run_main(int argc, char** argv, const Registry& registry) {
  guard_standard_streams();
  const auto fail = [&](std::string_view cause, int status) {
    print_notice(fmt::format("{}: {}\n", program_name(), cause));
    return status;
  };
  try {
    return dispatch(argc, argv, registry);
  } catch (const InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}

}  // namespace strider
