#include "gp/problems/space/space.hpp"

#include "gp/app/job.hpp"
#include "gp/search/make_entry.hpp"
#include "tests/support/support.hpp"

namespace strider::test {
namespace {

/// Each part has one best value, where it adds nothing.
struct Assortment : Space {
  Assortment()
      : Space({Variable::real("rate", 1e-6, 1, Variable::Scale::logarithmic),
               Variable::integer("layers", -3, 9),
               Variable::choice("kind", {"a", "b", std::int64_t{7}, true}),
               Variable::bits("mask", 4), Variable::permutation("order", 4)}) {}

  [[nodiscard]] double cost(const Solution& x) const {
    double sum = std::abs(std::log10(real(x, "rate")) + 4) +
                 static_cast<double>(std::abs(integer(x, "layers") - 9));
    sum += choice(x, "kind") == 2 ? 0 : 1;
    for (int i = 0; i < 4; ++i)
      sum +=
          (bits(x, "mask")[i] == (i < 2) ? 0 : 1) + (permutation(x, "order")[i] == 3 - i ? 0 : 1);
    return sum;
  }
};

TEST(Space, EveryKindOfEngineSearchesEveryPart) {
  Registry registry;
  registry.problems.push_back(make_entry<Assortment>({.name = "mixed"}));
  for (const std::string engine : {"de", "cmaes", "ga", "anneal"}) {
    Request request{"mixed"};
    for (const std::string& option :
         Words{"engine=" + engine, "seed=1", "evaluations=20000", "target=0.1"})
      request.options.give(option);
    const Result result = Job::from(registry, request).run();
    EXPECT_THAT(Assortment().print(result.solution.as<Space::Solution>()),
                testing::EndsWith(R"("layers":9,"kind":7,"mask":[1,1,0,0],"order":[3,2,1,0]})"
                                  "\n"))
        << engine;
    EXPECT_LE(result.value, 0.1) << engine;
  }
}

TEST(Space, VariedSolutionsStayInsideAndReadBack) {
  const Assortment space;
  Rng rng(1);
  Space::Solution x = space.random(rng);
  for (int i = 0; i < 2000; ++i) {
    i % 3 == 0 ? space.cross(x, space.random(rng), rng) : space.mutate(x, rng);
    const Space::Solution again = space.parse({"x", space.print(x)});
    ASSERT_EQ(space.print(again), space.print(x));
    ASSERT_EQ(space.cost(again), space.cost(x));
  }
}

TEST(Space, RandomValuesAreEvenOnTheirScale) {
  const Assortment space;
  Rng rng(2);
  int tiny = 0;
  int highest = 0;
  for (int i = 0; i < 13'000; ++i) {
    const Space::Solution x = space.random(rng);
    tiny += space.real(x, "rate") < 1e-3 ? 1 : 0;
    highest += space.integer(x, "layers") == 9 ? 1 : 0;
  }
  EXPECT_NEAR(tiny, 6500, 250);
  EXPECT_NEAR(highest, 1000, 130);
}

TEST(Space, ARealIsWrittenAsOneEvenIfItIsWhole) {
  const Space space(
      {Variable::real("x", 0, 1), Variable::choice("share", {1.0}), Variable::integer("n", 1, 2)});
  EXPECT_EQ(space.print({1, 0, 1}), R"({"x":1.0,"share":1.0,"n":1})"
                                    "\n");
}

TEST(Space, ABadSolutionIsRefusedByName) {
  const std::string good =
      R"({"rate":0.1,"layers":2,"kind":"a","mask":[1,1,0,0],"order":[3,2,1,0]})";
  for (const auto& [old, fresh, message] : std::vector<std::array<std::string, 3>>{
           {"0.1", "2", R"(1:2: "rate" must be a number from 1e-06 to 1)"},
           {":2,", ":2.5,", R"("layers" must be a whole number)"},
           {R"("a",)", R"("c",)", "one of its choices"},
           {"[3,2", "[3,3", "each number from 0 to 3 once"},
           {"[1,1,", "[1,", "a list of 4 zeros and ones"},
           {"}", R"(,"more":1})", R"("more" is not a variable)"},
           {"}", "", "this is not JSON"}}) {
    std::string text = good;
    text.replace(text.find(old), old.size(), fresh);
    EXPECT_THAT(input_error([&] { std::ignore = Assortment().parse({"x", text}); }),
                HasSubstr(message));
  }
}

TEST(SpaceFile, KeepsItsOrderAndNamesThePlaceOfAFault) {
  const auto variables = read_variables(
      {"s", "[variables]\nz = { bits = 3 }\na = { low = 1, high = 9, integer = true }"});
  ASSERT_EQ(variables.size(), 2);
  EXPECT_EQ(variables[0].name, "z");
  EXPECT_EQ(variables[1].kind, Variable::Kind::integer);
  for (const auto& [line, message] : std::map<std::string, std::string>{
           {"x = { low = 2, high = 1 }", "s:2:5: \"x\": low, 2, is above high, 1"},
           {"x = { low = 0, high = 1, log = true }", "needs a low above 0"},
           {"x = { low = 0, hihg = 1 }", "s:2:16: there is no key \"hihg\""},
           {"x = { low = 0.5, high = 3, integer = true }", "low must be a whole number"},
           {"x = { low = nan, high = 3 }", "its bounds must lie within"},
           {"x = { choices = [] }", "at least one choice"},
           {"x = { choices = [1], low = 0 }", "no key \"low\""},
           {"x = { permutation = 1000000000 }", "its length must be from 1 to 100000"},
           {"x = 3", "expected a table"},
           {"", "expected the line [variables]"}})
    EXPECT_THAT(input_error([&] { read_variables({"s", "[variables]\n" + line}); }),
                HasSubstr(message));
}

}  // namespace
}  // namespace strider::test
