// A libFuzzer target for each reader; scripts/fuzz runs it. A reader may refuse its input with a
// runtime_error. Anything else that it throws is a finding, as is a solution that does not read
// back.

#include <cstdlib>

#include "gp/problems/problems.hpp"
#include "gp/run/checkpoint.hpp"
#include "sim/walker_problem.hpp"

namespace strider {
namespace {

using FileReader = std::function<void(const Source&)>;

void expect_reads_back(const AnyProblem& problem, const AnySolution& solution) {
  if (!problem.abilities().noisy) std::ignore = problem.cost(solution);
  try {
    std::ignore = problem.parse({"the printed solution", problem.file(solution, {})});
  } catch (const std::runtime_error& error) {
    throw std::logic_error(error.what());
  }
}

/// "checkpoint"; "PROBLEM", for its instances; or "PROBLEM=INPUT", for solutions to that instance.
FileReader reader_named(const std::string& target) {
  if (target == "checkpoint") return [](const Source& bytes) { decode(bytes.text); };
  std::vector<ProblemEntry> problems = classic_problems();
  problems.push_back(walker_problem());
  const std::size_t equals = target.find('=');
  const auto entry = std::ranges::find(problems, target.substr(0, equals), &ProblemEntry::name);
  if (entry == problems.end()) throw std::invalid_argument("there is no reader " + target);
  Options options;
  const ProblemLoader load = entry->configure(options);
  if (equals != std::string::npos) {
    const std::shared_ptr problem = load({"INPUT", target.substr(equals + 1)});
    return [problem](const Source& text) { expect_reads_back(*problem, problem->parse(text)); };
  }
  return [load](const Source& text) {
    if (text.text.starts_with("random:")) return;  // a few digits would ask for gigabytes
    const auto problem = load(text);
    Rng rng;
    expect_reads_back(*problem, problem->random(rng));
  };
}

}  // namespace
}  // namespace strider

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const char* const target = std::getenv("STRIDER_READER");
  static const auto read = strider::reader_named(target != nullptr ? target : "");
  try {
    read({"input", std::string(data, data + size)});
  } catch (const std::runtime_error&) {
    return 0;
  }
  return 0;
}
