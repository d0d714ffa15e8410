#include <fmt/format.h>

#include <bit>

#include "gp/core/simd.hpp"
#include "gp/problems/circuit/truth_table.hpp"
#include "tests/support/load.hpp"
#include "tests/support/solve.hpp"

namespace strider::test {
namespace {

/// One case of a circuit's text. The address inputs are the lowest bits.
bool output(const std::string_view*& word, unsigned bits, int address) {
  const std::string_view name = *word++;
  if (const auto number = parse_integer(name.substr(1)))
    return (bits >> (*number + (name[0] == 'd' ? address : 0)) & 1) != 0;
  const bool a = output(word, bits, address);
  if (name == "not") return !a;
  const bool b = output(word, bits, address);
  if (name == "if") {
    const bool c = output(word, bits, address);
    return a ? b : c;
  }
  if (name == "xor") return a != b;
  return (name.ends_with("and") ? a && b : a || b) != name.starts_with('n');
}

int cases_right(const std::string& circuit, int inputs, int address) {
  const auto words = split(circuit, "()\n");
  int right = 0;
  for (unsigned bits = 0; bits < 1U << inputs; ++bits) {
    const bool wanted = address == 0 ? std::popcount(bits) % 2 == 0
                                     : (bits >> address >> (bits & ((1 << address) - 1)) & 1) != 0;
    const std::string_view* word = words.data();
    right += output(word, bits, address) == wanted ? 1 : 0;
  }
  return right;
}

TEST(Circuits, CountWhatOneCaseAtATimeCountsAtEveryVectorWidth) {
  const VectorWidth widest = vector_width;
  Rng rng(1);
  for (const auto& [inputs, address] :
       {std::pair{3, 1}, {6, 2}, {11, 3}, {2, 0}, {7, 0}, {13, 0}}) {
    const auto problem = load(address > 0 ? "multiplexer" : "parity", std::to_string(inputs),
                              {"gates=and,or,not,if,nand,nor,xor", "initial_levels=3"});
    for (int i = 0; i < 12; ++i) {
      const AnySolution circuit = problem->random(rng);
      const int right = cases_right(problem->presenter.print(circuit), inputs, address);
      for (int width = 0; width <= static_cast<int>(widest); ++width) {
        vector_width = static_cast<VectorWidth>(width);
        EXPECT_EQ(problem->objective.cost(circuit), -right) << problem->presenter.print(circuit);
      }
    }
  }
}

TEST(Circuits, InputsBeyondOneBlockCount) {
  std::string parity = "(not(d0))";
  for (int i = 1; i < 14; ++i) parity = fmt::format("(xor(d{}){})", i, parity);
  EXPECT_EQ(cost_of(*load("parity", "14"), parity), -16384);
  EXPECT_EQ(cost_of(*load("parity", "15"), parity), -16384) << "half, with one input missing";
}

TEST(Circuits, TheDefaultSearchFindsRightOnes) {
  EXPECT_EQ(cases_right(solve("multiplexer 11 --evaluations 3e6").text("solution"), 11, 3), 2048);
  const std::string parity = solve("parity random:4 --evaluations 3e6").text("solution");
  EXPECT_EQ(cases_right(parity, 4, 0), 16);
  EXPECT_THAT(parity, testing::Not(HasSubstr("xor")));
}

TEST(Circuits, BadSizesAndGatesAreRefused) {
  expect_refusal(solve("multiplexer 7"), "3, 6, 11 or 20");
  expect_refusal(solve("parity 64"), "20");
  expect_refusal(solve("parity 4 gates=and,maybe"), "\"maybe\" is not one of");
}

TEST(Circuits, CofactorsCountWhatTheWholeTableCounts) {
  // The second needs a different pair of inputs in each cofactor, and none in some.
  const auto multiplexer = [](std::uint32_t bits) { return (bits >> (4 + bits % 16) & 1) != 0; };
  const auto pairs = [](std::uint32_t bits) {
    return bits % 16 < 12 && std::popcount(bits >> (4 + bits % 16) & 3) == 1;
  };
  const auto problem =
      load("multiplexer", "20", {"gates=and,or,not,if,nand,nor,xor", "initial_levels=6"});
  Rng rng(2);
  for (const TruthTable& table : {TruthTable(20, multiplexer), TruthTable(20, pairs)}) {
    ASSERT_LT(table.cases_run(), table.cases());
    for (int i = 0; i < 15; ++i) {
      const Tree circuit = problem->random(rng).as<Forest>()[0];
      EXPECT_EQ(table.cases() - table.matches(circuit),
                std::ranges::fold_left(table.errors(circuit), 0.0, std::plus()));
    }
  }
}

TEST(Circuits, HardOnesAreFoundByDrift) {
  const Finished parity = solve("parity 5 --evaluations 3e6");
  EXPECT_EQ(parity.text("engine"), "hill");
  EXPECT_EQ(cases_right(parity.text("solution"), 5, 0), 32);
  EXPECT_EQ(solve("multiplexer 20 --evaluations 1e6").number("value"), 1 << 20);
}

TEST(Circuits, AnEngineThatIsAskedForOutranksTheInstances) {
  EXPECT_EQ(solve("parity 5 --generations 1 --engine ga").text("engine"), "ga");
  EXPECT_EQ(solve("parity 5 --generations 1 gates=xor,not").text("engine"), "pareto");
}

}  // namespace
}  // namespace strider::test
