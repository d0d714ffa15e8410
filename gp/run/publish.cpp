#include "gp/run/publish.hpp"

#include <fmt/core.h>

#include "gp/core/text.hpp"

namespace strider {

Provenance provenance_of(const SearchPlan& plan, const Champion& champion) {
  Provenance provenance{plan.engine_name, plan.seed, champion.generation};
  if (plan.problem->abilities().noisy)
    provenance.validation = plan.problem->measure().value(champion.cost);
  return provenance;
}

std::string hall_of_fame_name(const Champion& champion) {
  return fmt::format("gen-{:08}.txt", champion.generation);
}

void publish(const RunFolder& folder, const SearchPlan& plan, const Champion& best,
             const HallOfFame& hall, const std::optional<Score>& score) {
  Provenance provenance = provenance_of(plan, best);
  provenance.score = score;
  folder.write_best(plan.problem->file(best.solution, provenance));
  if (hall.members().empty()) return;
  std::map<std::string, std::string> files;
  for (const Champion& member : hall.members()) {
    files[hall_of_fame_name(member)] =
        plan.problem->file(member.solution, provenance_of(plan, member));
  }
  folder.write_gallery(run_files::hall_of_fame, files, [](const std::string& name) {
    const auto parts = split(name, "-.");
    return parts.size() == 3 && parts[0] == "gen" && parse_integer(parts[1]) && parts[2] == "txt";
  });
}

}  // namespace strider
