#include "gp/store/generations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"

namespace strider {

bool is_kept_generation(std::uint64_t generation) {
  return std::has_single_bit(generation) ||
         (generation % 3 == 0 && std::has_single_bit(generation / 3));
}

void publish_generation(const RunFolder& folder, const AnyProblem& problem,
                        std::span<const Individual> members, const Provenance& provenance) {
  if (members.empty()) return;
  std::string table = "training_fitness,solution\n";
  for (const Individual& member : members) {
    table += csv_line({fmt::format("{:.3f}", problem.measure.value(member.cost)),
                       problem.presenter.file(member.solution, provenance)});
  }
  folder.write_gallery(run_files::generations,
                       {{generation_file(provenance.generation, ".csv"), table}},
                       [&](const std::string& name) {
                         const auto generation = generation_of_file(name, ".csv");
                         return generation && !is_kept_generation(*generation);
                       });
}

std::vector<std::uint64_t> stored_generations(const std::filesystem::path& folder) {
  return generations_in(folder / run_files::generations, ".csv");
}

std::vector<StoredMember> read_generation(const std::filesystem::path& folder,
                                          std::uint64_t generation) {
  const std::string path = folder / run_files::generations / generation_file(generation, ".csv");
  const TableFile table(path);
  if (table.rows().empty()) table.fail_in_header("the generation has no members");
  std::vector<StoredMember> members;
  for (const TableFile::Row& row : table.rows()) {
    members.push_back({{fmt::format("{}, the member in line {}", path, row.line),
                        std::string(table.cell(row, table.column("solution")))},
                       parse_real(table.cell(row, table.column("training_fitness")))});
  }
  return members;
}

}  // namespace strider
