// An ancestry as a table, and as JSON.

#include <fmt/format.h>

#include <cmath>

#include "gp/app/ancestry/ancestry.hpp"
#include "gp/app/report/report.hpp"
#include "gp/core/text.hpp"

namespace strider {

std::string figure_of(double value, const Ancestry& ancestry) {
  if (!std::isfinite(value)) return "unknown";
  return ancestry.cases > 0 ? fmt::format("{:.2f}", value) : fmt::format("{:.7g}", value);
}

std::string gain_of(double gain, const Ancestry& ancestry) {
  return ancestry.cases > 0 ? fmt::format("{:+.2f}", gain) : fmt::format("{:+.4g}", gain);
}

std::string ancestry_text(const Ancestry& ancestry, const std::filesystem::path& folder) {
  const Measure& measure = ancestry.measure;
  std::vector<std::vector<std::string>> rows{
      {"step", "generation", "operator", axis_title(measure), "gain", "what changed"}};
  for (const Ancestry::Step& step : ancestry.steps) {
    rows.push_back({fmt::format("{}{}", rows.size() - 1, step.file.empty() ? "" : " *"),
                    std::to_string(step.generation), step.operators,
                    figure_of(ancestry.value_of(step), ancestry),
                    step.parent == 0 ? "" : gain_of(step.gain(), ancestry), step.change});
  }
  std::vector<std::vector<std::string>> sums{{"operator", "steps", "gain"}};
  for (std::size_t kind = 0; kind < operator_kinds.size(); ++kind) {
    sums.push_back({operator_kinds[kind], fmt::format("{}", ancestry.whole.uses[kind]),
                    gain_of(ancestry.whole.gains[kind], ancestry)});
  }
  return fmt::format(
      "The champion's line, through first parents{}:\n{}\nWhat each operator gave; a step with "
      "several is shared evenly:\n{}\n* beat all before it, and has a file in {}\n",
      ancestry.cases > 0 ? fmt::format(", on {} unseen {}", ancestry.cases, measure.cases) : "",
      format_table(rows), format_table(sums), (folder / run_files::ancestors).string());
}

Facts ancestry_facts(const Ancestry& ancestry, const std::filesystem::path& folder) {
  std::vector<Facts> steps;
  for (const Ancestry::Step& step : ancestry.steps) {
    Facts& facts = steps.emplace_back(Facts{{"generation", step.generation},
                                            {"steps", step.steps},
                                            {"operator", step.operators},
                                            {"value", ancestry.value_of(step)},
                                            {"gain", step.gain()}});
    if (!step.change.empty()) facts.push_back({"change", step.change});
    if (!step.file.empty()) facts.push_back({"file", (folder / step.file).string()});
  }
  std::vector<Facts> operators;
  operators.reserve(operator_kinds.size());
  for (std::size_t kind = 0; kind < operator_kinds.size(); ++kind) {
    operators.push_back({{"name", operator_kinds[kind]},
                         {"steps", ancestry.whole.uses[kind]},
                         {"gain", ancestry.whole.gains[kind]}});
  }
  Facts facts{{"line", steps}, {"operators", operators}};
  if (ancestry.cases > 0) facts.push_back({ancestry.measure.cases, std::int64_t{ancestry.cases}});
  return facts;
}

}  // namespace strider
