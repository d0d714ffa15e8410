#include "gp/store/format_1.hpp"

#include <algorithm>
#include <map>

#include "gp/core/text.hpp"
#include "gp/search/individual.hpp"
#include "gp/search/moves/any_state.hpp"

namespace strider {
namespace {

// A state is copied field by field, after a layout in these letters:
//   1 4 8  so many bytes       #  a section's name and version    [...]  a list of these
//   S      a solution          M  a member: a solution, its cost and its behaviour
//   m      a solution that is now a member     0  a new list or id, which is empty
//   W      a trajectory's state                R  a record: a cost and a solution
// A layout may end at its last member; the fields after that have not changed.
const std::string tuner = "S[8]8[8][8][8][8][8]88[8]8[8][8888]";
const std::string lineage = "S" + tuner + "4";
const std::string trajectory = "#888818";
const std::string black_box = "R1S[8][M][M]";
const std::map<std::string, std::string> layouts{
    {"brood", "#1[m]M8888"},
    {"cmaes", "#" + tuner + "[M]M"},
    {"de", "#[M][[8]88]M"},
    {"ga", "#[M]M"},
    {"gradient", "#MM"},
    {"hybrid", "#" + lineage + lineage + "[" + lineage + "4]S[M]"},
    {"map-elites", "#[M]" + tuner + "0"},
    {"memetic", "#0[M]MMM"},
    {"pareto", "#[M][M]"}};

/// A section's name as it was stored, after its length.
std::string stored(const std::string& name) { return to_bytes(name).substr(1); }

std::string setting(const Recipe& recipe, const std::string& key) {
  const auto found = std::ranges::find(recipe.settings, key, &Recipe::Setting::first);
  return found == recipe.settings.end() ? "" : to_text(found->second);
}

class Copier {
 public:
  Copier(const std::string& bytes, const AnyProblem& problem, Writer& out)
      : bytes_(bytes), problem_(problem), in_(bytes, problem.blank), out_(out) {}

  template <class T>
  T pass() {
    T value{};
    in_(value);
    out_(value);
    return value;
  }

  void copy(std::string_view layout) {
    for (std::size_t i = 0; i < layout.size(); ++i) {
      if (layout[i] != '[') {
        copy_field(layout[i]);
        continue;
      }
      const std::size_t begin = i + 1;
      for (int depth = 1; depth > 0;) depth += layout[++i] == '[' ? 1 : layout[i] == ']' ? -1 : 0;
      for (auto n = pass<std::uint64_t>(); n > 0; --n) copy(layout.substr(begin, i - begin));
    }
  }

  [[nodiscard]] bool comes(const std::string& section) const {
    return unread().starts_with(stored(section));
  }
  void copy_rest() { out_.saveBinary<1>(unread().data(), std::ssize(unread())); }

  std::vector<Individual> solutions;  ///< those met so far

 private:
  [[nodiscard]] std::string_view unread() const {
    return std::string_view(bytes_).substr(bytes_.size() - in_.unread());
  }

  void copy_field(char letter) {
    if (letter == '1') pass<std::uint8_t>();
    if (letter == '#') pass<std::string>();
    if (letter == '4' || letter == '#') pass<std::uint32_t>();
    if (letter == '8') pass<std::uint64_t>();
    if (letter == 'S') pass<AnySolution>();
    if (letter == '0') out_(std::uint64_t{0});
    if (letter == 'W') copy_state();
    if (letter == 'R') {
      const auto cost = pass<double>();
      solutions.emplace_back(pass<AnySolution>(), cost);
    }
    if (letter != 'M' && letter != 'm') return;
    Individual& member = solutions.emplace_back();
    in_(member.solution);
    if (letter == 'M') in_(member.cost, member.behaviour);
    if (letter == 'm') member.cost = problem_.objective.cost(member.solution);
    out_(member);
  }

