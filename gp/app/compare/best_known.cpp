#include "gp/app/compare/best_known.hpp"

#include <filesystem>
#include <set>

#include "gp/core/text.hpp"

namespace strider {

BestKnownTable::BestKnownTable(const TableFile& table) {
  const std::set<std::string> unknown{"", "-", "na", "n/a"};
  const std::set<std::string> affirmative{"yes", "y", "true", "1"};
  const std::size_t instance = table.column("instance");
  const std::size_t value = table.column("value");
  const auto proven = table.find_column("proven_optimal");
  for (const TableFile::Row& row : table.rows()) {
    if (unknown.contains(lower_case(table.cell(row, value)))) continue;
    const BestKnown known{table.number(row, value),
                          proven && affirmative.contains(lower_case(table.cell(row, *proven)))};
    const auto entry = by_instance_.try_emplace(lower_case(table.cell(row, instance)), known).first;
    if (entry->second.value != known.value) {
      table.fail(row, in_quotes(table.cell(row, instance)) + " has another value above");
    }
  }
}

std::optional<BestKnown> BestKnownTable::find(const std::string& input) const {
  for (std::filesystem::path name = lower_case(input);;) {
    if (by_instance_.contains(name)) return by_instance_.at(name);
    if (!name.has_parent_path() && !name.has_extension()) return std::nullopt;
    name = name.has_parent_path() ? name.filename() : name.stem();
  }
}

}  // namespace strider
