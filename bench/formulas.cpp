// The speed of regress's interpreter. bench/regress.py runs it.
// Usage: bench_formulas TABLE FORMULAS, which has an s-expression on each line.

#include <fmt/format.h>

#include <ctime>

#include "gp/core/text.hpp"
#include "gp/problems/regress/blocks.hpp"
#include "gp/problems/regress/language.hpp"

using namespace strider;
using namespace strider::regress;

namespace {

/// Each tree is compiled, and its value on every row is stored, in every pass.
template <class Real>
double node_rows_a_second(const Forest& trees, const Observations& rows) {
  const Blocks<Real> blocks(rows);
  std::vector<Real> values(rows.size());
  double node_rows = 0;
  const std::clock_t start = std::clock();
  while (std::clock() - start < CLOCKS_PER_SEC / 2) {
    for (const Tree& tree : trees) blocks.predict(tree, values);
    node_rows += static_cast<double>(node_count(trees) * rows.size());
  }
  return node_rows * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  Options options;
  options.give("held_out=0");
  const Dataset data =
      Dataset::read(read_source(argv[1], 64 * megabyte), DataSettings::read(options));
  const PrimitiveSet language =
      make_language(std::span(data.names).first(data.names.size() - 1), {});
  const Source formulas = read_source(argv[2], 64 * megabyte);
  Forest trees;
  for (const std::string_view line : split(formulas.text, "\n"))
    trees.push_back(parse_formula({formulas.name, std::string(line)}, language));
  fmt::print("{} {}\n", node_rows_a_second<float>(trees, data.training),
             node_rows_a_second<double>(trees, data.training));
}
