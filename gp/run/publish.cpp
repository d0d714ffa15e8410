#include "gp/run/publish.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "gp/core/error.hpp"
#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/run/trade_offs.hpp"

namespace strider {
namespace {

std::string name_of_size(std::uint64_t nodes) { return fmt::format("nodes-{:03}.txt", nodes); }

/// 0 if there is no such subfolder, or if its index does not say.
std::uint64_t generation_of(const RunFolder& folder, const char* subfolder) {
  try {
    const TableFile index(folder.path() / subfolder / "index.csv");
    if (index.rows().empty()) return 0;
    return parse_integer(index.cell(index.rows()[0], index.column("generation"))).value_or(0);
  } catch (const InputError&) {
    return 0;
  }
}

}  // namespace

Provenance provenance_of(const SearchPlan& plan, const Champion& champion) {
  Provenance provenance{plan.engine_name, plan.seed, champion.generation};
  if (plan.problem->objective.noisy && champion.cost != no_cost)
    provenance.validation = plan.problem->measure.value(champion.cost);
  return provenance;
}

void publish_hall(const RunFolder& folder, const SearchPlan& plan, const HallOfFame& hall,
                  std::optional<std::uint64_t> spared) {
  if (hall.members().empty()) return;
  std::map<std::string, std::string> files;
  for (const Champion& member : hall.members()) {
    files[generation_file(member.generation)] =
        plan.problem->presenter.file(member.solution, provenance_of(plan, member));
  }
  if (spared) files.erase(generation_file(*spared));
  folder.write_gallery(run_files::hall_of_fame, files, [&](const std::string& name) {
    const auto generation = generation_of_file(name);
    return generation && generation != spared;
  });
}

std::uint64_t last_generation_in_hall(const RunFolder& folder) {
  const auto generations = generations_in(folder.path() / run_files::hall_of_fame);
  return generations.empty() ? 0 : generations.back();
}

void publish_map(const RunFolder& folder, const SearchPlan& plan, std::vector<MapCell> cells,
                 std::uint64_t generation) {
  if (cells.empty() || generation < generation_of(folder, run_files::map)) return;
  std::ranges::sort(cells, {}, [](const MapCell& cell) {
    return std::tuple(cell.column, cell.row, cell.elite.cost);
  });
  const Measure measure = plan.problem->measure;
  std::string index = fmt::format("file,column,row,side,generation,training_fitness,{},{}\n",
                                  measure.behaviour[0], measure.behaviour[1]);
  std::map<std::string, std::string> files;
  for (const auto& [column, row, side, elite] : cells) {
    const std::string name = fmt::format("cell-{:02}-{:02}.txt", column, row);
    if (files.contains(name)) continue;
    files[name] = plan.problem->presenter.file(elite.solution, {plan.engine_name, plan.seed});
    index +=
        fmt::format("{},{},{},{},{},{:.3f},{:.3f},{:.3f}\n", name, column, row, side, generation,
                    measure.value(elite.cost), elite.behaviour[0], elite.behaviour[1]);
  }
  files["index.csv"] = index;
  folder.write_gallery(run_files::map, files, [](const std::string& /*name*/) { return false; });
}

void publish_sizes(const RunFolder& folder, const SearchPlan& plan,
                   std::span<const Individual> front, std::uint64_t generation) {
  if (front.empty() || generation < generation_of(folder, run_files::sizes)) return;
  const AnyProblem& problem = *plan.problem;
  std::string index = "file,size,generation,training_fitness\n";
  std::map<std::string, std::string> files;
  for (const Individual& member : front) {
    const std::size_t size = problem.size(member.solution);
    const std::string name = name_of_size(size);
    files[name] = problem.presenter.file(member.solution, {plan.engine_name, plan.seed});
    index += fmt::format("{},{},{},{:.3f}\n", name, size, generation,
                         problem.measure.value(member.cost));
  }
  files["index.csv"] = index;
  folder.write_gallery(run_files::sizes, files, [](const std::string& name) {
    const auto parts = split(name, "-.");
    return parts.size() == 3 && name == name_of_size(parse_integer(parts[1]).value_or(0));
  });
}

std::string format_figure(double value, int digits) {
  return std::isfinite(value) ? fmt::format("{:.{}g}", value, digits) : "undefined";
}

std::vector<std::vector<std::string>> front_table(const AnyProblem& problem,
                                                  std::span<const Individual> front, int digits) {
  const Measure measure = problem.measure;
  std::vector<std::vector<std::string>> rows(1);
  for (const Individual& member : front) {
    const AnySolution& solution = member.solution;
    std::vector<std::string> header{"size", measure.name};
    std::vector row{std::to_string(problem.size(solution)),
                    format_figure(measure.value(member.cost), digits)};
    for (const auto [i, objective] : std::views::enumerate(member.objectives)) {
      header.push_back(problem.has_trade_offs() ? measure.objectives.at(i + 1)
                                                : fmt::format("objective {}", i + 1));
      row.push_back(format_figure(objective, digits));
    }
    if (problem.has_trade_offs()) {
      header[1] = measure.objectives[0];
      header.erase(header.begin());
      row.erase(row.begin());
    }
    for (const Remarks::Figure& figure : problem.presenter.remarks(solution).figures) {
      header.push_back(figure.name);
      row.push_back(format_figure(figure.value, digits));
    }
    header.emplace_back("solution");
    row.push_back(
        fmt::format("{}", fmt::join(split(problem.presenter.print(solution), "\n"), " ")));
    rows[0] = header;
    rows.push_back(row);
  }
  return rows;
}

void publish_front(const RunFolder& folder, const AnyProblem& problem,
                   std::span<const Individual> front) {
  if (front.empty()) return;
  std::string text;
  for (std::vector<std::string>& row : front_table(problem, front, 10)) {
    if (!problem.has_trade_offs()) row.back() = csv_formula(row.back());
    text += csv_line(row);
  }
  if (problem.has_trade_offs())
    folder.write(run_files::front_picture,
                 front_picture(costs_of(front), problem.measure.objectives));
  folder.write(run_files::front, text);
}

}  // namespace strider
