// Every option of every problem and engine, with values that nobody means.

#include "gp/app/job.hpp"
#include "gp/problems/problems.hpp"
#include "sim/walker_problem.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

using OptionReader = std::function<void(Options&)>;

/// Returns how many options it tried.
int expect_refuses_nonsense(const OptionReader& read) {
  Options defaults;
  read(defaults);
  int tried = 0;
  for (const Option& option : defaults.declared()) {
    if (std::holds_alternative<std::string>(option.fallback)) continue;
    for (const char* value : {"nan", "inf", "-inf", "1e999", "1,5", "x"}) {
      Options options;
      options.give(option.key, value);
      EXPECT_THAT(input_error([&] { read(options); }), HasSubstr(option.key)) << value;
    }
    ++tried;
  }
  return tried;
}

TEST(EveryOption, RefusesWhatIsNoNumberAndNamesItself) {
  std::vector<ProblemEntry> problems = classic_problems();
  problems.push_back(walker_problem());
  int tried = expect_refuses_nonsense([](Options& options) { SearchOptions::read(options, 1); });
  for (const ProblemEntry& problem : problems) {
    tried += expect_refuses_nonsense(problem.configure);
    for (const EngineEntry& engine : Registry().engines) {
      if (!engine.fits(problem.abilities)) continue;
      tried += expect_refuses_nonsense(
          [&](Options& options) { engine.configure(options, problem.abilities, {}); });
    }
  }
  EXPECT_GT(tried, 200);
}

}  // namespace
}  // namespace strider::test
