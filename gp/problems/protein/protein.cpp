#include "gp/problems/protein/protein.hpp"

#include <filesystem>

#include "gp/problems/problems.hpp"
#include "gp/problems/protein/notation.hpp"
#include "gp/problems/protein/state.hpp"
#include "gp/problems/reading.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

/// The name of a source that is no file.
constexpr const char* typed = "INPUT";

std::vector<std::uint8_t> load(const Source& input, Stream instance) {
  const auto size = random_size(input, {2, longest_chain}, "a number of residues");
  if (!size) return read_sequence(input);
  Rng rng(instance);
  std::vector<std::uint8_t> is_h(*size);
  for (std::uint8_t& residue : is_h) residue = rng.below(2);
  return is_h;
}

/// INPUT is the sequence itself, unless it names a file or looks like a path.
Source open_sequence(const std::string& argument) {
  std::error_code no_path;
  const bool is_file = argument.find_first_of("/.") != std::string::npos ||
                       (argument.find_first_not_of("HPhp") != std::string::npos &&
                        std::filesystem::exists(argument, no_path));
  return is_file ? read_source(argument, megabyte) : Source{typed, argument};
}

/// A file states no length, so only a line end shows that its chain is whole.
std::vector<std::string> doubts_about_end(const Source& input) {
  if (input.name == typed || input.text.find_last_of("HPhp") + 1 != input.text.size()) return {};
  return {input.place(input.text.size()) +
          ": the file has no line end after its chain, which may be cut short; if it is whole, add "
          "one"};
}

}  // namespace

Protein::Settings Protein::Settings::read(Options& options) { return {read_instance(options)}; }

Protein::Protein(const Source& input, const Settings& settings)
    : is_h_(load(input, settings.instance)),
      lowest_energy_(-most_contacts(is_h_)),
      doubts_(doubts_about_end(input)) {}

void Protein::suggest(Options& options) const {
  options.suggest("replicas", "5");
  if (!options.is_given("coldest") && !options.is_given("hottest")) {
    options.suggest("coldest", "0.32");
    options.suggest("hottest", "0.56");
  }
  options.suggest("sweep", "200");
  // A restart or a copy clears a grid with the square of the length in cells.
  options.suggest("round", std::to_string(std::min<std::size_t>(4'000'000 / is_h_.size(), 65'536)));
}

/// A walk that never goes left or back cannot meet itself. Random pulls then crumple it.
Protein::Solution Protein::random(Rng& rng) const {
  Solution bonds(is_h_.size() - 1);
  for (std::uint8_t last = 0; std::uint8_t& bond : bonds) {
    bond = (3 + rng.below(3)) % 4;
    if (bond == (last + 2) % 4) bond = 0;
    last = bond;
  }
  State state(*this, bonds);
  for (std::size_t i = 0; i < is_h_.size(); ++i) state.apply(state.propose(rng));
  return state.solution();
}

double Protein::cost(const Solution& bonds) const {
  return static_cast<double>(-std::ssize(contacts_of(sites_of(bonds), is_h_)));
}

/// Joins the child's head to the other's tail, turned so that they do not meet, if it can be.
void Protein::cross(Solution& child, const Solution& other, Rng& rng) {
  const std::size_t cut = rng.below(child.size());
  const int first_turn = rng.below(4);
  Solution joined = child;
  for (int turn = first_turn; turn < first_turn + 4; ++turn) {
    for (std::size_t i = cut; i < joined.size(); ++i) joined[i] = (other[i] + turn) % 4;
    if (find_collision(sites_of(joined))) continue;
    child = std::move(joined);
    return;
  }
}

std::vector<double> Protein::features(const Solution& bonds) const {
  const std::vector<Site> sites = sites_of(bonds);
  const auto spread = [&](bool only_h) {
    double count = 0;
    double x = 0;
    double y = 0;
    double squares = 0;
    for (std::size_t i = 0; i < sites.size(); ++i) {
      if (only_h && is_h_[i] == 0) continue;
      ++count;
      x += sites[i].x;
      y += sites[i].y;
      squares += sites[i].x * sites[i].x + sites[i].y * sites[i].y;
    }
    return count == 0 ? 0 : (squares - (x * x + y * y) / count) / (count * count);
  };
  return {spread(true), spread(false)};
}

std::string Protein::print(const Solution& bonds) { return print_fold(bonds); }

Protein::Solution Protein::parse(const Source& source) const {
  return read_fold(source, is_h_.size());
}

Datum Protein::datum(const Solution& bonds) {
  std::vector<std::vector<std::int64_t>> points;
  for (const Site site : sites_of(bonds)) points.push_back({site.x, site.y});
  return points;
}

ProblemEntry protein_problem() {
  return make_entry<Protein>({.name = "protein",
                              .summary = "fold an HP chain on the square lattice",
                              .input = "a string of H and P, a file with one, or random:N",
                              .engine = "tempering",
                              .largest_solution_file = megabyte,
                              .open = open_sequence});
}

}  // namespace strider
