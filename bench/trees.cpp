// Tree problems as a user would write them, for choosing their defaults. The value is the mean
// absolute error on 64 points.
//   bench_trees compare fit damped --engines ga,pareto,hill --time 1

#include "gp/core/error.hpp"
#include "gp/problems/tree_problem.hpp"
#include "gp/strider.hpp"

namespace strider {
namespace {

using Law = double (*)(double, double);

const std::map<std::string, Law> laws{
    {"cubic", [](double x, double y) { return 0.37 * x * x * x - 2.9 * x * y + 1.3; }},
    {"damped", [](double x, double y) { return std::sin(2.6 * x) / (1.4 + y * y); }},
    {"hinge", [](double x, double y) { return x > 0.4 ? 3.1 * y : x * x - 0.7; }},
    {"keijzer", [](double x, double y) { return x * y + std::sin((x - 1) * (y - 1)); }},
    {"nguyen", [](double x, double y) { return std::pow(x, 4) - x * x * x + y * y / 2 - y; }},
    {"peak", [](double x, double y) { return 8 / (2 + x * x + y * y); }}};

PrimitiveSet plane_language() {
  const Function sine = [](double a, double /*b*/, double /*c*/) { return std::sin(a); };
  return {.types = {"real", "bool"},
          .primitives = {{"x", Operation::input, 0, {}, 0},
                         {"y", Operation::input, 0, {}, 1},
                         {"R", Operation::real, 0},
                         {"B", Operation::boolean, 1},
                         {"+", Operation::add, 0, {0, 0}},
                         {"-", Operation::subtract, 0, {0, 0}},
                         {"*", Operation::multiply, 0, {0, 0}},
                         {"/", Operation::divide, 0, {0, 0}},
                         {">", Operation::greater, 1, {0, 0}},
                         {"if", Operation::choose, 0, {1, 0, 0}},
                         {"sin", Operation::call, 0, {0}, 0, 0, sine}},
          .inputs = 2};
}

class Fit : public TreeProblem {
 public:
  Fit(const Source& input, const Settings& settings)
      : TreeProblem(plane_language(), {0}, settings) {
    if (!laws.contains(input.text)) throw InputError("there is no such law");
    Rng rng(1);
    for (auto& [x, y, wanted] : rows_) {
      x = rng.uniform(-2, 2);
      y = rng.uniform(-2, 2);
      wanted = laws.at(input.text)(x, y);
    }
  }

  [[nodiscard]] std::vector<double> errors(const Forest& trees) const {
    const Code code = compile(trees, language());
    Machine machine(code);
    std::vector<double> all;
    all.reserve(rows_.size());
    for (const auto& row : rows_) {
      machine.run(std::span(row).first(2));
      all.push_back(std::abs(machine.output(0) - row[2]));
    }
    return all;
  }

  [[nodiscard]] double cost(const Forest& trees) const { return mean(errors(trees)); }

 private:
  std::array<std::array<double, 3>, 64> rows_{};
};

}  // namespace
}  // namespace strider

int main(int argc, char** argv) {
  return strider::run_main<strider::Fit>(argc, argv, {.name = "fit", .input = "a law's name"});
}
