// A libFuzzer target for each reader; scripts/fuzz runs it. A reader may refuse its input with an
// InputError, and a solution's reader with any runtime_error. Anything else that it throws is a
// finding, as is a solution that does not read back.

#include <sys/mman.h>

#include <cstdlib>
#include <fstream>

#include "gp/app/compare/comparison.hpp"
#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/problems.hpp"
#include "gp/problems/space/space.hpp"
#include "gp/store/checkpoint.hpp"
#include "gp/store/config_file.hpp"
#include "sim/body_file.hpp"
#include "sim/episode.hpp"
#include "sim/walker_problem.hpp"

namespace strider {
namespace {

using FileReader = std::function<void(const Source&)>;

const Registry& registry() {
  static const Registry all = [] {
    Registry made;
    made.problems = classic_problems();
    made.problems.push_back(walker_problem());
    return made;
  }();
  return all;
}

void expect_reads_back(const AnyProblem& problem, const AnySolution& solution) {
  if (!problem.objective.noisy) std::ignore = problem.objective.cost(solution);
  try {
    std::ignore =
        problem.presenter.parse({"the printed solution", problem.presenter.file(solution, {})});
  } catch (const std::runtime_error& error) {
    throw std::logic_error(error.what());
  }
}

/// Keeps an INPUT of a few digits from asking for gigabytes.
bool is_a_size(const Source& input) {
  return input.text.starts_with("random:") || parse_integer(input.text).value_or(0) > 100;
}

/// The bytes are tried as they are, and with a checksum that lets them reach the contents.
void read_checkpoint(const Source& bytes) {
  std::ignore = decode(bytes.text);
  auto checkpoint = decode(with_header(bytes.text));
  if (!checkpoint) checkpoint = decode(with_header(bytes.text, 1));
  if (!checkpoint) return;
  std::ignore = checkpoint->history.csv();
  std::ignore = print_config(checkpoint->recipe, checkpoint->generation);
  if (!is_a_size(checkpoint->recipe.input)) Job::from(registry(), checkpoint->recipe);
}

/// The options go to the problem that the file names, on a small instance.
void read_settings(const Source& file) {
  Request request;
  request.problem = read_config(file, request.options).problem;
  if (!registry().problem(request.problem).input.empty()) request.input = "random:6";
  Job::from(registry(), std::move(request));
}

/// A body that is accepted must run.
void read_body(const Source& file) {
  Options options;
  options.give("body", print_inline_body(parse_body(file)));
  const Physics physics = Physics::read(options, {.seconds = 0.2});
  const Forest programs(physics.body->programs(), make_constant(0, 1));
  run_episode(compile_walker(programs, physics), physics, 1);
}

void read_space(const Source& file) {
  const Space space(read_variables(file));
  Rng rng;
  const std::string text = space.print(space.random(rng));
  if (space.print(space.parse({"", text})) != text)
    throw std::logic_error("it reads back as another");
}

/// The unpacking that every file goes through. It reads by name, so the bytes get one.
void read_packed(const Source& bytes) {
  static const int file = memfd_create("packed", 0);
  static const std::string path = "/proc/self/fd/" + std::to_string(file);
  std::ofstream(path, std::ios::binary) << bytes.text;
  read_source(path, megabyte);
}

/// The value of compare's --engines.
void read_engine_list(const Source& list) {
  Comparison::from(registry(), {"queens", {"6"}, {list.text}});
}

FileReader reader_named(const std::string& name) {
  if (name == "checkpoint") return read_checkpoint;
  if (name == "settings") return read_settings;
  if (name == "body") return read_body;
  if (name == "profile")
    return [](const Source& file) { Profile::parse({"", Profile::parse(file).print()}); };
  if (name == "space") return read_space;
  if (name == "packed") return read_packed;
  if (name == "engines") return read_engine_list;
  if (name == "best-known") return [](const Source& file) { BestKnownTable{TableFile(file)}; };
  const std::size_t equals = name.find('=');
  Options options;
  const ProblemLoader load = registry().problem(name.substr(0, equals)).configure(options);
  if (equals == std::string::npos) {
    return [load](const Source& input) {
      if (is_a_size(input)) return;
      const auto problem = load(input);
      Rng rng;
      expect_reads_back(*problem, problem->random(rng));
    };
  }
  return [problem = std::shared_ptr(load({"INPUT", name.substr(equals + 1)}))](const Source& file) {
    try {
      expect_reads_back(*problem, problem->presenter.parse(file));
    } catch (const std::runtime_error& infeasible) {
      throw InputError(infeasible.what());
    }
  };
}

std::vector<FileReader> chosen_readers() {
  const char* const names = std::getenv("STRIDER_READER");
  std::vector<FileReader> readers;
  for (const std::string_view name : split(names != nullptr ? names : "none", "+"))
    readers.push_back(reader_named(std::string(name)));
  return readers;
}

}  // namespace
}  // namespace strider

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto readers = strider::chosen_readers();
  for (const auto& read : readers) {
    try {
      read({"input", std::string(data, data + size)});
    } catch (const strider::InputError&) {
      continue;
    }
  }
  return 0;
}