  void copy_state() {
    const auto current = pass<AnySolution>();
    out_(std::optional<double>());  // its cost was not stored
    if (current.empty()) return;
    if (!problem_.moves.state) return copy(black_box);
    const auto state = problem_.moves.state(current);
    for (Archive archive : {Archive(in_), Archive(out_)}) state->serialize(archive);
    solutions.emplace_back(state->record(), state->record_cost());
  }

  std::string bytes_;
  const AnyProblem& problem_;
  SolutionReader in_;
  Writer& out_;
};

StoredIsland migrate_island(const std::string& bytes, const Recipe& recipe,
                            const AnyProblem& problem) {
  const std::size_t end = bytes.rfind(stored("referee"));
  if (end == std::string::npos) throw cereal::Exception("an island lacks its last parts");
  std::ostringstream stream;
  Writer out(stream);
  out(std::string("island"), std::uint32_t{1}, std::vector<AnySolution>(), std::uint64_t{0});

  Copier engine(bytes.substr(0, end), problem, out);
  const std::string name = setting(recipe, "engine");
  if (layouts.contains(name)) engine.copy(layouts.at(name));
  if (engine.comes("trajectory")) {
    const auto states = name == "tempering" ? *parse_integer(setting(recipe, "replicas")) : 1;
    engine.copy(trajectory + std::string(states, 'W'));
  }
  engine.copy_rest();

  Copier tail(bytes.front() + bytes.substr(end + stored("referee").size()), problem, out);
  out(std::string("validation"));
  tail.copy("4");
  const auto champion = tail.pass<AnySolution>();
  tail.copy("88[8]88888");
  out(AnySolution(), std::vector<double>());  // the parent is chosen again
  tail.copy("#");
  StoredIsland island{tail.pass<std::uint64_t>()};
  tail.copy("88");
  out(Individual());  // the best seen, if the engine had lost it

  std::stable_sort(engine.solutions.begin(), engine.solutions.end());
  std::vector<const AnySolution*> ranked{&champion};
  for (const Individual& member : engine.solutions) ranked.push_back(&member.solution);
  island.solutions = print_first(ranked, problem.presenter);
  island.state = std::move(stream).str();
  return island;
}

}  // namespace

Checkpoint read_format_1(std::string contents) {
  Checkpoint checkpoint;
  std::vector<std::string> states;
  from_bytes(std::move(contents), checkpoint.recipe, checkpoint.generation, checkpoint.seconds,
             checkpoint.out_of_time, checkpoint.history, checkpoint.format_1_hall.emplace(),
             states);
  // That release read an ambiguous table by fixed rules, and its runs keep that reading.
  if (checkpoint.recipe.problem == "tsp" || checkpoint.recipe.problem == "regress")
    checkpoint.recipe.settings.emplace_back("guess", true);
  // Its walkers were bred as plain trees, with no limit but that on each program.
  if (checkpoint.recipe.problem == "walker" && setting(checkpoint.recipe, "engine") != "hybrid") {
    checkpoint.recipe.settings.append_range(
        std::vector<Recipe::Setting>{{"founder_terms", std::int64_t{0}},
                                     {"symmetry", 0.0},
                                     {"merge_terms", false},
                                     {"max_size", std::int64_t{3'000'000}}});
  }
  for (std::string& state : states) checkpoint.islands.push_back({.state = std::move(state)});
  return checkpoint;
}

void migrate_solutions(Checkpoint& checkpoint, const AnyProblem& problem) {
  if (!checkpoint.format_1_hall) return;
  SolutionReader hall(*std::exchange(checkpoint.format_1_hall, {}), problem.blank);
  std::uint64_t count = 0;
  for (hall(count); count > 0; --count) {
    AnySolution solution;
    StoredChampion& champion = checkpoint.hall_of_fame.emplace_back();
    hall(solution, champion.cost, champion.generation);
    champion.text = problem.presenter.print(solution);
  }
  for (StoredIsland& island : checkpoint.islands)
    island = migrate_island(island.state, checkpoint.recipe, problem);
}

}  // namespace strider
